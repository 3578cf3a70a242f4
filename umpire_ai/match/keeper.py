"""Keeping the position in memory and the position on disk the same, whatever interrupts."""

import secrets
from dataclasses import replace
from pathlib import Path

from umpire_ai.kernel.errors import SaveError, UmpireError
from umpire_ai.match.history import Position, pack_all
from umpire_ai.match.packing import Packed
from umpire_ai.match.records import Setup
from umpire_ai.match.writing import SaveFile
from umpire_ai.toolkit import Umpire


class Keeper:
    """Holds a match's position, and once it has a file, changes both or neither."""

    def __init__(self, position: Position, file: SaveFile | None = None) -> None:
        self.position = position
        self.file = file
        self.closed = False
        self._match_id = file.match_id if file else secrets.token_hex(16)
        self._stamps = {position.stamp}

    def save(self, path: Path, setup: Setup) -> None:
        self.require_in_step()
        pack_all(self.position)
        if not self.position.stamp:
            self.position = self._stamped(self.position)
        file = SaveFile(path, self._match_id)
        file.write_all(setup, self.position, self._stamps)
        self.file, self.closed = file, False

    def require_open(self) -> None:
        if self.closed and self.file is not None:
            raise SaveError(f"This match is closed. Load {self.file.path} to play on.")

    def require_in_step(self) -> None:
        """Only our own games' states can tell."""
        if isinstance(state := self.position.state, Umpire) and state.played:
            raise UmpireError(
                "match.state was played directly, so the match has no record of that play and cannot go on. "
                "Play with match.apply(), or on match.state.copy()."
            )

    def commit(self, new: Position) -> None:
        """Move to `new`, whose steps are the present ones, or the first of them, and perhaps one more."""
        if isinstance(new.state, Umpire):
            new.state.played = False
        if self.file is None:
            self.position = new
            return
        new = self._stamped(new)
        if (last := new.steps[-1]).snapshot is None:
            previous = new.steps[-2].snapshot
            assert isinstance(previous, Packed)
            last.snapshot = Packed.of(new.state.to_dict(), len(new.steps) - 1, previous)
        try:
            self.file.write_change(self.position, new)
            self.position = new
        except BaseException:
            # Ctrl-C can land just after the transaction, so the file decides.
            if self.file.holds(new):
                self.position = new
            raise

    def _stamped(self, position: Position) -> Position:
        stamp = secrets.token_hex(8)
        self._stamps.add(stamp)
        return replace(position, stamp=stamp)
