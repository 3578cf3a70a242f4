"""The table as arrays, one entry a hex, so that doctrine can weigh every hex at once."""

from functools import cache, lru_cache
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pathing import CostTable, Flood
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.table import COLUMNS, GRID, HEXES, Table
from scenarios.rhine.data.profiles import Pace

Field: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]

OPEN: Final = 0
CONCEALING: Final = 1
BULLETPROOF: Final = 2
NEVER: Final = 12.0
# The turns lost, on average, to bogging in very difficult going.
BOG_DELAY: Final = 0.3


@cache
def ranges_from(hex_: int) -> Indices:
    return np.frombuffer(bytes(GRID.distances(hex_)), np.uint8).astype(np.intp)


@lru_cache(maxsize=2048)
def within(hex_: int, reach: int) -> Field:
    """1 for the hexes that are no further off than that."""
    return (ranges_from(hex_) <= reach).astype(np.float64)


def mean_range(hexes: list[int]) -> Field:
    total = ranges_from(hexes[0])
    for hex_ in hexes[1:]:
        total = total + ranges_from(hex_)
    return total / len(hexes)


@cache
def behind(hex_: int, facing: int) -> Indices:
    """1 for the hexes from which a platoon at `hex_` shows its side armour."""
    return np.frombuffer(bytes([not GRID.in_front(hex_, facing, h) for h in range(HEXES)]), np.uint8).astype(np.intp)


def seen_from(table: Table, hex_: int) -> NDArray[np.uint8]:
    return np.frombuffer(table.sight.row(hex_), np.uint8)


@lru_cache(maxsize=48)
def cover_of(table: Table) -> Indices:
    """OPEN, CONCEALING or BULLETPROOF."""
    cover: Indices = np.frombuffer(table.conceals, np.uint8).astype(np.intp) + np.frombuffer(
        table.bulletproof, np.uint8
    )
    return cover


def ahead_of(platoon: Platoon, rows: int) -> int:
    """The hex so many rows nearer the enemy's edge."""
    row = platoon.hex // COLUMNS + (rows if platoon.side == ALLIES else -rows)
    return GRID.index(platoon.hex % COLUMNS, max(0, min(GRID.rows - 1, row)))


@lru_cache(maxsize=64)
def _turns_by_step(table: Table, mobility: Pace) -> CostTable:
    """Each step costs the share of a turn that it takes. The table is for floods back from a goal."""
    rough = 1 / max(1, mobility.rough)
    by_going = [1 / max(1, mobility.open), rough, rough + BOG_DELAY * (mobility.barriers != "foot")]
    return table.costs(mobility, by_going, 1 / max(1, mobility.road, mobility.open), backwards=True)


@lru_cache(maxsize=512)
def turns_to(table: Table, mobility: Pace, goals: tuple[int, ...], risk: bytes = b"") -> Field:
    """From each hex, by the best route, with a step to spare. `risk` is a Field of extra turns to enter a hex."""
    if not mobility.open or not goals:
        return np.full(HEXES, NEVER)
    extra = np.frombuffer(risk).tolist() if risk else None
    turns = np.array(Flood(_turns_by_step(table, mobility), table.passable(goals), tolls=extra).costs)
    field: Field = np.minimum(turns + 1 / mobility.open, NEVER)
    return field
