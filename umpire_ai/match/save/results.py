"""The results of a folder's saves. Only a save's first and last records are read, and its game is never loaded."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, Literal

from umpire_ai.kernel.errors import SaveError
from umpire_ai.match.players import PolicyRecord
from umpire_ai.match.save.database import damaged, require_ours, require_tables, transact
from umpire_ai.match.save.format import Head, Setup, StepRecord, parse
from umpire_ai.match.seal import CLOSING
from umpire_ai.match.snapshots import expand

UNDONE: Final = "undone"
PEOPLE: Final = "people"
# A few forms or notices may follow the step that ends a game.
_LAST_STEPS: Final = "SELECT body FROM steps ORDER BY number DESC LIMIT 20"

Verdict = Literal["won", "drawn", "lost"]


@dataclass(frozen=True, slots=True)
class Result:
    """How a finished game went for the person who played it."""

    game: str
    opponent: str
    verdict: Verdict
    caveats: frozenset[str]
    """Those of its seating, `undone` after a forced undo, and `people` if several played."""
    match_id: str
    seal: str


class ResultShelf:
    """A folder's results. It reads a save again only when the file has changed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._known: dict[tuple[int, str, int], Result | SaveError | None] = {}

    def read(self) -> tuple[list[Result], int]:
        """The results, oldest first, and how many saves cannot be read."""
        known = {}
        for path in self._folder.glob("*.umpire"):
            with suppress(OSError):
                facts = path.stat()
                key = facts.st_mtime_ns, path.name, facts.st_size
                known[key] = self._known[key] if key in self._known else _result_or_fault(path)
        # A save may only have been in use, so a fault is not remembered.
        self._known = {key: found for key, found in known.items() if not isinstance(found, SaveError)}
        results = [found for key in sorted(known) if isinstance(found := known[key], Result)]
        return results, len(known) - len(self._known)


def _result_or_fault(path: Path) -> Result | SaveError | None:
    try:
        return result_in(path)
    except SaveError as fault:
        return fault


def result_in(path: Path) -> Result | None:
    """None if the game is not over, or no person played in it."""
    require_ours(path)
    try:
        return transact(path, lambda db: _result(db, path))
    except (LookupError, TypeError, ValueError) as error:
        raise damaged(path, "its result cannot be read") from error


def _result(db: sqlite3.Connection, path: Path) -> Result | None:
    require_tables(db, path)
    if (ending := _ending(db)) is None:
        return None
    match_id, body = db.execute("SELECT match, body FROM head").fetchone()
    head = parse(Head, expand(body))
    owners = [seat for seat, player in enumerate(head.players) if player is None or seat in head.away]
    if not owners:
        return None
    setup = parse(Setup, expand(db.execute("SELECT body FROM setup").fetchone()[0]))
    opponents = {_title(player) for seat, player in enumerate(head.players) if player and seat not in owners}
    seat, winners = owners[0], ending["winners"]
    verdict: Verdict = "won" if seat in winners else "lost" if winners or seat in head.conceded else "drawn"
    caveats = {*head.caveats, *[UNDONE] * (head.forced_undos[seat] > 0), *[PEOPLE] * (len(owners) > 1)}
    opponent = " and ".join(sorted(opponents))
    return Result(setup.game.name, opponent, verdict, frozenset(caveats), str(match_id), setup.sealed.seal)


def _ending(db: sqlite3.Connection) -> dict[str, Any] | None:
    for (body,) in db.execute(_LAST_STEPS).fetchall():
        if CLOSING.encode("ascii") in (text := expand(body)):
            for event in parse(StepRecord, text).events:
                if event.kind == CLOSING:
                    return event.data
    return None


def _title(player: PolicyRecord) -> str:
    """A level that was given another budget is not that level. Every policy that meets a person has a time cap."""
    options = [f"{key}={value}" for key, value in (player.options or {}).items() if key != "seconds"]
    return f"{player.name}:{','.join(options)}" if options else player.name
