"""A release's arena folders are read and reported by later ones, and are never mixed with their games."""

import json
import shutil

import pytest

import umpire_ai as ua
from tests.make_saves import CHRISTMAS, checksum_of
from tests.stored.kept import first, holds, samples
from umpire_ai import arena
from umpire_ai.arena.plan import game_with
from umpire_ai.arena.run_folder import read_settings
from umpire_ai.cli import main

RUNS = samples("arena")


def settings_of(folder):
    return json.loads((folder / "run.json").read_text("utf-8"))


@pytest.mark.parametrize("run", RUNS, ids=str)
def test_its_rows_are_read(run):
    assert [[str(row.seed), list(row.scores), row.reason] for row in arena.read_rows(run.path)] == run.facts


@pytest.mark.parametrize("run", [run for run in RUNS if (run.path / "results.json").exists()], ids=str)
def test_its_results_are_those_that_its_release_wrote(run):
    written, found = json.loads((run.path / "results.json").read_text("utf-8")), arena.read_results(run.path).to_dict()
    exact = ("policy", "score", "games", "wins", "draws", "losses", "forfeits")
    assert holds(found["standings"], [{key: each[key] for key in exact} for each in written["standings"]])
    assert (int(found["seed"]), found["versions"]) == (int(written["seed"]), written["versions"])
    assert found["pairings"][0]["low"] == pytest.approx(written["pairings"][0]["low"])


def test_a_stopped_run_is_reported_as_far_as_it_went(tmp_path, capsys):
    run = first("arena", "stopped")
    assert main(["replay", str(run.path), "--results"]) == 0
    assert "played only 4 of its 6 games" in capsys.readouterr().out
    assert main(["replay", str(run.path), "--results", "--json", "--diary", str(tmp_path / "report.html")]) == 0
    points = sum(scores[number % 2] for number, (_, scores, _) in enumerate(run.facts))
    assert json.loads(capsys.readouterr().out)["pairings"][0]["score"] == points / 4
    assert "played only 4 of its 6 games" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize("run", [first("arena", "finished"), first("arena", "stopped")], ids=str)
def test_resuming_it_is_refused_with_the_cause_and_loses_nothing(run, tmp_path, capsys):
    folder = shutil.copytree(run.path, tmp_path / "run")
    assert main([*settings_of(folder)["command"].split()[1:], "--out", str(folder)]) == 2
    message = capsys.readouterr().err
    assert f"played on umpire-ai {run.release}" in message and "--results" in message
    assert checksum_of(folder) == checksum_of(run.path)


def test_the_data_that_it_keeps_is_read():
    settings = read_settings(first("arena", "own-data").path)
    assert game_with(settings.game, settings.options, settings.data).book.rounds == 5


def test_a_row_that_ends_otherwise_now_is_refused(tmp_path):
    folder = shutil.copytree(first("arena", "own-data").path, tmp_path / "run")
    row = json.loads((folder / "games.jsonl").read_text("utf-8").splitlines()[0])
    (folder / "games.jsonl").write_text(json.dumps(row | {"reason": "truce"}) + "\n", "utf-8")
    with pytest.raises(ua.DataError, match=r"goes differently now.*umpire-ai 0\.1\.0"):
        arena.replay(folder, 0)


@pytest.mark.parametrize(("game", "resumes"), [(CHRISTMAS, True), ("rhine-battle", False)])
def test_another_or_tools_stops_only_a_game_that_uses_it(game, resumes, tmp_path, monkeypatch):
    def run():
        return arena.run(game, ["random", "random"], games=1, out=tmp_path, progress=False)

    results = run()
    monkeypatch.setattr("umpire_ai.arena.plan.running_versions", lambda: f"umpire-ai {ua.__version__} with OR-Tools 1")
    if resumes:
        assert run().standings == results.standings
    else:
        with pytest.raises(ua.OptionError, match=r"and this is .* with OR-Tools 1"):
            run()
