"""Closed, full and narrow standard streams, for every command."""

import errno
import io
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

import umpire_ai as ua
from umpire_ai.cli import main
from umpire_ai.cli.output.streams import guarded_streams

TOY = "tests.toy:Toy"
EXAMPLES = Path(__file__).parents[4] / "examples"
COMMANDS = [
    "--help",
    "--version",
    "list",
    "list --json",
    f"play {TOY}",
    f"simulate {TOY} --players random",
    f"simulate {TOY} --players random --games 2",
    f"replay game.umpire --game {TOY}",
    f"arena {TOY} random random --games 2",
    "serve --port 0 --no-browser",
    "rhine --help",
    "rhine collection collection.csv",
    "rhine force --points 300 --sector infantry",
    "rhine list",
    "rhine odds pak-40s sherman-troop",
    "rhine roster roster.csv",
    "toppling attrition --strength 310",
    "toppling combat --attack 37 --defend 12",
    "toppling errata",
    "toppling rail --month december",
    "toppling rommel-health --month october",
    "toppling rommel-surrender --stack 12",
]


class Failing(io.RawIOBase):
    def __init__(self, number):
        self.number = number

    def writable(self):
        return True

    def write(self, data):
        if self.number is None:
            return len(data)
        number, self.number = self.number, None
        raise OSError(number, os.strerror(number))


def failing(number):
    return io.TextIOWrapper(io.BufferedWriter(Failing(number)), encoding="utf-8")


@contextmanager
def closed_pipe(buffering=-1):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w", buffering, encoding="utf-8") as pipe:  # Closing it fails if anything is left to flush.
        yield pipe


@pytest.fixture
def run(umpire, monkeypatch, capsys):
    ua.play(ua.load_game(TOY), ["random", "random"], 1).save("game.umpire")

    def command(words, **streams):
        with monkeypatch.context() as patch:
            for name, stream in {"stdin": io.StringIO(), **streams}.items():
                patch.setattr(sys, name, stream)
            typed = [str(EXAMPLES / word) if word.endswith(".csv") else word for word in words.split()]
            # The browser tests leave an event loop running in this thread, and the server needs its own.
            with ThreadPoolExecutor(1) as thread:
                status = thread.submit(main, typed).result()
        return status, capsys.readouterr().err

    return command


@pytest.mark.parametrize("words", COMMANDS)
def test_a_closed_pipe_ends_it_quietly(run, words):
    with closed_pipe() as pipe:
        status, said = run(words, stdout=pipe)
    assert status == 0
    assert "Error" not in said


@pytest.mark.parametrize("words", [words for words in COMMANDS if not words.startswith("arena")])
def test_output_to_a_full_disk_gets_one_message(run, words):
    status, said = run(words, stdout=failing(errno.ENOSPC))
    assert status == 2
    assert said.splitlines()[-1].strip().startswith("umpire: Cannot write the output: No space")


@pytest.mark.parametrize("words", [words for words in COMMANDS if not words.startswith(("arena", "serve"))])
@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_a_narrow_encoding_is_enough(run, words, encoding):
    screen = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    assert run(words, stdout=screen, stderr=io.TextIOWrapper(io.BytesIO(), encoding=encoding))[0] == 0
    assert screen.buffer.getvalue()


def test_a_fault_that_a_library_swallows_is_still_told(monkeypatch):
    monkeypatch.setattr(sys, "stdout", failing(errno.ENOSPC))
    with guarded_streams():
        for _ in range(2):
            with pytest.raises(ua.UmpireError, match="Cannot write"):
                print("Fire", flush=True)


def test_a_closed_pipe_on_windows_ends_it_quietly(run):
    assert run("--version", stdout=failing(errno.EINVAL)) == (0, "")


def test_it_runs_with_no_streams_at_all(run):
    assert run(f"play {TOY}", stdin=None, stdout=None, stderr=None) == (0, "")


@pytest.mark.parametrize(
    ("words", "status"), [(f"simulate {TOY} --players random --games 2", 0), ("replay none", 2), ("bogus", 2)]
)
def test_a_closed_stderr_changes_no_status(run, words, status):
    with closed_pipe(buffering=1) as pipe:
        assert run(words, stderr=pipe)[0] == status


def test_a_closed_pipe_does_not_hide_a_failed_verification(run, monkeypatch):
    monkeypatch.setattr(ua.Match, "verify", lambda _: ua.Verification(False, False, None, "No."))
    with closed_pipe() as pipe:
        assert run(f"replay game.umpire --game {TOY} --verify", stdout=pipe)[0] == 1
