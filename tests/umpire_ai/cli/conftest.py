import io
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pytest

from umpire_ai import defaults
from umpire_ai.cli import main


@dataclass
class Run:
    status: int
    out: str
    err: str


class Keyboard(io.StringIO):
    """Typed input, in which the line `^C` is Ctrl-C."""

    def __init__(self, text: str, live: bool) -> None:
        super().__init__(text)
        self.live = live

    def isatty(self) -> bool:
        return self.live

    def readline(self, size: int = -1) -> str:
        if (typed := super().readline()) == "^C\n":
            raise KeyboardInterrupt
        if self.live:
            print(typed, end="")
        return typed


@pytest.fixture
def umpire(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]) -> Callable[..., Run]:
    """Runs the command in an empty folder, on the toy game. With a `screen` size, as if on a terminal."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UMPIRE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    for name in ("COLUMNS", "LINES", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(defaults, "GAME", "tests.toy:Toy")
    monkeypatch.setattr(defaults, "POLICY", "random")
    monkeypatch.setattr(defaults, "OPPONENT", "random")

    def run(*words: str, typed: str = "", screen: tuple[int, int] | None = None) -> Run:
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", Keyboard(typed, live=screen is not None))
            if screen:
                patch.setattr(sys.stdout, "isatty", lambda: True)
                patch.setenv("COLUMNS", str(screen[0]))
                patch.setenv("LINES", str(screen[1]))
            status = main(words)
        return Run(status, *capsys.readouterr())

    return run
