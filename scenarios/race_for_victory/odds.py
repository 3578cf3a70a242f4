"""Exact chances of a roll of dice against saves."""

from typing import Final, final

from umpire_ai.toolkit.odds import spread


@final
class Odds:
    """The chances of at least one, two and three hits that are not saved."""

    def __init__(self, one: float, two: float, three: float) -> None:
        self.one, self.two, self.three = one, two, three


_KNOWN: Final[dict[int, Odds]] = {}


def odds_of(dice: int, need: int, save_dice: int, save: int) -> Odds:
    key = ((dice * 8 + need) * 32 + save_dice) * 8 + save
    odds = _KNOWN.get(key)
    if odds is None:
        hits, saves = spread(dice, need), spread(save_dice, save)
        ways = [(h - s, hits[h] * saves[s]) for h in range(len(hits)) for s in range(len(saves))]
        chances = [sum([n for net, n in ways if net >= least]) / (sum(hits) * sum(saves)) for least in (1, 2, 3)]
        odds = _KNOWN[key] = Odds(chances[0], chances[1], chances[2])
    return odds
