"""Trials: what is played, on what dice, and how a run stops and resumes."""

import json
from collections import Counter

import pytest

import umpire_ai as ua
from benchmarks.trials import trial as trials
from benchmarks.trials.__main__ import main
from benchmarks.trials.play import Conduct, SharedDice, play
from benchmarks.trials.players import Move, load_player
from benchmarks.trials.setups import BATTLE, INSTALL, MISSIONS, new_state, rota
from benchmarks.trials.statistics import SequentialTest
from benchmarks.trials.trial import Game, Pair, Trial, play_pair, run
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.steps.flow import in_hand

QUICK = {"placement": "quick", "mission": "breakthrough", "points": 1500}
SCENARIOS = ("forest-lodge", "goch", "kranenburg", "roer-crossing", "start-line", "wesel-road")


def test_the_rota_has_every_mission_and_scenario_but_for_those_that_options_rule_out():
    assert Counter(setup.name for setup in rota()) == dict.fromkeys(MISSIONS, 4) | dict.fromkeys(SCENARIOS, 1)
    assert sorted(setup.options["points"] for setup in rota(options={"mission": "defence"}))[::5] == [1500] * 3 + [2100]
    assert {setup.name for setup in rota(options={"points": 2100})} == set(MISSIONS)
    placements = Trial("doctrine", ("doctrine",), baseline="doctrine", baseline_options={"placement": "random"})
    assert {setup.name for setup in placements.setups()} & set(MISSIONS) == set(MISSIONS) - {"defence"}


def test_a_set_up_is_made_once_for_each_seed_and_options(tmp_path, monkeypatch):
    game = ua.load_game(BATTLE, **QUICK)
    assert new_state(BATTLE, QUICK, 1, tmp_path).to_dict() == (fresh := game.new_state(1).to_dict())
    assert new_state(BATTLE, QUICK | {"placement": "random"}, 1, tmp_path).to_dict() != fresh
    monkeypatch.delattr(type(game), "set_up")
    assert new_state(BATTLE, QUICK, 1, tmp_path).to_dict() == fresh


