"""The table of up to 72 by 48 inches, as hexes 3 inches apart. The Allies start at row 1."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import inf
from typing import Any, Final, NamedTuple, final

from pathing import CostTable, Flood, HexGrid, HexMap, SightTable, StepTable
from scenarios.rhine.data.profiles import Pace
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.data.schema import GroundSpec
from umpire_ai.toolkit.storage import record

COLUMNS: Final = 28
ROWS: Final = 16
GRID: Final = HexGrid(COLUMNS, ROWS)
HEXES: Final = COLUMNS * ROWS
NOWHERE: Final = -1
HALFWAY: Final = HEXES // 2
ALLIED_ZONE: Final = range(4 * COLUMNS)
GERMAN_ZONE: Final = range(HALFWAY, HEXES)
LAST_ROW: Final = HEXES - COLUMNS
FAR_EDGE: Final = range(LAST_ROW, HEXES)
UP: Final = 0
DOWN: Final = 3

GOING: Final = ("easy", "difficult", "very difficult", "impassable")
EASY: Final = 0
DIFFICULT: Final = 1
VERY_DIFFICULT: Final = 2
IMPASSABLE: Final = 3

OFF_TABLE: Final = "off the table"
_NO_GROUND: Final = GroundSpec(glyph="/", colour="#6b6b66", going="impassable")


class Frame(NamedTuple):
    """What a scenario marks out on the grid. A smaller table has the first columns and rows."""

    columns: int = COLUMNS
    rows: int = ROWS
    zones: tuple[tuple[int, ...], ...] = ((), ())  # by side, in ascending order; the usual one if empty
    places: tuple[tuple[int, str], ...] = ()  # (hex, name)

    def holds(self, hex_: int) -> bool:
        return hex_ % COLUMNS < self.columns and hex_ // COLUMNS < self.rows


WHOLE: Final = Frame()
_FRAME: Final = record(Frame)
_STEPS: Final = (CostTable(GRID.neighbours), CostTable(GRID.neighbours, None, True))


def _by_hex(grounds: list[int], by_ground: list[int]) -> bytes:
    return bytes([by_ground[ground] for ground in grounds])


@final
class Table:
    """Immutable. Get one from `table_of`, which shares equal tables, and so their sight and movement."""

    def __init__(self, book: Rulebook, picture: str, roads: tuple[tuple[int, int], ...], frame: Frame) -> None:
        self.book = book
        self.picture = picture
        self.frame = frame
        names = {ground.glyph: name for name, ground in book.mechanics.ground.items()}
        whole = frame == WHOLE
        terrain = [names[glyph] if whole or frame.holds(hex_) else OFF_TABLE for hex_, glyph in enumerate(picture)]
        self.map = HexMap(GRID, terrain, [road for road in roads if frame.holds(road[0]) and frame.holds(road[1])])
        self.grounds = {**book.mechanics.ground, OFF_TABLE: _NO_GROUND}
        numbers, grounds = {name: n for n, name in enumerate(self.grounds)}, list(self.grounds.values())
        by_hex = [numbers[name] for name in terrain]
        self.going = _by_hex(by_hex, [GOING.index(ground.going) for ground in grounds])
        self.conceals = _by_hex(by_hex, [int(ground.conceals) for ground in grounds])
        self.hides = _by_hex(by_hex, [int(ground.hides) for ground in grounds])
        self.bulletproof = _by_hex(by_hex, [int(ground.bulletproof) for ground in grounds])
        self.sight = SightTable(self.map, [name for name, kind in book.mechanics.ground.items() if kind.blocks])
        self.on_road = bytes([self.map.on_road(hex_) for hex_ in range(HEXES)])
        self.halfway = frame.rows // 2 * COLUMNS  # the first hex of the German half
        self.far_edge = [(frame.rows - 1) * COLUMNS + column for column in range(frame.columns)]
        usual = [range(frame.rows // 4 * COLUMNS), range(self.halfway, HEXES)]
        self.zones = [self.passable(frame.zones[side] or usual[side]) for side in (0, 1)]  # by side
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

    def front(self, side: int) -> list[int]:
        """The hexes of the side's zone that face the enemy's edge."""
        zone, forward = self.zones[side], -COLUMNS if side else COLUMNS
        if not self.frame.zones[side]:
            return [hex_ for hex_ in zone if hex_ // COLUMNS == zone[0 if side else -1] // COLUMNS]
        return [hex_ for hex_ in zone if hex_ + forward not in self.frame.zones[side]]

    def reached_from(self, hexes: Iterable[int]) -> set[int]:
        """Where troops on foot could get to."""
        costs = CostTable(GRID.neighbours, lambda _, there: None if self.going[there] == IMPASSABLE else 1.0)
        return set(Flood(costs, self.passable(hexes)).hexes)

    def nearest(self, hex_: int) -> int:
        """The hex itself or, if that is off a small table, one on its edge."""
        return GRID.index(min(hex_ % COLUMNS, self.frame.columns - 1), min(hex_ // COLUMNS, self.frame.rows - 1))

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

    def costs(self, pace: Pace, by_going: list[float], by_road: float | None, backwards: bool = False) -> CostTable:
        """A step costs `by_going` of the hex that it enters. A road opens any hex, and may have a cost of its own."""
        is_open, going = self.open_to(VERY_DIFFICULT, pace.barred), self.going
        roads = [*self.map.roads, *[(b, a) for a, b in self.map.roads]]
        return _STEPS[backwards].repriced(
            [by_going[going[hex_]] if is_open[hex_] else inf for hex_ in range(HEXES)],
            {road: by_going[going[road[1]]] if by_road is None else by_road for road in roads},
        )

    def to_dict(self) -> dict[str, Any]:
        roads = [hex_ for road in self.map.roads for hex_ in road]
        return {
            "picture": self.picture,
            "roads": roads,
            "frame": _FRAME.dump(None if self.frame == WHOLE else self.frame),
        }


def table_of(book: Rulebook, picture: str, roads: tuple[tuple[int, int], ...], frame: Frame = WHOLE) -> Table:
    """`picture` has the ground's glyph for each hex."""
    return _shared(book, picture, roads, frame)


@lru_cache(maxsize=48)
def _shared(book: Rulebook, picture: str, roads: tuple[tuple[int, int], ...], frame: Frame) -> Table:
    return Table(book, picture, roads, frame)


def table_from_dict(book: Rulebook, stored: dict[str, Any]) -> Table:
    ends, frame = stored["roads"], _FRAME.load(stored["frame"], None, book) or WHOLE
    return table_of(book, stored["picture"], tuple(zip(ends[::2], ends[1::2], strict=True)), frame)
