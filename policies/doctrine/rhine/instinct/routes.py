"""Where Allied platoons can get to from each hex, and how open the way is. It depends on the ground alone."""

from functools import lru_cache
from typing import Final, final

import numpy as np

from policies.doctrine.rhine.ground import ranges_from, seen_from, turns_to_exit
from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.reach import Allowance, ground_within
from scenarios.rhine.battle.table import COLUMNS, HALFWAY, HEXES, LAST_ROW, Table
from scenarios.rhine.profiles import Pace

MOST_MOVES: Final = 9
# Hidden Germans are expected to fire this many hexes.
AMBUSH_RANGE: Final = 10


@final
class Routes:
    """For one table and one pace, by day or by night. Each list is by hex."""

    def __init__(self, table: Table, pace: Pace, cap: int, exposure: list[float]) -> None:
        turns = turns_to_exit(table, pace)
        self.turns: list[float] = turns.tolist()
        # The turns that exposure adds, on the best route.
        self.risk: list[float] = (turns_to_exit(table, pace, np.array(exposure).tobytes()) - turns).tolist()
        self.moves = [MOST_MOVES] * HEXES  # to leave the table
        self.onward = list(range(HEXES))  # the hex after the first of them
        allowed = (min(pace.road, cap), min(pace.open, cap), min(pace.rough, cap))
        for hex_ in sorted(table.passable(range(HEXES)), key=self.turns.__getitem__) if pace.open else []:
            self._plan(table, pace, hex_, allowed)

    def _plan(self, table: Table, pace: Pace, here: int, allowed: Allowance) -> None:
        road, open_, rough = allowed
        if here >= LAST_ROW or ground_within(table, pace, here, (road - 1, open_ - 1, rough - 1), [], LAST_ROW, HEXES):
            self.moves[here] = 1
        elif hexes := ground_within(table, pace, here, allowed, [], 0, HEXES):
            ahead = min([(self.moves[h] + self.turns[h] + abs(h % COLUMNS - here % COLUMNS) / 99, h) for h in hexes])[1]
            self.moves[here], self.onward[here] = min(MOST_MOVES, self.moves[ahead] + 1), ahead


@final
class Atlas:
    """A table's routes, and each hex's exposure: the share of likely ambush sites that could fire on it."""

    def __init__(self, table: Table) -> None:
        self.table = table
        sites = table.passable(range(HALFWAY + 2 * COLUMNS, LAST_ROW))
        likely = np.array([(1 + 2 * table.conceals[site]) * (0.3 + centrality(site)) for site in sites])
        watched = np.array([seen_from(table, site) * (ranges_from(site) <= AMBUSH_RANGE) for site in sites])
        self.exposure: list[float] = ((likely[:, None] * watched).sum(axis=0) / likely.sum()).round(4).tolist()
        self._routes: list[dict[Pace, Routes]] = [{}, {}]

    def routes(self, battle: Battle, pace: Pace) -> Routes:
        kept = self._routes[battle.night]
        routes = kept.get(pace)
        if routes is None:
            cap = battle.book.night_cap if battle.night else HEXES
            routes = kept[pace] = Routes(self.table, pace, cap, self.exposure)
        return routes


def centrality(hex_: int) -> float:
    """From 0 on a flank to 1 in the middle."""
    return 1 - abs(2 * (hex_ % COLUMNS) / (COLUMNS - 1) - 1)


@lru_cache(maxsize=32)
def atlas_of(table: Table) -> Atlas:
    return Atlas(table)
