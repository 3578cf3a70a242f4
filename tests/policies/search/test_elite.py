"""The elite in the Rhine games, where it searches by instinct."""

import pickle
from importlib.resources import files
from statistics import mean

import pytest

import umpire_ai as ua
from policies.doctrine import adviser_for
from policies.doctrine.rhine.instinct import attacking, sites
from policies.doctrine.rhine.instinct.adviser import HABITS, JUDGEMENT, Adviser
from policies.doctrine.rhine.instinct.judgement import INPUTS, inputs
from policies.doctrine.rhine.instinct.menu import CIRCUMSTANCES
from policies.doctrine.rhine.instinct.routes import centrality
from scenarios.rhine.battle.battle import MUSTER
from scenarios.rhine.battle.platoon import EXITED
from tests.scenarios.rhine.battle.field import ally, field, german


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


@pytest.mark.parametrize("name", ["race-for-victory", "christmas-on-the-rhine", "toppling-the-reich"])
def test_in_the_other_games_it_is_search(name):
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


def test_it_tries_doctrines_order_first_and_others_by_habit():
    state, its_own = deploying(), set()
    while not state.position.turn:
        view = state.view(state.to_move)
        candidates = Adviser(0).candidates(view)
        assert candidates[0] == (ua.load_policy("doctrine").act(view),)
        assert len(set(candidates)) == len(candidates)
        its_own |= set(candidates) - set(adviser_for("rhine-battle", 0).candidates(view))
        state.apply(candidates[0][0])
    assert its_own


def test_out_of_time_it_gives_its_first_order_and_it_can_be_pickled():
    view, elite = deploying().view(0), ua.load_policy("elite", playouts=10**9, seconds=1e-12)
    candidates = Adviser(0).candidates(view)
    assert len(candidates) > 1
    assert elite.act(view) == pickle.loads(pickle.dumps(elite)).act(view) == candidates[0][0]


def test_it_suspects_armour_in_the_middle_of_worlds_that_fit_its_view():
    view = deploying().view(0)
    worlds = [Adviser(0).focus(view).sample(seed) for seed in range(40)]
    assert all(world.view(0).to_dict() == view.to_dict() for world in worlds[:3])
    tanks = [platoon for world in worlds for platoon in world.position.germans if platoon.sort == "armour"]
    assert mean(centrality(platoon.hex) for platoon in tanks) > 0.65


def test_the_judgement_prefers_being_further_on_and_less_opposed():
    def chance(row, guns, exited=False):
        position = field()
        position.turn, position.turn_limit = 5, 6
        tanks = [ally(position, "tanks", f"{column}{row}") for column in "LNP"]
        for column in "MOQK"[:guns]:
            german(position, "panzers", f"{column}15")
        if exited:
            tanks[0].leave(EXITED)
        assert len(inputs(position)) == INPUTS
        return JUDGEMENT.allied_chance(position)

    assert 0 < chance(3, 4) < chance(12, 4) < chance(12, 1) < chance(12, 1, exited=True) < 1


def test_the_shipped_numbers_fit_the_features():
    assert {len(rows) for rows in HABITS.weights.values()} == {len(sites.FEATURES), len(attacking.FEATURES)}
    assert {len(row) for rows in HABITS.weights.values() for row in rows} == {len(CIRCUMSTANCES)}
    assert {len(unit) for unit in JUDGEMENT.hidden} == {INPUTS}
