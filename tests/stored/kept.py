"""Finding the samples that each release made, and looking inside a save without the code that migrates it."""

import json
import sqlite3
import tarfile
import zlib
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tests.make_saves import RELEASES

FACTS = {path.parent.name: json.loads(path.read_text("utf-8")) for path in sorted(RELEASES.glob("*/facts.json"))}
FIRST_RELEASE = "0.1.0"


class Sample(NamedTuple):
    release: str
    part: str
    name: str

    def __str__(self) -> str:
        return f"{self.release}/{self.name}"

    @property
    def facts(self) -> Any:
        return FACTS[self.release][self.part][self.name]

    @property
    def path(self) -> Path:
        """Of anything but a save. It is the kept sample itself, so do not write to it."""
        return RELEASES / self.release / self.part / self.name


def samples(part: str) -> list[Sample]:
    """`part` is saves, data, lists, scenarios, ticks or arena. A release may be older than a part."""
    return [Sample(release, part, name) for release in FACTS for name in FACTS[release].get(part, ())]


def first(part: str, name: str) -> Sample:
    return Sample(FIRST_RELEASE, part, name)


@cache
def _saves(release: str) -> dict[str, bytes]:
    with tarfile.open(RELEASES / release / "saves.tar.xz") as archive:
        return {entry.name: archive.extractfile(entry).read() for entry in archive}


def copy_of(save: Sample, folder: Path) -> Path:
    path = folder / f"{save.name}.umpire"
    path.write_bytes(_saves(save.release)[path.name])
    return path


def stored_in(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """The game's record and its last state, as the file has them."""
    with closing(sqlite3.connect(path)) as db:
        (setup,) = db.execute("SELECT body FROM setup").fetchone()
        blob, base = db.execute("SELECT snapshot, base FROM steps ORDER BY number DESC").fetchone()
        like = [zlib.decompress(each) for (each,) in db.execute("SELECT snapshot FROM steps WHERE number = ?", [base])]
    state = zlib.decompressobj(zdict=b"".join(like)).decompress(blob)
    return json.loads(zlib.decompress(setup))["game"], json.loads(state)


def holds(whole: Any, part: Any) -> bool:
    """Whether all of `part` is in `whole`, whose tables may have further keys."""
    if isinstance(part, dict):
        return isinstance(whole, dict) and all(key in whole and holds(whole[key], part[key]) for key in part)
    if isinstance(part, list):
        return isinstance(whole, list) and len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part
