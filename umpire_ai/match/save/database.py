"""The SQLite side of a save: its tables, its transactions, and its failures in plain words.

A connection lasts for one transaction. So nothing holds a lock between decisions, any thread may
write, and the save is one complete file whenever no write is under way.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Final, TypeVar

from umpire_ai.kernel.errors import SaveError
from umpire_ai.match.snapshots import MAX_BYTES

T = TypeVar("T")

APPLICATION_ID: Final = int.from_bytes(b"UMPR", "big")
FORMAT: Final = 2
BUSY_SECONDS = 2.0
TABLES: Final = (
    "CREATE TABLE setup (body BLOB NOT NULL)",
    "CREATE TABLE head (match TEXT NOT NULL, stamp TEXT NOT NULL, body BLOB NOT NULL)",
    "CREATE TABLE steps (number INTEGER PRIMARY KEY, body BLOB NOT NULL, snapshot BLOB, base INTEGER, "
    "checksum INTEGER NOT NULL)",
)

_SMALLEST_PAGE: Final = 512
_ADVICE: Final = {
    sqlite3.SQLITE_BUSY: "is in use by another program. Close that one and try again",
    sqlite3.SQLITE_FULL: "cannot be written: the disk is full. Free some space and try again",
    sqlite3.SQLITE_READONLY: "cannot be written: it or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: it is gone or unreadable, or its folder cannot be written to",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full or failing",
}


def damaged(path: Path, fault: object) -> SaveError:
    return SaveError(f"The save {path} is damaged or incomplete: {fault}.")


def transact(path: Path, work: Callable[[sqlite3.Connection], T], *, write: bool = False) -> T:
    """Do all of `work` on an existing file, or none of it."""
    try:
        db = sqlite3.connect(_uri(path, "mode=rw"), uri=True, timeout=BUSY_SECONDS, isolation_level=None)
        try:
            db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 3 * MAX_BYTES)
            db.execute("PRAGMA synchronous = NORMAL")
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            result = work(db)
            db.execute("COMMIT")
            return result
        finally:
            try:
                db.rollback()
            finally:
                db.close()
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise _explained(path, error) from error


def _explained(path: Path, error: Exception) -> SaveError:
    advice = _ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    return SaveError(f"The save {path} {advice}.") if advice else damaged(path, error)


def _uri(path: Path, query: str) -> str:
    uri = path.as_uri()
    if not uri.startswith("file:///"):  # SQLite takes a Windows share only as part of the path.
        uri = uri.replace("file://", "file:////", 1)
    return f"{uri}?{query}"


def require_ours(path: Path) -> None:
    """Check the file's header first, since SQLite might repair, and so change, another program's database."""
    try:
        if not path.is_file():
            raise SaveError(f"{path} is not a file." if path.exists() else f"There is no save at {path}.")
        size = path.stat().st_size
    except OSError as error:
        raise SaveError(f"The save {path} cannot be read: {error.strerror}.") from error
    if not size:
        raise SaveError(f"{path} is empty, so it is not an umpire-ai save.")
    header = _header(path)
    if header is not None and size < _SMALLEST_PAGE:
        raise damaged(path, "it is cut short")
    if header is None or header[0] != APPLICATION_ID:
        raise SaveError(f"{path} is not an umpire-ai save.")
    _require_format(path, header[1])


def _header(path: Path) -> tuple[int, int] | None:
    """The application's id and the format; None if the file is no database.

    Only SQLite may open a save: on POSIX, closing the file in any other way drops the locks of every thread.
    """
    try:
        with closing(sqlite3.connect(_uri(path, "mode=ro&immutable=1"), uri=True)) as db:
            # This lets it read the header of a file that is in mid-write, and so shorter than that header says.
            db.execute("PRAGMA writable_schema = ON")
            return db.execute("PRAGMA application_id").fetchone()[0], db.execute("PRAGMA user_version").fetchone()[0]
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
            return None
        raise _explained(path, error) from error


def require_tables(db: sqlite3.Connection, path: Path) -> None:
    """Require exactly our tables, so that no view or trigger in a file can run."""
    _require_format(path, db.execute("PRAGMA user_version").fetchone()[0])
    if {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master").fetchall()} != set(TABLES):
        raise damaged(path, "its tables are not those of a save")


def _require_format(path: Path, found: int) -> None:
    if found > FORMAT:
        raise SaveError(
            f"The save {path} has a newer format ({found}) than this umpire-ai reads ({FORMAT}). "
            "Upgrade umpire-ai to open it."
        )
    if found < 1:
        raise damaged(path, "it names no format")


def is_blank(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master").fetchone() is None


def create_tables(db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    for table in TABLES:
        db.execute(table)


def mark_format(db: sqlite3.Connection) -> None:
    """Mark the save as the present format. Nothing else need change, since each format only adds to the last."""
    db.execute(f"PRAGMA user_version = {FORMAT}")
