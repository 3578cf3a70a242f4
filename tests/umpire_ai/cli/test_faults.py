"""The real command, killed or short of a disk."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random

import httpx2
import pytest

import umpire_ai as ua
from tests.umpire_ai.web.helpers import Chair, create
from umpire_ai import arena
from umpire_ai.cli.output.terminal import Terminal

ROOT = Path(__file__).parents[3]
TOY = "tests.toy:Toy"
# The second choice is a move, or else Wait, so the scout never ends the game.
PLAY = ("play", TOY, "--opponent", "random", "--seed", "1", "-o", "turns=2000", "--save")
ARENA = ("arena", TOY, "random", "random", "--games")


@contextmanager
def started(*words, prefix=(), **more):
    command = [*prefix, sys.executable, "-m", "umpire_ai.cli", *map(str, words)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, encoding="utf-8", **pipes, **more) as process:
        try:
            yield process
        finally:
            process.kill()


def refused(*words, typed="", **more):
    """The output, and the one message."""
    with started(*words, **more) as process:
        out, err = process.communicate(typed)
    assert process.returncode == 2 and "Traceback" not in err, err
    return out, err.splitlines()[-1].strip()


def load(path):
    return ua.Match.load(path, game=TOY)


def orders_in(match):
    return sum(decision.seat == 0 for decision in match.decisions)


def test_the_terminal_is_killed_at_random_moments_and_keeps_every_confirmed_order(tmp_path):
    save, chance, kept = tmp_path / "game.umpire", Random(1), []
    for _ in range(4):
        with started(*PLAY, save) as process:
            process.stdin.write("2\n" * 500)
            process.stdin.flush()
            wanted, heard = chance.randint(2, 12), ""
            while heard.count("Allies>") < wanted:
                heard += process.stdout.readline() or pytest.fail(process.stderr.read())
            time.sleep(chance.uniform(0, 0.02))
            process.kill()
            # Each prompt confirms the order given at the one before.
            confirmed = (heard + process.stdout.read()).count("Allies>") - 1
        match = load(save)
        assert match.decisions[: len(kept)] == kept
        assert orders_in(match) - sum(decision.seat == 0 for decision in kept) in (confirmed, confirmed + 1)
        kept = match.decisions
    assert match.verify().matches


def test_the_server_is_killed_and_keeps_every_confirmed_order(tmp_path):
    with started("serve", "--port", 0, "--no-browser", "--saves", tmp_path, "--game", TOY) as process:
        link = process.stdout.readline().split()[-1]
        with httpx2.Client(base_url=link, trust_env=False, timeout=60) as client:
            entry = create(client, "toy", [None, None])
            for seat, words in [(0, "Move"), (0, "Wait"), (1, "Creep")]:
                Chair(client, entry, seat).choose(words)
            process.kill()
    assert len(load(tmp_path / entry["file"]).decisions) == 3


def test_a_second_arena_is_refused_until_the_first_is_killed(umpire, tmp_path):
    out = tmp_path / "run"
    with started(*ARENA, 10**6, "--out", out) as process:
        while not ((out / "games.jsonl").exists() and (out / "games.jsonl").stat().st_size):
            assert process.poll() is None
            time.sleep(0.01)
        second = umpire(*ARENA, str(10**6), "--out", str(out))
    assert (second.status, "Another run is using" in second.err) == (2, True)
    assert "holds a run of 1000000 games" in umpire(*ARENA, "2", "--out", str(out)).err
    assert list(arena.read_rows(out))


def with_room_for(size):
    resource = pytest.importorskip("resource")
    return {"preexec_fn": partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size))}


def test_play_stops_when_the_disk_fills_and_resumes_from_its_last_order(umpire, tmp_path):
    save = tmp_path / "game.umpire"
    out, message = refused(*PLAY, save, typed="2\n" * 500, **with_room_for(24_000))
    assert "the disk is full" in message and "To resume it" in out
    before = orders_in(load(save))
    assert before in (out.count("Allies>") - 1, out.count("Allies>")) and before > 5
    assert umpire(*PLAY, str(save), typed="2\n").status == 0
    assert orders_in(load(save)) == before + 1


def test_an_arena_stops_when_the_disk_fills_and_keeps_its_games(tmp_path):
    message = refused(*ARENA, 500, "--out", tmp_path, **with_room_for(5000))[1]
    assert message.startswith(f"umpire: Cannot write to {tmp_path}")
    assert 5 < len(list(arena.read_rows(tmp_path))) < 500


@pytest.fixture
def read_only(tmp_path):
    """The words before a command with which even root cannot write to `tmp_path`, which holds a save."""
    prefix = ["setpriv", "--bounding-set", "-dac_override"] if os.name == "posix" and os.geteuid() == 0 else []
    can_drop = not prefix or (shutil.which("setpriv") and subprocess.run([*prefix, "true"]).returncode == 0)
    if os.name != "posix" or not can_drop:
        pytest.skip("No folder can be made read-only here.")
    ua.Match(ua.load_game(TOY, turns=2000), 1, [None, "random"]).save(tmp_path / "game.umpire")
    tmp_path.chmod(0o555)
    yield prefix
    tmp_path.chmod(0o755)


@pytest.mark.parametrize(
    ("words", "name", "complaint"),
    [
        (PLAY, "game.umpire", "read-only"),
        (PLAY, "new.umpire", "Cannot save to"),
        ((*ARENA, 2, "--out"), "", "read-only"),
    ],
    ids=["resumed", "new", "arena"],
)
def test_a_read_only_folder_is_named_and_left_alone(read_only, tmp_path, words, name, complaint):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    message = refused(*words, tmp_path / name, typed="2\n", prefix=read_only)[1]
    assert complaint in message and str(tmp_path) in message
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def at_the_second_prompt(monkeypatch, meddle):
    ask, asked = Terminal.ask, []

    def asking(self, prompt):
        asked.append(prompt)
        if len(asked) == 2:
            meddle()
        return ask(self, prompt)

    monkeypatch.setattr(Terminal, "ask", asking)


@pytest.mark.parametrize("then", ["2", "quit"])
def test_a_save_that_is_deleted_in_mid_game_is_written_again(umpire, monkeypatch, tmp_path, then):
    at_the_second_prompt(monkeypatch, (tmp_path / "game.umpire").unlink)
    assert "The game is saved" in umpire(*PLAY, "game.umpire", typed=f"2\n{then}\n").out
    assert orders_in(load("game.umpire")) == 1


def test_a_terminal_yields_to_another_that_has_played_on(umpire, monkeypatch):
    at_the_second_prompt(monkeypatch, lambda: load("game.umpire").submit(0, "rename", {"name": "Rival"}))
    run = umpire(*PLAY, "game.umpire", typed="2\n2\n")
    assert (run.status, "Another program has played on" in run.err) == (2, True)
    assert "Rival" in load("game.umpire").journal()[-1].text


@pytest.mark.parametrize(
    "command", [PLAY, ("replay", "--game", TOY), ("simulate", TOY, "--players", "random", "--save")], ids=lambda c: c[0]
)
@pytest.mark.parametrize(
    ("harm", "complaint"),
    [
        (lambda data: data[:-5000], "damaged"),
        (lambda data: b"Dear diary", "not an umpire-ai save"),
        (lambda data: data[:63] + b"\3" + data[64:], "Upgrade"),
    ],
    ids=["truncated", "foreign", "newer"],
)
def test_a_bad_save_is_named_and_left_alone(umpire, tmp_path, command, harm, complaint):
    umpire(*PLAY, "game.umpire")
    save = tmp_path / "game.umpire"
    save.write_bytes(bad := harm(save.read_bytes()))
    run = umpire(*command, "game.umpire")
    assert (run.status, complaint in run.err, save.read_bytes()) == (2, True, bad)
