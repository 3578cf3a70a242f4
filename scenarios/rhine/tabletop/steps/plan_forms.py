"""The forms that change the terrain plan. Their descriptions are shown to the player."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, Final, Literal

from pydantic import Field

from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.table import HEXES
from scenarios.rhine.tabletop.position import Piece, Shape, tabletop_of
from scenarios.rhine.tabletop.rules.terrain import footprints as fp
from scenarios.rhine.tabletop.rules.terrain import plan
from scenarios.rhine.tabletop.rules.terrain.pieces import LINES, form_for
from scenarios.rhine.tabletop.steps.entries import Entry, Length, Name, Placed, Size, given_in, labelled, spot_in
from scenarios.rhine.tabletop.tape import DEPTH, TO_AN_INCH, WIDTH, Spot
from umpire_ai import FormError

MOST_POINTS: Final = 200


class RemovePiece(Entry):
    """Take a piece of terrain off the plan, or all."""

    piece: Name


class Lie(Placed):
    left: Length | None = Field(None, description="From the left edge to its middle.")
    far: Length | None = Field(None, description="From the far edge. Give this or the next.")
    near: Length | None = Field(None, description="From the near edge.")
    wide: Size | None = Field(None, description="From left to right.")
    deep: Size | None = Field(None, description="From near to far.")
    turn: Annotated[int, Field(ge=-360, le=360)] | None = Field(
        None, description="Turn it by so many degrees clockwise."
    )
    shape: Literal["rounded", "rectangle"] | None = None
    through: Annotated[list[tuple[Length, Length]], Field(min_length=2, max_length=MOST_POINTS)] | None = Field(
        None, description="An outline, or a road's or a stream's course: points from the left and the far edge."
    )
    name: Name | None = None


class MovePiece(Lie, RemovePiece):
    """Move a piece of terrain by its middle, turn it, resize it or rename it. What is left out stays as it is."""


class AddPiece(Lie):
    """Add woods, buildings, hedges, rise, mud, pond, stream or road: by middle and size, by points or by hexes."""

    ground: Name
    hexes: Annotated[list[Name], Field(min_length=1, max_length=HEXES)] | None = None


def _move_piece(battle: Battle, entry: MovePiece) -> None:
    piece = plan.piece_named(battle, entry.piece)
    if entry.through is None and spot_in(battle, entry) is None and not _sizes_in(entry):
        changed = piece
    elif piece.ground in LINES:
        changed = _line(battle, piece, entry)
    else:
        changed = _area(battle, piece, entry, fp.shape_of(piece))
    plan.change_piece(battle, piece, changed, entry.name)


def _add_piece(battle: Battle, entry: AddPiece) -> None:
    middle, piece = spot_in(battle, entry), Piece("", entry.ground.casefold(), ())
    plan.require_ground(battle, piece.ground)
    ways = [way for way in (middle, entry.through, entry.hexes) if way is not None]
    if len(ways) != 1 or (middle and piece.ground in LINES) or (entry.hexes and _sizes_in(entry)):
        raise FormError(
            "Give its middle and size, the points that it goes through, or its hexes. "
            'A road or a stream needs hexes, as in ["C1","E16"], or points, as in [[30,0],[36,48]].'
        )
    if entry.hexes:
        pieces = plan.from_hexes(piece.ground, [labelled(label) for label in entry.hexes])
    elif piece.ground in LINES:
        pieces = [_line(battle, piece, entry)]
    else:
        side = max(fp.SMALLEST, (entry.wide or entry.deep or 0) / _scale(battle))
        pieces = [_area(battle, piece, entry, Shape(form_for(piece.ground), (0, 0), side, side))]
    plan.add_pieces(battle, pieces, entry.name)


def _area(battle: Battle, piece: Piece, entry: Lie, shape: Shape) -> Piece:
    shape = fp.drawn(_points(battle, entry)) if entry.through else shape
    sides: dict[str, Any] = {name: side / _scale(battle) for name, side in given_in(entry, "wide", "deep").items()}
    turn = shape.turn + (entry.turn or 0)
    shape = replace(shape, middle=spot_in(battle, entry) or shape.middle, turn=turn, **sides)
    return plan.shaped(battle, piece, replace(shape, form=entry.shape, outline=()) if entry.shape else shape)


def _line(battle: Battle, piece: Piece, entry: Lie) -> Piece:
    if _sizes_in(entry):
        raise FormError(f"A {piece.ground} has no size or turn. Give the points that it goes through.")
    course = _points(battle, entry) if entry.through else list(fp.course_of(piece))
    if entry.through:
        # A finger wavers, and stops short of the edge.
        course = list(fp.to_the_edges(fp.simplified(course, fp.WAVER), 2 * fp.WAVER))
    if middle := spot_in(battle, entry):
        (left, far), _, _ = fp.box_of(course)
        course = fp.shifted(course, (middle[0] - left, middle[1] - far))
    return plan.routed(piece, course)


def _points(battle: Battle, entry: Lie) -> list[Spot]:
    places = [spot_in(battle, Placed(left=left, far=far)) for left, far in entry.through or ()]
    return [(min(left, WIDTH), min(far, DEPTH)) for left, far in filter(None, places)]


def _sizes_in(entry: Lie) -> dict[str, Any]:
    return given_in(entry, "wide", "deep", "turn", "shape")


def _scale(battle: Battle) -> float:
    return TO_AN_INCH[tabletop_of(battle).kit.units]


def _remove_piece(battle: Battle, entry: RemovePiece) -> None:
    everything = entry.piece.casefold() == "all"
    plan.remove_pieces(battle, tabletop_of(battle).pieces if everything else [plan.piece_named(battle, entry.piece)])


FORMS: Final[dict[str, tuple[type[Entry], Callable[[Battle, Any], None]]]] = {
    "move_piece": (MovePiece, _move_piece),
    "add_piece": (AddPiece, _add_piece),
    "remove_piece": (RemovePiece, _remove_piece),
}
