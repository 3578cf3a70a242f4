"""Laying a table that fits the campaign hex (RFR-14.1)."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist
from typing import Final

from scenarios.rhine.battle.table import COLUMNS, GRID, HEXES, ROWS, Table, table_of
from scenarios.rhine.data.rulebook import Rulebook
from umpire_ai import Dice

ROAD: Final = "road"
OPEN: Final = "open"

Patch = tuple[str, tuple[int, ...]]
"""A kind of ground or ROAD, and its hexes. Those of a road or a stream are in order along it."""


@lru_cache(maxsize=48)
def lay_table(book: Rulebook, landscape: str, seed: int) -> Table:
    return table_with(book, draw_patches(book, landscape, seed))


def table_with(book: Rulebook, patches: Sequence[Patch]) -> Table:
    """A later patch covers an earlier one."""
    ground = [OPEN] * HEXES
    for name, hexes in patches:
        for hex_ in hexes if name != ROAD else ():
            ground[hex_] = name
    links = {(min(link), max(link)) for name, hexes in patches if name == ROAD for link in pairwise(hexes)}
    roads = sorted(link for link in links if GRID.distance(*link) == 1)
    return table_of(book, "".join(book.mechanics.ground[name].glyph for name in ground), tuple(roads))


def draw_patches(book: Rulebook, landscape: str, seed: int) -> list[Patch]:
    plan = book.mechanics.landscapes[landscape]
    dice = Dice.seeded(seed, "table", landscape)
    roads = _roads(dice, _between(dice, *plan.roads))
    on_road = sorted({hex_ for road in roads for hex_ in road})
    patches = [(ROAD, tuple(road)) for road in roads]
    if dice.percent(plan.stream_percent):
        patches.append(("stream", tuple(_across(dice, 5 + dice.below(6)))))
    for name, (fewest, most, smallest, largest) in plan.patches.items():
        for _ in range(_between(dice, fewest, most)):
            # Patches begin beyond the first rows, so that the attacker has room to form up.
            seeds = [h for h in on_road if h >= 2 * COLUMNS] if name == "buildings" else range(2 * COLUMNS, HEXES)
            patch = _patch(dice, dice.pick(seeds), _between(dice, smallest, largest))
            taken = {
                h for other, hexes in patches for h in hexes if other != ROAD or name not in ("buildings", "woods")
            }
            patches.append((name, tuple(hex_ for hex_ in patch if hex_ not in taken)))
    return [patch for patch in patches if patch[1]]


def _between(dice: Dice, least: int, most: int) -> int:
    return least + dice.below(most - least + 1)


def _roads(dice: Dice, count: int) -> list[list[int]]:
    """`count` roads from the Allied edge to the German one, and a lane that crosses them."""
    width = (COLUMNS - 4) // count
    roads = []
    for lane in range(count):
        columns = [2 + lane * width + dice.below(width) for _ in range(3)]
        rows = (0, 5 + dice.below(6), ROWS - 1)
        roads.append(chain_through([GRID.index(column, row) for column, row in zip(columns, rows, strict=True)]))
    return [*roads, _across(dice, 8 + dice.below(5))]


def _across(dice: Dice, row: int) -> list[int]:
    columns = (0, 7, 14, 21, COLUMNS - 1)
    return chain_through([GRID.index(column, row + dice.below(3) - 1) for column in columns])


def chain_through(waypoints: list[int]) -> list[int]:
    """A chain of neighbouring hexes that passes each waypoint."""
    chain = [waypoints[0]]
    for end in waypoints[1:]:
        while chain[-1] != end:
            chain.append(min((dist(GRID.centre(h), GRID.centre(end)), h) for h in GRID.neighbours[chain[-1]])[1])
    return chain


def _patch(dice: Dice, start: int, size: int) -> list[int]:
    patch = [start]
    while len(patch) < size:
        hex_ = dice.pick(GRID.neighbours[dice.pick(patch)])
        if hex_ not in patch:
            patch.append(hex_)
    return patch
