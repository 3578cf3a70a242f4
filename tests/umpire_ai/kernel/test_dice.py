import pickle
from collections import Counter

import pytest

from umpire_ai.kernel.dice import Dice, derive_seed
from umpire_ai.kernel.errors import DataError


def rolls(dice, count=30):
    return [dice.roll() for _ in range(count)]


def test_a_die_is_fair_along_a_stream_and_across_neighbouring_seeds():
    for scores in (rolls(Dice.seeded(1), 6000), [Dice(seed).roll() for seed in range(6000)]):
        counts = Counter(scores)
        assert sorted(counts) == [1, 2, 3, 4, 5, 6]
        assert all(900 < count < 1100 for count in counts.values())


def test_streams_are_named_by_their_parts():
    assert rolls(Dice.seeded(1, "weather")) == rolls(Dice.seeded(1, "weather")) != rolls(Dice.seeded(1, "events"))
    assert rolls(Dice(0)) == rolls(Dice.seeded(0))
    assert derive_seed(1, 23) != derive_seed(12, 3)


def test_a_copy_or_pickle_has_the_same_future():
    dice = Dice.seeded(2)
    twins = dice.copy(), pickle.loads(pickle.dumps(dice)), Dice.from_state(dice.state)
    assert rolls(dice) == rolls(twins[0]) == rolls(twins[1]) == rolls(twins[2])


@pytest.mark.parametrize("state", [0, -1, 2**64])
def test_a_state_that_no_dice_can_have_is_refused(state):
    with pytest.raises(DataError, match="For a seed"):
        Dice.from_state(state)


def test_scripted_dice_give_their_script_and_no_more():
    dice = Dice.scripted([4, 3, 6, 1, 5, 30, 31, 2])
    assert (dice.passes(4), dice.passes(4), dice.successes(3, 5)) == (True, False, 2)
    assert (dice.percent(30), dice.percent(30), dice.on_table("abc")) == (True, False, "b")
    with pytest.raises(IndexError):
        dice.roll()


def test_the_tray_holds_rolls_but_not_picks():
    dice = Dice.seeded(3)
    dice.tray = []
    thrown = rolls(dice, 3)
    assert sorted(dice.shuffled(range(9))) == list(range(9))
    assert dice.take_rolls() == tuple(thrown)
    assert dice.take_rolls() == ()
