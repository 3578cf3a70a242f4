"""The checks that every game makes on what a caller hands it."""

from collections.abc import Sequence
from operator import index
from typing import Any

from umpire_ai.kernel.errors import IllegalActionError, OptionError


def place_in(ascending: list[int], number: int) -> int:
    """`bisect_left`, but quicker when compiled."""
    low, high = 0, len(ascending)
    while low < high:
        middle = (low + high) >> 1
        if ascending[middle] < number:
            low = middle + 1
        else:
            high = middle
    return low


def legal_action(action: Any, legal: list[int]) -> int:
    """`action` as a plain int, if it is among `legal`, which ascend."""
    try:
        number: int = action if type(action) is int else index(action)
    except TypeError:
        raise IllegalActionError(f"An action is a whole number, not {action!r}.") from None
    if not legal:
        raise IllegalActionError("No action is legal: the game is over, or another seat is to move.")
    place = place_in(legal, number)
    if place == len(legal) or legal[place] != number:
        raise IllegalActionError(f"Action {number} is not legal now; choose one from legal_actions().")
    return number


def whole_seed(seed: Any) -> int:
    try:
        return index(seed)
    except TypeError:
        raise OptionError(f"A seed is a whole number, not {seed!r}.") from None


def json_seed(seed: int) -> int | str:
    """Its digits as text, if jq and JavaScript would round it as a number."""
    return seed if abs(seed) < 2**53 else str(seed)


def seat_index(seat: Any, seats: Sequence[str]) -> int:
    """`seat` as a plain int, if the game has such a seat."""
    if hasattr(seat, "__index__") and 0 <= index(seat) < len(seats):
        return index(seat)
    known = ", ".join(f"{number} ({name})" for number, name in enumerate(seats))
    raise OptionError(f"There is no seat {seat!r}. The seats are {known}.")
