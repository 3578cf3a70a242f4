"""The table as arrays, one entry a hex, so that doctrine can weigh every hex at once."""

from functools import cache, lru_cache
from typing import Final, TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from pathing import Mobility, costs_to_go, movement_graph
from scenarios.rhine.battle.table import COLUMNS, FAR_EDGE, GOING, GRID, HEXES, IMPASSABLE, VERY_DIFFICULT, Table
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
    return np.array(list(GRID.distances(hex_)), np.intp)


@cache
def behind(hex_: int, facing: int) -> Indices:
    """1 for the hexes from which a platoon at `hex_` shows its side armour."""
    return np.array([not GRID.in_front(hex_, facing, other) for other in range(HEXES)], np.intp)


def seen_from(table: Table, hex_: int) -> NDArray[np.uint8]:
    return np.frombuffer(table.sight.row(hex_), np.uint8)


@lru_cache(maxsize=48)
def cover_of(table: Table) -> Indices:
    """OPEN, CONCEALING or BULLETPROOF."""
    return np.array(
        [conceals + walls for conceals, walls in zip(table.conceals, table.bulletproof, strict=True)], np.intp
    )


def ahead_of(hex_: int, rows: int) -> int:
    """The hex so many rows nearer the German edge."""
    return GRID.index(hex_ % COLUMNS, min(GRID.rows - 1, hex_ // COLUMNS + rows))


@lru_cache(maxsize=32)
def going_graph(table: Table, mobility: Pace) -> "nx.DiGraph[int]":
    """Each step costs the share of a turn that it takes."""
    costs = {}
    for name, ground in table.book.mechanics.ground.items():
        going = GOING.index(ground.going)
        if going != IMPASSABLE and name not in mobility.barred:
            bogs = going == VERY_DIFFICULT and mobility.barriers != "foot"
            costs[name] = 1 / max(1, mobility.rough if going else mobility.open) + BOG_DELAY * bogs
    return movement_graph(table.map, Mobility(costs, road=1 / max(1, mobility.road, mobility.open)))


@lru_cache(maxsize=256)
def turns_to_exit(table: Table, mobility: Pace, risk: bytes = b"") -> Field:
    """From each hex, by the best route. `risk` is a Field of extra turns for entering each hex."""
    if not mobility.open:
        return np.full(HEXES, NEVER)
    extra = np.frombuffer(risk).tolist() if risk else None
    turns = np.array(costs_to_go(going_graph(table, mobility), table.passable(FAR_EDGE), extra))
    field: Field = np.minimum(turns + 1 / mobility.open, NEVER)
    return field
