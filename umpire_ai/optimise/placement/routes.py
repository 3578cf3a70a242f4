"""The attacker's side of hidden placement: routes, found by networkx."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from umpire_ai.kernel.errors import UmpireError
from umpire_ai.optimise.placement.model import Approach, Route

NO_ROUTE = "No route leads from a start to a goal in any approach. Open a way through."


def attack_lanes(approaches: Sequence[Approach], count: int = 12) -> tuple[Route, ...]:
    """Up to `count` different cheap routes, spread evenly along the starts in the order given.

    The approaches take turns; one with no way through is left out.
    """
    if count < 1:
        raise UmpireError(f"Ask for at least one lane, not {count}.")
    check_graphs(approaches)
    fronts = [(a, starts) for a, approach in enumerate(approaches) if (starts := _live_starts(approach))]
    if not fronts:
        raise UmpireError(NO_ROUTE)
    # A hex costs an average step more for each lane through it, so that lanes from one start fan out.
    wear = [[0.0] * len(approach.graph) for approach in approaches]
    step = [sum(costs := _step_costs(approach)) / max(len(costs), 1) or 1.0 for approach in approaches]
    lanes = []
    for number in range(count):
        a, starts = fronts[number % len(fronts)]
        start = starts[(2 * number + 1) * len(starts) // (2 * count)]
        _, hexes = min(_cheapest_paths(approaches[a], [start], wear[a]))
        lanes.append(Route(a, hexes))
        for h in hexes:
            wear[a][h] += step[a]
    return tuple(dict.fromkeys(lanes))


def best_routes(approaches: Sequence[Approach], tolls: Sequence[Sequence[float]]) -> list[tuple[float, Route]]:
    """The cheapest route to each goal of each approach with its price, best first, given `tolls[a][h]`."""
    found = sorted(
        (price, a, hexes)
        for a, approach in enumerate(approaches)
        for price, hexes in _cheapest_paths(approach, approach.starts, tolls[a])
    )
    if not found:
        raise UmpireError(NO_ROUTE)
    return [(price, Route(a, hexes)) for price, a, hexes in found]


def route_cost(approaches: Sequence[Approach], route: Route) -> float:
    """The cost of the route's steps, without tolls."""
    if 0 <= route.approach < len(approaches):
        graph = approaches[route.approach].graph
        if all(graph.has_edge(a, b) for a, b in pairwise(route.hexes)):
            return float(sum(graph.get_edge_data(a, b)["cost"] for a, b in pairwise(route.hexes)))
    raise UmpireError(f"{route} is not a route of these approaches. Make the lanes from the same ones.")


def check_graphs(approaches: Sequence[Approach]) -> None:
    for a, approach in enumerate(approaches):
        if set(approach.graph) != set(range(len(approach.graph))):
            raise UmpireError(f"The nodes of approach {a} must be 0 to n - 1.")
        if not all(0 <= cost < math.inf for cost in _step_costs(approach)):
            raise UmpireError(f'Every edge of approach {a} needs a finite "cost" of 0 or more.')


def _step_costs(approach: Approach) -> list[float]:
    return [edge.get("cost", math.nan) for _, edges in approach.graph.adjacency() for edge in edges.values()]


def _live_starts(approach: Approach) -> list[int]:
    """The starts from which a goal can be reached."""
    import networkx as nx

    layers = nx.bfs_layers(approach.graph.reverse(copy=False), list(approach.goals))
    live = {h for layer in layers for h in layer}
    return [h for h in approach.starts if h in live]


def _cheapest_paths(
    approach: Approach, starts: Sequence[int], tolls: Sequence[float]
) -> Iterator[tuple[float, tuple[int, ...]]]:
    """A path to each goal that can be reached without passing another, with its price."""
    import networkx as nx

    if len(starts) == 0:
        return
    goals = {int(h) for h in approach.goals}
    prices, paths = nx.multi_source_dijkstra(
        approach.graph,
        [int(h) for h in starts],
        weight=lambda a, b, edge: None if a in goals else edge["cost"] + tolls[b],
    )
    assert isinstance(prices, dict) and isinstance(paths, dict)
    for goal in goals & prices.keys():
        yield float(prices[goal]), tuple(paths[goal])
