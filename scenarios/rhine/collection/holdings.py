"""What a collection holds. Saves store these classes by their field names."""

from dataclasses import dataclass
from typing import Final

# Stands that serve as any rifle, MG or command team.
ANY_INFANTRY: Final = "infantry"
ROAD: Final = "road"
# These are laid by length, and the other grounds by area.
LINEAR: Final = (ROAD, "stream")
MM_AN_INCH: Final = 25.4


@dataclass(frozen=True, order=True)
class Models:
    """`team` is a key of teams.toml, ANY_INFANTRY, or the name of a spare: a model that the game lacks."""

    team: str
    count: int


@dataclass(frozen=True, order=True)
class Pieces:
    """`ground` is one of mechanics.toml, or ROAD. The size is that of one piece, and 0 where it is not given."""

    ground: str
    count: int
    length_mm: int = 0
    width_mm: int = 0


@dataclass(frozen=True)
class Collection:
    """With no models the force is free, and with no terrain the table is."""

    models: tuple[Models, ...] = ()
    terrain: tuple[Pieces, ...] = ()
