"""The 72 by 48 inch table, as hexes 3 inches apart. The Allies start at row 1."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, Final, final

from pathing import HexGrid, HexMap, SightTable, StepTable
from scenarios.rhine.data.profiles import Pace
from scenarios.rhine.data.rulebook import Rulebook

COLUMNS: Final = 28
ROWS: Final = 16
GRID: Final = HexGrid(COLUMNS, ROWS)
HEXES: Final = COLUMNS * ROWS
NOWHERE: Final = -1
HALFWAY: Final = HEXES // 2
ALLIED_ZONE: Final = range(4 * COLUMNS)
GERMAN_ZONE: Final = range(HALFWAY, HEXES)
START_LINE: Final = range(3 * COLUMNS, 4 * COLUMNS)
LAST_ROW: Final = HEXES - COLUMNS
FAR_EDGE: Final = range(LAST_ROW, HEXES)
UP: Final = 0
DOWN: Final = 3

GOING: Final = ("easy", "difficult", "very difficult", "impassable")
EASY: Final = 0
DIFFICULT: Final = 1
VERY_DIFFICULT: Final = 2
IMPASSABLE: Final = 3


@final
class Table:
    """Immutable. Get one from `table_of`, which shares equal tables, and so their sight and movement."""

    def __init__(self, book: Rulebook, picture: str, roads: tuple[tuple[int, int], ...]) -> None:
        self.book = book
        self.picture = picture
        names = {ground.glyph: name for name, ground in book.mechanics.ground.items()}
        self.map = HexMap(GRID, [names[glyph] for glyph in picture], roads)
        ground = [book.mechanics.ground[name] for name in self.map.terrain]
        self.going = bytes([GOING.index(hex_.going) for hex_ in ground])
        self.conceals = bytes([hex_.conceals for hex_ in ground])
        self.hides = bytes([hex_.hides for hex_ in ground])
        self.bulletproof = bytes([hex_.bulletproof for hex_ in ground])
        self.sight = SightTable(self.map, [name for name, kind in book.mechanics.ground.items() if kind.blocks])
        self.on_road = bytes([self.map.on_road(hex_) for hex_ in range(HEXES)])
        self.zones = [self.passable(ALLIED_ZONE), self.passable(GERMAN_ZONE)]  # by side
        self._by_road: StepTable | None = None
        self._in_the_open: StepTable | None = None
        self._anywhere: StepTable | None = None
        self._across_country: dict[tuple[str, ...], StepTable] = {}

    def by_road(self) -> StepTable:
        if self._by_road is None:
            self._by_road = StepTable(GRID, self.steps_over(-1, ()))
        return self._by_road

    def in_the_open(self) -> StepTable:
        if self._in_the_open is None:
            self._in_the_open = StepTable(GRID, self.steps_over(EASY, ()))
        return self._in_the_open

    def across_country(self, pace: Pace) -> StepTable:
        if not pace.barred and self._anywhere is not None:
            return self._anywhere
        if pace.barred not in self._across_country:
            self._across_country[pace.barred] = StepTable(GRID, self.steps_over(VERY_DIFFICULT, pace.barred))
            self._anywhere = self._across_country.get(())
        return self._across_country[pace.barred]

    def has_road(self, a: int, b: int) -> bool:
        return self.on_road[a] > 0 and self.on_road[b] > 0 and self.map.has_road(a, b)

    def passable(self, hexes: Iterable[int]) -> list[int]:
        return [hex_ for hex_ in hexes if self.going[hex_] != IMPASSABLE]

    def open_to(self, worst: int, barred: tuple[str, ...]) -> list[bool]:
        """By hex: whether its going is no worse than `worst`, and its ground is not `barred`."""
        return [self.going[hex_] <= worst and self.map.terrain[hex_] not in barred for hex_ in range(HEXES)]

    def steps_over(self, worst: int, barred: tuple[str, ...]) -> Iterator[tuple[int, int]]:
        """Every step along a road, or into a hex that is `open_to` it."""
        is_open = self.open_to(worst, barred)
        for here in range(HEXES):
            for there in GRID.neighbours[here]:
                if is_open[there] or self.has_road(here, there):
                    yield here, there

    def to_dict(self) -> dict[str, Any]:
        return {"picture": self.picture, "roads": [hex_ for road in self.map.roads for hex_ in road]}


@lru_cache(maxsize=48)
def table_of(book: Rulebook, picture: str, roads: tuple[tuple[int, int], ...]) -> Table:
    """`picture` has the ground's glyph for each hex."""
    return Table(book, picture, roads)


def table_from_dict(book: Rulebook, stored: dict[str, Any]) -> Table:
    ends = stored["roads"]
    return table_of(book, stored["picture"], tuple(zip(ends[::2], ends[1::2], strict=True)))
