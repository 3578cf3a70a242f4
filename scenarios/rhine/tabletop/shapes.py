"""A piece of terrain on the real table. Its field names are stored in saves. Lengths are in inches."""

from dataclasses import dataclass
from typing import Literal

from scenarios.rhine.tabletop.tape import Spot

Form = Literal["rounded", "rectangle", "drawn"]


@dataclass(frozen=True, slots=True)
class Shape:
    """`wide` and `deep` are its sides before it is turned, by so many degrees clockwise about its middle."""

    form: Form
    middle: Spot
    wide: float
    deep: float
    turn: int = 0
    outline: tuple[Spot, ...] = ()  # of a drawn one: from its middle, in shares of its sides


@dataclass(frozen=True, slots=True)
class Piece:
    """Its hexes follow from its `shape`, or from a road's or a stream's `course`, along which they are in order.

    One that was given by its hexes has neither.
    """

    name: str
    ground: str
    hexes: tuple[int, ...]
    shape: Shape | None = None
    course: tuple[Spot, ...] = ()
