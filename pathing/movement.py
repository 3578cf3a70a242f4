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
_Spent = dict[int, int]  # The ticks to each hex reached, and -1 for one that is blocked.

# Costs are counted in whole ticks, so that thirds, sevenths and thousandths add up exactly.
_TICKS: Final = 252_000
_NEVER: Final = 2**60
_BEYOND: Final = _NEVER + 1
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
        self._out: list[list[tuple[int, int]]] = [[] for _ in range(size)]
        self._in: list[list[tuple[int, int]]] = [[] for _ in range(size)]
        for a, edges in graph.adjacency():
            for b, attributes in edges.items():
                cost = attributes.get("cost")
                if cost is None or not 0 < cost < math.inf:
                    raise PathingError(f'The step from {a} to {b} needs a "cost" above 0, not {cost}.')
                ticks = round(cost * _TICKS) or 1
                self._out[a].append((b, ticks))
                self._in[b].append((a, ticks))
        entries = [dict(steps) for steps in self._in]
        self._back = CostTable(entries, lambda a, b: float(entries[b][a]), backwards=True)
        self.exits = tuple([tuple([b for b, _ in steps]) for steps in self._out])
        self._cheapest = min([ticks for steps in self._out for _, ticks in steps], default=1)
        grid = graph.graph.get("grid")
        self._xs = grid.xs if isinstance(grid, HexGrid) else (0,) * size
        self._ys = grid.ys if isinstance(grid, HexGrid) else (0,) * size
        self._reaches: dict[tuple[int, float], tuple[Paths, _Spent]] = {}
        self._cached_paths = 0
        self._costs_to: dict[frozenset[int], list[float]] = {}

    def reach(self, origin: int, allowance: float, blocked: Collection[int] = ()) -> Paths:
        """Each other hex within `allowance`, with a cheapest path to it that enters nothing `blocked`.

        A path leaves out the origin. Of equally cheap paths, a straight-looking one is chosen.
        """
        paths, spent = self._reaches.get((origin, allowance)) or self._open_reach(origin, allowance)
        refuse_label(next(iter(blocked), None))
        walls = {h for h in blocked if h in paths}
        return self._detour(origin, _limit(allowance), paths, spent, walls) if walls else paths

    def costs_to(self, goals: Iterable[int]) -> list[float]:
        """The cost from every hex to the nearest goal: inf where there is no way."""
        key = frozenset(goals)
        costs = self._costs_to.get(key)
        if costs is None:
            if len(self._costs_to) >= _MAX_CACHED_GOALS:
                self._costs_to.clear()
            for goal in key:
                self._check(goal)
            costs = self._costs_to[key] = [ticks / _TICKS for ticks in Flood(self._back, map(int, key)).costs]
        return costs

    def _check(self, h: int) -> None:
        refuse_label(h)
        if not 0 <= h < len(self.exits):
            raise PathingError(f"There is no hex {h}: hexes run from 0 to {len(self.exits) - 1}.")

    def _open_reach(self, origin: int, allowance: float) -> tuple[Paths, _Spent]:
        """Work out and cache the paths and their costs with nothing blocked."""
        self._check(origin)
        limit = _limit(allowance)
        paths: Paths = {}
        spent = {origin: 0}
        self._flood(origin, limit, paths, spent, {0: [origin]})
        if self._cached_paths >= _MAX_CACHED_PATHS:
            self._reaches.clear()
            self._cached_paths = 0
        self._cached_paths += len(spent)
        self._reaches[origin, allowance] = paths, spent
        return paths, spent

    def _detour(self, origin: int, limit: int, paths: Paths, spent: _Spent, walls: set[int]) -> Paths:
        """Keep the paths that miss the walls, and flood again only the hexes behind them."""
        lost = [h for h, path in paths.items() if not walls.isdisjoint(path)]
        paths, spent = paths.copy(), spent.copy()
        for h in lost:
            del paths[h], spent[h]
        spent.update(dict.fromkeys(walls, -1))
        rim = {a for h in lost if h not in walls for a, ticks in self._in[h] if 0 <= spent.get(a, -1) <= limit - ticks}
        queue: dict[int, list[int]] = {}
        for h in sorted(rim):
            queue.setdefault(spent[h], []).append(h)
        self._flood(origin, limit, paths, spent, queue)
        return paths

    def _flood(self, origin: int, limit: int, paths: Paths, spent: _Spent, queue: dict[int, list[int]]) -> None:
        """Dijkstra's search from `queue`, which lists hexes by cost. Fills `paths` and `spent`."""
        out, last_useful = self._out, limit - self._cheapest
        while queue:
            cost = min(queue)
            for here in queue.pop(cost):
                if spent[here] < cost:
                    continue
                path = paths.get(here, ())
                for there, ticks in out[here]:
                    total = cost + ticks
                    if total > limit or total > (best := spent.get(there, _BEYOND)):
                        continue
                    if total < best:
                        spent[there] = total
                        paths[there] = path + (there,)  # noqa: RUF005 (twice as fast as unpacking)
                        if total <= last_useful:
                            queue.setdefault(total, []).append(there)
                    elif self._straighter(origin, path, paths[there]):
                        paths[there] = path + (there,)  # noqa: RUF005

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


def _limit(allowance: float) -> int:
    """An allowance in ticks."""
    if math.isnan(allowance):
        raise PathingError("An allowance must be a number, not NaN.")
    return round(min(max(allowance * _TICKS, 0), _NEVER))
