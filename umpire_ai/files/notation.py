"""A map as the data files write it: rows of glyphs, and hex labels with spaces between."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Protocol

from pathing.grid import HexGrid


class Drawn(Protocol):
    @property
    def glyph(self) -> str: ...


def terrain_in(rows: Sequence[str], kinds: Mapping[str, Drawn]) -> list[str]:
    """The name of each hex's kind."""
    names = {kind.glyph: name for name, kind in kinds.items()}
    return [names[glyph] for row in rows for glyph in row]


def links_along(grid: HexGrid, roads: Iterable[str]) -> list[tuple[int, int]]:
    return [link for road in roads for link in pairwise(map(grid.parse, road.split()))]
