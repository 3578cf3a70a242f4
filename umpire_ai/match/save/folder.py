"""Where games are saved when nobody names a file."""

import os
import re
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Final

import platformdirs

from umpire_ai.kernel.errors import SaveError

BIN: Final = "deleted"


def saves_folder() -> Path:
    home = os.environ.get("UMPIRE_HOME")
    return (Path(home).expanduser() if home else platformdirs.user_data_path("umpire-ai", False)) / "saves"


def made(folder: Path, remedy: str) -> Path:
    """Create the folder if need be. `remedy` is the flag to suggest if that fails."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as fault:
        raise SaveError(
            f"Cannot make the folder {folder}: {fault.strerror}. Give {remedy}, or set UMPIRE_HOME."
        ) from None
    return folder


def new_save_path(folder: Path, game: str, ending: str = "") -> Path:
    """A name not yet used in the folder, even by a save since deleted: a match's id and tokens follow from it."""
    stem = f"{re.sub(r'[^A-Za-z0-9]+', '-', game)}-{datetime.now():%Y%m%d-%H%M%S}"
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{ending}.umpire" for number in count(1))
    return next(path for path in paths if not path.exists() and not (folder / BIN / path.name).exists())