def test_dice_are_never_rolled_twice_in_a_game_and_recur_in_the_next():
    def rolled(policy):
        state, dice, names = ua.load_game(BATTLE, **QUICK).new_state(1), SharedDice(1), []
        while not state.is_over:
            action = policy.act(state.view(state.to_move))
            dice.deal(state.position, action)
            before = state.position.dice.state
            state.apply(action)
            names += [before] * (state.position.dice.state != before)
        return names

    first, second = rolled(ua.load_policy("doctrine", 1)), rolled(ua.load_policy("recruit", 1))
    assert len(set(first)) == len(first) > 20
    assert first != second
    assert set(first[len(first) // 2 :]) & set(second)


def test_a_gun_that_is_pushed_out_of_its_pit_is_counted():
    doctrine, pushed = ua.load_policy("doctrine"), []

    def silly(view):
        gun, legal = in_hand(view.known), view.legal_actions()
        if view.known.turn == 1 and gun and gun.sort == "gun" and gun.dug_in and legal[-1] >= act.GO:
            pushed.append(gun)
            return Move(legal[-1], 0.25, 0)
        return Move(doctrine.act(view), 0, 0)

    state = ua.load_game(BATTLE, **QUICK, prepared=True).new_state(1)
    allies, germans = play(state, [load_player("doctrine", BATTLE, QUICK, 0, 0), silly], 1, None).conduct
    assert pushed
    assert (allies.pits_left, germans.pits_left, germans.turns[0]) == (0, len(pushed), 0.25 * len(pushed))


def test_a_policy_from_another_install_plays_the_same_game_and_its_time_is_counted(tmp_path):
    trial = Trial(f"doctrine@{INSTALL}", ("doctrine",), options=QUICK, baseline="doctrine", seats=(0,))
    pair = play_pair(trial, trial.setups(), tmp_path, 1)
    assert (pair.score, pair.luck) == (0, 0)
    assert all(game.luck and game.own.seconds and game.own.megabytes for game in pair.games)


def test_a_players_own_placement_is_used_only_when_it_has_the_germans(tmp_path, monkeypatch):
    placements = []

    def noted(game, options, *rest):
        placements.append(options["placement"])
        return new_state(game, options, *rest)

    monkeypatch.setattr(trials, "new_state", noted)
    monkeypatch.setattr(trials, "valuation", lambda game: None)
    trial = Trial("random", ("random",), options=QUICK, baseline="random", hiding="random")
    play_pair(trial, trial.setups(), tmp_path, 1)
    assert placements == ["quick", "random", "quick", "quick"]


def test_the_command_compares_a_player_with_a_baseline_in_another_game(tmp_path, capsys):
    words = "doctrine doctrine --baseline random --game christmas-on-the-rhine --pairs 1 --jobs 1 --name t --root"
    assert main([*words.split(), str(tmp_path)]) == 1
    row = json.loads((tmp_path / "t" / "pairs.jsonl").read_text("utf-8"))
    assert [sum(game["score"] for game in row[arm]) for arm in ("games", "baseline")] == [1, 0]
    assert sum(game["luck"] for game in row["games"]) == 0 != row["games"][0]["luck"]
    out = capsys.readouterr().out
    assert "+50.0" in out
    assert "UNDECIDED" in out


@pytest.mark.parametrize("game", ["race-for-victory", "toppling-the-reich"])
def test_a_policy_that_meets_itself_has_the_same_luck_in_both_games(game, tmp_path):
    trial = Trial("doctrine", ("doctrine",), game, {"turn_limit": 2})
    pair = play_pair(trial, trial.setups(), tmp_path, 1)
    assert (pair.score, pair.luck) == (0.5, 0)
    assert pair.games[0].luck


@pytest.fixture
def played(monkeypatch):
    """The seeds that were played, in pairs that the player always wins."""
    seeds, conduct = [], Conduct(0.0, [], 0, 0)

    def win(trial, setups, store, seed):
        seeds.append(seed)
        return Pair(seed, "any", "random", [Game(seat, 1.0, 0.0, conduct, conduct) for seat in (0, 1)], [])

    monkeypatch.setattr(trials, "play_pair", win)
    return seeds


def test_a_killed_run_resumes_and_stops_once_it_is_decided(tmp_path, played):
    trial, path = Trial("doctrine", ("random",), options=QUICK, first_seed=0), tmp_path / "pairs.jsonl"
    first = run(trial, tmp_path, 3, None)
    path.write_bytes(path.read_bytes()[:-9])
    pairs = run(trial, tmp_path, 100, SequentialTest(0.5, 0.55, least_pairs=8))
    assert (pairs[:3], played) == (first, [0, 1, 2, *range(2, 8)])
    assert [json.loads(line)["seed"] for line in path.read_bytes().splitlines()] == list(range(8))


def test_a_folder_refuses_another_trial_and_other_code(tmp_path, played, monkeypatch):
    trial = Trial("doctrine", ("random",), options=QUICK)
    run(trial, tmp_path, 1, None)
    with pytest.raises(ua.OptionError, match="differs in: player"):
        run(Trial("regular", ("random",), options=QUICK), tmp_path, 2, None)
    monkeypatch.setattr(trials, "fingerprint", lambda *folders: "changed")
    with pytest.raises(ua.OptionError, match="differs in: code"):
        run(trial, tmp_path, 2, None)
    assert len(played) == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("doctrin league", "doctrin"),
        ("doctrine@nowhere league", "is no install"),
        ("doctrine league -o mission=picnic", "picnic"),
        ("doctrine league --game christmas-on-the-rhine", "cautious cannot play"),
        ("doctrine doctrine --game race-for-the-rhine -o forces=2", "two seats"),
        ("doctrine league --gain 5 0", "--gain"),
    ],
)
def test_a_mistake_is_named_before_anything_is_played(words, cause, tmp_path, capsys):
    assert main([*words.split(), "--root", str(tmp_path)]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
