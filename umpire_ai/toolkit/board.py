"""The parts of a Board, for a game that numbers its hexes by a grid."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from umpire_ai.kernel.board import Choice, Hex, Look, Mark
from umpire_ai.kernel.errors import PluginError

if TYPE_CHECKING:
    from pathing import HexGrid

ANY_GROUP = "Orders"


@dataclass(frozen=True, slots=True)
class Order:
    """What a legal action is, as facts and as a label."""

    label: str
    """Unlike that of any other legal action."""
    group: str = ANY_GROUP
    """Orders of one kind share a group, such as `Move`. The one in `Done` is the main button."""
    unit: str | None = None
    """The id of the counter that it picks."""
    hex: int = -1
    """The hex that it picks. No two legal actions share one."""
    target: str | None = None
    """The id of the counter that it attacks."""
    confirm: bool = False
    """It is rash, so a front-end should ask again."""
    at: int = -1
    """A hex where it is offered besides any others there."""

    def choice(self, action: int, grid: HexGrid, hint: str = "", warning: str = "") -> Choice:
        if isinstance(self.hex, str):
            raise PluginError(
                f"The hex of the order {self.label!r} must be a number, such as grid.parse({self.hex!r})."
            )
        place = grid.label(self.hex) if self.hex >= 0 else None
        counter, confirm = self.unit or self.target, self.confirm or bool(warning)
        at = grid.label(self.at) if self.at >= 0 else None
        return Choice(action, self.label, self.group, counter, place, hint, confirm, warning=warning, at=at)


def hex_at(grid: HexGrid, hex_: int, terrain: str, name: str = "", badge: str = "", note: str = "") -> Hex:
    return Hex(grid.label(hex_), grid.column(hex_), grid.row(hex_), terrain, name, badge, note)


def hexes_of(grid: HexGrid, terrain: Sequence[str], names: Mapping[int, str] | None = None) -> tuple[Hex, ...]:
    """The whole map, from the name of each hex's terrain and any place names."""
    if len(terrain) != grid.size:
        raise PluginError(f"The grid has {grid.size} hexes, but terrain is given for {len(terrain)}.")
    return tuple(hex_at(grid, hex_, terrain[hex_], names.get(hex_, "") if names else "") for hex_ in range(grid.size))


def labelled(grid: HexGrid, pairs: Iterable[tuple[int, int]]) -> tuple[tuple[str, str], ...]:
    """Roads or rivers, each once."""
    return tuple(dict.fromkeys((grid.label(a), grid.label(b)) for a, b in pairs))


def marks_on(grid: HexGrid, hexes_by_kind: Iterable[tuple[str, Iterable[int]]]) -> tuple[Mark, ...]:
    return tuple(Mark(grid.label(hex_), kind) for kind, hexes in hexes_by_kind for hex_ in hexes)


def in_use(looks: Iterable[Look], marks: Iterable[Mark]) -> tuple[Look, ...]:
    """The part of a legend that these marks need."""
    kinds = {mark.kind for mark in marks}
    return tuple(look for look in looks if look.name in kinds)


def raised(flags: Mapping[str, object]) -> tuple[str, ...]:
    """A counter's status: the names of the flags that are true."""
    return tuple(name for name, flag in flags.items() if flag)
