"""Suites: the shipped ones are as they were recorded, and a small one is played."""

import json

import pytest

import umpire_ai as ua
from tests.suites import is_stale, record
from umpire_ai import arena
from umpire_ai.arena import suites
from umpire_ai.arena.plan import Row
from umpire_ai.arena.statistics import Tally
from umpire_ai.cli import main
from umpire_ai.optimise.solver import watching

SMALL = """
version = 3
game = "christmas-on-the-rhine"
description = "A few games."
seed = 5
seeds = { random = 1, doctrine = 4 }
variants = [{ heavy_fog = true }, { heavy_fog = false }]
"""


@pytest.mark.parametrize("suite", arena.list_suites(), ids=lambda suite: suite.name)
def test_a_suites_games_are_as_recorded_and_need_no_solver(suite):
    with watching() as solves:
        assert not is_stale(suite), f"The games of {suite.name} may have changed. Run: python -m tests.suites"
    assert solves == []


def test_every_game_has_a_suite():
    assert sorted(suite.game for suite in arena.list_suites()) == ua.list_games()


@pytest.fixture(scope="module")
def recorded_small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suites")
    (folder / "small.toml").write_text(SMALL, encoding="utf-8")
    (folder / suites.RECORDED).touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(suites, "FOLDER", folder)
        record(suites.suite_named("small"))
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


@pytest.fixture
def small(recorded_small, tmp_path, monkeypatch):
    for name, text in recorded_small.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.setattr(suites, "FOLDER", tmp_path)
    return tmp_path / "small.toml"


def rated(score_of, seat=None, games=None):
    """The results of a policy whose score in each game is `score_of(opponent, seat)`."""
    plan = suites.suite_plan("small", ["random"], seat, None)
    tally = Tally(plan, ("first", "second"))
    for number, seed, entrants, _ in list(plan.fixtures())[:games]:
        own = entrants.index(2)
        score = score_of(plan.names[entrants[1 - own]], own)
        scores = (1 - score, score) if own else (score, 1 - score)
        tally.add(Row(number, seed, ("", ""), scores, (0, 0), "", None, (1, 1), (0, 0), ()))
    return tally.results("", {})


def test_the_anchors_get_their_ratings_and_the_folder_keeps_the_scale(small, tmp_path, capsys):
    out = tmp_path / "run"
    assert main(["arena", "--suite", "small-v3", "random", "doctrine", "--out", str(out), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["suite"], printed["comparable"]) == ("small-v3", True)
    marks = [
        (s["policy"], s["games"], s["rating"], *[seat["rating"] for seat in s["seats"]]) for s in printed["standings"]
    ]
    assert marks == [("doctrine", 10, 100, 100, 100), ("random", 10, 0, 0, 0)]
    small.unlink()
    assert arena.read_results(out).to_dict() == printed
    last = max(arena.read_rows(out), key=lambda row: row.number)
    assert [arena.replay(out, number).game.options["heavy_fog"] for number in (0, last.number)] == [True, False]
    assert "umpire arena --suite small-v3 random doctrine" in (out / "report.html").read_text(encoding="utf-8")


def test_a_perfect_score_has_a_rating_and_an_interval(small):
    anchors = suites.recorded()["small-v3"]
    worst, usual = sum(anchors["random"]) / 2, sum(anchors["doctrine"]) / 2
    [best] = rated(lambda opponent, seat: 1).standings
    assert (
        best.rating_low < best.rating == best.rating_high == pytest.approx(100 * (1 - worst) / (usual - worst), abs=0.1)
    )


def test_a_one_sided_policy_gets_the_rating_that_its_seat_has_in_a_whole_run(small):
    def score_of(opponent, seat):
        return float(opponent == "random" or seat == 0)

    [whole], [alone] = rated(score_of).standings, rated(score_of, "germans").standings
    seat = whole.seats[1]
    assert (alone.games, alone.rating, alone.rating_low) == (5, seat.rating, seat.rating_low)
    assert (alone.seats[0].games, alone.seats[0].rating) == (0, None)


def test_unfinished_or_changed_games_are_not_comparable(small):
    assert rated(lambda opponent, seat: 1, games=9).comparable is False
    small.write_text(SMALL.replace("false", "true"), encoding="utf-8")
    results = rated(lambda opponent, seat: 1)
    assert (results.comparable, "NOT COMPARABLE" in str(results)) == (False, True)
    with pytest.raises(SystemExit, match="Raise its version"):
        record(suites.suite_named("small"))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--suite rhine-battle-v0 random", "cannot play rhine-battle-v0"),
        ("--suite rhine-batle random", "rhine-battle"),
        ("--suite rhine-battle", "Name a policy"),
        ("--suite rhine-battle random --games 100", "Drop --games"),
        ("--suite rhine-battle random -o pool=1", "Drop --option"),
        ("--suite rhine-battle rhine-battle random", "name only policies"),
        ("--suite rhine-battle random --seat soviets", "no seat 'soviets'"),
        ("", "Name a game"),
    ],
)
def test_mistakes_are_explained(words, message, capsys):
    assert main(["arena", *words.split()]) == 2
    assert message in " ".join(capsys.readouterr().err.split())
