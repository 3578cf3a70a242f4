"""A movement graph as flat tables, for the questions that a game asks at every move."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Any, Final, final

from pathing.errors import PathingError, refuse_label
from pathing.flood import CostTable, Flood
from pathing.grid import HexGrid

if TYPE_CHECKING:
    import networkx as nx

Paths = dict[int, tuple[int, ...]]

# Costs are counted in whole ticks, so that thirds, sevenths and thousandths add up exactly.
_TICKS: Final = 252_000
# A full cache is emptied, which holds a table to about 20 MB.
_MAX_CACHED_PATHS: Final = 150_000
_MAX_CACHED_GOALS: Final = 256


@final
class MovementTable:
    """Reach and distance on a graph whose nodes are 0 to n - 1. Answers are shared: do not change them."""

    def __init__(self, graph: nx.DiGraph[int]) -> None:
        size = len(graph)
        if set(graph) != set(range(size)):
            raise PathingError("The nodes of a movement graph must be 0 to n - 1.")
        self.graph = graph
        self._ticks: dict[tuple[int, int], float] = {}
        for a, b, edge in graph.edges(data=True):
            cost = edge.get("cost")
            if cost is None or not 0 < cost < math.inf:
                raise PathingError(f'The step from {a} to {b} needs a "cost" above 0, not {cost}.')
            self._ticks[a, b] = float(round(cost * _TICKS) or 1)
        self.exits = tuple([tuple(map(int, graph.successors(h))) for h in range(size)])
        entries = [map(int, graph.predecessors(h)) for h in range(size)]
        self._forwards = CostTable(self.exits, lambda a, b: self._ticks[a, b])
        self._backwards = CostTable(entries, lambda a, b: self._ticks[a, b], backwards=True)
        grid = graph.graph.get("grid")
        self._xs = grid.xs if isinstance(grid, HexGrid) else (0,) * size
        self._ys = grid.ys if isinstance(grid, HexGrid) else (0,) * size
        self._reaches: dict[tuple[int, float], Paths] = {}
        self._cached_paths = 0
        self._costs_to: dict[frozenset[int], list[float]] = {}

    def reach(self, origin: int, allowance: float, blocked: Collection[int] = ()) -> Paths:
        """Each other hex within `allowance`, with a cheapest path to it that enters nothing `blocked`.

        A path leaves out the origin. Of equally cheap paths, a straight-looking one is chosen.
        """
        paths = self._reaches.get((origin, allowance))
        if paths is None:
            if self._cached_paths >= _MAX_CACHED_PATHS:
                self._reaches.clear()
                self._cached_paths = 0
            paths = self._reaches[origin, allowance] = self._paths(origin, allowance, [])
            self._cached_paths += 1 + len(paths)
        refuse_label(next(iter(blocked), None))
        walls = [int(h) for h in blocked if h in paths]
        return self._paths(origin, allowance, walls) if walls else paths

    def costs_to(self, goals: Iterable[int]) -> list[float]:
        """The cost from every hex to the nearest goal: inf where there is no way."""
        key = frozenset(goals)
        costs = self._costs_to.get(key)
        if costs is None:
            if len(self._costs_to) >= _MAX_CACHED_GOALS:
                self._costs_to.clear()
            costs = self._costs_to[key] = [ticks / _TICKS for ticks in Flood(self._backwards, map(_number, key)).costs]
        return costs

    def _paths(self, origin: int, allowance: float, walls: list[int]) -> Paths:
        if math.isnan(allowance):
            raise PathingError("An allowance must be a number, not NaN.")
        limit = round(max(allowance * _TICKS, 0.0), 0)
        flood = Flood(self._forwards, [_number(origin)], limit, walls, cheapest_first=True)
        paths: Paths = {}
        for here in flood.hexes:
            lead = paths.get(here, ())
            for there in self.exits[here]:
                cheapest = flood.costs[here] + self._ticks[here, there] == flood.costs[there]
                if cheapest and (there not in paths or self._straighter(origin, lead, paths[there])):
                    paths[there] = (*lead, there)
        return paths

    def _straighter(self, origin: int, lead: tuple[int, ...], rival: tuple[int, ...]) -> bool:
        """Whether `lead`, plus one step to the end of `rival`, strays less from the straight line.

        Each path is judged by two hexes only: the one halfway along and the last but one.
        """
        if not lead or len(rival) == 1:
            return not lead
        xs, ys = self._xs, self._ys
        x, y = xs[rival[-1]] - xs[origin], ys[rival[-1]] - ys[origin]
        on_line = 2 * (x * ys[origin] - y * xs[origin])
        a, b = lead[(len(lead) - 1) // 2], lead[-1]
        c, d = rival[len(rival) // 2 - 1], rival[-2]
        ours = x * (ys[a] + ys[b]) - y * (xs[a] + xs[b]) - on_line
        theirs = x * (ys[c] + ys[d]) - y * (xs[c] + xs[d]) - on_line
        return abs(ours) < abs(theirs)

    def __reduce__(self) -> tuple[Any, ...]:
        return MovementTable, (self.graph,)


def _number(h: int) -> int:
    refuse_label(h)
    return int(h)
