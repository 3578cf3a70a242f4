"""Cursors: a place in a seat's journal, with a digest of all before it, by which an undo is noticed."""

import json
from hashlib import sha256

import umpire_ai as ua


class Cursors:
    """For one seat. Each digest builds on the last, so only new events are read."""

    def __init__(self) -> None:
        self._journal: list[ua.Event] = []
        self._digests = [""]

    def follow(self, journal: list[ua.Event]) -> None:
        known = min(len(journal), len(self._journal))
        if journal[:known] != self._journal[:known]:
            known = next(place for place in range(known) if journal[place] != self._journal[place])
        del self._digests[known + 1 :]
        for event in journal[known:]:
            text = json.dumps([self._digests[-1], event.text, event.rolls])
            self._digests.append(sha256(text.encode("ascii")).hexdigest()[:16])
        self._journal = journal

    @property
    def latest(self) -> str:
        return self._at(len(self._journal))

    def place_of(self, cursor: str) -> int:
        """0 unless it is a cursor of the journal as it now is."""
        count = cursor.partition("-")[0]
        place = int(count) if count.isascii() and count.isdigit() else 0
        return place if place <= len(self._journal) and self._at(place) == cursor else 0

    def _at(self, place: int) -> str:
        return f"{place}-{self._digests[place]}"
