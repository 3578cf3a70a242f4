"""Slips that would otherwise give a wrong answer, or an error from deep inside."""

import pytest

from pathing import HexGrid, HexMap, Mobility, MovementTable, PathingError, SightTable, least_risk_route, movement_graph

GRID, OPEN = HexGrid(3, 4), ["open"] * 12
MAP = HexMap(GRID, OPEN)
GRAPH = movement_graph(MAP, Mobility({"open": 1}))


@pytest.mark.parametrize(
    "slip",
    [
        lambda: HexMap(GRID, OPEN, roads=[("A1", "A2")]),
        lambda: HexMap(GRID, OPEN, names={"A1": "Kleve"}),
        lambda: MovementTable(GRAPH).reach(0, 2, blocked=["B1"]),
        lambda: MovementTable(GRAPH).costs_to(["B1"]),
        lambda: least_risk_route(GRAPH, 0, [9], {"B2": 5}),
    ],
)
def test_a_label_is_not_taken_for_a_hex(slip):
    with pytest.raises(PathingError, match=r"grid\.parse"):
        slip()


def test_a_road_is_given_in_pairs():
    with pytest.raises(PathingError, match="pairs of neighbours"):
        HexMap(GRID, OPEN, roads=[(0, 3, 6)])


def test_one_terrains_name_is_not_taken_for_its_letters():
    with pytest.raises(PathingError, match="set of names"):
        SightTable(MAP, "woods")
