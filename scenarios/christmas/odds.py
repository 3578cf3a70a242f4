"""The exact chances of an attack."""

from typing import Final

from umpire_ai.toolkit.odds import spread

_SUCCESSES: Final[dict[int, list[float]]] = {}
_NET_HITS: Final[dict[int, list[float]]] = {}


def successes(dice: int, need: int) -> list[float]:
    """The chance of each number of them."""
    key = dice * 8 + need
    if key not in _SUCCESSES:
        _SUCCESSES[key] = [ways / 6**dice for ways in spread(dice, need)]
    return _SUCCESSES[key]


def net_hits(dice: int, need: int, cover: int, save: int) -> list[float]:
    """The chance of each number of hits that cover leaves."""
    key = ((dice * 8 + need) * 32 + cover) * 8 + save
    chances = _NET_HITS.get(key)
    if chances is None:
        chances = _NET_HITS[key] = [0.0] * (dice + 1)
        for hits, scored in enumerate(successes(dice, need)):
            for saves, saved in enumerate(successes(cover, save)):
                chances[max(0, hits - saves)] += scored * saved
    return chances


def at_least(chances: list[float], number: int) -> float:
    total = 0.0
    for index in range(number, len(chances)):
        total += chances[index]
    return total


def expected(chances: list[float], most: int) -> float:
    """The mean, counting no more than `most`."""
    total = 0.0
    for index in range(1, len(chances)):
        total += chances[index] * min(index, most)
    return total


def outscores(ours: list[float], theirs: list[float]) -> float:
    total = fewer = 0.0
    for index in range(1, len(ours)):
        if index <= len(theirs):
            fewer += theirs[index - 1]
        total += ours[index] * fewer
    return total
