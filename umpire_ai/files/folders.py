"""Folders of data files: the one that a game ships, and a player's own."""

import tomllib
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from importlib.resources import files
from pathlib import Path
from typing import Any, Final

from umpire_ai.files.text import FilePath, refuse_foreign_files
from umpire_ai.files.words import fold
from umpire_ai.kernel.errors import DataError

# Scans and spreadsheets may lie beside the data under any name.
_SOURCES: Final = (".gif", ".jpeg", ".jpg", ".ods", ".pdf", ".png", ".svg", ".webp", ".xlsx", ".zip")


def files_in(folder: FilePath, names: Collection[str]) -> dict[str, Path]:
    """The folder's .toml files, by those of the `names` that it has. A file that seems misnamed is refused."""
    found: dict[str, Path] = {}
    entries = _entries(folder)
    for path in entries:
        if path.suffix.lower() == ".toml" and (name := path.stem.lower()) in names:
            if name in found:
                raise DataError(f"{folder} has both {found[name].name} and {path.name}. Remove one.")
            found[name] = path
    refuse_foreign_files(entries, found, names)
    for path in entries:
        if path not in found.values():
            _refuse_if_misnamed(path, names, [name for name in names if name not in found])
    if not found:
        raise DataError(f"{folder} has none of this game's files: {_listed(names)}. umpire data export writes them.")
    return found


def _entries(folder: FilePath) -> list[Path]:
    try:
        return sorted(path for path in Path(folder).expanduser().iterdir() if not path.name.startswith("."))
    except FileNotFoundError:
        raise DataError(f"There is no folder {folder}. umpire data export makes one.") from None
    except NotADirectoryError:
        raise DataError(f"{folder} is a file. Name the folder that holds the data.") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise DataError(f"{folder} cannot be read: {getattr(error, 'strerror', None) or error}.") from None


def _refuse_if_misnamed(path: Path, names: Collection[str], absent: list[str]) -> None:
    ending = path.suffix.lower()
    meant = get_close_matches(fold(path.name.lower().removesuffix(ending).replace("toml", "")), absent, 1, 0.7)
    if ending == ".toml" or (meant and ending not in _SOURCES and not path.is_dir()):
        hint = f"Did you mean {meant[0]}.toml?" if meant else f"They are {_listed(names)}."
        raise DataError(f"{path} is not one of this game's files. {hint} Rename it, or move it out of the folder.")


def _listed(names: Collection[str]) -> str:
    return ", ".join(f"{name}.toml" for name in names)


def fill(folder: FilePath, contents: Mapping[str, bytes]) -> list[Path]:
    """Write files by name. If any would replace one that differs, none is written."""
    try:
        place = Path(folder).expanduser()
        place.mkdir(parents=True, exist_ok=True)
        there = {path.name.lower(): path for path in place.iterdir() if path.name.lower() in contents}
        if changed := [path.name for name, path in sorted(there.items()) if not _holds(path, contents[name])]:
            raise DataError(f"{folder} already has its own {', '.join(changed)}. Export to another folder.")
        return [there.get(name) or _create(place / name, content) for name, content in contents.items()]
    except FileExistsError:
        raise DataError(f"{folder} is a file. Name a folder to export to.") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise DataError(f"{folder} cannot be written: {getattr(error, 'strerror', None) or error}.") from None


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content


def _create(path: Path, content: bytes) -> Path:
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except OSError:
        path.unlink()
        raise
    return path


def is_shipped(package: str, path: str) -> bool:
    return files(package).joinpath(path).is_file()


def shipped_bytes(package: str, path: str) -> bytes:
    return files(package).joinpath(path).read_bytes()


def shipped_toml(package: str, path: str) -> dict[str, Any]:
    return tomllib.loads(shipped_bytes(package, path).decode())
