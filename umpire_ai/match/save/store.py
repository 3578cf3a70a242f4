"""Writing a save, so that the match in memory and the one on disk stay the same whatever interrupts.

Each transaction leaves a new random stamp, by which a second writer is noticed.
"""

import secrets
import sqlite3
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from umpire_ai.kernel.errors import SaveError, UmpireError
from umpire_ai.match.history import History, pack_all
from umpire_ai.match.players import policy_record
from umpire_ai.match.save.database import create_tables, is_blank, mark_format, require_ours, require_tables, transact
from umpire_ai.match.save.format import Head, Setup, StepRecord, checksum, dump
from umpire_ai.match.snapshots import Packed
from umpire_ai.toolkit import Umpire


@dataclass(frozen=True, slots=True)
class SaveFile:
    path: Path
    match_id: str

    def write_all(self, setup: Setup, history: History, own_stamps: Container[str]) -> None:
        """Write a new file, or replace one that holds this match at one of `own_stamps`."""

        def work(db: sqlite3.Connection) -> None:
            if is_blank(db):
                create_tables(db)
            else:
                self._require_stamp(db, own_stamps)
            db.execute("DELETE FROM setup")
            db.execute("INSERT INTO setup VALUES (?)", (dump(setup),))
            self._write_from(db, 0, history)

        created = self._claim()
        try:
            transact(self.path, work, write=True)
        except BaseException:
            with suppress(OSError):
                if created and self.path.stat().st_size == 0:
                    self.path.unlink()
            raise

    def write_change(self, old: History, new: History) -> None:
        """Drop the steps that `new` drops, and add those that it adds."""
        shared = min(len(old.steps), len(new.steps))
        while new.steps[shared - 1] is not old.steps[shared - 1]:
            shared -= 1

        def work(db: sqlite3.Connection) -> None:
            self._require_stamp(db, (old.stamp,))
            self._write_from(db, shared, new)

        transact(self.path, work, write=True)

    def holds(self, history: History) -> bool:
        """Whether the file's last transaction is the one that saved `history`."""
        try:
            stamps = transact(self.path, lambda db: db.execute("SELECT stamp FROM head").fetchall())
        except SaveError:
            return False
        return stamps == [(history.stamp,)]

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

    def _write_from(self, db: sqlite3.Connection, first: int, history: History) -> None:
        db.execute("DELETE FROM steps WHERE number >= ?", (first,))
        for number, step in enumerate(history.steps[first:], first):
            packed = step.snapshot if isinstance(step.snapshot, Packed) else None
            blob = packed.blob if packed else None
            base = packed.base.number if packed and packed.base else None
            row = number, dump(StepRecord(step.cause, step.events, step.implied, step.by_computer)), blob, base
            db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", (*row, checksum(*row)))
        seating = history.seating
        players = tuple(map(policy_record, seating.players))
        notes = seating.away, seating.conceded, seating.caveats
        head = Head(len(history.steps), players, history.forced_undos, history.versions, *notes)
        mark_format(db)
        db.execute("DELETE FROM head")
        db.execute("INSERT INTO head VALUES (?, ?, ?)", (self.match_id, history.stamp, dump(head)))


class Store:
    """Holds a match's history. Once it has a file, a change is made to both or to neither."""

    def __init__(self, history: History, file: SaveFile | None = None) -> None:
        self.history = history
        self.file = file
        self.closed = False
        self._match_id = file.match_id if file else secrets.token_hex(16)
        self._stamps = {history.stamp}
        self._holding = False

    def save(self, path: Path, setup: Setup) -> None:
        if self._holding:
            raise SaveError("A match cannot be saved within all_or_nothing(). Save it before or after.")
        self.require_not_played_directly()
        pack_all(self.history)
        if not self.history.stamp:
            self.history = self._stamped(self.history)
        file = SaveFile(path, self._match_id)
        file.write_all(setup, self.history, self._stamps)
        self.file, self.closed = file, False

    def require_open(self) -> None:
        if self.closed and self.file is not None:
            raise SaveError(f"This match is closed. Load {self.file.path} to play on.")

    def require_not_played_directly(self) -> None:
        """Refuse to go on if someone has called `match.state.apply`. Only our own games' states can tell."""
        if isinstance(state := self.history.state, Umpire) and state.played:
            raise UmpireError(
                "match.state was played directly, so the match has no record of that play and cannot go on. "
                "Play with match.apply(), or on match.state.copy()."
            )

    def commit(self, new: History) -> None:
        """Move to `new`, whose steps are the present ones, or the first of them, and perhaps one more."""
        if isinstance(new.state, Umpire):
            new.state.played = False
        if self.file is not None and (last := new.steps[-1]).snapshot is None:
            previous = new.steps[-2].snapshot
            assert isinstance(previous, Packed)
            last.snapshot = Packed.of(new.state.to_dict(), len(new.steps) - 1, previous)
        self._move_to(new)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Hold back the writing of each commit, and make them one change. An error takes them all back."""
        self.require_open()
        self.require_not_played_directly()
        # Play changes the present state in place.
        old, holding = replace(self.history, state=self.history.state.copy()), self._holding
        try:
            self._holding = True
            yield
            new = self.history
        finally:
            self.history, self._holding = old, holding
        self._move_to(new)

    def _move_to(self, new: History) -> None:
        if self.file is None or self._holding:
            self.history = new
            return
        new = self._stamped(new)
        try:
            self.file.write_change(self.history, new)
            self.history = new
        except BaseException:
            # Ctrl-C can land just after the transaction, so the file decides.
            if self.file.holds(new):
                self.history = new
            raise

    def _stamped(self, history: History) -> History:
        stamp = secrets.token_hex(8)
        self._stamps.add(stamp)
        return replace(history, stamp=stamp)
