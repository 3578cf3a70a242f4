"""The map as flat tables that are quick to read: movement costs, cover, named places and lines of sight."""

from typing import Final, cast, final

from pathing import CostTable, HexGrid, HexMap, Mobility
from scenarios.race_for_victory.data.schema import COLUMNS, ROWS, MapFile, TablesFile
from umpire_ai.toolkit.data import links_along, terrain_in

GRID: Final = HexGrid(COLUMNS, ROWS)
HEXES: Final = GRID.size
WEST: Final = 0
EAST: Final = 1
RHINE: Final = 2
SECTOR_NAMES: Final = ("north", "middle", "south")
NOWHERE: Final = 255
UNREACHED: Final = 255  # in a table of movement points
# Each hex's column, and its distance from the top of the map in half hexes.
XS: Final = [GRID.column(hex_) for hex_ in range(HEXES)]
YS: Final = [2 * GRID.row(hex_) + XS[hex_] % 2 for hex_ in range(HEXES)]

# A position's "clutter" has one of these, or 0, for each hex.
WRECK: Final = 1
SMOKE: Final = 2
NO_CLUTTER: Final = bytes(HEXES)
_BLOCKED: Final = 2
# With a spare row above and below, a line along the map's edge loses no hexes.
_PADDED: Final = HexGrid(COLUMNS, ROWS + 2)


def ranges(hex_: int) -> bytes:
    """The distance to every hex."""
    return cast(bytes, GRID.distances(hex_))


def hexes_in(labels: str) -> list[int]:
    return [GRID.parse(label) for label in labels.split()]


def _index_of(groups: list[list[int]]) -> bytes:
    """For each hex, the index of the group that it is in, or NOWHERE."""
    table = bytearray([NOWHERE] * HEXES)
    for index, hexes in enumerate(groups):
        for hex_ in hexes:
            table[hex_] = index
    return bytes(table)


@final
class Ground:
    """`on_foot`, `on_tracks` and `in_the_air` have the movement points for each step."""

    def __init__(self, spec: MapFile, tables: TablesFile) -> None:
        self.roads = [hexes_in(road) for road in spec.roads]
        self.map = HexMap(GRID, terrain_in(spec.rows, tables.terrain), links_along(GRID, spec.roads))
        terrain = [tables.terrain[name] for name in self.map.terrain]
        self.cover = bytes([each.cover for each in terrain])
        self.obstacle = bytes([each.obstacle for each in terrain])
        self.level = bytes([each.level for each in terrain])
        self.is_land = bytes([each.foot > 0 for each in terrain])
        self.land = [hex_ for hex_ in range(HEXES) if self.is_land[hex_]]
        self.on_foot = self._step_costs({name: each.foot for name, each in tables.terrain.items()}, tables)
        self.on_tracks = self._step_costs({name: each.vehicle for name, each in tables.terrain.items()}, tables)
        self.in_the_air = CostTable(GRID.neighbours)
        self.rhine = GRID.column(GRID.parse(spec.rhine + "1"))
        self.bank = bytes([WEST if x < self.rhine else EAST if x > self.rhine else RHINE for x in XS])
        self.village_names = list(spec.villages)
        self.villages = [hexes_in(labels) for labels in spec.villages.values()]
        self.village_at = _index_of(self.villages)
        self.bridgehead = self.villages[self.village_names.index(spec.bridgehead)]
        self.line = [self.villages[self.village_names.index(name)][0] for name in spec.line]
        self.bridges = [GRID.parse(label) for label in spec.bridges.values()]
        self.road_at = _index_of([road[1:-1] for road in self.roads])
        named_at = {**spec.villages, **spec.bridges, **spec.junctions}
        self.places = {hexes_in(labels)[0]: name for name, labels in named_at.items()}
        self.sector_names = [sector.name for sector in spec.sectors]
        self.entries = [GRID.parse(sector.entry) for sector in spec.sectors]
        bands = [range(sector.rows[0] - 1, sector.rows[1]) for sector in spec.sectors]
        self.sector_at = _index_of([list(range(rows.start * COLUMNS, rows.stop * COLUMNS)) for rows in bands])
        self.west_edges = [[GRID.index(0, row) for row in rows] for rows in bands]
        self.east_edge = [GRID.index(COLUMNS - 1, row) for row in range(ROWS)]

    def _step_costs(self, costs: dict[str, int], tables: TablesFile) -> CostTable:
        """WAW-3.1, WAW-3.2: the step costs, from the cost of each terrain."""
        mobility = Mobility({name: cost for name, cost in costs.items() if cost}, tables.base.road)

        def step_cost(here: int, there: int) -> float | None:
            cost = mobility.step_cost(self.map, here, there)
            return None if cost is None else float(cost + tables.base.uphill * (self.level[there] > self.level[here]))

        return CostTable(GRID.neighbours, step_cost)

    def name_of(self, hex_: int) -> str:
        """The hex's place name if it has one, and otherwise its label."""
        village = self.village_at[hex_]
        return self.places.get(hex_, GRID.label(hex_)) if village == NOWHERE else self.village_names[village]


