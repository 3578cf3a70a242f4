import pytest

from scenarios.rhine.battle.table import GRID
from scenarios.rhine.collection.holdings import Collection, Pieces
from scenarios.rhine.collection.terrain import owned_areas, owned_lines


def patch(ground, column, row, size=1):
    return ground, tuple(GRID.index(column, row + step) for step in range(size))


def laid(patches, *pieces):
    return owned_areas(Collection(terrain=pieces), patches)


def two_roads(*pieces):
    return owned_lines(Collection(terrain=pieces), "road", [48, 48])


def test_ground_that_is_not_owned_is_left_out():
    patches = [patch("woods", 1, 1, 2), patch("mud", 5, 5), patch("rise", 9, 9), patch("woods", 20, 3, 9)]
    chosen = [patch for patch, _ in laid(patches, Pieces("rise", 1), Pieces("woods", 9999))]
    assert sorted(chosen) == sorted([patches[0], patches[2], patches[3]])


@pytest.mark.parametrize(("feet", "roads"), [(3, 0), (4, 1), (7, 1), (8, 2)])
def test_lengths_of_road_join_up_to_lay_whole_roads(feet, roads):
    assert two_roads(Pieces("road", feet, 305), Pieces("stream", 9, 305)) == [roads > 0, roads > 1]


def test_a_piece_with_no_length_is_one_whole_road():
    assert two_roads(Pieces("road", 1)) == [True, False]
    assert two_roads(Pieces("road", 1), Pieces("road", 4, 305)) == [True, True]


def test_each_patch_takes_the_piece_nearest_to_its_size():
    # At 9 square inches to a hex, 12x6 covers eight and 6x4 nearly three.
    patches = [patch("woods", 3, 0, 3), patch("woods", 12, 0, 9), patch("woods", 22, 0, 1)]
    tiny, small, large = Pieces("woods", 1, 25, 25), Pieces("woods", 1, 152, 102), Pieces("woods", 1, 305, 152)
    assert dict(laid(patches, tiny, small, large)) == dict(zip(patches, (small, large, tiny), strict=True))


def test_small_pieces_gather_to_fill_a_patch_and_large_ones_do_not_swamp_the_table():
    village, copses = patch("buildings", 9, 4, 4), [patch("woods", column, 8, 4) for column in (3, 9, 15, 21)]
    assert [at for at, _ in laid([village], Pieces("buildings", 20, 76, 76))] == [village] * 4
    assert len(laid(copses, Pieces("woods", 20, 305, 152))) == 2
    assert len(laid(copses, Pieces("woods", 20, 914, 610))) == 1


def test_a_few_pieces_are_spread_over_the_table():
    bunch = [patch("woods", column, row) for column in (4, 5, 6) for row in (7, 8)]
    others = [patch("woods", 14, 8), patch("woods", 23, 8)]
    chosen = [at for at, _ in laid([*bunch, *others], Pieces("woods", 3))]
    assert len(chosen) == 3 and set(chosen) - set(bunch) == set(others)
