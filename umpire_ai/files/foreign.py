"""Other programs' files that players try, recognised by their content so that they are refused for what they are."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Final

from umpire_ai.kernel.errors import DataError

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
_SIGNS: Final = (
    (_XML + rb"roster\b", _BATTLESCRIBE),
    (rb"PK\x03\x04.{26}[^\x00]{0,250}?\.ros", _BATTLESCRIBE),
    (rb'\W{0,9}\{.*"battleScribeVersion"', _BATTLESCRIBE),
    (_XML + rb"(map|tileset)\b[^>]*\btilewidth", _TILED),
    (rb'\W{0,9}\{.*"(tiledversion|tilewidth|compressionlevel)"', _TILED),
    (rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis", _OPEN_DOCUMENT),
)
_LOOKED_AT: Final = 1_000_000


def refuse_foreign(name: str, data: bytes) -> None:
    if verdict := _verdict(data):
        raise DataError(f"{name} {verdict}")


def refuse_foreign_files(paths: Iterable[Path], found: Collection[str], names: Collection[str]) -> None:
    """For a data folder's files, of which `found` are among the game's `names`.

    One that may be meant in place of a missing file is refused. Any other may lie beside the data.
    """
    for path in paths:
        verdict = _verdict(_start_of(path))
        meant = "map" if verdict == _TILED else path.stem.lower()
        if verdict in (_TILED, _BATTLESCRIBE) and (not found or (meant in names and meant not in found)):
            raise DataError(f"{path} {verdict}")


def _verdict(data: bytes) -> str:
    return next((verdict for sign, verdict in _SIGNS if re.match(sign, data, re.DOTALL)), "")


def _start_of(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(_LOOKED_AT)
    return b""
