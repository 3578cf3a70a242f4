import json
from collections import Counter

import pytest

import umpire_ai as ua
from tests.umpire_ai.arena.helpers import FIELD, ROGUES, TOY, rows_of, run, untimed
from umpire_ai import arena


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("arena")
    return run(out=folder), folder


def test_each_pairing_plays_each_seed_from_both_seats(played):
    rows = rows_of(played[1])
    assert len({row.seed for row in rows}) == 3
    games = Counter((row.seed, row.players) for row in rows)
    assert games == {(row.seed, (a, b)): 1 for row in rows for a in FIELD for b in FIELD if a != b}


def test_the_standings_add_up_the_rows(played):
    results, rows = played[0], list(arena.read_rows(played[1]))
    assert [each.score for each in results.standings] == sorted((e.score for e in results.standings), reverse=True)
    for standing in results.standings:
        own = [(row, row.players.index(standing.policy)) for row in rows if standing.policy in row.players]
        assert (standing.games, standing.wins) == (12, sum(row.returns[seat] > 0 for row, seat in own))
        assert standing.low < standing.score == standing.wins / 12 < standing.high
        assert standing.seats[1].score == sum(row.returns[1] > 0 for row, seat in own if seat == 1) / 6
        seconds, decisions = (sum(getattr(row, key)[seat] for row, seat in own) for key in ("seconds", "decisions"))
        assert standing.seconds_per_decision == pytest.approx(seconds / decisions)
    for pairing in results.pairings:
        own = [row for row in rows if set(row.players) == {pairing.policy, pairing.opponent}]
        assert pairing.score == sum(row.scores[row.players.index(pairing.policy)] for row in own) / 6


def test_results_are_the_same_with_any_number_of_jobs(played, tmp_path):
    assert untimed(run(jobs=3, out=tmp_path)) == untimed(played[0])
    assert rows_of(tmp_path) == rows_of(played[1])


def test_a_row_is_the_match_of_its_seed_and_can_be_replayed(played):
    for row in rows_of(played[1])[::3]:
        match = ua.play(ua.load_game(TOY), row.players, row.seed)
        assert [decision.action for decision in match.decisions] == list(row.actions)
        assert arena.replay(played[1], row.number, TOY).state.to_dict() == match.state.to_dict()
    with pytest.raises(ua.OptionError, match="not an installed game"):
        arena.replay(played[1], 0)


def test_a_run_that_was_cut_off_resumes_without_playing_a_game_again(played, tmp_path):
    run(games=3, out=tmp_path)
    lines = (tmp_path / "games.jsonl").read_bytes().splitlines(keepends=True)
    kept = b"".join(lines[:2] + lines[3:8])
    (tmp_path / "games.jsonl").write_bytes(kept + lines[8][:40])
    assert untimed(run(out=tmp_path)) == untimed(played[0])
    assert (tmp_path / "games.jsonl").read_bytes().startswith(kept)
    assert rows_of(tmp_path) == rows_of(played[1])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": 1}, "seed was 0"),
        ({"games": 2}, "run of 6 games"),
        ({"policies": FIELD[:2]}, "policies was"),
        ({"options": {"turns": 9}}, "'turns': 4"),
    ],
)
def test_a_folder_is_not_shared_with_another_run(played, change, words):
    before = {path.name: path.read_bytes() for path in played[1].iterdir()}
    with pytest.raises(ua.OptionError, match=words):
        run(out=played[1], **change)
    assert {path.name: path.read_bytes() for path in played[1].iterdir()} == before


def test_a_run_does_not_resume_with_a_policy_that_has_been_edited(tmp_path):
    file = tmp_path / "my policy.py"
    file.write_text("class Mine:\n    def act(self, view):\n        return view.legal_actions()[0]\n", encoding="utf-8")
    run([f"{file}:Mine", "random"], out=tmp_path / "out")
    file.write_text(file.read_text(encoding="utf-8").replace("[0]", "[-1]"), encoding="utf-8")
    with pytest.raises(ua.OptionError, match="code has changed"):
        run([f"{file}:Mine", "random"], out=tmp_path / "out")


