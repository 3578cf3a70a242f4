"""The first plan of a real table."""

from collections import Counter
from itertools import combinations

import networkx as nx
import pytest

import umpire_ai as ua
from scenarios.rhine.battle.rules.setup.terrain import draw_patches
from scenarios.rhine.battle.table import GRID, HEXES
from scenarios.rhine.collection.holdings import Collection, Models, Pieces
from scenarios.rhine.tabletop.rules.terrain.footprints import outline_of, within
from scenarios.rhine.tabletop.rules.terrain.layout import lay_out

BOOK = ua.load_game("rhine-battle").book
LANDSCAPES = list(BOOK.mechanics.landscapes)
INCHES = {"woods": (10, 6), "buildings": (4, 3), "hedges": (12, 1), "rise": (18, 12), "pond": (9, 5)}
OWNED = Collection(terrain=tuple(Pieces(g, 6, round(a * 25.4), round(b * 25.4)) for g, (a, b) in INCHES.items()))


def is_whole(hexes):
    graph = nx.Graph([(hex_, other) for hex_ in hexes for other in (hex_, *GRID.neighbours[hex_]) if other in hexes])
    return nx.is_connected(graph)


def plan(landscape, seed, collection=None):
    return lay_out(BOOK, draw_patches(BOOK, landscape, seed), collection)


@pytest.mark.parametrize("collection", [None, OWNED], ids=["free", "owned"])
@pytest.mark.parametrize("landscape", LANDSCAPES)
def test_the_pieces_are_whole_on_the_table_and_clear_of_each_other(landscape, collection):
    for seed in range(3):
        pieces = plan(landscape, seed, collection)
        areas = [piece for piece in pieces if piece.shape]
        outlines = [outline_of(piece.shape) for piece in areas]
        assert len(areas) > 8 and all(is_whole(piece.hexes) for piece in pieces)
        assert all(-0.02 < x < 72.02 and -0.02 < y < 48.02 for outline in outlines for x, y in outline)
        assert not any(within(a, b) or within(b, a) for a, b in combinations(outlines, 2))
        assert max(Counter(hex_ for piece in areas for hex_ in piece.hexes).values()) == 1
        if collection:
            sides = [sorted((piece.shape.wide, piece.shape.deep), reverse=True) for piece in areas]
            assert sides == [pytest.approx(INCHES[piece.ground], abs=0.03) for piece in areas]
            assert max(Counter(piece.ground for piece in areas).values()) <= 6


@pytest.mark.rule("RFR-14.1")
@pytest.mark.parametrize("landscape", LANDSCAPES)
def test_it_has_the_pieces_of_the_screens_table_and_as_much_of_each_ground(landscape):
    patches = [patch for seed in range(3) for patch in draw_patches(BOOK, landscape, seed)]
    pieces = [piece for seed in range(3) for piece in plan(landscape, seed)]
    assert Counter(piece.ground for piece in pieces) == Counter(ground for ground, _ in patches)
    on_screen = Counter(ground for ground, hexes in patches for _ in hexes)
    assert Counter(piece.ground for piece in pieces for _ in piece.hexes) == pytest.approx(on_screen, rel=0.1, abs=2)


def test_with_no_terrain_listed_the_table_is_free():
    assert plan("farm", 1, Collection((Models("tiger", 1),))) == plan("farm", 1)


@pytest.mark.parametrize(("sides", "laid"), [((1829, 50), 0), ((610, 610), 0), ((305, 203), 1)])
def test_a_pond_that_would_bar_the_way_stays_in_the_box(sides, laid):
    patches = [("pond", (GRID.index(14, 8),)), ("road", tuple(GRID.index(3, row) for row in range(16)))]
    pieces = lay_out(BOOK, patches, Collection(terrain=(Pieces("pond", 1, *sides), Pieces("road", 1))))
    ponds = [piece for piece in pieces if piece.ground == "pond"]
    assert len(ponds) == laid and is_whole(set(range(HEXES)).difference(*[pond.hexes for pond in ponds]))
