"""Search on games that are not ours."""

import pickle
from math import inf
from types import SimpleNamespace

import pytest

import umpire_ai as ua
from policies.adviser import AnyGameAdviser, Candidate
from policies.search.portfolio import Trial, best_of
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


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("playouts", [1, 800])
def test_it_takes_a_win_in_one_among_hundreds_of_actions(seed, playouts):
    chances = [5] * 300
    chances[(sure := 37 * seed % 300)] = 10
    view, policy = Bet(chances).view(), search(seed, playouts=playouts)
    assert policy.act(view) == sure and policy.explain(view, sure) == f"Bet {sure}: it wins the game."


def test_it_takes_a_win_in_one_that_it_has_no_time_to_make_sure_of(monkeypatch):
    game = Bet((0, 0, 0, 0, 0, 10, 0, 0))
    monkeypatch.setattr("policies.search.portfolio.perf_counter", lambda: inf if len(game.samples) >= 3 else 0.0)
    assert search(seconds=1000).act(game.view()) == 5 and len(game.samples) == 3


def test_it_tries_more_actions_with_a_larger_budget():
    view, adviser = Bet([5] * 300).view(), AnyGameAdviser(None, ua.Dice(0))
    assert [len(adviser.shortlist(view, playouts)) for playouts in (0, 800, 3200)] == [8, 32, 128]


def test_a_lent_act_plays_the_playouts_for_every_seat():
    asked = []

    def act(view):
        asked.append(view.seat)
        return view.legal_actions()[0]

    state = Toy().new_state(1)
    search(playouts=12, doctrine=SimpleNamespace(act=act)).act(state.view(state.to_move))
    assert asked.count(0) > 12 and asked.count(1) > 12


def test_an_order_that_looks_absurd_needs_more_evidence_than_a_plausible_one():
    def believed(hunch, worlds):
        trial = Trial(Candidate([1], hunch, 0.05, 0.175))
        for n in range(worlds):
            trial.record(0.0, 0.1 + (0.175 if n % 2 else -0.175))
        return trial.belief().mean

    # A world's scatter is 3.5 times the doubt, so the hunch weighs as much as 12.25 worlds.
    assert believed(-0.02, 16) == pytest.approx((1.6 - 12.25 * 0.02) / 28.25) and believed(-0.3, 16) < 0
    assert believed(-0.3, 100) == pytest.approx((10 - 12.25 * 0.3) / 112.25)


def test_it_spends_nothing_on_routine_and_little_on_what_is_soon_clear():
    def plays(wins_under, lead, budget=800):
        game, adviser = Bet(wins_under), AnyGameAdviser(None, ua.Dice(0))
        trials = [Trial(Candidate([0])), Trial(Candidate([1], lead, 0.2, 0.6))]
        return best_of(game.view(), adviser, trials, budget, 0, inf).actions[0], next(game.plays)

    assert plays((5, 5), -0.9) == (0, 0)
    assert plays((1, 9), -0.05)[0] == 1 and plays((1, 9), -0.05)[1] < 30
    assert plays((5, 5), 0.0)[1] < plays((5, 5), 0.0, budget=12_800)[1]


def test_out_of_time_it_gives_its_first_candidate():
    game, stubborn = Bet(), SimpleNamespace(act=lambda view: 0)
    assert search(doctrine=stubborn, playouts=10**9, seconds=1e-12).act(game.view()) == 0
    assert game.samples == []


def test_it_explains_an_override_without_searching_again():
    game = Bet((0, 10, 0))
    view, policy = game.view(), search(doctrine=SimpleNamespace(candidates=lambda view: [[0], [1], [2]]))
    action, worlds = policy.act(view), len(game.samples)
    assert policy.explain(view, action) == 'Bet 1: it promises more than "Bet 0", with chances of 100% against 0%.'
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
