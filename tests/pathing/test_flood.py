"""Floods, checked against networkx."""

import math
import pickle
import random
from itertools import pairwise

import networkx as nx
import pytest

from pathing import CostTable, Flood, HexGrid, PathingError

GRID = HexGrid(9, 7)
HEXES = range(GRID.size)


def country(rng, prices=(0, 0.25, 1, 1, 2, 5)):
    """Each way across a hexside has its own cost, and some are closed."""
    graph = nx.empty_graph(GRID.size, nx.DiGraph)
    graph.add_edges_from(
        (a, b, {"cost": rng.choice(prices)}) for a in HEXES for b in GRID.neighbours[a] if rng.random() < 0.8
    )
    return graph


def table_of(graph, backwards=False):
    return CostTable(GRID.neighbours, lambda a, b: graph.get_edge_data(a, b, {}).get("cost"), backwards)


@pytest.mark.parametrize("backwards", [False, True])
def test_a_reversed_table_floods_the_other_way(backwards):
    graph = country(random.Random(1))
    table = table_of(graph, not backwards).reversed()
    expected = nx.single_source_dijkstra_path_length(graph.reverse() if backwards else graph, 30, weight="cost")
    assert Flood(table, [30]).costs == [expected.get(h, math.inf) for h in HEXES]
    assert all(table.cost(a, b) == cost for a, b, cost in graph.edges(data="cost"))
    assert sorted(table.step_costs()) == sorted(cost for _, _, cost in graph.edges(data="cost"))


@pytest.mark.parametrize("backwards", [False, True])
def test_a_repriced_table_floods_as_one_that_is_made_afresh(backwards):
    entering, bridge = random.Random(2).choices([1, 2, 5, math.inf], k=GRID.size), {(30, 31): 0.25}
    afresh = CostTable(GRID.neighbours, lambda a, b: bridge.get((a, b), entering[b]), backwards)
    bare = CostTable(GRID.neighbours, backwards=backwards)
    assert all(Flood(bare.repriced(entering, bridge), [h]).costs == Flood(afresh, [h]).costs for h in (0, 30, 31))
    with pytest.raises(PathingError, match="need a step"):
        bare.repriced(entering, {(0, 30): 1})


@pytest.mark.parametrize("cheapest_first", [False, True])
@pytest.mark.parametrize("seed", range(30))
def test_costs_and_paths_are_dijkstras_with_barred_and_stopping_hexes(seed, cheapest_first):
    rng = random.Random(seed)
    graph, limit, spent = country(rng), rng.choice([2, 4.5, math.inf]), rng.choice([0, 1])
    sources, barred, stops = (rng.sample(HEXES, count) for count in (1 + seed % 3, seed % 12, seed % 15))
    tolls = [rng.choice([0, 0, 0.5]) for _ in HEXES]

    def price(a, b, edge):
        return None if b in barred or (a in stops and a not in sources) else edge["cost"] + tolls[b]

    expected = nx.multi_source_dijkstra_path_length(graph, sources, limit - spent, price)
    flood = Flood(
        table_of(graph), sources, limit, barred, stops, spent=spent, tolls=tolls, cheapest_first=cheapest_first
    )
    assert flood.costs == [spent + expected.get(h, math.inf) for h in HEXES]
    assert flood.whole_costs(3) == [int(min(3, spent + expected.get(h, 3))) for h in HEXES]
    assert sorted(flood.hexes) == sorted(expected) and flood.hexes[: len(sources)] == sources
    for h in HEXES:
        path = flood.path_to(h)
        assert bool(path) == (h in expected)
        if path:
            assert path[0] in sources and path[-1] == h
            assert sum(price(a, b, graph[a][b]) for a, b in pairwise(path)) == expected[h]


@pytest.mark.parametrize("seed", range(10))
def test_cheapest_first_breaks_ties_as_networkx_does(seed):
    graph = country(random.Random(seed), (1, 1, 1, 2, 3))
    costs, paths = nx.multi_source_dijkstra(graph, [40, 3], weight="cost")
    flood = Flood(table_of(graph), [40, 3], cheapest_first=True)
    assert flood.hexes == list(costs)
    assert {h: flood.path_to(h) for h in flood.hexes} == paths


@pytest.mark.parametrize("seed", range(10))
def test_backwards_gives_the_cost_to_the_sources_and_pays_the_tolls_of_the_hexes_entered(seed):
    rng = random.Random(seed)
    graph, tolls = country(rng), [rng.choice([0, 0.5, 3]) for _ in HEXES]
    table = pickle.loads(pickle.dumps(table_of(graph, backwards=True)))
    flood = Flood(table, [30], tolls=tolls)
    for h in HEXES:
        costs = nx.single_source_dijkstra_path_length(graph, h, weight=lambda a, b, edge: edge["cost"] + tolls[b])
        assert flood.costs[h] == costs.get(30, math.inf)
        assert table.cost(h, 31) == graph.get_edge_data(h, 31, {"cost": math.inf})["cost"]


@pytest.mark.parametrize("seed", range(10))
def test_with_goals_the_nearest_is_exact(seed):
    rng = random.Random(seed)
    graph, goals = country(rng), rng.sample(range(1, GRID.size), 4)
    costs = nx.single_source_dijkstra_path_length(graph, 0, weight="cost")
    flood = Flood(table_of(graph), [0], goals=goals)
    assert min(flood.costs[h] for h in goals) == min(costs.get(h, math.inf) for h in goals)


def test_it_goes_no_farther_than_a_goal_and_by_default_a_step_costs_one():
    flood = Flood(CostTable(GRID.neighbours), [0], goals=[2])
    assert sorted(flood.hexes) == list(GRID.within(0, 2))


def test_nothing_is_reached_if_more_than_the_limit_is_spent_already():
    assert Flood(CostTable(GRID.neighbours), [0], limit=1, spent=2).hexes == []


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ({"sources": [-1]}, "no hex -1"),
        ({"barred": [63]}, "no hex 63"),
        ({"stops": [63]}, "no hex 63"),
        ({"goals": [63]}, "no hex 63"),
        ({"limit": math.nan}, "limit"),
        ({"spent": -1}, "0 or more spent"),
        ({"tolls": [1.0]}, "63 hexes but 1 tolls"),
        ({"tolls": [-1.0] * 63}, "toll must be 0 or more"),
    ],
)
def test_a_bad_flood_is_refused(slip, words):
    with pytest.raises(PathingError, match=words):
        Flood(CostTable(GRID.neighbours), **{"sources": [0], **slip})


@pytest.mark.parametrize("cost", [-1, math.nan])
def test_a_bad_cost_is_refused(cost):
    with pytest.raises(PathingError, match="must cost 0 or more"):
        CostTable(GRID.neighbours, lambda a, b: cost)
