"""The elite, which is search with a larger budget, plays and explains every kind of game."""

import pickle
from importlib.resources import files

import pytest

import umpire_ai as ua
from policies.doctrine import adviser_for
from scenarios.rhine.battle.position import MUSTER


def battle(**options):
    return ua.load_game("rhine-battle", **{"placement": "quick", **options})


def reasons_in(game, seed, searching_every=12):
    """Elites play every seat to the end, and look ahead now and then. Returns each seat's explanations."""
    state, elite, reasons = game.new_state(seed), ua.load_policy("elite", seed, playouts=10), {}
    while not state.is_over:
        view = state.view(state.to_move)
        action = elite.act_at_once(view) if view.decision % searching_every else elite.act(view)
        if reason := elite.explain(view, action):
            assert reason.startswith(view.describe(action))
            reasons.setdefault(view.seat, []).append(reason)
        state.apply(action)
    return reasons


@pytest.mark.parametrize(
    "options",
    [{"tabletop": True}, {"placement": "policy", "prepared": True}, {"surprise": True, "choose_losses": "allies"}],
)
def test_it_plays_and_explains_both_sides_of_a_battle(options):
    assert set(reasons_in(battle(**options), 3)) == {0, 1}


def test_it_plays_every_seat_of_a_race():
    game = ua.load_game("race-for-the-rhine", placement="quick", forces=2)
    assert set(reasons_in(game, 2, searching_every=60)) == {0, 1, 2}


def test_it_plays_with_a_players_own_data(tmp_path):
    """Its tanks race in the open and crawl over rough ground, and its light tanks cannot move at all."""
    text = (files("scenarios.rhine") / "data" / "mechanics.toml").read_text(encoding="utf-8")
    paces = {
        "road = 12, open = 12, rough = 8": "road = 24, open = 24, rough = 2",
        "road = 16, open = 16, rough = 8": "road = 0, open = 0, rough = 0",
    }
    for old, new in paces.items():
        assert old in text
        text = text.replace(old, new)
    (tmp_path / "mechanics.toml").write_text(text, encoding="utf-8")
    assert set(reasons_in(battle(data=str(tmp_path), company="british-armoured"), 1)) == {0, 1}


@pytest.mark.parametrize("name", ["rhine-battle", "race-for-victory", "christmas-on-the-rhine", "toppling-the-reich"])
def test_with_the_same_budget_it_is_search(name):
    state, elite = ua.load_game(name).new_state(1), ua.load_policy("elite", playouts=4)
    for _ in range(6):
        view = state.view(state.to_move)
        assert elite.act(view) == ua.load_policy("search", playouts=4).act(view)
        state.apply(elite.act(view))


def deploying():
    state, elite = battle(company="us-armored-infantry").new_state(1), ua.load_policy("elite", playouts=0)
    while state.position.step == MUSTER:
        state.apply(elite.act(state.view(0)))
    return state


def test_out_of_time_it_gives_its_first_order_and_it_can_be_pickled():
    view, elite = deploying().view(0), ua.load_policy("elite", playouts=10**9, seconds=1e-12)
    candidates = adviser_for("rhine-battle", 0).shortlist(view, 1)
    assert len(candidates) > 1
    assert elite.act(view) == pickle.loads(pickle.dumps(elite)).act(view) == candidates[0].actions[0]
