"""Who sees whom."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Final, final

from pathing.compass import compass_of
from pathing.errors import PathingError
from pathing.geometry import DIRECTIONS, trace
from pathing.grid import MAX_HEXES, HexGrid
from pathing.hexmap import HexMap

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# On a grid of up to so many hexes, `matrix` follows all the lines at once. That needs an index of every pair.
_MOST_AT_ONCE: Final = 1024


@final
class SightTable:
    """Line of sight from centre to centre, the same both ways.

    Only hexes strictly between the two block. A line along a hexside is blocked only if both sides block;
    off the map counts as blocking, so the map's edge is no corridor.
    """

    __slots__ = ("hexmap", "blocking", "_blocks", "_rows", "_shadows", "_lines", "_walls")

    def __init__(self, hexmap: HexMap, blocking: Collection[str]) -> None:
        if isinstance(blocking, str):
            raise PathingError(f"Give the terrains that block as a set of names, not the text {blocking!r}.")
        self.hexmap = hexmap
        self.blocking = frozenset(blocking)
        # The extra last entry answers for hex -1, off the map.
        self._blocks = bytes([terrain in self.blocking for terrain in hexmap.terrain] + [True])
        self._rows: list[bytes | None] = [None] * hexmap.grid.size
        self._shadows: _Shadows | None = None
        self._lines: _Lines = _lines_of(hexmap.grid)
        walls = bytearray(b"\x01" * self._lines.size)
        for h, place in enumerate(self._lines.places):
            walls[place] = self._blocks[h]
        self._walls = bytes(walls)

    def row(self, h: int) -> bytes:
        """For every hex, 1 if it is seen from `h`, else 0."""
        row = self._rows[h]
        if row is None:
            if self._shadows is None:
                self._shadows = _Shadows(self.hexmap, self._blocks)
            seen = self._shadows.lit_from(h)
            for direction in range(6):
                self._hide_along_hexsides(h, direction, seen)
            row = self._rows[h] = bytes(seen)
        return row

    def sees(self, a: int, b: int) -> bool:
        """It follows the one line, unless the whole row is known already."""
        row = self._rows[a]
        if row is not None:
            return row[b] == 1
        walls, start, line = self._walls, self._lines.places[a], self._lines.between(a, b)
        return not any(walls[start + line[n]] and walls[start + line[n + 1]] for n in range(0, len(line), 2))

    def matrix(self) -> NDArray[np.bool_]:
        """Every row, in a new square array."""
        import numpy as np

        size = self.hexmap.grid.size
        if size <= _MOST_AT_ONCE and None in self._rows:
            whole = _pairs_of(self.hexmap.grid).seen_past(self._walls)
            self._rows = [whole[first : first + size] for first in range(0, size * size, size)]
        cells = bytearray().join([self.row(h) for h in range(size)])
        return np.frombuffer(cells, dtype=np.bool_).reshape(size, size)

    def _hide_along_hexsides(self, h: int, direction: int, seen: bytearray) -> None:
        """Follow the line between `direction` and the next, hiding all beyond two blocking hexes."""
        grid = self.hexmap.grid
        (left_x, left_y), (right_x, right_y) = DIRECTIONS[direction - 1], DIRECTIONS[direction]
        blocked = False
        while (beyond := grid.offset(h, left_x + right_x, left_y + right_y)) >= 0:
            if blocked or (self._blocks[grid.step(h, direction - 1)] and self._blocks[grid.step(h, direction)]):
                blocked = True
                seen[beyond] = 0
            h = beyond

    def __reduce__(self) -> tuple[Any, ...]:
        return SightTable, (self.hexmap, sorted(self.blocking))


@final
class _Lines:
    """The lines of a grid. They are given in `places`: a numbering of the hexes, with a border above and below, in
    which the same difference always means the same offset.
    """

    __slots__ = ("grid", "width", "size", "places", "_known")

    def __init__(self, grid: HexGrid) -> None:
        self.grid = grid
        self.width = 2 * grid.columns + 1
        self.size = (grid.rows + 1) * self.width
        self.places = [((y + 1) * self.width + x) // 2 for x, y in zip(grid.xs, grid.ys, strict=True)]
        self._known: list[list[int] | None] = [None] * (2 * self.size)

    def between(self, a: int, b: int) -> list[int]:
        """From `a` to each hex on the way, in pairs: the two sides of a hexside that it follows, or one hex twice."""
        key = self.size + self.places[b] - self.places[a]
        line = self._known[key]
        if line is None:
            x, y = self.grid.xs[b] - self.grid.xs[a], self.grid.ys[b] - self.grid.ys[a]
            along_hexsides = y == 0 or abs(y) == 3 * abs(x)
            line = self._known[key] = [
                (down * self.width + across) // 2
                for n, (across, down) in enumerate(trace(x, y))
                for _ in range(1 if along_hexsides and n % 3 < 2 else 2)
            ]
        return line


@lru_cache(maxsize=4)
def _lines_of(grid: HexGrid) -> _Lines:
    return _Lines(grid)


@final
class _Pairs:
    """All the lines of a grid. One bit for each place holds the answers for every line with the same offset."""

    __slots__ = ("size", "lines", "index")

    def __init__(self, lines: _Lines) -> None:
        import numpy as np

        self.size = lines.size
        places = np.array(lines.places, np.intp)
        gaps = places[None, :] - places[:, None]
        # For each gap, one pair of hexes that are so far apart.
        examples = np.zeros(self.size, np.intp)
        examples[gaps[gaps > 0]] = np.flatnonzero(gaps > 0)
        self.lines: list[list[int]] = [lines.between(n // len(places), n % len(places)) for n in examples.tolist()]
        self.index = (abs(gaps) * 8 * (self.size // 8 + 1) + np.minimum(places[None, :], places[:, None])).ravel()

    def seen_past(self, walls: bytes) -> bytes:
        """By pair of hexes, 1 or 0. `walls` is by place."""
        import numpy as np

        size, every = self.size, (1 << self.size) - 1
        bits = int.from_bytes(np.packbits(np.frombuffer(walls, np.uint8), bitorder="little").tobytes(), "little")
        shifted = [(bits << size) >> shift & every for shift in range(2 * size)]
        rows = b"".join([_blocked(line, shifted, size).to_bytes(size // 8 + 1, "little") for line in self.lines])
        seen: bytes = (
            np.unpackbits(~np.frombuffer(rows, np.uint8), bitorder="little").take(self.index, mode="clip").tobytes()
        )
        return seen


def _blocked(line: list[int], shifted: list[Any], middle: int) -> Any:
    blocked: Any = 0
    for n in range(0, len(line), 2):
        left, right = middle + line[n], middle + line[n + 1]
        blocked |= shifted[left] if left == right else shifted[left] & shifted[right]
    return blocked


@lru_cache(maxsize=2)
def _pairs_of(grid: HexGrid) -> _Pairs:
    return _Pairs(_lines_of(grid))


@final
class _Shadows:
    """A hex is hidden if a nearer one that blocks covers its bearing."""

    __slots__ = ("compass", "blockers")

    def __init__(self, hexmap: HexMap, blocks: bytes) -> None:
        import numpy as np

        self.compass = compass_of(hexmap.grid)
        self.blockers = np.flatnonzero(np.frombuffer(blocks[:-1], dtype=np.uint8))

    def lit_from(self, h: int) -> bytearray:
        import numpy as np

        compass, count = self.compass, self.compass.bearings
        offsets = compass.offsets_from(h)
        distances, blockers = compass.distance[offsets], offsets[self.blockers]
        blockers = blockers[distances[self.blockers].argsort()[::-1]]
        # How far each bearing is clear, for two turns of the compass. Nearer hexes are painted later.
        clear = np.full(2 * count, MAX_HEXES, dtype=np.int16)
        for first, end, distance in compass.shadow[blockers].tolist():
            clear[first:end] = distance
        return bytearray((distances <= np.minimum(clear[:count], clear[count:])[compass.bearing[offsets]]).tobytes())
