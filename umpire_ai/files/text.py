"""Reading a file's bytes and text, in any common encoding, and recognising other programs' files."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Final

from umpire_ai.kernel.errors import DataError

FilePath = str | PathLike[str]

MOST_BYTES: Final = 1_000_000

# Latin-1 takes any bytes, so UnicodeDammit never goes on to ask a detector that happens to be installed.
_ENCODINGS: Final = ["utf-8", "windows-1252", "latin-1"]
_CONTROLS: Final = re.compile("[\x00-\x08\x81\x8d\x8f\x90\x9d]")


def read_bytes(path: FilePath) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise DataError(f"There is no file {path}.") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise DataError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    refuse_foreign(str(path), data)
    if len(data) > MOST_BYTES:
        raise DataError(f"{path} is over the limit of 1 MB. Check that it is the right file.")
    return data


def read_text(path: FilePath) -> str:
    """The file's text, with every line ending as a line feed."""
    return decode(read_bytes(path), path)


def decode(data: bytes, path: FilePath) -> str:
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError:
        from bs4 import UnicodeDammit  # slow to import

        text = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""
    if _CONTROLS.search(text):
        raise DataError(f"{path} is not a text file that can be read. Save it as UTF-8 text.")
    # Joined files have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
    return re.sub("\r?\r\n|\r", "\n", text.replace("\ufeff", "").rstrip("\x1a"))


_BATTLESCRIBE: Final = (
    "is a BattleScribe roster, which umpire cannot read: its units and points are another game's. "
    "List your platoons or models in a spreadsheet, and save that as .xlsx or CSV."
)
_TILED: Final = (
    "is a Tiled map or tileset, which umpire cannot read. "
    "A map is drawn in letters, in the map.toml that umpire data export writes."
)
_OPEN_DOCUMENT: Final = "is an OpenDocument file, which umpire cannot read. Save it as .xlsx or CSV."
_XML: Final = rb"\W{0,9}(<[?!][^>]*>\s*){0,9}<"
# How each starts. A zip's first member has its name 26 bytes after the mark.
_SIGNATURES: Final = (
    (_XML + rb"roster\b", _BATTLESCRIBE),
    (rb"PK\x03\x04.{26}[^\x00]{0,250}?\.ros", _BATTLESCRIBE),
    (rb'\W{0,9}\{.*"battleScribeVersion"', _BATTLESCRIBE),
    (_XML + rb"(map|tileset)\b[^>]*\btilewidth", _TILED),
    (rb'\W{0,9}\{.*"(tiledversion|tilewidth|compressionlevel)"', _TILED),
    (rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis", _OPEN_DOCUMENT),
)
_LOOKED_AT: Final = 1_000_000


def refuse_foreign(name: str, data: bytes) -> None:
    """Raise DataError if this is a BattleScribe, Tiled or OpenDocument file, which players often try."""
    if refusal := _refusal_for(data):
        raise DataError(f"{name} {refusal}")


def refuse_foreign_files(paths: Iterable[Path], found: Collection[str], names: Collection[str]) -> None:
    """Refuse another program's file in a data folder, if it seems meant in place of one that is missing.

    `names` are the game's files, and `found` those that the folder has.
    """
    for path in paths:
        refusal = _refusal_for(_start_of(path))
        meant = "map" if refusal == _TILED else path.stem.lower()
        if refusal in (_TILED, _BATTLESCRIBE) and (not found or (meant in names and meant not in found)):
            raise DataError(f"{path} {refusal}")


def _refusal_for(data: bytes) -> str:
    return next((refusal for sign, refusal in _SIGNATURES if re.match(sign, data, re.DOTALL)), "")


def _start_of(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(_LOOKED_AT)
    return b""
