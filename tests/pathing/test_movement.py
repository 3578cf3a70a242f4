import math
import pickle
import random
from fractions import Fraction

import networkx as nx
import pytest

from pathing import HexGrid, HexMap, Mobility, MovementTable, PathingError, movement, movement_graph

GRID = HexGrid(9, 8)


def rough_graph(seed, costs):
    terrain = random.Random(seed).choices(".whx", [5, 2, 2, 1], k=GRID.size)
    return movement_graph(HexMap(GRID, terrain), Mobility(dict(zip(".wh", costs, strict=True))))


def open_table(grid):
    return MovementTable(movement_graph(HexMap(grid, "." * grid.size), Mobility({".": 1})))


@pytest.mark.parametrize(
    ("road", "river", "expected"),
    [
        (None, None, {(1, 2): 3}),
        (None, 2, {(0, 1): 3, (1, 0): 3, (1, 2): 3, (2, 1): 1, (3, 2): 5}),
        (0.5, None, {(0, 1): 0.5, (1, 0): 0.5, (1, 2): 3, (3, 4): 0.5, (4, 3): 0.5}),
    ],
)
def test_the_cost_of_terrain_roads_and_rivers(road, river, expected):
    strip = HexMap(HexGrid(1, 5), "..wxx", roads=[(0, 1), (3, 4)], rivers=[(0, 1), (2, 3)])
    graph = movement_graph(strip, Mobility({".": 1, "w": 3}, road, river))
    assert list(graph) == [0, 1, 2, 3, 4]
    assert nx.get_edge_attributes(graph, "cost") == {(2, 1): 1, **expected}
    assert MovementTable(graph).exits[2] == (1,)


@pytest.mark.parametrize("costs", [(1, 1, 1), (1, 2, 3), (1 / 3, 0.7, 2)])
def test_reach_matches_networkx_with_exact_costs(costs):
    rng = random.Random(2)
    table = MovementTable(rough_graph(1, [float(cost) for cost in costs]))
    exact = table.graph.copy()
    for _, _, edge in exact.edges(data=True):
        edge["cost"] = Fraction(edge["cost"]).limit_denominator(10)
    for _ in range(150):
        origin, allowance = rng.randrange(0, GRID.size, 5), rng.randrange(7)
        blocked = rng.sample(range(GRID.size), rng.choice([0, 2, 12]))
        free = nx.restricted_view(exact, set(blocked) - {origin}, [])
        cheapest = nx.single_source_dijkstra_path_length(free, origin, allowance, "cost")
        del cheapest[origin]
        paths = table.reach(origin, allowance, blocked)
        assert {h: nx.path_weight(free, [origin, *path], "cost") for h, path in paths.items()} == cheapest
        assert all(path[-1] == h for h, path in paths.items())


def test_reach_does_not_depend_on_what_was_asked_before(monkeypatch):
    monkeypatch.setattr(movement, "_MAX_CACHED_PATHS", 100)
    used = MovementTable(rough_graph(3, (1, 1, 2)))
    for origin in [*range(0, GRID.size, 7)] * 2:
        fresh = pickle.loads(pickle.dumps(used))
        used.reach(origin, 5, [21, 22])
        assert list(used.reach(origin, 5, [30, 12, 40]).items()) == list(fresh.reach(origin, 5, [40, 30, 12]).items())


def test_the_open_answer_is_reused_when_nothing_is_in_the_way():
    table = open_table(GRID)
    assert table.reach(0, 2, {0, 71}) is table.reach(0, 2)
    assert len(table.reach(0, math.inf)) == GRID.size - 1


def test_paths_over_open_ground_stay_within_a_hex_of_the_straight_line():
    grid = HexGrid(21, 21)
    origin = grid.index(10, 10)
    points = [complex(*grid.centre(h)) - complex(*grid.centre(origin)) for h in range(grid.size)]
    for end, path in open_table(grid).reach(origin, 10).items():
        assert max(abs((points[h] / points[end]).imag) * abs(points[end]) for h in path) < 1.001


def test_costs_to_goals_follow_the_direction_of_travel():
    table = MovementTable(movement_graph(HexMap(HexGrid(1, 6), "..w.x."), Mobility({".": 1, "w": 2.5})))
    assert table.costs_to([2]) == [3.5, 2.5, 0, 2.5, 3.5, math.inf]
    assert table.costs_to([0, 3]) == [0, 1, 1, 0, 1, math.inf]
    assert table.costs_to([]) == [math.inf] * 6


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda: Mobility({"bog": 0}), "'bog' must cost"),
        (lambda: Mobility({}, road=-1), "road must cost"),
        (lambda: Mobility({}, river=math.nan), "river must cost"),
        (lambda: MovementTable(nx.DiGraph([(0, 1)])), 'needs a "cost"'),
        (lambda: MovementTable(nx.DiGraph([(1, 2)])), "0 to n - 1"),
        (lambda: open_table(GRID).reach(-1, 2), "no hex -1"),
        (lambda: open_table(GRID).costs_to([72]), "no hex 72"),
    ],
)
def test_mistakes_are_refused(mistake, complaint):
    with pytest.raises(PathingError, match=complaint):
        mistake()