@final
class Sight:
    def __init__(self, ground: Ground, horizon: int) -> None:
        self.level, self.obstacle, self.horizon = ground.level, ground.obstacle, horizon
        self._lines: dict[int, list[int]] = {}
        self._rows: list[bytes | None] = [None] * (4 * HEXES)

    def clear(self, a: int, a_aloft: bool, b: int, b_aloft: bool, clutter: bytes) -> bool:
        """WAW-4.1 to WAW-4.4: whether hex `a` sees hex `b`. `clutter` has each hex's smoke or wreck."""
        if ranges(a)[b] > self.horizon:
            return False
        a_level, b_level = self.level[a] + int(a_aloft), self.level[b] + int(b_aloft)
        low, high = min(a_level, b_level), max(a_level, b_level)
        from_low = ranges(a if a_level <= b_level else b)
        line, hindrance = self._line(a, b), 0
        for n in range(0, len(line), 2):
            left, right = a + line[n], a + line[n + 1]
            in_the_way = self._in_the_way(left, low, high, from_low, clutter)
            if in_the_way and right != left:
                in_the_way = min(in_the_way, self._in_the_way(right, low, high, from_low, clutter))
            hindrance += in_the_way
            if hindrance >= _BLOCKED:
                return False
        return True

    def _in_the_way(self, hex_: int, low: int, high: int, from_low: bytes, clutter: bytes) -> int:
        """How much the hex hinders sight. Hexes off the map block it, so that nobody sees along the edge."""
        if not 0 <= hex_ < HEXES or clutter[hex_] == SMOKE:
            return _BLOCKED
        obstacle = self.obstacle[hex_]
        if high == 0:
            return max(obstacle, clutter[hex_])
        if low or obstacle < _BLOCKED:
            return 0
        return _BLOCKED if from_low[hex_] == 1 or self.level[hex_] == high else 0

    def _line(self, a: int, b: int) -> list[int]:
        """The hexes in between, as offsets from `a`. They are in pairs: both sides of a hexside, or one hex twice."""
        x, y, odd = XS[b] - XS[a], YS[b] - YS[a], XS[a] % 2
        key = ((x + 64) * 256 + y + 128) * 2 + odd
        line = self._lines.get(key)
        if line is None:
            cells = [hex_ - a - COLUMNS for hex_ in _PADDED.line(a + COLUMNS, b + COLUMNS)]
            on_hexsides = y == 0 or abs(y) == 3 * abs(x)
            line = [cell for n, cell in enumerate(cells) for _ in range(1 if on_hexsides and n % 3 < 2 else 2)]
            self._lines[key] = line
        return line

    def row(self, a: int, a_aloft: bool, b_aloft: bool) -> bytes:
        """For each hex, 1 if the terrain lets it be seen from `a`. Smoke and wrecks are left out."""
        slot = 4 * a + 2 * int(a_aloft) + int(b_aloft)
        row = self._rows[slot]
        if row is None:
            row = self._rows[slot] = bytes([self.clear(a, a_aloft, b, b_aloft, NO_CLUTTER) for b in range(HEXES)])
        return row
