"""A map as data files write it, in rows of glyphs and lists of hex labels: reading it, and checking it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Protocol

from pathing import HexGrid, PathingError
from umpire_ai.files.faults import At, Faults, distinct


class Drawn(Protocol):
    @property
    def glyph(self) -> str: ...


def terrain_in(rows: Sequence[str], kinds: Mapping[str, Drawn]) -> list[str]:
    """The name of each hex's kind."""
    names = {kind.glyph: name for name, kind in kinds.items()}
    return [names[glyph] for row in rows for glyph in row]


def links_along(grid: HexGrid, roads: Iterable[str]) -> list[tuple[int, int]]:
    return [link for road in roads for link in pairwise(map(grid.parse, road.split()))]


def glyphs(at: At, kinds: Mapping[str, Drawn]) -> Faults:
    yield from distinct([(at / name / "glyph", kind.glyph) for name, kind in kinds.items()], "glyph")


def picture(at: At, rows: Sequence[str], grid: HexGrid, allowed: Collection[str], why: str = "") -> Faults:
    """`why` says what sets the size. By default the program does."""
    why = why or f"This game's map is fixed at {grid.columns} columns by {grid.rows} rows: pad or crop yours to that."
    if len(rows) != grid.rows:
        yield at.fault(f"It has {len(rows)} rows, not {grid.rows}. {why}")
        return
    for index, row in enumerate(rows):
        if len(row) != grid.columns:
            yield (at / index).fault(f"This row has {len(row)} hexes, not {grid.columns}. {why}")
        elif strays := [column for column, glyph in enumerate(row) if glyph not in allowed]:
            label = grid.label(grid.index(strays[0], index))
            yield (at / index).fault(f"{label} is {row[strays[0]]!r}. Choose from: {' '.join(allowed)}")


def one_hex(at: At, label: str, grid: HexGrid) -> Faults:
    try:
        grid.parse(label)
    except PathingError as error:
        yield at.fault(str(error)[-200:])


def no_hex(at: At, id_: str, grid: HexGrid) -> Faults:
    """A counter's id."""
    if not list(one_hex(at, id_, grid)):
        yield at.fault(f"{id_} is also a hex, and both can be typed. Choose another id.")


def hexes(at: At, labels: str, grid: HexGrid, least: int = 1) -> Faults:
    """Labels with spaces between them."""
    if len(labels.split()) < least:
        yield at.fault(f"Name at least {least} {'hex' if least == 1 else 'hexes'}, with spaces between.")
        return
    for label in labels.split():
        yield from one_hex(at, label, grid)


def chain(at: At, labels: str, grid: HexGrid) -> Faults:
    """Hexes of which each touches the one before, as along a road."""
    if faults := list(hexes(at, labels, grid, least=2)):
        yield from faults
        return
    for here, there in pairwise(map(grid.parse, labels.split())):
        if there not in grid.neighbours[here]:
            beside = ", ".join(map(grid.label, grid.neighbours[here]))
            first, second = grid.label(here), grid.label(there)
            yield at.fault(f"{first} and {second} are not neighbours. {first} touches {beside}.")
