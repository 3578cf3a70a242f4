"""The scenarios that have names: the shipped ones, and the player's own in a folder beside the saves."""

from pathlib import Path
from typing import Any, Final

from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.design.ground import USUAL_MISSION, size_of
from scenarios.rhine.design.reading import review_file
from umpire_ai import OptionError
from umpire_ai.files.faults import nearest
from umpire_ai.files.words import quoted
from umpire_ai.match.save.folder import saves_folder

SHIPPED: Final = Path(__file__).parents[1] / "data" / "scenarios"
LESSON: Final = "first-lesson"
"""It is played by this name, but is not listed."""


def library_folder(saves: Path | None = None) -> Path:
    """It may not exist yet. A server that is given other `saves` keeps its library within that folder."""
    usual = saves is None or saves.resolve() == saves_folder().resolve()
    return (saves if saves and not usual else saves_folder().parent) / "scenarios"


def named_files(library: Path | None = None) -> dict[str, Path]:
    """By name, which is the file's without its ending. A library file that has a shipped one's name is `my-NAME`."""
    files: dict[str, Path] = {}
    for folder in (SHIPPED, library or library_folder()):
        for path in sorted(folder.glob("*.[tT][oO][mM][lL]")):
            if not path.name.startswith(".") and path.is_file():
                files.setdefault(f"my-{path.stem}" if path.stem in (*files, LESSON) else path.stem, path)
    return files


def find(name_or_file: str) -> Path:
    files = named_files() | {LESSON: Path(__file__).with_name(f"{LESSON}.toml")}
    if name_or_file in files:
        return files[name_or_file]
    path = Path(name_or_file)
    if len(path.parts) > 1 or path.suffix or (len(name_or_file) < 200 and path.is_file()):
        return path
    raise OptionError(f"There is no scenario or file called {quoted(name_or_file)}. {nearest(name_or_file, files)}")


def listing(book: Rulebook | None = None) -> list[dict[str, Any]]:
    """The public facts of each. A faulty file is listed too, with its faults."""
    entries = []
    for name, path in named_files().items():
        design, faults = review_file(path, book)
        columns, rows = size_of(design.table) if design else (None, None)
        entries.append(
            {
                "name": name,
                "title": design.title if design else name,
                "summary": design.summary if design else "",
                "mission": design and (design.mission.name or USUAL_MISSION),
                "columns": columns,
                "rows": rows,
                "shipped": path.parent == SHIPPED,
                "file": str(path),
                "ok": not faults,
                "faults": [fault.to_dict() for fault in faults],
            }
        )
    return entries
