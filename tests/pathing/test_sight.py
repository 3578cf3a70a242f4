import itertools
import pickle
import random
from functools import cache

import numpy as np
import pytest

from pathing import HexGrid, HexMap, SightTable

GRID = HexGrid(9, 6)
# GRID with a border, so that points off the map have a hex too.
FRAME = HexGrid(13, 8)
ON_MAP = {FRAME.index(GRID.column(h) + 2, GRID.row(h) + 1): h for h in range(GRID.size)}
CENTRES = np.array([FRAME.centre(h) for h in range(FRAME.size)])


@cache
def threads():
    """For each pair of hexes, the hexes (-1 off the map) nearest to each of many points along their line."""
    found = {}
    along = (np.arange(300)[:, None] + 0.4142) / 300
    for a, b in itertools.combinations(ON_MAP, 2):
        points = CENTRES[a] + along * (CENTRES[b] - CENTRES[a])
        gaps = (CENTRES**2).sum(axis=1) - 2 * points @ CENTRES.T
        nearest = gaps < gaps.min(axis=1, keepdims=True) + 1e-9
        ties = set(zip(nearest.argmax(axis=1), FRAME.size - 1 - nearest[:, ::-1].argmax(axis=1), strict=True))
        found[ON_MAP[a], ON_MAP[b]] = [[ON_MAP.get(h, -1) for h in tie] for tie in ties if tie[0] not in (a, b)]
    return found


def test_a_line_is_the_hexes_under_a_thread():
    for (a, b), ties in threads().items():
        assert sorted(GRID.line(a, b)) == sorted({h for tie in ties for h in tie} - {-1})


@pytest.mark.parametrize("density", [0, 0.1, 0.25, 0.5, 1])
def test_sight_is_blocked_where_the_thread_has_woods_on_both_sides(density):
    terrain = random.Random(1).choices("w.", [density, 1 - density], k=GRID.size)
    sight = SightTable(HexMap(GRID, terrain), {"w"})
    expected = np.eye(GRID.size, dtype=bool)
    for (a, b), ties in threads().items():
        blocked = any(all(h == -1 or terrain[h] == "w" for h in tie) for tie in ties)
        expected[a, b] = expected[b, a] = not blocked
    assert [[sight.sees(a, b) for b in range(GRID.size)] for a in range(GRID.size)] == expected.tolist()
    assert (sight.matrix() == expected).all()
    unused = pickle.loads(pickle.dumps(sight))
    assert [unused.row(h) for h in range(GRID.size)] == [row.tobytes() for row in expected]


@pytest.mark.parametrize(("woods", "seen"), [(["B1"], True), (["B2", "A2", "C2"], True), (["B1", "B2"], False)])
def test_a_hexside_needs_woods_on_both_sides(woods, seen):
    terrain = ["w" if GRID.label(h) in woods else "." for h in range(GRID.size)]
    assert SightTable(HexMap(GRID, terrain), {"w"}).sees(GRID.parse("A2"), GRID.parse("C2")) is seen


@pytest.mark.parametrize("shape", [(64, 64), (4096, 1), (1, 4096), (2, 2048)])
def test_the_largest_grids_do_not_overflow(shape):
    grid = HexGrid(*shape)
    wood = grid.index((grid.columns - 1) // 2, (grid.rows - 1) // 2)
    sight = SightTable(HexMap(grid, ["w" if h == wood else "." for h in range(grid.size)]), {"w"})
    for b in [1, 700, *range(grid.size - 3, grid.size)]:
        assert sight.sees(0, b) == (wood not in grid.line(0, b))


@pytest.mark.parametrize("shape", [(1, 1), (2, 9), (9, 2), (40, 26)])
def test_one_wood_hides_the_hexes_whose_lines_cross_it(shape):
    grid = HexGrid(*shape)
    chance = random.Random(1)
    for _ in range(12):
        eye, wood = chance.randrange(grid.size), chance.randrange(grid.size)
        row = SightTable(HexMap(grid, ["w" if h == wood else "." for h in range(grid.size)]), {"w"}).row(eye)
        for h in range(grid.size):
            x, y = grid.xs[h] - grid.xs[eye], grid.ys[h] - grid.ys[eye]
            if y and abs(y) != 3 * abs(x):  # Not along hexsides.
                assert row[h] == (not grid.on_line(eye, h, wood))
