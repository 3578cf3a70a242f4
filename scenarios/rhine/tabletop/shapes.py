"""A piece of terrain on the real table. Its field names are stored in saves."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Piece:
    """A piece of terrain. The hexes of a road or a stream are in order along it."""

    name: str
    ground: str
    hexes: tuple[int, ...]
