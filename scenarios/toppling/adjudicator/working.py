"""What every ruling shares: named modifiers, checked dice and exact chances."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from scenarios.toppling.schema import MONTHS
from umpire_ai.kernel.errors import OptionError, did_you_mean

T = TypeVar("T")
Modifiers = list[tuple[str, int]]


def note(modifiers: Modifiers, name: str, value: int) -> int:
    """List a modifier unless it is 0, and give it back to be added up."""
    if value:
        modifiers.append((name, value))
    return value


def spelt_out(modifiers: Modifiers) -> str:
    return ", ".join([f"{name} {value:+}" for name, value in modifiers])


def checked(roll: int, dice: int = 1) -> int:
    if not dice <= roll <= 6 * dice:
        what = "One die scores" if dice == 1 else "Two dice score"
        raise OptionError(f"{what} from {dice} to {6 * dice}, not {roll}. Give the roll before any modifier.")
    return roll


def at_least(least: int, number: int, what: str) -> int:
    if number < least:
        raise OptionError(f"{what} must be {least} or more, not {number}.")
    return number


def month_named(word: str) -> str:
    """By its name in any case, or the first three letters or more."""
    for month in MONTHS:
        if len(word) >= 3 and month.startswith(word.lower()):
            return month
    raise OptionError(f"{word!r} is not a month of the campaign. {did_you_mean(word.lower(), MONTHS)}")


def chances_of(read: Callable[[int], T], dice: int = 1) -> dict[T, Fraction]:
    """The chance of each result that `read` makes of a roll, from the lowest roll up."""
    rolls = [0]
    for _ in range(dice):
        rolls = [roll + face for roll in rolls for face in range(1, 7)]
    results = [read(roll) for roll in sorted(rolls)]
    return {result: Fraction(results.count(result), len(results)) for result in results}
