"""Changing a save's contents, with checksums that agree, and changing any JSON value."""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from copy import deepcopy
from pathlib import Path
from random import Random
from typing import Any

from umpire_ai.match.save.format import checksum
from umpire_ai.match.snapshots import expand

Change = Callable[[Any], Any]

NUMBERS = [0, 1, -1, 2, 3, 7, -5, 99, 255, 5000, 2**31, 2**70]
TEXTS = ["", "x", "A1", "germans", "\ud800", "\0", "../..", "é" * 300]
JUNK = [None, True, False, 0.5, float("nan"), float("inf"), [], {}, [[]], [None], {"a": 1}, *NUMBERS[:5], *TEXTS]
CELLS = [None, 0, 1, -1, 2**40, 0.5, "", "text", b"", b"\0", zlib.compress(b"{}"), zlib.compress(b"null")]


def places(value: Any) -> Iterator[tuple[Any, Any]]:
    """Each container within `value`, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def mutated(value: Any, chance: Random) -> Any:
    """A copy with one part replaced, dropped or repeated. Most changes keep the type, and so get further."""
    root = [deepcopy(value)]
    spots = list(places(root))
    holder, key = chance.choice(spots) if chance.random() < 0.5 else _by_descent(root, chance)
    old, way = holder[key], chance.random()
    if way < 0.1 and holder is not root:
        del holder[key]
    elif way < 0.15 and isinstance(holder, list):
        holder.insert(key, deepcopy(old))
    elif way < 0.4:
        holder[key] = chance.choice(JUNK)
    elif way < 0.7 or type(old) not in (int, str):
        holder[key] = deepcopy(chance.choice([each[at] for each, at in spots if type(each[at]) is type(old)]))
    else:
        holder[key] = chance.choice([*NUMBERS, old + 1, old - 1] if isinstance(old, int) else TEXTS)
    return root[0]


def _by_descent(root: list, chance: Random) -> tuple[Any, Any]:
    """A place near the top is as likely as the whole of a long list."""
    holder, key = root, 0
    while isinstance(inner := holder[key], dict | list) and inner and chance.random() < 0.95:
        holder, key = inner, chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
    return holder, key


def _repacked(blob: bytes, change: Change, like: bytes = b"") -> bytes:
    return zlib.compress(json.dumps(change(json.loads(expand(blob, like)))).encode("ascii"), 1)


def _opened(path: Path) -> closing[sqlite3.Connection]:
    db = sqlite3.connect(path, isolation_level=None)
    db.execute("PRAGMA synchronous = OFF")
    return closing(db)


def forge_record(path: Path, table: str, change: Change) -> None:
    """Of `setup` or `head`."""
    with _opened(path) as db:
        (body,) = db.execute(f"SELECT body FROM {table}").fetchone()
        db.execute(f"UPDATE {table} SET body = ?", (_repacked(body, change),))


def forge_step(path: Path, at: int, column: str, change: Change) -> None:
    """The `body` or `snapshot` of the step at this index, which counts round from either end."""
    with _opened(path) as db:
        rows = db.execute("SELECT number, body, snapshot, base FROM steps ORDER BY number").fetchall()
        number, body, blob, base = rows[at % len(rows)]
        if column == "body":
            body = _repacked(body, change)
        elif blob is not None:
            for later in [row for row in rows if row[3] == number]:
                _put_step(db, *later[:2], zlib.compress(expand(later[2], expand(blob))), None)
            blob, base = _repacked(blob, change, b"" if base is None else expand(rows[base][2])), None
        _put_step(db, number, body, blob, base)


def _put_step(db: sqlite3.Connection, *row: Any) -> None:
    db.execute("REPLACE INTO steps VALUES (?, ?, ?, ?, ?)", (*row, checksum(*row)))


def harm_bytes(path: Path, chance: Random) -> None:
    data = bytearray(path.read_bytes())
    at, size = chance.randrange(chance.choice([100, 4096, len(data)])), chance.choice([1, 1, 4, 512, len(data)])
    data[at : at + size] = chance.choice([chance.randbytes(size), bytes(size), b"", data[:size]])
    path.write_bytes(data)


def harm_row(path: Path, chance: Random) -> None:
    with _opened(path) as db:
        table = chance.choice(["setup", "head", "steps"])
        columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})").fetchall()]
        (row,) = chance.choice(db.execute(f"SELECT rowid FROM {table}").fetchall())
        ways = [
            (f"DELETE FROM {table} WHERE rowid = ?", [row]),
            (f"INSERT OR IGNORE INTO {table} SELECT * FROM {table} WHERE rowid = ?", [row]),
            *[(f"UPDATE {table} SET {each} = ? WHERE rowid = ?", [chance.choice(CELLS), row]) for each in columns],
        ]
        with suppress(sqlite3.IntegrityError):
            db.execute(*chance.choice(ways))


def _mutating(chance: Random) -> Change:
    return lambda value: mutated(value, chance)


def _with_other_data(setup: Any, chance: Random) -> Any:
    data = setup["game"]["data"]
    data["rulebook"] = json.dumps(mutated(json.loads(data["rulebook"]), chance))
    return setup


HARMS: dict[str, Callable[[Path, Random], None]] = {
    "bytes": harm_bytes,
    "row": harm_row,
    "setup": lambda path, chance: forge_record(path, "setup", _mutating(chance)),
    "data": lambda path, chance: forge_record(path, "setup", lambda setup: _with_other_data(setup, chance)),
    "head": lambda path, chance: forge_record(path, "head", _mutating(chance)),
    "step": lambda path, chance: forge_step(path, chance.randint(-20, 2), "body", _mutating(chance)),
    "snapshot": lambda path, chance: forge_step(path, -1, "snapshot", _mutating(chance)),
    "old snapshot": lambda path, chance: forge_step(path, chance.randint(-3, -2), "snapshot", _mutating(chance)),
}
