"""Editing the terrain plan to match the real table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from pathing.steps import UNREACHED
from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.table import GRID, HEXES, IMPASSABLE, Table
from scenarios.rhine.battle.terrain import OPEN, ROAD, chain_through, table_with
from scenarios.rhine.tabletop.pieces import LINES, heart_of, name_for, placing
from scenarios.rhine.tabletop.records import tabletop_of
from scenarios.rhine.tabletop.shapes import Piece
from scenarios.rhine.tabletop.tape import Spot, hex_at, spot
from umpire_ai.files.words import printable
from umpire_ai.kernel.errors import FormError, did_you_mean

MOST_PIECES: Final = 100
# Any more, and a large force might have no room to deploy.
MOST_IMPASSABLE: Final = 40


def piece_named(battle: Battle, name: str) -> Piece:
    """By its whole name, or else by its first word."""
    pieces, wanted = tabletop_of(battle).pieces, name.casefold()
    found = [piece for piece in pieces if piece.name.casefold() == wanted]
    found = found or [piece for piece in pieces if piece.name.split()[0].casefold() == wanted]
    if len(found) != 1:
        raise FormError(f"There is no one piece {name!r}. {did_you_mean(name, [piece.name for piece in pieces])}")
    return found[0]


def tell_piece(battle: Battle, piece: Piece) -> None:
    text = placing(piece, tabletop_of(battle).kit.units)
    labels = [GRID.label(hex_) for hex_ in piece.hexes]
    battle.tell("terrain", "RFR-14.1", "{}", text, name=piece.name, ground=piece.ground, hexes=labels)


def change_piece(battle: Battle, piece: Piece, to: int | None, name: str | None) -> None:
    """A piece that is moved comes to lie on top, and loses whatever hangs over the table's edge."""
    others = [other for other in tabletop_of(battle).pieces if other is not piece]
    changed = replace(piece, name=_unused(name, others) if name else piece.name)
    if to is None:
        _relay(battle, [changed if other is piece else other for other in tabletop_of(battle).pieces])
    else:
        heart = heart_of(piece)
        hexes = [GRID.offset(h, GRID.xs[to] - GRID.xs[heart], GRID.ys[to] - GRID.ys[heart]) for h in piece.hexes]
        changed = replace(changed, hexes=tuple(hex_ for hex_ in hexes if hex_ >= 0))
        _relay(battle, [*others, changed])
    tell_piece(battle, changed)


def remove_pieces(battle: Battle, gone: Sequence[Piece]) -> None:
    _relay(battle, [piece for piece in tabletop_of(battle).pieces if piece not in gone])
    what = gone[0].name if len(gone) == 1 else "every piece"
    battle.tell("terrain_removed", "", "Leave out {}.", what, names=[piece.name for piece in gone])


def add_piece(battle: Battle, ground: str, hexes: list[int], name: str | None) -> None:
    """A road or a stream joins up its hexes. Open ground rubs out whatever is there."""
    pieces = tabletop_of(battle).pieces
    grounds = [*battle.book.mechanics.ground, ROAD]
    if ground not in grounds:
        raise FormError(f"There is no ground {ground!r}. {did_you_mean(ground, grounds)}")
    if ground == OPEN:
        kept = [replace(piece, hexes=tuple(h for h in piece.hexes if h not in hexes)) for piece in pieces]
        _relay(battle, [piece for piece in kept if piece.hexes])
        battle.tell("terrain_removed", "", "The ground is cleared.", names=[])
        return
    covered = chain_through(hexes)[:HEXES] if ground in LINES else dict.fromkeys(hexes)
    piece = Piece(_unused(name, pieces) if name else name_for(ground, pieces), ground, tuple(covered))
    _relay(battle, [*pieces, piece])
    tell_piece(battle, piece)


def oval(middle: Spot, wide: float, deep: float) -> list[int]:
    """The hexes under a rounded piece of so many inches."""

    def under(hex_: int) -> bool:
        left, far = spot(hex_)
        return (2 * (left - middle[0]) / wide) ** 4 + (2 * (far - middle[1]) / deep) ** 4 <= 1

    return [hex_ for hex_ in range(HEXES) if under(hex_)] or [hex_at(middle)]


def _unused(name: str, pieces: Sequence[Piece]) -> str:
    if not printable(name):
        raise FormError("A piece's name may hold only characters that can be printed.")
    if name.casefold() in ("all", *[piece.name.casefold() for piece in pieces]):
        raise FormError(f"The name {name!r} is taken. Choose another.")
    return name


def _relay(battle: Battle, pieces: list[Piece]) -> None:
    if len(pieces) > MOST_PIECES:
        raise FormError(f"A table has at most {MOST_PIECES} pieces. Remove one first.")
    table = table_with(battle.book, [(piece.ground, piece.hexes) for piece in pieces])
    _require_passable(table)
    battle.table, tabletop_of(battle).pieces = table, tuple(pieces)


def _require_passable(table: Table) -> None:
    barred = [hex_ for hex_ in range(HEXES) if table.going[hex_] == IMPASSABLE]
    if any(table.on_road[hex_] for hex_ in barred):
        raise FormError("A road cannot cross impassable ground. Use a stream for water that has a bridge.")
    if len(barred) > MOST_IMPASSABLE:
        raise FormError("That is too much impassable ground: the forces need room to deploy.")
    steps = table.across_country(table.book.platoon_types["observer"].on_foot).steps(table.zones[0][0])
    if steps.count(UNREACHED) > len(barred):
        raise FormError("That would cut off part of the table. Use a stream for water that can be crossed.")
