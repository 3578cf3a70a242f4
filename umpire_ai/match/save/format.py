"""The JSON records inside a save, and reading a whole save without trusting any of it."""

import json
import sqlite3
import zlib
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, Final, TypeVar, cast

from umpire_ai.kernel.events import Event
from umpire_ai.match.advice import has_valid_reasons
from umpire_ai.match.history import Decision, Notice, Step, Submission
from umpire_ai.match.players import PolicyRecord
from umpire_ai.match.save.database import damaged, require_ours, require_tables, transact
from umpire_ai.match.save.games import GameRecord
from umpire_ai.match.seal import Sealed
from umpire_ai.match.snapshots import Packed, compress, encode, expand


@dataclass(frozen=True, slots=True)
class Setup:
    """The record of what never changes in a match."""

    game: GameRecord
    sealed: Sealed


@dataclass(frozen=True, slots=True)
class Head:
    """The record that each transaction replaces."""

    steps: int
    players: tuple[PolicyRecord | None, ...]
    forced_undos: tuple[int, ...]
    versions: tuple[str, ...]
    away: tuple[int, ...] = ()
    conceded: tuple[int, ...] = ()
    caveats: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class StepRecord:
    cause: Decision | Submission | Notice | None
    events: tuple[Event, ...]
    implied: bool = False
    by_computer: bool = False


Record = TypeVar("Record", Setup, Head, StepRecord)


def dump(record: Setup | Head | StepRecord) -> bytes:
    return compress(encode(_plain(record)))


def parse(kind: type[Record], text: bytes) -> Record:
    """Raises ValueError unless `text` is such a record."""
    try:
        return cast(Record, _adapter(cast(type, kind)).validate_python(json.loads(text, parse_constant=_refuse)))
    except (ValueError, RecursionError):
        # The details could quote a secret.
        raise ValueError("a record is not in the form of a save") from None


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not JSON")


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    return [_plain(part) for part in value] if isinstance(value, tuple) else value


@cache
def _adapter(kind: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


MAX_JOURNAL_BYTES = 256 * 2**20
"""The most that all steps together may take, uncompressed and without their snapshots."""

_STEPS: Final = "SELECT number, body, snapshot, base, checksum FROM steps ORDER BY number"


@dataclass(frozen=True, slots=True)
class Contents:
    match_id: str
    stamp: str
    setup: Setup
    head: Head
    steps: tuple[Step, ...]
    latest: Packed


def checksum(number: int, body: bytes, snapshot: bytes | None, base: int | None) -> int:
    return zlib.crc32(f"{number} {base} ".encode("ascii") + body + (snapshot or b""))


def read_save(path: Path) -> Contents:
    require_ours(path)
    try:
        return _contents(*transact(path, lambda db: _rows(db, path)))
    except ValueError as error:
        raise damaged(path, error) from None


def _rows(db: sqlite3.Connection, path: Path) -> tuple[list[Any], list[Any], list[Any]]:
    require_tables(db, path)
    _require(db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)], "SQLite's own check fails")
    setups = db.execute("SELECT body FROM setup").fetchall()
    heads = db.execute("SELECT match, stamp, body FROM head").fetchall()
    return setups, heads, db.execute(_STEPS).fetchall()


def _contents(setups: list[Any], heads: list[Any], rows: list[Any]) -> Contents:
    shapes = [tuple(type(value) for value in row) for row in setups + heads]
    _require(shapes == [(bytes,), (str, str, bytes)], "its description of the match is missing")
    match_id, stamp, body = heads[0]
    setup, head = parse(Setup, expand(setups[0][0])), parse(Head, expand(body))
    _require(len(rows) == head.steps > 0, "some decisions are missing")
    steps = _steps(rows)
    seats = len(setup.game.seats)
    _require(len(head.players) == len(head.forced_undos) == seats, "its seats do not agree")
    _require(steps[0].cause is None, "its set-up is missing")
    named = [step.cause.seat if step.cause else -1 for step in steps[1:]] + [*head.away, *head.conceded]
    named += [seat for step in steps if isinstance(step.cause, Notice) for seat in step.cause.asked]
    _require(all(seat in range(seats) for seat in named), "a decision belongs to no seat")
    latest = steps[-1].snapshot
    if not isinstance(latest, Packed):
        raise ValueError("its last snapshot is missing")
    return Contents(match_id, stamp, setup, head, steps, latest)


def _steps(rows: list[Any]) -> tuple[Step, ...]:
    steps: list[Step] = []
    whole: dict[int, Packed] = {}
    size = 0
    for number, body, blob, base, stored_sum in rows:
        sound = number == len(steps) and isinstance(body, bytes) and isinstance(blob, bytes | None)
        _require(sound and stored_sum == checksum(number, body, blob, base), "a checksum is wrong")
        _require(base is None or base in whole, "a snapshot is missing")
        text = expand(body)
        size += len(text)
        _require(size <= MAX_JOURNAL_BYTES, "its journal is too large")
        record = parse(StepRecord, text)
        _require(all(map(has_valid_reasons, record.events)), "an event is not in the form of a save")
        snapshot = None if blob is None else Packed(number, blob, whole.get(base))
        if snapshot is not None and base is None:
            whole[number] = snapshot
        steps.append(Step(record.cause, record.events, snapshot, record.implied, record.by_computer))
    return tuple(steps)


def _require(sound: bool, fault: str) -> None:
    if not sound:
        raise ValueError(fault)
