import math
import random
from fractions import Fraction

import networkx as nx
import pytest

from pathing import (
    HexGrid,
    HexMap,
    Mobility,
    NoRouteError,
    PathingError,
    costs_to_go,
    least_risk_route,
    movement_graph,
    safest_route,
    sector_route,
)

MAP = HexMap(HexGrid(3, 4), ".w.w...w..w.", sectors="nns" + "nss" + "sss" + "nns")
GRAPH = movement_graph(MAP, Mobility({".": 1, "w": 3}))
GOALS = [9, 11]
EVERY_ROUTE = list(nx.all_simple_paths(GRAPH, 0, GOALS))


def price(route, risk):
    return nx.path_weight(GRAPH, route, "cost") + sum(risk[h] for h in route[1:])


@pytest.mark.parametrize("seed", range(8))
def test_least_risk_is_the_best_of_every_route(seed):
    risk = random.Random(seed).choices([0, 1, 4, 9], k=12)
    best = min(price(route, risk) for route in EVERY_ROUTE)
    route = least_risk_route(GRAPH, 0, GOALS, risk)
    assert route in EVERY_ROUTE
    assert price(route, risk) == best == costs_to_go(GRAPH, GOALS, risk)[0]
    assert least_risk_route(GRAPH, 0, GOALS, {h: r for h, r in enumerate(risk) if r}) == route


@pytest.mark.parametrize("seed", range(12))
def test_safest_is_the_best_of_every_route_with_cost_breaking_ties(seed):
    chances = random.Random(seed).choices([0, Fraction(1, 2), Fraction(3, 4)], k=12)

    def rank(route):
        return -math.prod(1 - chances[h] for h in route[1:]), price(route, [0] * 12)

    route = safest_route(GRAPH, 0, GOALS, [float(chance) for chance in chances])
    assert rank(route) == min(map(rank, EVERY_ROUTE))


def test_a_certain_meeting_at_the_goal_leaves_the_way_there_safe():
    assert safest_route(GRAPH, 0, [6], {6: 1}) == [0, 3, 6]
    assert safest_route(GRAPH, 0, [6], {6: 1, 3: 0.1}) == [0, 1, 4, 6]


@pytest.mark.parametrize("outside", [0, 0.5, 10])
def test_a_preferred_sector_charges_for_each_hex_outside(outside):
    fines = [(h == 8) + outside * (sector != "s") for h, sector in enumerate(MAP.sectors)]
    route = sector_route(GRAPH, MAP, 0, GOALS, "s", outside, risk={8: 1})
    assert price(route, fines) == min(price(route, fines) for route in EVERY_ROUTE)


def test_a_confined_route_never_enters_another_sector():
    assert sector_route(GRAPH, MAP, 4, [0], "n", risk={1: 1}) == [4, 3, 0]
    with pytest.raises(NoRouteError, match="from A1 to a goal within sector 'n'"):
        sector_route(GRAPH, MAP, 0, [9], "n")


def test_routes_adapt_when_a_bridge_falls():
    rivers = [(0, 2), (1, 2), (1, 3)]

    def crossing(bridges):
        hexmap = HexMap(HexGrid(2, 2), "....", roads=bridges, rivers=rivers)
        return least_risk_route(movement_graph(hexmap, Mobility({".": 1}, road=1)), 0, [2], {})

    assert crossing([(0, 2), (1, 3)]) == [0, 2]
    assert crossing([(1, 3)]) == [0, 1, 3, 2]
    with pytest.raises(NoRouteError):
        crossing([])


def test_being_there_already_and_having_no_way():
    assert least_risk_route(GRAPH, 9, GOALS, {9: 5}) == [9]
    assert costs_to_go(GRAPH, [0], {1: math.inf, 3: math.inf})[:4] == [0, 1, math.inf, 1]
    with pytest.raises(NoRouteError):
        safest_route(GRAPH, 0, [], {})


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda: least_risk_route(GRAPH, 12, GOALS, {}), "no hex 12"),
        (lambda: least_risk_route(GRAPH, 0, GOALS, [1, 2]), "12 hexes but 2 risks"),
        (lambda: costs_to_go(GRAPH, GOALS, {3: -1}), "risk of hex 3"),
        (lambda: safest_route(GRAPH, 0, GOALS, {3: 40}), "from 0 to 1, not 40"),
        (lambda: sector_route(GRAPH, MAP, 0, GOALS, "e"), "no sector 'e'. It has 'n', 's'"),
        (lambda: sector_route(GRAPH, MAP, 0, GOALS, "n", -1), "0 or more"),
    ],
)
def test_mistakes_are_refused(mistake, complaint):
    with pytest.raises(PathingError, match=complaint):
        mistake()
