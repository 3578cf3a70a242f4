"""What a side knows of the ground before a shot is fired."""

from functools import lru_cache
from typing import Final, final

from policies.doctrine.toppling.temper import Temper
from scenarios.toppling.ground import BRIDGE, HEXES
from scenarios.toppling.rulebook import Rulebook

# An enemy this many MP from a hex is a threat to it.
THREAT_RANGE: Final = 5
# The port counts as this many MP nearer than it is, and any city as one more for each VP.
PORT_HEAD_START: Final = 5
MOST_FIELDS: Final = 2000


@final
class Survey:
    def __init__(self, book: Rulebook, temper: Temper) -> None:
        self.book = book
        ground = book.ground
        self.worth = [temper.open + temper.city * ground.vp[hex_] for hex_ in range(HEXES)]
        for hex_ in ground.wall:
            self.worth[hex_] += temper.westwall
        for hex_ in {east for west, east in ground.rivers if east in ground.links[west]}:
            bridged = any(ground.crossing(west, hex_) == BRIDGE for west in ground.links[hex_])
            self.worth[hex_] += temper.bridge if bridged and ground.beyond[hex_] else temper.river
        for hex_ in book.railways[0].hexes:
            self.worth[hex_] += temper.rail
        banks = [bridge[1] for bridge in ground.bridges]
        self.posts = sorted({*ground.cities, *ground.wall, *banks})  # They draw units from afar.
        self._near: list[list[int] | None] = [None] * HEXES
        self._fields: dict[tuple[int, ...], list[int]] = {}

    def near(self, hex_: int) -> list[int]:
        """The hexes within THREAT_RANGE."""
        hexes = self._near[hex_]
        if hexes is None:
            marches = self.book.roads.marches_to(hex_)
            hexes = self._near[hex_] = [other for other in range(HEXES) if marches[other] <= THREAT_RANGE]
        return hexes

    def field(self, goals: list[int]) -> list[int]:
        """The MP from each hex to the most pressing of the goals."""
        field = self._fields.get(tuple(goals))
        if field is None:
            ground, rows = self.book.ground, []
            for goal in goals:
                start = ground.vp[goal] + (PORT_HEAD_START if goal == ground.port else 0)
                rows.append([cost - start for cost in self.book.roads.marches_to(goal)])
            field = [min([row[hex_] for row in rows]) if rows else 0 for hex_ in range(HEXES)]
            if len(self._fields) >= MOST_FIELDS:
                self._fields.clear()
            self._fields[tuple(goals)] = field
        return field


@lru_cache(maxsize=16)
def survey_of(book: Rulebook, temper: Temper) -> Survey:
    return Survey(book, temper)
