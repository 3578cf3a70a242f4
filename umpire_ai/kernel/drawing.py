"""The parts of a Board, for a game that numbers its hexes by a grid."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pathing.grid import HexGrid
from umpire_ai.kernel.board import Choice, Hex, Look, Mark


class Words(NamedTuple):
    """An action as a Choice has it, with its hex by number: -1 for none."""

    label: str
    group: str
    counter: str | None = None
    hex: int = -1

    def choice(self, action: int, grid: HexGrid, hint: str, confirm: bool = False) -> Choice:
        place = grid.label(self.hex) if self.hex >= 0 else None
        return Choice(action, self.label, self.group, self.counter, place, hint, confirm)


def hex_at(grid: HexGrid, hex_: int, terrain: str, name: str = "", badge: str = "", note: str = "") -> Hex:
    return Hex(grid.label(hex_), grid.column(hex_), grid.row(hex_), terrain, name, badge, note)


def labelled(grid: HexGrid, pairs: Iterable[tuple[int, int]]) -> tuple[tuple[str, str], ...]:
    """Roads or rivers, each once."""
    return tuple(dict.fromkeys((grid.label(a), grid.label(b)) for a, b in pairs))


def marks_on(grid: HexGrid, hexes_by_kind: Iterable[tuple[str, Iterable[int]]]) -> tuple[Mark, ...]:
    return tuple(Mark(grid.label(hex_), kind) for kind, hexes in hexes_by_kind for hex_ in hexes)


def in_use(looks: Iterable[Look], marks: Iterable[Mark]) -> tuple[Look, ...]:
    kinds = {mark.kind for mark in marks}
    return tuple(look for look in looks if look.name in kinds)


def raised(flags: Mapping[str, object]) -> tuple[str, ...]:
    """A counter's status: the names of the flags that are true."""
    return tuple(name for name, flag in flags.items() if flag)
