import json
import random
import tomllib
from math import exp

import pytest

from scenarios.rhine.data.rulebook import shipped
from scenarios.rhine.design import balancing
from scenarios.rhine.design import playtest as playtests
from scenarios.rhine.design.balancing import balance, ladder, search
from scenarios.rhine.design.model import to_data
from scenarios.rhine.design.playtest import Playtest
from scenarios.rhine.design.playtest.record import Record
from scenarios.rhine.design.reading import from_data, from_file, review_data
from scenarios.rhine.design.writing import to_toml
from scenarios.rhine.editor.workshop import run_playtest
from tests.scenarios.rhine.design.samples import plain
from umpire_ai.arena.series import share_of
from umpire_ai.cli import main

LISTED = [{"type": "grenadier-hq"}, {"type": "grenadiers", "strength": 4}, {"type": "pak-40s", "strength": 2}]
FORCES = {
    "listed": {"platoons": LISTED},
    "drawn": {"platoons": [], "points": 500},
    "both": {"platoons": LISTED, "points": 300},
    "rolled": {"platoons": []},
}


def rungs_of(vary="budget", **parts):
    return ladder(shipped(), from_data(plain(**parts)), vary)


@pytest.mark.parametrize("force", FORCES)
def test_the_budgets_rise_through_the_scenario_itself_and_all_pass_the_checks(force):
    rungs, start = rungs_of(germans=FORCES[force])
    assert 3 < start < len(rungs) - 3
    assert rungs[start].design == from_data(plain(germans=FORCES[force]))
    assert [rung.value for rung in rungs] == sorted({rung.value for rung in rungs})
    assert [n for n, rung in enumerate(rungs) if not rung.changes] == [start]
    assert [rung.label for rung in rungs if review_data(to_data(rung.design)).faults] == []


def test_a_listed_force_is_thinned_in_proportion_and_filled_before_it_is_added_to():
    rungs, _ = rungs_of(germans=FORCES["listed"])
    forces = [([each.strength for each in rung.design.germans.platoons], rung.design.germans.points) for rung in rungs]
    assert forces[0] == ([None, 1, 1], None)
    assert ([None, 3, 2], None) in forces
    assert ([None, 4, 1], None) not in forces
    full = [None, *[shipped().platoon_types[each["type"]].fighters.bit_count() for each in LISTED[1:]]]
    assert {tuple(strengths) for strengths, points in forces if points} == {tuple(full)}


def test_a_small_zone_limits_the_budget():
    wide, narrow = (
        rungs_of(germans={"platoons": [], "points": 200, "zone": zone})[0] for zone in ("A6-L10", "A10-L10")
    )
    assert narrow[-1].value < wide[-1].value


@pytest.mark.parametrize(("attacker", "germans_best"), [("allies", [3, 5]), ("germans", [18, 20])])
def test_time_helps_the_attacker_and_a_secret_length_keeps_its_spread(attacker, germans_best):
    mission = {"name": "objectives", "attacker": attacker, "objectives": [{"at": "F4"}], "turns": [6, 8]}
    rungs, start = rungs_of("length", mission=mission)
    assert (len(rungs), rungs[start].label, rungs[-1].design.mission.turns) == (16, "6 to 8 turns", germans_best)


@pytest.mark.parametrize("start", [0, 20, 59])
def test_the_search_ends_near_even_despite_noise(start):
    def chance(rung):
        return 1 / (1 + exp((rung - 37) / 6))

    misses = []
    for seed in range(50):
        rng, tried = random.Random(seed), []

        def share_at(rung, rng=rng, tried=tried):
            tried.append(rung)
            return share_of(sum(rng.random() < chance(rung) for _ in range(200)), 200)

        misses.append(abs(chance(search(60, start, share_at, 4)[0]) - 0.5))
        assert len(tried) == len(set(tried)) <= 10
    assert sum(misses) / len(misses) < 0.05
    assert max(misses) < 0.15


