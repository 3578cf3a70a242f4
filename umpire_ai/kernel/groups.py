"""What a game says about its units, so that a person can give several of them one order."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, slots=True)
class Group:
    """The seat's units that await the same sort of order. A game's `group(view)` gives one, or None.

    Such a game also has `toward(view, place)`. For the unit in hand, that gives the actions which take it towards
    the hex, or fire at the counter, with the best first. If there are none, it says why, as in `is pinned`.
    """

    verb: Literal["deploy", "move", "fire"]
    units: tuple[str, ...]
    """Their counters' ids, in the order in which they would act."""
    resting: tuple[str, ...] = ()
    """Those that would lose something by it, such as their trenches. An order to all leaves them out."""
    in_turn: tuple[str, ...] = ()
    """Those that a front-end may pick up unasked, one after another."""
    targets: dict[str, list[str]] = field(default_factory=dict)
    """For fire: by each enemy's id, the units that can fire at it."""
    found: tuple[str, ...] = ()
    """All that the seat has discovered, in words. A group order stops when something is added."""
    quiet: bool = False
    """No danger is known, so a march that was ordered in an earlier turn may go on unasked."""
