"""TOML files."""

import tomllib
import unicodedata
from pathlib import Path
from typing import Any, Final

from umpire_ai.files.faults import FaultyDataError
from umpire_ai.files.syntax import syntax_finding
from umpire_ai.files.text import FilePath, read_text
from umpire_ai.files.words import tidy
from umpire_ai.kernel.errors import DataError

DEEPEST: Final = 32
# tomllib's time grows with the square of a dotted key's length.
_MOST_DOTS: Final = 1000


def is_toml(path: FilePath) -> bool:
    # Notepad saves roster.toml as roster.toml.txt.
    return Path(path).name.lower().removesuffix(".txt").endswith(".toml")


def read_toml(path: FilePath) -> dict[str, Any]:
    return parse_toml(toml_text(path), path)


def toml_text(path: FilePath) -> str:
    # Text copied from a web page has no-break spaces, which TOML does not allow between values.
    return unicodedata.normalize("NFC", read_text(path)).replace("\u00a0", " ")


def parse_toml(text: str, path: FilePath) -> dict[str, Any]:
    too_deep = DataError(f"{path} is nested more than {DEEPEST} deep. Check that it is the right file.")
    if any(line.partition("=")[0].count(".") > _MOST_DOTS for line in text.split("\n")):
        raise too_deep
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise FaultyDataError([syntax_finding(str(path), text, error)]) from None
    if _too_deep(document):
        raise too_deep
    return document


def as_cell(value: object) -> str | None:
    """Text or a number, as a table's cell would hold it. None for any other value."""
    if type(value) in (str, float) or (type(value) is int and abs(value) < 2**63):
        return tidy(str(value))
    return None


def _too_deep(value: object, depth: int = 1) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return depth > DEEPEST or any(_too_deep(part, depth + 1) for part in parts)