@pytest.mark.parametrize(
    ("wins", "expected"),
    [
        ([190, 180, 170, 160], (3, "out_of_reach")),
        ([60, 40, 20, 10], (0, "out_of_reach")),
        ([190, 150, 30, 10], (1, "too_coarse")),
        ([190, 150, 88, 10], (2, "found")),
    ],
)
def test_the_search_says_when_no_rung_is_even(wins, expected):
    assert search(4, 1, lambda rung: share_of(wins[rung], 200), 1) == expected


@pytest.fixture
def model(monkeypatch):
    """Stand a formula in for the battles: `chance(design, game's number)`. Returns the games that were asked for."""

    def install(chance):
        asked = []

        def play(design, games, first=0, cancelled=None, **_):
            asked.append((design, range(first, first + games)))
            numbers = [] if cancelled and cancelled() else asked[-1][1]
            wins = [n * 0.618034 % 1 < chance(design, n) for n in numbers]
            records = tuple(Record(won, "time", 6, 6, 1, 0, None, (0, 0), {}, ()) for won in wins)
            return Playtest(design, ("a", "b"), 0, games, records, ())

        monkeypatch.setattr(balancing, "playtest", play)
        monkeypatch.setattr(playtests, "playtest", play)
        return asked

    return install


def even_at_800(design, _):
    return 1 / (1 + (design.germans.points / 800) ** 4)


def balanced(points, **more):
    return balance(playtests.playtest(from_data(plain(germans={"platoons": [], "points": points})), 200), **more)


def test_the_editors_playtest_gives_the_even_scenario(model):
    model(even_at_800)
    text = to_toml(from_data(plain(germans={"platoons": [], "points": 300})))
    result, page = run_playtest(text, 200, ["a", "b"], lambda *_: None, lambda: False, balance=True)
    assert from_data(result["balance"]["data"]) == from_data(plain(germans={"platoons": [], "points": 800}))
    assert "It is even with" in page


def test_trials_share_their_seeds_and_the_check_has_new_ones(model):
    asked = model(even_at_800)
    found = balanced(300)
    assert (found.outcome, found.to_dict()["value"]) == ("found", 800)
    assert asked[-1] == (found.check.rung.design, range(200, 400))
    assert {numbers for _, numbers in asked[1:-1]} == {range(50), range(50, 200)}
    assert min(trial.games for trial in found.trials) == 50
    assert balanced(800).outcome == "already_even"


def test_a_choice_that_the_check_does_not_bear_out_is_not_called_even(model):
    model(lambda design, number: even_at_800(design, number) if number < 200 else 0.7)
    facts = balanced(300).to_dict()
    assert (facts["outcome"], facts["even"], facts["value"], facts["changes"]) == ("unconfirmed", False, None, [])


def test_a_balance_can_be_cancelled(model):
    model(even_at_800)
    assert balanced(300, cancelled=lambda: True).outcome == "cancelled"


@pytest.mark.parametrize("possible", [True, False])
def test_the_command_saves_an_even_copy_and_leaves_the_file_alone(possible, model, tmp_path, capsys):
    model(even_at_800 if possible else lambda *_: 0.9)
    file, copy, out = tmp_path / "s.toml", tmp_path / "even.toml", tmp_path / "r.html"
    file.write_text(text := to_toml(from_data(plain(germans=FORCES["drawn"]))), encoding="utf-8")
    words = [str(file), "--balance", f"--save={copy}", f"--out={out}", "--json"]
    assert main(["rhine", "scenario", "playtest", *words]) == 0
    found = json.loads(capsys.readouterr().out)["balance"]
    assert file.read_text(encoding="utf-8") == text
    assert found["headline"] in out.read_text(encoding="utf-8")
    if possible:
        assert found["changes"] == ["In [germans], set points = 800."]
        assert from_file(copy) == from_data(tomllib.loads(text.replace("points = 500", "points = 800")))
    else:
        assert found["headline"].startswith("No German budget makes it even")
        assert not copy.exists()
