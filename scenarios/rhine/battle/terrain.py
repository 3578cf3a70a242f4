"""Laying a table that fits the campaign hex (RFR-14.1)."""

from functools import lru_cache
from itertools import pairwise
from math import dist

from scenarios.rhine.battle.table import COLUMNS, GRID, HEXES, ROWS, Table, table_of
from scenarios.rhine.rulebook import Rulebook
from umpire_ai.kernel.dice import Dice


@lru_cache(maxsize=48)
def lay_table(book: Rulebook, landscape: str, seed: int) -> Table:
    plan = book.mechanics.landscapes[landscape]
    dice = Dice.seeded(seed, "table", landscape)
    roads = _roads(dice, _between(dice, *plan.roads))
    on_road = sorted({hex_ for road in roads for hex_ in road})
    ground = ["open"] * HEXES
    if dice.percent(plan.stream_percent):
        for hex_ in _across(dice, 5 + dice.below(6)):
            ground[hex_] = "stream"
    for name, (fewest, most, smallest, largest) in plan.patches.items():
        for _ in range(_between(dice, fewest, most)):
            # Patches begin beyond the first rows, so that the attacker has room to form up.
            seeds = [h for h in (on_road if name == "buildings" else range(HEXES)) if h >= 2 * COLUMNS]
            for hex_ in _patch(dice, dice.pick(seeds), _between(dice, smallest, largest)):
                if ground[hex_] == "open" and (hex_ not in on_road or name in ("buildings", "woods")):
                    ground[hex_] = name
    picture = "".join(book.mechanics.ground[name].glyph for name in ground)
    links = sorted({(min(link), max(link)) for road in roads for link in pairwise(road)})
    return table_of(book, picture, tuple(links))


def _between(dice: Dice, least: int, most: int) -> int:
    return least + dice.below(most - least + 1)


def _roads(dice: Dice, count: int) -> list[list[int]]:
    """`count` roads from the Allied edge to the German one, and a lane that crosses them."""
    width = (COLUMNS - 4) // count
    roads = []
    for lane in range(count):
        columns = [2 + lane * width + dice.below(width) for _ in range(3)]
        rows = (0, 5 + dice.below(6), ROWS - 1)
        roads.append(_through([GRID.index(column, row) for column, row in zip(columns, rows, strict=True)]))
    return [*roads, _across(dice, 8 + dice.below(5))]


def _across(dice: Dice, row: int) -> list[int]:
    columns = (0, 7, 14, 21, COLUMNS - 1)
    return _through([GRID.index(column, row + dice.below(3) - 1) for column in columns])


def _through(waypoints: list[int]) -> list[int]:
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
