import itertools
from collections import Counter

import networkx as nx
import numpy as np
import pytest

from pathing import CostTable, HexGrid, HexMap, Mobility, movement_graph
from umpire_ai.kernel.errors import UmpireError
from umpire_ai.optimise import placement
from umpire_ai.optimise.placement import (
    Approach,
    Mix,
    Piece,
    Route,
    attack_lanes,
    maximin_layouts,
    quick_layouts,
    random_layout,
    siting,
    worst_route_value,
)
from umpire_ai.optimise.solver import UndecidedError, solve_matrix_game


def approach(edges, starts=(0,), goals=(3,)):
    graph = nx.DiGraph()
    graph.add_nodes_from(range(4))
    graph.add_weighted_edges_from(edges, weight="cost")
    return Approach(graph, starts, goals)


def field(columns, rows, cost=1.0):
    grid = HexGrid(columns, rows)
    graph = movement_graph(HexMap(grid, "." * grid.size), Mobility({".": cost}))
    return Approach(graph, range(columns), range(grid.size - columns, grid.size))


def idle(kind, sites, layer=0, merit=None):
    return Piece(kind, sites, np.zeros((1, len(sites), 4)), layer, None if merit is None else np.array(merit))


# Two passes, 1 and 2, lead from 0 to 3 at a cost of 2. A gun takes 6 in the first, or 3 in the second.
PASSES = [approach([(0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 3, 1)])]
GUN = Piece("gun", [1, 2], np.array([[[0, 6, 0, 0], [0, 0, 3, 0]]]))
METHODS = {
    "maximin": lambda pieces, seed=0: maximin_layouts(pieces, PASSES, seed=seed).draw(seed),
    "quick": lambda pieces, seed=0: quick_layouts(pieces, PASSES, attack_lanes(PASSES), seed=seed).draw(seed),
    "random": lambda pieces, seed=0: random_layout(pieces, seed),
}


def small_game(seed):
    rng = np.random.default_rng(seed)

    def piece(kind, sites, layer):
        shape = (2, len(sites), 9)
        return Piece(kind, sites, rng.integers(9, size=shape) * (rng.random(shape) < 0.4), layer, rng.random(4))

    rifles = piece("rifles", [3, 4, 5, 7], 0)
    pieces = [rifles, piece("gun", [5, 4, 3, 6], 0), piece("mines", [3, 4, 5, 8], 1), rifles]
    return pieces, [field(3, 3, 0.5), field(3, 3, 1.0)]


def every_route(approaches):
    return [
        Route(a, tuple(path))
        for a, way in enumerate(approaches)
        for start in way.starts
        for path in nx.all_simple_paths(way.graph, start, way.goals)
        if path[1] not in way.starts and len(set(path) & set(way.starts)) == len(set(path) & set(way.goals)) == 1
    ]


def every_layout(pieces):
    layouts = itertools.product(*(piece.sites for piece in pieces))
    return [x for x in layouts if len({(p.layer, h) for p, h in zip(pieces, x, strict=True)}) == len(pieces)]


def payoff(layout, route, pieces, approaches):
    total = nx.path_weight(approaches[route.approach].graph, route.hexes, "cost")
    for piece, site in zip(pieces, layout, strict=True):
        s = piece.sites.index(site)
        total += piece.merit[s] + sum(piece.toll[route.approach, s, h] for h in route.hexes[1:])
    return total


def worst(mix, routes, *game):
    return min(np.dot(mix.weights, [payoff(x, route, *game) for x in mix.layouts]) for route in routes)


def test_two_passes_solved_on_paper():
    # 6p = 3(1 - p) at p = 1/3, for a toll of 2.
    mix = maximin_layouts([GUN], PASSES, seed=1)
    assert dict(zip(mix.layouts, mix.weights, strict=True)) == pytest.approx({(1,): 1 / 3, (2,): 2 / 3})
    assert mix.value == pytest.approx(4)
    assert worst_route_value(Mix(((1,),), (1,), 0), [GUN], PASSES) == 2
    assert 3.6 <= quick_layouts([GUN], PASSES, attack_lanes(PASSES), seed=1).value <= 4 + 1e-9


@pytest.mark.parametrize("seed", range(6))
def test_maximin_reaches_the_value_of_the_whole_game(seed):
    game = pieces, approaches = small_game(seed)
    layouts, routes = every_layout(pieces), every_route(approaches)
    matrix = np.array([[payoff(layout, route, *game) for route in routes] for layout in layouts])
    ceiling = (matrix @ solve_matrix_game(matrix)[1]).max()
    mix = maximin_layouts(*game, seed=seed, gap=0)
    assert set(mix.layouts) <= set(layouts)
    assert [mix.value, worst(mix, routes, *game), worst_route_value(mix, *game)] == pytest.approx([ceiling] * 3)
    assert maximin_layouts(*game, seed=seed, gap=0) == mix

    early = maximin_layouts(*game, seed=seed, rounds=1)
    assert early.value == pytest.approx(worst(early, routes, *game))

    quick = quick_layouts(*game, routes, seed=seed)
    assert set(quick.layouts) <= set(layouts)
    assert quick.value == pytest.approx(worst(quick, routes, *game))
    assert quick.value >= 0.85 * ceiling


