import pytest

from scenarios.rhine.battle.table import GRID
from scenarios.rhine.collection import Collection, owned_terrain
from scenarios.rhine.collection.holdings import Models, Pieces


def patch(ground, column, row, size=1):
    return ground, tuple(GRID.index(column, row + step) for step in range(size))


def laid(patches, *pieces):
    return owned_terrain(Collection(terrain=pieces), patches)


# 45 inches from the first hex's centre to the last's, and 70.5 across.
ROADS = [patch("road", 5, 0, 16), patch("road", 20, 0, 16)]
STREAM = ("stream", tuple(GRID.index(column, 8) for column in range(28)))


def test_with_no_terrain_listed_the_table_is_free():
    assert owned_terrain(Collection((Models("tiger", 1),)), [*ROADS, STREAM]) == [*ROADS, STREAM]


def test_ground_that_is_not_owned_is_left_out_and_the_rest_keep_their_order():
    patches = [patch("woods", 1, 1, 2), patch("mud", 5, 5), patch("rise", 9, 9), patch("woods", 20, 3, 9), STREAM]
    assert laid(patches, Pieces("rise", 1), Pieces("woods", 9999)) == [patches[0], patches[2], patches[3]]


@pytest.mark.parametrize(("feet", "roads"), [(3, 0), (4, 1), (7, 1), (8, 2)])
def test_lengths_of_road_join_up_to_lay_whole_roads(feet, roads):
    assert laid(ROADS, Pieces("road", feet, 305)) == ROADS[:roads]


def test_a_piece_with_no_length_is_one_whole_road():
    assert laid(ROADS, Pieces("road", 1)) == ROADS[:1]
    assert laid(ROADS, Pieces("road", 1), Pieces("road", 4, 305)) == ROADS


def test_six_feet_of_stream_cross_the_table():
    assert laid([STREAM], Pieces("stream", 6, 305)) == [STREAM]
    assert laid([STREAM], Pieces("stream", 5, 305)) == []


def test_the_largest_piece_goes_to_the_largest_patch():
    # A hex is 3 inches, so along a column 12x6 covers four and 6x4 two.
    patches = [patch("woods", 3, 0, 5), patch("woods", 12, 0, 14), patch("woods", 22, 0, 2)]
    pieces = Pieces("woods", 1, 25, 25), Pieces("woods", 1, 152, 102), Pieces("woods", 1, 305, 152)
    assert laid(patches, *pieces) == [patch("woods", 3, 0, 2), patch("woods", 12, 0, 4), patch("woods", 22, 0, 1)]


def test_a_patch_is_cut_to_its_pieces_shape():
    wood = ("woods", tuple(GRID.within(GRID.index(10, 8), 4)))
    ((_, hexes),) = laid([wood], Pieces("woods", 1, 305, 203))
    inches = sorted(3 * (max(along) - min(along) + 1) for along in zip(*map(GRID.centre, hexes), strict=True))
    assert 6 <= inches[0] <= 8 + 1 and 10 <= inches[1] <= 12 + 1


def test_a_few_pieces_are_spread_over_the_table():
    bunch = [patch("woods", column, row) for column in (4, 5, 6) for row in (7, 8)]
    others = [patch("woods", 14, 8), patch("woods", 23, 8)]
    chosen = laid([*bunch, *others], Pieces("woods", 3))
    assert (chosen[0] in bunch, chosen[1:]) == (True, others)
