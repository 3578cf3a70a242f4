"""The exact odds of a pool of D6."""

from math import comb


def spread(dice: int, need: int) -> list[int]:
    """Of the 6**`dice` ways in which they can fall, how many give each number of scores of `need` or more."""
    return [comb(dice, n) * (7 - need) ** n * (need - 1) ** (dice - n) for n in range(dice + 1)]
