"""The last game, and the command that takes a game up again."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import umpire_ai as ua
from umpire_ai.match.folder import saves_folder

_RECENT = 5


def latest_unfinished() -> Path | None:
    """Among the few newest saves in the folder. Those that cannot be read are passed over."""
    with suppress(OSError):
        newest = sorted(saves_folder().glob("*.umpire"), key=lambda path: path.stat().st_mtime, reverse=True)
        for path in newest[:_RECENT]:
            with suppress(ua.UmpireError), closing(ua.Match.load(path)) as match:
                if not match.state.is_over:
                    return path
    return None


def command_line(arguments: Sequence[str]) -> str:
    """What to type, in this shell, to run this very program with `arguments`."""
    words = [*_program(), *arguments]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _program() -> list[str]:
    script = Path(sys.argv[0])
    if script.stem != "umpire":
        return [sys.executable, "-m", "umpire_ai.cli"]
    found = shutil.which("umpire")
    on_path = found is not None and Path(found).resolve().parent == script.resolve().parent
    return ["umpire" if on_path else str(script.absolute())]
