import itertools
import math
import pickle
import subprocess
import sys

import networkx as nx
import pytest

from pathing import HexGrid, HexMap, PathingError, label_distance

GRID = HexGrid(7, 6)
HEXES = range(GRID.size)
PAIRS = list(itertools.product(HEXES, HEXES))


def compass(a, b):
    """Degrees clockwise from north."""
    (ax, ay), (bx, by) = GRID.centre(a), GRID.centre(b)
    return round(math.degrees(math.atan2(bx - ax, ay - by)), 6) % 360


def test_importing_loads_nothing_heavy_and_nothing_of_the_project():
    code = "import sys, pathing; print({'numpy', 'networkx', 'umpire_ai'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(("column", "row", "label"), [(0, 0, "A1"), (25, 2, "Z3"), (27, 15, "AB16")])
def test_labels(column, row, label):
    grid = HexGrid(28, 16)
    h = grid.index(column, row)
    assert (h, grid.column(h), grid.row(h), grid.label(h)) == (row * 28 + column, column, row, label)
    assert grid.parse(" ".join(label.lower())) == h


def test_every_label_parses_back_on_the_widest_grid():
    grid = HexGrid(4096, 1)
    assert [grid.parse(grid.label(h)) for h in range(4096)] == list(range(4096))
    assert grid.distances(0)[4095] == 4095


@pytest.mark.parametrize("label", ["", "A", "7", "1A", "A-1", "A0", "A7", "H1", "A" + "9" * 5000])
def test_bad_labels_are_refused(label):
    with pytest.raises(PathingError, match=r"not a hex label|A1 to G6"):
        GRID.parse(label)


@pytest.mark.parametrize("shape", [(0, 5), (-2, -2), (65, 64)])
def test_bad_shapes_are_refused(shape):
    with pytest.raises(PathingError, match="grid"):
        HexGrid(*shape)


def test_steps_run_clockwise_from_north_with_odd_columns_lower():
    def around(label):
        return " ".join(GRID.label(GRID.step(GRID.parse(label), d)) for d in range(6))

    assert around("B2") == "B1 C2 C3 B3 A3 A2"
    assert around("C2") == "C1 D1 D2 C3 B2 B1"
    assert [GRID.step(0, d) for d in range(6)] == [-1, -1, 1, 7, -1, -1]


def test_neighbours_are_the_centres_one_apart():
    for a, b in PAIRS:
        assert (b in GRID.neighbours[a]) == math.isclose(math.dist(GRID.centre(a), GRID.centre(b)), 1)


def test_distances_count_steps():
    steps = dict(nx.all_pairs_shortest_path_length(nx.Graph(dict(enumerate(GRID.neighbours)))))
    for a in HEXES:
        assert GRID.distances(a) == bytes(steps[a][b] for b in HEXES)
        for radius in range(4):
            assert GRID.within(a, radius) == tuple(b for b in HEXES if steps[a][b] <= radius)


def test_direction_and_front_agree_with_trigonometry():
    for a, b in itertools.permutations(HEXES, 2):
        assert GRID.direction(a, b) == (compass(a, b) + 30) // 60 % 6
        for d in range(6):
            assert GRID.in_front(a, d, b) == (not 90 < (compass(a, b) - 60 * d) % 360 < 270)


def test_nearest_is_the_closest_centre_on_or_off_the_map():
    for i, j in itertools.product(range(-9, 30), repeat=2):
        point = (i * 0.317, j * 0.293)
        assert GRID.nearest(*point) == min(HEXES, key=lambda h: math.dist(point, GRID.centre(h)))


def test_lines_are_the_same_both_ways_and_take_both_sides_of_a_hexside():
    def line(a, b):
        return " ".join(GRID.label(h) for h in GRID.line(GRID.parse(a), GRID.parse(b)))

    assert (line("A4", "A1"), line("A2", "C2"), line("A1", "C1")) == ("A3 A2", "B1 B2", "B1")
    assert line("A1", "A1") == line("A1", "B1") == ""
    assert all(set(GRID.line(a, b)) == set(GRID.line(b, a)) for a, b in PAIRS)


def test_a_map_tidies_its_links_and_pickles():
    hexmap = HexMap(HexGrid(2, 2), "..ww", [(2, 0), (1, 0), (0, 1)], [(3, 1)], "nnss", {3: "Kleve"})
    assert (hexmap.roads, hexmap.rivers) == (((0, 1), (0, 2)), ((1, 3),))
    assert hexmap.has_road(2, 0) and hexmap.has_river(3, 1)
    assert not hexmap.has_road(1, 3) and not hexmap.has_river(0, 1)
    assert [hexmap.on_road(h) for h in range(4)] == [True, True, True, False]
    assert len({hexmap, pickle.loads(pickle.dumps(hexmap)), HexMap(HexGrid(2, 2), "..ww")}) == 2
    assert HexGrid(2, 3) != HexGrid(3, 2)


@pytest.mark.parametrize(
    ("parts", "complaint"),
    [
        ({"terrain": "..."}, "4 hexes but 3 terrain"),
        ({"sectors": "n"}, "4 hexes but 1 sector"),
        ({"roads": [(0, 3)]}, "road needs neighbours, and A1 and B2"),
        ({"rivers": [(1, 1)]}, "river needs neighbours"),
        ({"roads": [(-1, 2)]}, "no hex -1"),
        ({"names": {4: "Goch"}}, "no hex 4"),
    ],
)
def test_bad_maps_are_refused(parts, complaint):
    with pytest.raises(PathingError, match=complaint):
        HexMap(HexGrid(2, 2), **{"terrain": "....", **parts})


def test_the_distance_between_labels_is_that_on_a_grid():
    grid = HexGrid(29, 4)
    for a in (0, 1, 27, 57, 115):
        assert [label_distance(grid.label(a), grid.label(b)) for b in range(grid.size)] == list(grid.distances(a))
    with pytest.raises(PathingError, match="not a hex label"):
        label_distance("A1", "12")
