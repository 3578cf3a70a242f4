"""Where games are saved, and the command that takes one up again."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

import platformdirs

import umpire_ai as ua

_RECENT = 5


def saves_folder() -> Path:
    home = os.environ.get("UMPIRE_HOME")
    return (Path(home).expanduser() if home else platformdirs.user_data_path("umpire-ai", False)) / "saves"


def new_save_path(game: str) -> Path:
    """A name not yet used in the saves folder, which is made if need be."""
    folder = saves_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as fault:
        raise ua.UmpireError(
            f"Cannot make the folder {folder}: {fault.strerror}. Give --save FILE, or set UMPIRE_HOME."
        ) from None
    stem = f"{re.sub(r'[^A-Za-z0-9]+', '-', game)}-{datetime.now():%Y%m%d-%H%M%S}"
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.umpire" for number in count(1))
    return next(path for path in paths if not path.exists())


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
