"""Routes across a whole map that weigh cost against risk, found by networkx.

A risk or chance belongs to the hex entered, so the start's is never paid. It is given as a sequence with
one entry a hex, or as a mapping in which a missing hex has none.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final

from pathing.errors import NoRouteError, PathingError, refuse_label
from pathing.grid import HexGrid
from pathing.hexmap import HexMap

if TYPE_CHECKING:
    import networkx as nx

Risk = Sequence[float] | Mapping[int, float]
# The price of stepping from one hex to another along an edge with these attributes; None bars the step.
_Price = Callable[[int, int, dict[str, Any]], float | None]

# Stands for -log(0): worse than any run of uncertain hexes, yet it leaves the rest of a route worth choosing.
_CERTAIN: Final = 1e5
_TIE: Final = 1e-7


def least_risk_route(graph: nx.DiGraph[int], start: int, goals: Iterable[int], risk: Risk) -> list[int]:
    """The route to any goal, start included, with the least cost plus risk. An infinite risk bars a hex."""
    return _route(graph, start, _hexes(graph, goals), _cost_plus(_by_hex(graph, risk, "risk")))


def costs_to_go(graph: nx.DiGraph[int], goals: Iterable[int], risk: Risk | None = None) -> list[float]:
    """The least cost plus risk from every hex to any goal: inf where there is no way."""
    return _prices_to_go(graph, _hexes(graph, goals), _cost_plus(_by_hex(graph, risk, "risk")))


def safest_route(graph: nx.DiGraph[int], start: int, goals: Iterable[int], chances: Risk) -> list[int]:
    """The route most likely to meet nothing, given each hex's chance from 0 to 1. Cost breaks ties.

    If every route meets something for certain, it enters as few such hexes as it can and is safest elsewhere.
    """
    ends = _hexes(graph, goals)
    hazards = [-math.log1p(-p) if p < 1 else _CERTAIN for p in _by_hex(graph, chances, "chance", most=1)]
    to_go = _prices_to_go(graph, ends, lambda a, b, edge: hazards[b])

    def cost_if_safest(a: int, b: int, edge: dict[str, Any]) -> float | None:
        return float(edge["cost"]) if hazards[b] + to_go[b] <= to_go[a] + _TIE else None

    return _route(graph, start, ends, cost_if_safest)


def sector_route(
    graph: nx.DiGraph[int],
    hexmap: HexMap,
    start: int,
    goals: Iterable[int],
    sector: str,
    outside: float | None = None,
    risk: Risk | None = None,
) -> list[int]:
    """The least-risk route that enters only hexes of `sector`, or that pays `outside` for each other hex."""
    sectors = hexmap.sectors or ()
    if sector not in sectors:
        known = ", ".join(repr(name) for name in sorted(set(sectors))) or "none"
        raise PathingError(f"The map has no sector {sector!r}. It has {known}.")
    if len(sectors) != len(graph):
        raise PathingError(f"The map has {len(sectors)} hexes but the graph has {len(graph)}.")
    if outside is not None and not outside >= 0:
        raise PathingError(f"The cost outside a sector must be 0 or more, or None, not {outside}.")
    fine = math.inf if outside is None else outside
    risks = [r if sectors[h] == sector else r + fine for h, r in enumerate(_by_hex(graph, risk, "risk"))]
    where = f" within sector {sector!r}" if outside is None else ""
    return _route(graph, start, _hexes(graph, goals), _cost_plus(risks), where)


def _hexes(graph: nx.DiGraph[int], hexes: Iterable[int]) -> list[int]:
    given = list(hexes)
    for h in given:
        refuse_label(h)
        if h not in graph:
            raise PathingError(f"There is no hex {h} in the graph.")
    return sorted({int(h) for h in given})


def _by_hex(graph: nx.DiGraph[int], values: Risk | None, what: str, most: float = math.inf) -> list[float]:
    if values is None:
        return [0.0] * len(graph)
    if isinstance(values, Mapping):
        _hexes(graph, values)
        values = [values.get(h, 0.0) for h in range(len(graph))]
    if len(values) != len(graph):
        raise PathingError(f"The graph has {len(graph)} hexes but {len(values)} {what}s: give one a hex.")
    for h, value in enumerate(values):
        if not 0 <= value <= most:
            raise PathingError(f"The {what} of hex {h} must be from 0 to {most}, not {value}.")
    return [float(value) for value in values]


def _cost_plus(risks: list[float]) -> _Price:
    return lambda a, b, edge: edge["cost"] + risks[b] if risks[b] < math.inf else None


def _backwards(price: _Price) -> _Price:
    """For one search from the goals. It skips the steps from hexes that are settled, which are half of all."""
    settled: set[int] = set()

    def weight(b: int, a: int, edge: dict[str, Any]) -> float | None:
        if a in settled:
            return None
        settled.add(b)
        return price(a, b, edge)

    return weight


def _prices_to_go(graph: nx.DiGraph[int], goals: list[int], price: _Price) -> list[float]:
    import networkx as nx

    if not goals:
        return [math.inf] * len(graph)
    prices = nx.multi_source_dijkstra_path_length(graph.reverse(copy=False), goals, weight=_backwards(price))
    return [float(prices.get(h, math.inf)) for h in range(len(graph))]


def _route(graph: nx.DiGraph[int], start: int, goals: list[int], price: _Price, where: str = "") -> list[int]:
    import networkx as nx

    (start,) = _hexes(graph, [start])
    if goals:
        try:
            _, path = nx.multi_source_dijkstra(graph.reverse(copy=False), goals, start, weight=_backwards(price))
        except nx.NetworkXNoPath:
            pass
        else:
            return list(reversed(path))
    grid = graph.graph.get("grid")
    name = grid.label(start) if isinstance(grid, HexGrid) else f"hex {start}"
    raise NoRouteError(f"No route leads from {name} to a goal{where}.")
