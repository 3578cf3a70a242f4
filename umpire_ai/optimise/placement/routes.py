"""The attacker's side of hidden placement: his cheapest routes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from pathing import CostTable, Flood
from umpire_ai.kernel.errors import UmpireError
from umpire_ai.optimise.placement.model import Approach, Route

if TYPE_CHECKING:
    import networkx as nx

NO_ROUTE = "No route leads from a start to a goal in any approach. Open a way through."


def attack_lanes(approaches: Sequence[Approach], count: int = 12) -> tuple[Route, ...]:
    """Up to `count` different cheap routes, spread evenly along the starts in the order given.

    The approaches take turns; one with no way through is left out.
    """
    if count < 1:
        raise UmpireError(f"Ask for at least one lane, not {count}.")
    tables = cost_tables(approaches)
    fronts = [(a, starts) for a, table in enumerate(tables) if (starts := _live_starts(approaches[a], table))]
    if not fronts:
        raise UmpireError(NO_ROUTE)
    # A hex costs an average step more for each lane through it, so that lanes from one start fan out.
    wear = [[0.0] * table.size for table in tables]
    step = [sum(costs := table.step_costs()) / max(len(costs), 1) or 1.0 for table in tables]
    goals, lanes = [list(map(int, approach.goals)) for approach in approaches], []
    for number in range(count):
        a, starts = fronts[number % len(fronts)]
        start = int(starts[(2 * number + 1) * len(starts) // (2 * count)])
        flood = Flood(tables[a], [start], stops=goals[a], tolls=wear[a], goals=goals[a], cheapest_first=True)
        least = min(flood.costs[goal] for goal in goals[a])
        hexes = min(tuple(flood.path_to(goal)) for goal in goals[a] if flood.costs[goal] == least)
        lanes.append(Route(a, hexes))
        for h in hexes:
            wear[a][h] += step[a]
    return tuple(dict.fromkeys(lanes))


def best_routes(
    approaches: Sequence[Approach], tables: Sequence[CostTable], tolls: Sequence[Sequence[float]]
) -> list[tuple[float, Route]]:
    """The cheapest route to each goal of each approach with its price, best first, given `tolls[a][h]`."""
    found = sorted(
        (price, a, hexes)
        for a, approach in enumerate(approaches)
        for price, hexes in _cheapest_paths(tables[a], approach.starts, approach.goals, tolls[a])
    )
    if not found:
        raise UmpireError(NO_ROUTE)
    return [(price, Route(a, hexes)) for price, a, hexes in found]


def route_cost(tables: Sequence[CostTable], route: Route) -> float:
    """The cost of the route's steps, without tolls."""
    if 0 <= route.approach < len(tables) and all(0 <= h < tables[route.approach].size for h in route.hexes):
        cost = float(sum(tables[route.approach].cost(int(a), int(b)) for a, b in pairwise(route.hexes)))
        if route.hexes and cost < math.inf:
            return cost
    raise UmpireError(f"{route} is not a route of these approaches. Make the lanes from the same ones.")


def cost_tables(approaches: Sequence[Approach]) -> list[CostTable]:
    return [
        each.graph if isinstance(each.graph, CostTable) else _table_of(each.graph, a)
        for a, each in enumerate(approaches)
    ]


def _table_of(graph: nx.DiGraph[int], number: int) -> CostTable:
    if set(graph) != set(range(len(graph))):
        raise UmpireError(f"The nodes of approach {number} must be 0 to n - 1.")
    edges = dict(graph.adjacency())
    if not all(0 <= edge.get("cost", math.nan) < math.inf for ends in edges.values() for edge in ends.values()):
        raise UmpireError(f'Every edge of approach {number} needs a finite "cost" of 0 or more.')
    neighbours = [[int(there) for there in edges[h]] for h in range(len(edges))]
    return CostTable(neighbours, lambda a, b: float(edges[a][b]["cost"]))


def _live_starts(approach: Approach, table: CostTable) -> list[int]:
    """The starts from which a goal can be reached."""
    costs = Flood(table.reversed(), map(int, approach.goals)).costs
    return [h for h in approach.starts if costs[h] < math.inf]


def _cheapest_paths(
    table: CostTable, starts: Sequence[int], goals: Sequence[int], tolls: Sequence[float]
) -> list[tuple[float, tuple[int, ...]]]:
    """The price and path to each goal that can be reached. A route ends at the first goal that it meets."""
    ends = set(map(int, goals))
    # A flood would go on from a start, even one that is a goal.
    arrived, sources = ends.intersection(map(int, starts)), [int(h) for h in starts if h not in ends]
    flood = Flood(
        table, sources, barred=list(arrived), stops=list(ends), tolls=tolls[: table.size], cheapest_first=True
    )
    return [(0.0, (goal,)) for goal in arrived] + [
        (flood.costs[goal], tuple(path)) for goal in ends if (path := flood.path_to(goal))
    ]
