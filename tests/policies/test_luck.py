"""Taking out luck narrows a score, and does not move it."""

from copy import copy
from itertools import product
from statistics import fmean, stdev, variance

import pytest

import umpire_ai as ua
from policies.luck import apply_with_luck, valuation
from scenarios.rhine.battle.platoon import ALLIES

THROWS, TARGET = 3, 12
CHANCE = 81 / 216  # of 12 or more on three dice


class Throws:
    """Action 1 throws a die, and action 0 does nothing. It is its own position."""

    def __init__(self, seed):
        self.dice, self.left, self.total = ua.Dice(seed), THROWS, 0

    @property
    def position(self):
        return self

    def copy(self):
        return copy(self)

    def apply(self, action):
        if action:
            self.total, self.left = self.total + self.dice.roll(), self.left - 1


def exact(game):
    return fmean(game.total + sum(rest) >= TARGET for rest in product(range(1, 7), repeat=game.left))


def wrong(game):
    """Too hopeful, and backwards until the end."""
    return 1.5 - game.total / 12 if game.left else float(game.total >= TARGET)


def scores_less_luck(value, games):
    for seed in range(games):
        game = Throws(seed)
        luck = sum(apply_with_luck(game, action, value, (seed, n)) for n, action in enumerate([1, 0, 1, 1]))
        yield (game.total >= TARGET) - luck


@pytest.mark.parametrize("value", [exact, wrong])
def test_the_score_less_its_luck_averages_the_true_chance(value):
    scores = list(scores_less_luck(value, 1000))
    assert fmean(scores) == pytest.approx(CHANCE, abs=3 * stdev(scores) / 1000**0.5)


def test_an_exact_valuation_leaves_only_the_noise_of_the_twelve_copies():
    assert variance(scores_less_luck(exact, 400)) == pytest.approx(CHANCE * (1 - CHANCE) / 12, rel=0.25)


def test_an_action_without_dice_is_not_valued():
    assert apply_with_luck(Throws(1), 0, lambda game: 1 / 0, 1) == 0


@pytest.fixture(scope="module")
def end_of_turn():
    """A battle, and the action that ends its first turn."""
    state = ua.load_game("rhine-battle", placement="quick", light="day").new_state(1)
    doctrine = ua.load_policy("doctrine")
    while state.position.turn < 2:
        before, action = state.copy(), doctrine.act(state.view(state.to_move))
        state.apply(action)
    return before, action


def test_the_secret_length_is_luck_that_averages_nothing(end_of_turn):
    before, action = end_of_turn
    limits, lucks = before.position.mission.turns_by_die, []
    for limit in limits:
        state = before.copy()
        state.position.turn, state.position.turn_limit = min(limits), limit
        lucks.append(apply_with_luck(state, action, lambda state: float(state.is_over), limit))
    ends = limits.count(min(limits)) / len(limits)
    assert 0 < ends < 1
    assert lucks == pytest.approx([(limit == min(limits)) - ends for limit in limits])


def test_measuring_luck_does_not_change_the_game(end_of_turn):
    before, action = end_of_turn
    measured, plain = before.copy(), before.copy()
    apply_with_luck(measured, action, valuation("rhine-battle"), 1)
    plain.apply(action)
    assert measured.to_dict() == plain.to_dict()


def test_the_valuation_is_blind_to_the_length_and_sees_losses(end_of_turn):
    state, value, values = end_of_turn[0].copy(), valuation("rhine-battle"), set()
    for limit in state.position.mission.turns_by_die:
        state.position.turn_limit = limit
        values.add(value(state))
    assert len(values) == 1
    for platoon in state.position.on_table(ALLIES):
        platoon.alive &= -platoon.alive  # All but one team is lost.
    assert value(state) < values.pop()