def test_solvers_that_give_up_still_leave_a_legal_mix(monkeypatch):
    def give_up(*args, **kwargs):
        raise UndecidedError

    monkeypatch.setattr(placement, "solve_matrix_game", give_up)
    monkeypatch.setattr(siting, "solve", give_up)
    game = pieces, approaches = small_game(1)
    mix = maximin_layouts(*game, seed=0, rounds=3)
    assert set(mix.layouts) <= set(every_layout(pieces))
    assert mix.value == pytest.approx(worst(mix, every_route(approaches), *game))


def test_a_contested_site_goes_to_the_piece_that_would_miss_it_most():
    pieces = [idle("a", [0, 1, 2], merit=[10, 9, 0]), idle("b", [0, 1, 2], merit=[8, 1, 1]), idle("c", [3])]
    mix = maximin_layouts(pieces, PASSES, seed=0)
    assert (mix.layouts, mix.value) == (((1, 0, 3),), 2 + 9 + 8)


def test_a_cost_table_does_in_place_of_a_graph():
    table = CostTable([[1, 2], [3], [3], []])
    assert maximin_layouts([GUN], [Approach(table, [0], [3])], seed=1) == maximin_layouts([GUN], PASSES, seed=1)
    with pytest.raises(UmpireError, match="backwards"):
        Approach(table.reversed(), [0], [3])


def test_each_quick_layout_covers_both_passes():
    gun = Piece("gun", [0, 1, 2, 3], np.array([[[0, 5, 0, 0]] * 2 + [[0, 0, 5, 0]] * 2]))
    mix = quick_layouts([gun, gun], PASSES, attack_lanes(PASSES), seed=0)
    assert all(min(layout) <= 1 < max(layout) for layout in mix.layouts)


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
class TestEveryMethod:
    def test_the_only_fit_is_found(self, method):
        pieces = [idle("a", [0, 2], merit=[9, 0]), idle("b", [0, 1], merit=[0, 5]), idle("c", [1])]
        assert {method([*pieces, idle("wire", [1], layer=1)], seed) for seed in range(6)} == {(2, 0, 1, 1)}

    def test_the_seed_breaks_ties(self, method):
        assert {method([idle("a", [0, 1, 2])], seed) for seed in range(20)} == {(0,), (1,), (2,)}

    def test_no_pieces(self, method):
        assert method([]) == ()

    @pytest.mark.parametrize(
        ("pieces", "complaint"),
        [
            ([GUN, GUN, idle("a", [2])], "cannot all be sited"),
            ([idle("a", [])], "no room is left for 'a'"),
            ([GUN, idle("gun", [1, 2])], "kind 'gun' differ"),
            ([idle("a", [1, 1])], "a hex twice"),
        ],
    )
    def test_bad_pieces_are_refused(self, method, pieces, complaint):
        with pytest.raises(UmpireError, match=complaint):
            method(pieces)


def test_draws_follow_the_weights():
    mix = Mix(((0,), (1,), (2,)), (0.25, 0, 0.75), 0)
    draws = Counter(mix.draw(seed) for seed in range(2000))
    assert set(draws) == {(0,), (2,)}
    assert 440 < draws[0,] < 560


def test_lanes_spread_over_the_front_and_the_approaches():
    lanes = attack_lanes([field(8, 3), field(8, 3)], count=4)
    assert [(lane.approach, lane.hexes[0]) for lane in lanes] == [(0, 1), (1, 3), (0, 5), (1, 7)]
    assert all([h // 8 for h in lane.hexes] == [0, 1, 2] for lane in lanes)


def test_lanes_fan_out_from_one_start_and_skip_a_shut_approach():
    shut = approach([(0, 1, 1)])
    assert attack_lanes([shut, *PASSES]) == (Route(1, (0, 1, 3)), Route(1, (0, 2, 3)))
    gun = Piece("gun", GUN.sites, np.concatenate([0 * GUN.toll, GUN.toll]))
    assert maximin_layouts([gun], [shut, *PASSES], seed=0).value == pytest.approx(4)


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda: maximin_layouts([GUN], [approach([])], seed=0), "No route"),
        (lambda: worst_route_value(Mix(((1,),), (1,), 0), [GUN], [approach([])]), "No route"),
        (lambda: worst_route_value(Mix(((3,),), (1,), 0), [GUN], PASSES), "not one of the sites"),
        (lambda: maximin_layouts([GUN], PASSES * 2, seed=0), r"shape \(2, 2, 4\)"),
        (lambda: maximin_layouts([Piece("gun", [1, 2], -GUN.toll)], PASSES, seed=0), "0 or more"),
        (lambda: maximin_layouts([idle("a", [1], merit=[np.nan])], PASSES, seed=0), "merit of 'a'"),
        (lambda: maximin_layouts([GUN], PASSES, seed=0, rounds=0), "one round"),
        (lambda: quick_layouts([GUN], PASSES, [], seed=0), "one lane"),
        (lambda: quick_layouts([GUN], PASSES, [Route(0, (0, 3))], seed=0), "not a route"),
        (lambda: attack_lanes([approach([(0, 3, -1)])]), 'finite "cost"'),
        (lambda: approach([], goals=[4]), "hex 4"),
        (lambda: Piece("gun", [1], GUN.toll), "shape"),
        (lambda: Mix(((1,),), (0.5,), 0), "add up to 1"),
    ],
)
def test_mistakes_are_refused(mistake, complaint):
    with pytest.raises(UmpireError, match=complaint):
        mistake()
