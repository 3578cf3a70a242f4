"""One run at a time in a folder.

SQLite can lock a file on every system, and the system frees the lock when its holder dies.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Final

from umpire_ai.kernel.errors import SaveError

LOCK: Final = ".lock"
"""It stays, empty: to delete it would let two later runs lock two different files."""


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            db = stack.enter_context(closing(sqlite3.connect(folder / LOCK, timeout=0, isolation_level=None)))
            db.execute("PRAGMA journal_mode = MEMORY")
            db.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            raise SaveError(_complaint(folder, error)) from None
        yield


def _complaint(folder: Path, error: sqlite3.Error) -> str:
    if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
        return f"Another run is using {folder}. Wait for it to end, or use a new folder."
    if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
        return f"{folder / LOCK} belongs to another program. Use a new folder."
    return f"Cannot write to {folder}: it is read-only or full, or cannot be locked. Use another folder."
