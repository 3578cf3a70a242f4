"""What a front-end may lay over a board when the player asks: sight, the enemy's reach, and the path of a move.

Like the board, all of it refers to a hex by its label and to a counter by its id. See docs/overlays.md.
"""

from dataclasses import dataclass
from typing import Protocol, SupportsIndex

from umpire_ai.kernel.protocols import View


@dataclass(frozen=True, slots=True)
class Area:
    """Hexes of which one thing is true."""

    kind: str
    """How to draw it: `clear` or `doubtful` for what can be seen, `danger` for what an enemy could do in its own turn,
    and `reaction` for what it could do to a unit that is moving."""
    meaning: str
    """A few words for the overlay's key."""
    hexes: tuple[str, ...]
    counter: str | None = None
    """The counter whose area it is."""


@dataclass(frozen=True, slots=True)
class Overlay:
    title: str
    areas: tuple[Area, ...]
    note: str = ""
    """What it assumes or leaves out."""


@dataclass(frozen=True, slots=True)
class Risk:
    """Something that the player knows could go wrong on a path."""

    kind: str
    """A word or two to print on the map, such as `bogging`, `mines`, `op fire` or `fire`."""
    hex: str
    text: str
    chance: float | None = None
    """Of what the text says, from 0 to 1, if the unit gets there as it is now. None if no dice decide it."""
    counter: str | None = None
    """The enemy that it comes from."""


@dataclass(frozen=True, slots=True)
class MovePath:
    """The way that the rules will take a unit, unless something stops it."""

    action: int
    hexes: tuple[str, ...]
    """From where the unit stands, or else where it comes on, to where it ends."""
    risks: tuple[Risk, ...] = ()


class OverlayView(View, Protocol):
    """A View with the optional members that give overlays."""

    def overlay(self, name: str, hex: str | None = None) -> Overlay:
        """One of `board().overlays`. `sight` is from a hex, and the others ignore it. A bad one raises OptionError."""

    def path(self, action: SupportsIndex, /) -> MovePath | None:
        """None if this legal action moves nothing."""
