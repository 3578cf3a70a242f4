"""Step tables, checked against networkx."""

import pickle
import random
from itertools import combinations, pairwise

import networkx as nx
import pytest

from pathing import HexGrid, HexMap, Mobility, PathingError, StepTable, movement_graph

GRID = HexGrid(9, 7)


def graph_for(rng):
    terrain = [rng.choice("...x") for _ in range(GRID.size)]
    return movement_graph(HexMap(GRID, terrain, roads=[(0, 1), (1, 2)]), Mobility({".": 1}, road=1))


@pytest.mark.parametrize("seed", range(20))
def test_steps_and_paths_are_those_of_a_breadth_first_search(seed):
    rng = random.Random(seed)
    graph, limit = graph_for(rng), rng.randrange(1, 7)
    origin, *blocked = rng.sample(range(GRID.size), 1 + seed % 8)
    table = pickle.loads(pickle.dumps(StepTable(graph)))
    expected = nx.single_source_shortest_path_length(graph.subgraph(set(graph) - set(blocked)), origin, limit)
    table.steps_avoiding(origin, seed % 3, [])  # a shorter count is already known
    row = table.steps_avoiding(origin, limit, blocked)
    assert {h: steps for h, steps in enumerate(row) if steps <= limit} == expected
    for goal in range(GRID.size):
        path = table.path(origin, goal, limit, blocked)
        assert len(path or ()) == expected.get(goal, 0)
        if path:
            assert path[-1] == goal and not set(path) & set(blocked)
            assert all(graph.has_edge(a, b) for a, b in pairwise((origin, *path)))


def test_any_two_blocked_hexes_are_gone_round_whether_or_not_they_lengthen_a_way():
    graph = graph_for(random.Random(3))
    table, origin = StepTable(graph), GRID.parse("E4")
    for blocked in combinations(set(GRID.within(origin, 3)) - {origin}, 2):
        expected = nx.single_source_shortest_path_length(nx.restricted_view(graph, blocked, []), origin, 3)
        row = table.steps_avoiding(origin, 3, list(blocked))
        assert {h: steps for h, steps in enumerate(row) if steps <= 3} == expected


def test_a_path_across_open_ground_follows_the_line_of_sight():
    table = StepTable(movement_graph(HexMap(GRID, "." * GRID.size), Mobility({".": 1})))
    start, goal = GRID.parse("A1"), GRID.parse("E7")
    assert set(table.path(start, goal, 9, [])[:-1]) <= set(GRID.line(start, goal))


def test_on_line_agrees_with_line():
    for a in (0, 13, 30):
        for b in range(GRID.size):
            assert {h for h in range(GRID.size) if GRID.on_line(a, b, h)} == set(GRID.line(a, b))


def test_a_graph_without_a_grid_is_refused():
    with pytest.raises(PathingError, match="movement_graph"):
        StepTable(nx.DiGraph([(0, 1)]))
