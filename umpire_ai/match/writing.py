"""Writing a save. Each transaction leaves a new stamp, by which a second writer is noticed."""

import sqlite3
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from umpire_ai.kernel.errors import SaveError
from umpire_ai.match.database import create_tables, is_blank, mark_format, require_ours, require_tables, transact
from umpire_ai.match.history import Position
from umpire_ai.match.packing import Packed
from umpire_ai.match.players import recipe_of
from umpire_ai.match.reading import checksum
from umpire_ai.match.records import Head, Setup, StepRecord, dump


@dataclass(frozen=True, slots=True)
class SaveFile:
    path: Path
    match_id: str

    def write_all(self, setup: Setup, position: Position, own_stamps: Container[str]) -> None:
        """Write a new file, or replace one that holds this match at one of `own_stamps`."""

        def work(db: sqlite3.Connection) -> None:
            if is_blank(db):
                create_tables(db)
            else:
                self._require_stamp(db, own_stamps)
            db.execute("DELETE FROM setup")
            db.execute("INSERT INTO setup VALUES (?)", (dump(setup),))
            self._write_from(db, 0, position)

        created = self._claim()
        try:
            transact(self.path, work, write=True)
        except BaseException:
            with suppress(OSError):
                if created and self.path.stat().st_size == 0:
                    self.path.unlink()
            raise

    def write_change(self, old: Position, new: Position) -> None:
        """Drop the steps that `new` drops, and add the one that it may add."""
        shared = min(len(old.steps), len(new.steps))
        shared -= new.steps[shared - 1] is not old.steps[shared - 1]

        def work(db: sqlite3.Connection) -> None:
            self._require_stamp(db, (old.stamp,))
            self._write_from(db, shared, new)

        transact(self.path, work, write=True)

    def holds(self, position: Position) -> bool:
        try:
            stamps = transact(self.path, lambda db: db.execute("SELECT stamp FROM head").fetchall())
        except SaveError:
            return False
        return stamps == [(position.stamp,)]

    def _claim(self) -> bool:
        """Make sure that there is a file, empty or a save, and say whether it is new."""
        try:
            if not self.path.exists():
                self.path.touch(exist_ok=False)
                return True
            empty = self.path.is_file() and self.path.stat().st_size == 0
        except OSError as error:
            cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
            raise SaveError(f"Cannot save to {self.path}: {cause}.") from error
        if not empty:
            try:
                require_ours(self.path)
            except SaveError as error:
                raise SaveError(f"{error} It will not be overwritten: save under another name.") from None
        return False

    def _require_stamp(self, db: sqlite3.Connection, stamps: Container[str]) -> None:
        require_tables(db, self.path)
        match_id, stamp = db.execute("SELECT match, stamp FROM head").fetchone() or (None, None)
        if match_id != self.match_id:
            raise SaveError(f"{self.path} holds another match, and will not be overwritten. Use another name.")
        if stamp not in stamps:
            raise SaveError(f"Another program has played on in {self.path}. Load it again to go on from there.")

    def _write_from(self, db: sqlite3.Connection, first: int, position: Position) -> None:
        db.execute("DELETE FROM steps WHERE number >= ?", (first,))
        for number, step in enumerate(position.steps[first:], first):
            packed = step.snapshot if isinstance(step.snapshot, Packed) else None
            blob = packed.blob if packed else None
            base = packed.base.number if packed and packed.base else None
            row = number, dump(StepRecord(step.cause, step.events)), blob, base
            db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", (*row, checksum(*row)))
        seating = position.seating
        players = tuple(map(recipe_of, seating.players))
        head = Head(
            len(position.steps), players, position.forced_undos, position.versions, seating.away, seating.conceded
        )
        mark_format(db)
        db.execute("DELETE FROM head")
        db.execute("INSERT INTO head VALUES (?, ?, ?)", (self.match_id, position.stamp, dump(head)))
