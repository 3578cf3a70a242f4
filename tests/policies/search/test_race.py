"""The race between an elite's orders, on a game whose best action is known."""

from math import inf

import pytest

from policies.search.hooks import Hooks
from policies.search.portfolio import Trial
from policies.search.race import START, winner_of
from tests.policies.search.bet import Bet
from umpire_ai import Dice


def race(game, playouts=600, seed=0, deadline=inf):
    trials = [Trial([action]) for action in range(len(game.wins_under))]
    return winner_of(game.view(), Hooks(None, Dice()), trials, playouts, seed, deadline).actions[0]


@pytest.mark.parametrize("seed", range(0, 5000, 1000))
def test_the_best_bet_wins(seed):
    assert race(Bet((3, 8, 5, 1)), seed=seed) == 1


@pytest.mark.parametrize(("bets", "winner"), [((5, 5, 5), 0), ((0, 0, 10), 2), ((0, 10, 10), 1)])
def test_a_clear_case_ends_at_the_first_look_and_the_first_order_stands_against_equals(bets, winner):
    game = Bet(bets)
    assert race(game) == winner
    assert len(game.samples) == START


def test_it_keeps_to_its_budget():
    game = Bet()
    race(game, playouts=20)
    assert next(game.plays) == 18


def test_out_of_time_it_gives_the_first_order():
    game = Bet()
    assert race(game, deadline=0.0) == 0
    assert game.samples == []
