"""The exact odds of pools of D6. A list of chances has the chance of 0, then of 1, and so on.

The lists are worked out once and shared, so they must not be changed.
"""

from math import comb
from typing import Final

_SUCCESSES: Final[dict[int, list[float]]] = {}
_NET_HITS: Final[dict[int, list[float]]] = {}


def spread(dice: int, need: int) -> list[int]:
    """Of the 6**`dice` ways in which they can fall, how many give each number of scores of `need` or more."""
    need = _score(need)
    return [comb(dice, n) * (7 - need) ** n * (need - 1) ** (dice - n) for n in range(dice + 1)]


def _score(need: int) -> int:
    """Every die scores 1 or more, and none 7."""
    return max(1, min(7, need))


def successes(dice: int, need: int) -> list[float]:
    """The chance of each number of dice that score `need` or more."""
    key = dice * 8 + _score(need)
    if key not in _SUCCESSES:
        _SUCCESSES[key] = [ways / 6**dice for ways in spread(dice, need)]
    return _SUCCESSES[key]


def net_hits(dice: int, need: int, saves: int, save_on: int) -> list[float]:
    """The chance of each number of hits, when each of `saves` dice cancels one by scoring `save_on` or more."""
    pools = (dice + saves) * (dice + saves + 1) // 2 + saves  # A different number for every pair.
    key = (pools * 8 + _score(need)) * 8 + _score(save_on)
    chances = _NET_HITS.get(key)
    if chances is None:
        chances = [0.0] * (dice + 1)
        for hits, scored in enumerate(successes(dice, need)):
            for cancelled, saved in enumerate(successes(saves, save_on)):
                chances[max(0, hits - cancelled)] += scored * saved
        _NET_HITS[key] = chances
    return chances


def at_least(chances: list[float], number: int) -> float:
    total = 0.0
    for index in range(max(0, number), len(chances)):
        total += chances[index]
    return total


def expected(chances: list[float], most: int) -> float:
    """The mean, counting no more than `most`."""
    total = 0.0
    for index in range(1, len(chances)):
        total += chances[index] * min(index, most)
    return total


def outscores(ours: list[float], theirs: list[float]) -> float:
    """The chance that our number is the higher."""
    total = fewer = 0.0
    for index in range(1, len(ours)):
        if index <= len(theirs):
            fewer += theirs[index - 1]
        total += ours[index] * fewer
    return total


__all__ = ["at_least", "expected", "net_hits", "outscores", "spread", "successes"]
