"""Search on games that are not ours."""

import pickle
from types import SimpleNamespace

import pytest

import umpire_ai as ua
from tests.policies.search.bet import Bet
from tests.toy import Toy


def search(seed=0, **options):
    return ua.load_policy("search", seed=seed, **options)


@pytest.mark.parametrize("seed", range(5))
def test_it_finds_the_best_bet_in_a_game_that_lends_nothing(seed):
    assert search(seed).act(Bet().view()) == 1


def test_it_keeps_to_its_budget_and_tries_every_candidate_in_the_same_worlds():
    game = Bet()
    search(playouts=120).act(game.view())
    plays = next(game.plays)
    assert 100 <= plays <= 120
    assert len(set(game.samples)) == len(game.samples) <= plays / 2


def test_doctrines_choice_stands_against_an_equal_and_falls_to_a_better():
    stubborn = SimpleNamespace(act=lambda view: 2)
    assert search(doctrine=stubborn).act(Bet((5, 5, 5)).view()) == 2
    assert search(doctrine=stubborn).act(Bet((5, 9, 5)).view()) == 1


def test_it_uses_the_candidates_and_the_evaluation_that_it_is_lent():
    short_list = SimpleNamespace(candidates=lambda view: [(0,), (2,)])
    contrary = SimpleNamespace(evaluate=lambda state, seat: -state.returns()[seat])
    assert search(doctrine=short_list).act(Bet().view()) == 2
    assert search(doctrine=contrary).act(Bet().view()) == 0


def test_out_of_time_it_gives_its_first_candidate():
    game, stubborn = Bet(), SimpleNamespace(act=lambda view: 0)
    assert search(doctrine=stubborn, playouts=10**9, seconds=1e-12).act(game.view()) == 0
    assert game.samples == []


def test_it_explains_an_override_without_searching_again():
    game = Bet((0, 10, 0))
    view, policy = game.view(), search(doctrine=SimpleNamespace(act=lambda view: 0))
    action, worlds = policy.act(view), len(game.samples)
    assert policy.explain(view, action) == f'Bet 1: in {worlds} playouts its chances were 100%, against 0% for "Bet 0".'
    assert policy.explain(view, 2).startswith("Bet 2 is not search's choice.")
    assert len(game.samples) == worlds


def test_it_plays_a_strangers_whole_game_the_same_way_twice_and_after_pickling():
    used = search(3, playouts=12)
    first = ua.play(Toy(), [used, "random"], seed=1).decisions
    assert ua.play(Toy(), [pickle.loads(pickle.dumps(used)), "random"], seed=1).decisions == first


@pytest.mark.parametrize(
    "option", [{"playouts": -1}, {"playouts": "many"}, {"playouts": 1.5}, {"seconds": 0}, {"doctrine": 5}]
)
def test_a_bad_option_is_named(option):
    with pytest.raises(ua.OptionError, match=next(iter(option))):
        search(**option)


def test_the_levels_think_more_as_they_rise_and_veteran_is_search():
    budgets = [ua.load_policy(level).playouts for level in ("recruit", "regular", "veteran", "elite")]
    assert budgets == sorted(budgets) and budgets[1] < budgets[2] == search().playouts < budgets[3]


def test_only_a_recruit_strays_from_doctrine_without_evidence():
    def choices(level):
        stubborn = SimpleNamespace(act=lambda view: 2)
        return {ua.load_policy(level, seed, doctrine=stubborn).act(Bet().view()) for seed in range(40)}

    assert (choices("regular"), choices("recruit")) == ({2}, {0, 1, 2})
