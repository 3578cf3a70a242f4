"""Movement in whole steps, as flat bytes tables: quick enough for every move of a playout."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Final, final

from pathing.errors import PathingError
from pathing.geometry import DIRECTIONS
from pathing.grid import HexGrid

if TYPE_CHECKING:
    import networkx as nx
    from mypy_extensions import i64

UNREACHED: Final = 255


def among(h: int, hexes: list[int]) -> bool:
    """`in`, which compiled code would do through Python's objects."""
    return any(other == h for other in hexes)


@final
class StepTable:
    """Each edge of a graph from `movement_graph` is one step, whatever its cost. It trusts its hexes.

    A grid and its `steps`, as pairs of neighbours, will do in place of a graph, and are quicker to make.
    """

    __slots__ = ("_grid", "_exits", "_entries", "_odd", "_strides", "_rows", "_depths")

    def __init__(self, graph: nx.DiGraph[int] | HexGrid, steps: Iterable[tuple[int, int]] = ()) -> None:
        grid, edges = (graph, steps) if isinstance(graph, HexGrid) else (graph.graph.get("grid"), graph.edges)
        if not isinstance(grid, HexGrid):
            raise PathingError("A step table needs a graph from movement_graph, which knows its grid.")
        # A bit for each direction. The graph is let go: it is fifty times the size.
        exits, entries = [0] * grid.size, [0] * grid.size
        for a, b in edges:
            direction = grid.direction(a, b)
            exits[a] |= 1 << direction
            entries[b] |= 1 << (direction + 3) % 6
        self._grid: HexGrid = grid
        self._exits = bytes(exits)
        self._entries = bytes(entries)
        self._odd = bytes([x % 2 for x in grid.xs])
        # From a hex's number to each neighbour's: six for an even column, then six for an odd one.
        self._strides = [(odd + y) // 2 * grid.columns + x for odd in (0, 1) for x, y in DIRECTIONS]
        # The steps from each hex are counted only as far as has been asked for.
        self._rows = [b""] * grid.size
        self._depths = bytearray(grid.size)

    def step(self, h: int, direction: int) -> int:
        """The next hex in a direction from 0 to 5, or -1 if it cannot be entered from `h`."""
        return h + self._strides[6 * self._odd[h] + direction] if self._exits[h] >> direction & 1 else -1

    def steps(self, origin: int) -> bytes:
        """The fewest steps to each hex, or 255 where there is no shorter way."""
        return self._steps_within(origin, UNREACHED - 1)

    def _steps_within(self, origin: int, limit: int) -> bytes:
        depth = min(max(limit, 1), UNREACHED - 1)
        if self._depths[origin] < depth:
            self._rows[origin], self._depths[origin] = self._flood(origin, depth, []), depth
        return self._rows[origin]

    def steps_avoiding(self, origin: int, limit: int, blocked: list[int]) -> bytes:
        """As `steps`, entering nothing `blocked`. A count over `limit` only means "further than that"."""
        row = self._steps_within(origin, limit)
        if not any(0 < row[h] <= limit for h in blocked):
            return row
        if any(0 < row[h] < limit and self._only_way_on(h, row, blocked) for h in blocked):
            return self._flood(origin, limit, blocked)
        changed = bytearray(row)
        for h in blocked:
            changed[h] = UNREACHED if h != origin else 0
        return bytes(changed)

    def _only_way_on(self, h: int, row: bytes, blocked: list[int]) -> bool:
        """Whether a hex just beyond `h` has no way in that is as short and is not blocked."""
        for direction in range(6):
            beyond = self.step(h, direction)
            if beyond >= 0 and row[beyond] > row[h] and not self._has_way_in(beyond, row, blocked):
                return True
        return False

    def _has_way_in(self, h: int, row: bytes, blocked: list[int]) -> bool:
        for direction in range(6):
            before = h + self._strides[6 * self._odd[h] + direction]
            if self._entries[h] >> direction & 1 and row[before] < row[h] and not among(before, blocked):
                return True
        return False

    def path(self, origin: int, goal: int, limit: int, blocked: list[int]) -> tuple[int, ...] | None:
        """A shortest, straight-looking way of 1 to `limit` steps that enters nothing `blocked`."""
        row = self._steps_within(origin, limit)
        if not 0 < row[goal] <= min(limit, UNREACHED - 1) or among(goal, blocked):
            return None
        path = self._trace(origin, goal, row, blocked)
        if path is None:
            row = self._flood(origin, limit, blocked)
            return self._trace(origin, goal, row, blocked) if row[goal] != UNREACHED else None
        return path

    def _flood(self, origin: int, limit: int, blocked: list[int]) -> bytes:
        row = bytearray(b"\xff" * self._grid.size)
        for h in blocked:
            row[h] = 0
        row[origin] = 0
        rim, strides = [origin], self._strides
        for step in range(1, min(limit, UNREACHED - 1) + 1):
            inner, rim = rim, []
            for here in inner:
                exits: i64 = self._exits[here]
                first: i64 = 6 * self._odd[here]
                for way in range(first, first + 6):
                    there = here + strides[way]
                    if exits >> (way - first) & 1 and row[there] == UNREACHED:
                        row[there] = step
                        rim.append(there)
            if not rim:
                break
        for h in blocked:
            row[h] = UNREACHED
        row[origin] = 0
        return bytes(row)

    def _trace(self, origin: int, goal: int, row: bytes, blocked: list[int]) -> tuple[int, ...] | None:
        """Walk back from the goal, keeping near the straight line. None if that meets a dead end."""
        xs, ys = self._grid.xs, self._grid.ys
        x0, y0 = xs[origin], ys[origin]
        x: i64 = xs[goal] - x0
        y: i64 = ys[goal] - y0
        path, here = [goal] * row[goal], goal
        for step in range(row[goal] - 1, 0, -1):
            best, least = -1, 0
            for direction in range(6):
                before = here + self._strides[6 * self._odd[here] + direction]
                if self._entries[here] >> direction & 1 and row[before] == step:
                    off = abs(x * (ys[before] - y0) - y * (xs[before] - x0))
                    if (best < 0 or off < least) and not among(before, blocked):
                        best, least = before, off
            if best < 0:
                return None
            path[step - 1] = here = best
        return tuple(path)

    def __reduce__(self) -> tuple[Any, ...]:
        steps = [(h, self.step(h, direction)) for h in range(self._grid.size) for direction in range(6)]
        return StepTable, (self._grid, [(a, b) for a, b in steps if b >= 0])
