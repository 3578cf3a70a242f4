"""What is on a grid: terrain, roads, rivers, sectors and place names."""

from collections.abc import Iterable, Mapping, Sequence
from operator import index
from typing import Any, final

from pathing.errors import PathingError, refuse_label
from pathing.grid import HexGrid


@final
class HexMap:
    """A map, never changed once made. A road joins two hexes; a river is the hexside between two."""

    __slots__ = ("grid", "terrain", "roads", "rivers", "sectors", "names", "_roads", "_rivers", "_on_road")

    def __init__(
        self,
        grid: HexGrid,
        terrain: Sequence[str],
        roads: Iterable[tuple[int, int]] = (),
        rivers: Iterable[tuple[int, int]] = (),
        sectors: Sequence[str] | None = None,
        names: Mapping[int, str] | None = None,
    ) -> None:
        self.grid = grid
        self.terrain = _one_for_each_hex(grid, terrain, "terrain")
        self.sectors = None if sectors is None else _one_for_each_hex(grid, sectors, "sector")
        self.names = {} if names is None else _by_hex(grid, names)
        self._roads = _links(grid, roads, "road")
        self._rivers = _links(grid, rivers, "river")
        self._on_road = frozenset(h for link in self._roads for h in link)
        self.roads = tuple(sorted(self._roads))
        self.rivers = tuple(sorted(self._rivers))

    def has_road(self, a: int, b: int) -> bool:
        return ((a, b) if a < b else (b, a)) in self._roads

    def has_river(self, a: int, b: int) -> bool:
        return ((a, b) if a < b else (b, a)) in self._rivers

    def on_road(self, h: int) -> bool:
        return h in self._on_road

    def _parts(self) -> tuple[Any, ...]:
        return self.grid, self.terrain, self.roads, self.rivers, self.sectors, self.names

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HexMap) and self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash(self._parts()[:-1])

    def __reduce__(self) -> tuple[Any, ...]:
        return HexMap, self._parts()


def _one_for_each_hex(grid: HexGrid, values: Sequence[str], what: str) -> tuple[str, ...]:
    if len(values) != grid.size:
        raise PathingError(f"The map has {grid.size} hexes but {len(values)} {what} entries: give one a hex.")
    return tuple(values)


def _by_hex(grid: HexGrid, names: Mapping[Any, str]) -> dict[int, str]:
    return {_hex_of(grid, h): name for h, name in names.items()}


def _links(grid: HexGrid, pairs: Iterable[Any], what: str) -> frozenset[tuple[int, int]]:
    links = set()
    for pair in pairs:
        if len(pair) != 2:
            raise PathingError(f"Give a {what} as pairs of neighbours, not {pair!r}.")
        a, b = _hex_of(grid, pair[0]), _hex_of(grid, pair[1])
        if b not in grid.neighbours[a]:
            raise PathingError(f"A {what} needs neighbours, and {grid.label(a)} and {grid.label(b)} are not.")
        links.add((min(a, b), max(a, b)))
    return frozenset(links)


def _hex_of(grid: HexGrid, h: Any) -> int:
    refuse_label(h)
    grid.check(number := index(h))
    return number
