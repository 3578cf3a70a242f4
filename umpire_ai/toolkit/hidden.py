"""Hidden units and cards: what the enemy is shown of them, and guessing the rest.

A unit's place in its force's list is a secret, because it would show how many others there are. So the enemy knows a
unit by its `number`: its order of appearance, which is HIDDEN until it appears.
"""

from collections.abc import Iterable
from typing import Final, Protocol, TypeVar

from umpire_ai.kernel.dice import Dice

HIDDEN: Final = -1


class Numbered(Protocol):
    number: int


T = TypeVar("T")
U = TypeVar("U", bound=Numbered)


def appear(unit: Numbered, force: Iterable[Numbered]) -> bool:
    """Give a hidden unit its force's next number. Returns False if it had one already."""
    if unit.number != HIDDEN:
        return False
    unit.number = sum(each.number != HIDDEN for each in force)
    return True


def in_order_seen(force: Iterable[U]) -> list[U]:
    """The force as its enemy knows it: the units that have appeared, each at the index of its number."""
    return sorted((unit for unit in force if unit.number != HIDDEN), key=lambda unit: unit.number)


def unseen(everything: Iterable[T], seen: Iterable[T]) -> list[T]:
    """What is left of a deck or an order of battle, once one of each thing that was seen is taken out."""
    left = list(everything)
    for thing in seen:
        left.remove(thing)
    return left


def deal(dice: Dice, things: Iterable[T], count: int) -> list[T]:
    """`count` of the things at random, or all if there are fewer: the cards of a hand, or the hexes of a force."""
    return dice.shuffled(things)[:count]
