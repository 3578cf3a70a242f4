"""A board as the player sees the real table: from the Allied edge, with the pieces' names and measurements."""

from dataclasses import replace
from functools import lru_cache
from typing import Final

from scenarios.rhine.battle.table import COLUMNS, ROWS
from scenarios.rhine.tabletop.pieces import heart_of, places, short_name
from scenarios.rhine.tabletop.records import Tabletop
from scenarios.rhine.tabletop.shapes import Piece
from umpire_ai.kernel.board import Board, Hex

EDGES: Final = {"north": "Far edge, the German one: break through here", "south": "Near edge, yours"}


def from_the_near_edge(board: Board, tabletop: Tabletop) -> Board:
    counters = [c if c.facing is None else replace(c, facing=(c.facing + 3) % 6) for c in board.counters]
    hexes = _turned(board.hexes, tabletop.pieces, tabletop.kit.units)
    return replace(board, hexes=hexes, counters=tuple(counters), edges=EDGES)


@lru_cache(maxsize=16)
def _turned(hexes: tuple[Hex, ...], pieces: tuple[Piece, ...], units: str) -> tuple[Hex, ...]:
    """Half a turn keeps every hex's neighbours, since there is an even number of columns."""
    names, notes = {heart_of(piece): short_name(piece) for piece in pieces}, places(pieces, units)
    turned = [
        Hex(cell.label, COLUMNS - 1 - cell.column, ROWS - 1 - cell.row, cell.terrain, names.get(n, ""), note=notes[n])
        for n, cell in enumerate(hexes)
    ]
    return tuple(reversed(turned))
