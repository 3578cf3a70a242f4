import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import umpire_ai as ua
from umpire_ai.cli import app

TOY = "tests.toy:Toy"
SIMULATE = ("simulate", TOY, "--players", "random")
REPLAY = ("replay", "game.umpire", "--game", TOY)
SEED = "918273645546372819"
ROOT = Path(__file__).parents[3]


def test_version(umpire) -> None:
    assert umpire("--version").out == f"umpire-ai {ua.__version__} ({ua.build()})\n"


def test_list_shows_options_and_survives_a_broken_game(umpire, monkeypatch) -> None:
    monkeypatch.setattr(ua, "list_games", lambda: ["missing.module:Game", TOY])
    text = umpire("list").out
    assert "Cannot import" in text and "-o turns=4" in text and "random" in text
    broken, toy = json.loads(umpire("list", "--json").out)["games"]
    assert "error" in broken and toy["seats"] == ["Allies", "Germans"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("play", "no-such-game"), "no game called"),
        (("play", TOY, "-o", "turns"), "key=value"),
        (("play", TOY, "-o", "turn=3"), "Did you mean 'turns'"),
        (("play", TOY, "--seat", "Alies"), "Did you mean 'Allies'"),
        (("play", TOY, "--opponent", "rando"), "Did you mean 'random'"),
        (("play", TOY, "--save", "no/such/folder.umpire"), "folder"),
        ((*SIMULATE, "--games", "0"), "1 or more"),
        ((*SIMULATE, "--games", "2", "--save", "x"), "one game"),
        (("simulate", TOY, "--players", "a,b,c"), "one for each seat"),
        (("simulate", TOY, "--players", "rando", "--games", "3"), "Did you mean 'random'"),
        (("replay", "absent.umpire"), "absent.umpire"),
    ],
)
def test_a_mistake_gets_one_message(umpire, tmp_path: Path, words: tuple[str, ...], message: str) -> None:
    run = umpire(*words)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err
    assert not list(tmp_path.rglob("*.umpire"))


def test_games_add_commands_and_a_broken_one_harms_no_other(umpire, monkeypatch) -> None:
    aids = typer.Typer()

    @aids.command()
    def force() -> None:
        raise ua.OptionError("Too many points.")

    monkeypatch.setattr(app, "load_commands", lambda: {"aids": aids, "broken": object()})
    run = umpire("aids", "force")
    assert run.status == 2 and run.err.endswith("umpire: Too many points.\n")
    assert "aids" in umpire("--help").out
    assert umpire("nonsense").status == 2


@pytest.mark.parametrize("group", ["", "data", "rhine", "rhine scenario", "toppling"])
def test_no_summary_of_a_command_is_cut_short(umpire, monkeypatch, group) -> None:
    monkeypatch.setenv("COLUMNS", "80")
    summaries = umpire(*group.split(), "--help").out.partition("Commands:\n")[2].splitlines()
    assert summaries and [summary for summary in summaries if summary.endswith("...")] == []


def test_one_game_is_narrated_repeatably(umpire) -> None:
    run = umpire(*SIMULATE, "--seed", "3", "--save", "game.umpire")
    assert "Scout moves to" in run.out and "Victory for" in run.out
    assert run.out == umpire(*SIMULATE, "--seed", "3").out
    assert ua.Match.load("game.umpire", game=TOY).state.is_over


def test_many_games_are_summarised_and_each_can_be_run_again(umpire) -> None:
    run = umpire(*SIMULATE, "--seed", "3", "--games", "12", "--json")
    summary = json.loads(run.out)
    assert sum(summary["wins"]) == 12 and min(summary["wins"]) > 0
    assert "/12" in run.err
    for result in summary["results"]:
        alone = json.loads(umpire(*SIMULATE, "--seed", str(result["seed"]), "--json").out)
        assert alone["returns"] == result["returns"]
    assert "12 games of toy, seeds 3 to 14" in umpire(*SIMULATE, "--seed", "3", "--games", "12").out


@pytest.mark.parametrize("flags", [(), ("--json",), ("--verify",), ("--json", "--verify")])
def test_replay_keeps_secrets_until_the_end(umpire, flags: tuple[str, ...]) -> None:
    play = ("play", TOY, "--seed", SEED, "--save", "game.umpire")
    umpire(*play, typed="1 2\n")
    secrets = (SEED, ua.Match.load("game.umpire", game=TOY).salt, "creeps", "Night falls after")
    during = umpire(*REPLAY, *flags)
    assert during.status == 0 and "Scout moves" in during.out
    assert not any(secret in during.out for secret in secrets)
    umpire(*play, typed="auto game\n")
    after = umpire(*REPLAY, *flags).out
    assert all(secret in after for secret in secrets)
    assert ("gives the same match" in after) == ("--verify" in flags)


def test_replay_follows_the_person_and_will_not_show_the_opponent(umpire) -> None:
    umpire("play", TOY, "--seed", "1", "--seat", "Germans", "--save", "game.umpire")
    assert "sniper hides" in umpire(*REPLAY).out
    assert umpire(*REPLAY, "--seat", "Allies").status == 2


def test_replay_of_a_hot_seat_game_shows_the_first_side_unless_told(umpire) -> None:
    umpire("play", TOY, "--seed", "1", "--seat", "0", "--seat", "1", "--save", "game.umpire")
    assert "sniper hides" not in umpire(*REPLAY).out
    assert "sniper hides" in umpire(*REPLAY, "--seat", "Germans").out


def test_a_failed_verification_exits_1_without_counting_secret_decisions(umpire, monkeypatch) -> None:
    umpire("play", TOY, "--save", "game.umpire")
    monkeypatch.setattr(ua.Match, "verify", lambda _: ua.Verification(True, True, False, "At decision 77."))
    run = umpire(*REPLAY, "--verify")
    assert run.status == 1 and "differs" in run.out and "decision 77" not in run.out


def start(*words: str, **environment: str) -> subprocess.Popen:
    command = [sys.executable, "-m", "umpire_ai.cli", *words]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=ROOT, env=os.environ | environment, stdin=pipe, stdout=pipe, stderr=pipe)


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_closed_pipe_ends_it_quietly(flags: tuple[str, ...]) -> None:
    with start(*SIMULATE, "--seed", "1", *flags) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_an_ascii_terminal_is_enough(tmp_path: Path) -> None:
    words = ("play", TOY, "--opponent", "random", "--save", str(tmp_path / "game.umpire"))
    with start(*words, PYTHONIOENCODING="ascii") as process:
        out, err = process.communicate("form rename name=Düren\n1\n".encode())
    assert (err, process.returncode) == (b"", 0)
    assert b"- road" in out and b"ren moves to" in out


CHATTY = """
from tests.toy import Toy
print("loading")
class Chatty:
    def act(self, view):
        print("thinking")
        return view.legal_actions()[0]
"""


@pytest.mark.parametrize("games", ["1", "2"])
def test_what_a_users_code_prints_stays_out_of_json(umpire, tmp_path, games):
    (tmp_path / "mine.py").write_text(CHATTY, encoding="utf-8")
    run = umpire("simulate", "mine.py:Toy", "--players", "mine.py:Chatty", "--games", games, "--json")
    assert json.loads(run.out)["game"] == "toy"
    assert "loading" in run.err
    assert "thinking" in run.err


def test_json_has_the_options_of_a_game_that_does_not_tell_them(umpire):
    game = "tests.toy:Bare"
    run = umpire("simulate", game, "-o", "turns=7", "--players", "random", "--json")
    assert json.loads(run.out)["options"] == {"turns": 7}
