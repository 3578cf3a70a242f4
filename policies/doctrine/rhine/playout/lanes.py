"""The few hexes that the playout commander thinks of moving to. They depend on the ground alone."""

from functools import lru_cache
from typing import Final, final

from policies.doctrine.rhine.ground import turns_to_exit
from scenarios.rhine.battle.platoon import ALLIES
from scenarios.rhine.battle.rules.reach import Allowance, ground_within
from scenarios.rhine.battle.table import GRID, HALFWAY, HEXES, Table
from scenarios.rhine.data.profiles import Pace

ADVANCES: Final = 5
DASHES: Final = 2
# In turns of marching, for ranking the hexes ahead.
COVER_WORTH: Final = 0.15


@final
class Lanes:
    """For one table and one pace."""

    def __init__(self, table: Table, pace: Pace) -> None:
        self.table = table
        self.pace = pace
        self.turns: list[float] = turns_to_exit(table, pace).tolist()  # to the German edge
        self._moves: list[list[int] | None] = [None] * (4 * HEXES)
        self._dashes: list[list[int] | None] = [None] * HALFWAY

    def moves(self, side: int, night: bool, here: int, allowed: Allowance) -> list[int]:
        """The Allies think of the best hexes ahead, and the Germans of one in each direction."""
        key = (2 * side + night) * HEXES + here
        hexes = self._moves[key]
        if hexes is None:
            within = ground_within(self.table, self.pace, here, allowed, [], 0, HEXES)
            hexes = self._ahead(within, ADVANCES) if side == ALLIES else self._around(here, within)
            self._moves[key] = hexes
        return hexes

    def dashes(self, here: int) -> list[int]:
        """The best hexes ahead that an Allied platoon can reach only at the double."""
        if here >= HALFWAY:
            return []
        hexes = self._dashes[here]
        if hexes is None:
            pace = self.pace
            walks = set(ground_within(self.table, pace, here, (pace.road, pace.open, pace.rough), [], 0, HALFWAY))
            runs = ground_within(self.table, pace, here, (2 * pace.road, 2 * pace.open, 0), [], here, HALFWAY)
            hexes = self._dashes[here] = self._ahead([hex_ for hex_ in runs if hex_ not in walks], DASHES)
        return hexes

    def _ahead(self, hexes: list[int], most: int) -> list[int]:
        """No two are neighbours."""
        chosen: list[int] = []
        for _, hex_ in sorted([(self.turns[h] - COVER_WORTH * self.table.conceals[h], h) for h in hexes]):
            if all(GRID.distance(hex_, other) > 1 for other in chosen):
                chosen.append(hex_)
                if len(chosen) == most:
                    break
        return chosen

    def _around(self, here: int, hexes: list[int]) -> list[int]:
        """Far off, or nearly as far and in cover."""
        best, merits = [here] * 6, [0] * 6
        for hex_ in hexes:
            direction = GRID.direction(here, hex_)
            merit = 2 * GRID.distance(here, hex_) + 3 * self.table.conceals[hex_] - self.table.going[hex_]
            if merit > merits[direction]:
                best[direction], merits[direction] = hex_, merit
        return [hex_ for hex_ in best if hex_ != here]


@final
class Ground:
    """A table's lanes, for each pace."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._lanes: dict[Pace, Lanes] = {}

    def lanes(self, pace: Pace) -> Lanes:
        lanes = self._lanes.get(pace)
        if lanes is None:
            lanes = self._lanes[pace] = Lanes(self.table, pace)
        return lanes


@lru_cache(maxsize=32)
def ground_of(table: Table) -> Ground:
    return Ground(table)