def test_a_policys_file_that_runs_the_arena_as_it_loads_is_told_so(tmp_path):
    file = tmp_path / "script.py"
    lines = ["from umpire_ai import arena", "class Mine:", " def act(self, view): return view.legal_actions()[0]"]
    file.write_text("\n".join([*lines, f"arena.run({TOY!r}, [Mine, 'random'], games=1)"]), encoding="utf-8")
    with pytest.raises(ua.PluginError, match="__main__"):
        run([f"{file}:Mine", "random"])


def test_a_damaged_row_is_named(played, tmp_path):
    (tmp_path / "run.json").write_bytes((played[1] / "run.json").read_bytes())
    (tmp_path / "games.jsonl").write_bytes((played[1] / "games.jsonl").read_bytes().replace(b'"seed"', b"", 1))
    with pytest.raises(ua.DataError, match="line 1"):
        run(out=tmp_path)


@pytest.mark.parametrize(
    ("rogue", "cause"),
    [
        ("Raises", "raised ValueError at rogues.py, line 22: <b>no idea"),
        ("Illegal", "returned the illegal action 9999"),
        ("Silent", "returned the illegal action None"),
        ("Hangs", "took over 0.5 s"),
        ("HangsInAChild", "took over 0.5 s"),
        ("Exits", "raised SystemExit"),
        ("Crashes", "ended its process, status 7"),
    ],
)
def test_a_policy_that_misbehaves_forfeits_and_the_run_goes_on(tmp_path, rogue, cause):
    results = run(
        [f"{ROGUES}:{rogue}", "random"], games=2, move_seconds=0.5 if "Hangs" in rogue else None, out=tmp_path
    )
    rows = rows_of(tmp_path)
    assert [(row.forfeit.seat, row.scores, row.decisions[row.forfeit.seat]) for row in rows] == [
        (0, (0, 1), 1),
        (1, (1, 0), 1),
    ]
    last = results.standings[-1]
    assert (last.score, last.forfeits) == (0, 2)
    assert last.first_forfeit.startswith(cause)
    assert len(arena.replay(tmp_path, 1, TOY).decisions) == sum(rows[1].decisions)
    assert "<b>" not in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_fault_in_the_game_stops_the_run_and_blames_no_policy():
    with pytest.raises(ua.PluginError, match=r"The game itself failed on seed \d+.*max_decisions"):
        run(["random", "random"], f"{ROGUES}:Endless")


def test_a_class_from_a_script_or_a_notebook_can_play():
    class Local:
        def __init__(self, seed):
            self.seed = seed

        def act(self, view):
            return view.legal_actions()[self.seed % len(view.legal_actions())]

    assert {(each.policy, each.forfeits) for each in run([Local, "random"]).standings} == {("Local", 0), ("random", 0)}


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"policies": ["random"]}, "at least two"),
        ({"policies": ["random", "docrine"]}, "Did you mean 'doctrine'"),
        ({"policies": ["random", "search:playout=2"]}, "Did you mean 'playouts'"),
        ({"policies": ["random", f"{ROGUES}:Unmakeable"]}, "FileNotFoundError: weights.pt"),
        ({"policies": ["random", ua.load_policy("random")]}, "its class"),
        ({"game": "race-for-the-rhine", "options": {"forces": 2}}, "two seats"),
        ({"policies": ["random", "search:playouts"]}, "playouts=VALUE"),
        ({"games": 0}, "games must"),
        ({"jobs": 0}, "jobs must"),
        ({"move_seconds": 0}, "above 0"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_written(tmp_path, wrong, words):
    with pytest.raises(ua.UmpireError, match=words):
        run(out=tmp_path / "out", **wrong)
    assert not (tmp_path / "out").exists()


def test_the_folder_has_the_results_and_what_is_needed_to_repeat_them(played):
    results, folder = played
    assert json.loads((folder / "results.json").read_text(encoding="utf-8")) == results.to_dict()
    settings = json.loads((folder / "run.json").read_text(encoding="utf-8"))
    assert (settings["options"], settings["versions"]["umpire-ai"]) == ({"turns": 4, "give_up": False}, ua.__version__)
    report = (folder / "report.html").read_text(encoding="utf-8")
    assert (report.count("<svg"), report.count("<circle")) == (3, 9)
    assert settings["command"] in report
