"""The server's folder of saves, and the matches that are open from it."""

import os
import threading
from collections import deque
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final
from weakref import WeakValueDictionary

import umpire_ai as ua
from umpire_ai.match.save.folder import BIN, new_save_path
from umpire_ai.match.save.results import ResultShelf
from umpire_ai.web.ai_pool import AiPool
from umpire_ai.web.catalogue import GameCatalogue
from umpire_ai.web.errors import RequestError
from umpire_ai.web.live_match import LiveMatch, may_be_held, stamp_of
from umpire_ai.web.models import MatchEntry, MatchList, SeatEntry
from umpire_ai.web.security import Tokens, seat_holder

KEPT_OPEN: Final = 64


def id_of(path: Path) -> str:
    return sha256(os.fsencode(path.name)).hexdigest()[:16]


class MatchStore:
    def __init__(self, folder: Path, games: GameCatalogue, tokens: Tokens, pool: AiPool) -> None:
        self.folder = folder
        self.results = ResultShelf(folder)
        self._games = games
        self._tokens = tokens
        self._pool = pool
        self._opening = threading.Lock()
        self._adding = threading.Lock()
        # A match that is in use stays open, so a save never has two live matches.
        self._open: WeakValueDictionary[str, LiveMatch] = WeakValueDictionary()
        self._recent: deque[LiveMatch] = deque(maxlen=KEPT_OPEN)
        self._entries: dict[Path, tuple[object, MatchEntry]] = {}

    def open(self, match_id: str) -> LiveMatch:
        with self._opening:
            live = self._open.get(match_id)
            if live is None or not live.path.exists():
                live = self._open[match_id] = LiveMatch(self.path(match_id), self._games.load_match, self._pool)
            if live not in self._recent:
                self._recent.append(live)
            return live

    def live_matches(self) -> list[LiveMatch]:
        with self._opening:
            return list(self._open.values())

    def path(self, match_id: str) -> Path:
        for path in self._saves():
            if id_of(path) == match_id:
                return path
        raise RequestError(404, "not_found", "There is no such match. Its save may have been moved or renamed.")

    def listing(self, offset: int, limit: int) -> MatchList:
        """The newest first."""
        paths = sorted(self._saves(), key=lambda path: stamp_of(path) or (0, 0), reverse=True)
        return MatchList(matches=[self.entry(path) for path in paths[offset : offset + limit]], total=len(paths))

    def entry(self, path: Path) -> MatchEntry:
        stamp = stamp_of(path)
        if path not in self._entries or self._entries[path][0] != stamp:
            entry = MatchEntry(id=id_of(path), file=_printable(path.name), saved_at=stamp[0] / 1e9 if stamp else 0)
            try:
                self._describe(entry, self._games.load_match(path))
            except ua.UmpireError as error:
                entry.fault = _printable(str(error))
            self._entries[path] = stamp, entry
        return self._entries[path][1]

    def add(self, game: str, key: str | None, make: Callable[[], ua.Match]) -> MatchEntry:
        """Save a new match, unless `key` has already made one. The key is hashed into the file's name."""
        ending = f"-{sha256(key.encode('utf-8', 'replace')).hexdigest()[:12]}" if key else ""
        with self._adding:
            path = next(self.folder.glob(f"*{ending}.umpire"), None) if key else None
            if path is None:
                match = make()
                match.save(path := new_save_path(self.folder, game, ending))
        return self.entry(path)

    def import_save(self, content: bytes, key: str | None) -> MatchEntry:
        with TemporaryDirectory() as scratch:
            path = Path(scratch, "upload.umpire")
            path.write_bytes(content)
            try:
                match = self._games.load_match(path)
            except ua.SaveError as error:
                raise ua.DataError(_about_upload(str(error), path)) from None
        return self.add(match.game.name, key, lambda: match)

    def discard(self, match_id: str) -> None:
        """Move the save to the `deleted` folder, from where it can be fetched back."""
        path, bin_ = self.path(match_id), self.folder / BIN
        try:
            bin_.mkdir(exist_ok=True)
            path.rename(new_save_path(bin_, path.stem) if (bin_ / path.name).exists() else bin_ / path.name)
        except OSError as fault:
            raise ua.SaveError(f"Cannot move {path.name} to {bin_}: {fault.strerror}.") from None

    def _saves(self) -> list[Path]:
        return list(self.folder.glob("*.umpire"))

    def _describe(self, entry: MatchEntry, match: ua.Match) -> None:
        names, outcome = match.player_names, match.state.outcome
        entry.game, entry.over = match.game.name, outcome is not None
        entry.winners = list(outcome.winners) if outcome else []
        entry.retry = match.is_retry
        entry.title = _printable(str(match.state.view(min(match.owners, default=0)).board().title))
        for seat, (name, player) in enumerate(zip(match.game.seats, names, strict=True)):
            token = self._tokens.issue(seat_holder(entry.id, seat)) if may_be_held(match, seat) else None
            player, conceded = player and _printable(player), seat in match.conceded
            entry.seats.append(SeatEntry(name=_printable(name), player=player, token=token, conceded=conceded))


def _about_upload(message: str, path: Path) -> str:
    return message.replace(f"The save {path}", "The save").replace(str(path), "The file")


def _printable(text: str) -> str:
    return text.encode("utf-8", "replace").decode("utf-8")
