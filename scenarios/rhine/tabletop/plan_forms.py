"""The forms that change the terrain plan. Their descriptions are shown to the player."""

from collections.abc import Callable
from typing import Annotated, Any, Final

from pydantic import Field

from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.table import HEXES
from scenarios.rhine.tabletop import plan
from scenarios.rhine.tabletop.entries import Entry, Name, Placed, Size
from scenarios.rhine.tabletop.lookup import hex_in, labelled, spot_in
from scenarios.rhine.tabletop.pieces import LINES
from scenarios.rhine.tabletop.records import tabletop_of
from scenarios.rhine.tabletop.tape import TO_AN_INCH
from umpire_ai.kernel.errors import FormError


class RemovePiece(Entry):
    """Take a piece of terrain off the plan, or all."""

    piece: Name


class MovePiece(Placed, RemovePiece):
    """Move a piece of terrain by its middle, or give it a new name."""

    name: Name | None = None


class AddPiece(Placed):
    """Add woods, buildings, hedges, rise, mud, pond, stream or road, by its middle and size or by its hexes."""

    ground: Name
    wide: Size | None = None
    deep: Size | None = None
    hexes: Annotated[list[Name], Field(min_length=1, max_length=HEXES)] | None = None
    name: Name | None = None


def _move_piece(battle: Battle, entry: MovePiece) -> None:
    plan.change_piece(battle, plan.piece_named(battle, entry.piece), hex_in(battle, entry), entry.name)


def _add_piece(battle: Battle, entry: AddPiece) -> None:
    middle, ground, scale = spot_in(battle, entry), entry.ground.casefold(), TO_AN_INCH[tabletop_of(battle).kit.units]
    if entry.hexes is not None and middle is None:
        hexes = [labelled(label) for label in entry.hexes]
    elif entry.hexes is None and middle is not None and ground not in LINES:
        hexes = plan.oval(middle, (entry.wide or 1) / scale, (entry.deep or entry.wide or 1) / scale)
    else:
        raise FormError('Give its middle and size, or else its hexes. A road or a stream needs hexes: ["C1","E16"].')
    plan.add_piece(battle, ground, hexes, entry.name)


def _remove_piece(battle: Battle, entry: RemovePiece) -> None:
    everything = entry.piece.casefold() == "all"
    plan.remove_pieces(battle, tabletop_of(battle).pieces if everything else [plan.piece_named(battle, entry.piece)])


FORMS: Final[dict[str, tuple[type[Entry], Callable[[Battle, Any], None]]]] = {
    "move_piece": (MovePiece, _move_piece),
    "add_piece": (AddPiece, _add_piece),
    "remove_piece": (RemovePiece, _remove_piece),
}
