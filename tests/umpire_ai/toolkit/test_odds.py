from itertools import product

import pytest

from umpire_ai.toolkit.odds import spread


@pytest.mark.parametrize(("dice", "need"), [(0, 4), (1, 1), (2, 7), (3, 5), (4, 2)])
def test_a_spread_counts_every_way_that_the_dice_can_fall(dice, need):
    scores = [sum(die >= need for die in fall) for fall in product(range(1, 7), repeat=dice)]
    assert spread(dice, need) == [scores.count(n) for n in range(dice + 1)]
