"""The map as flat tables: going, cover, banks, and the named places."""

from typing import Final, cast, final

from pathing.grid import HexGrid
from pathing.hexmap import HexMap
from pathing.mobility import Mobility
from scenarios.race_for_victory.schema import COLUMNS, ROWS, MapFile, TablesFile
from umpire_ai.toolkit.data import links_along, terrain_in

GRID: Final = HexGrid(COLUMNS, ROWS)
HEXES: Final = GRID.size
WEST: Final = 0
EAST: Final = 1
RHINE: Final = 2
NOTHING: Final = 255


def ranges(hex_: int) -> bytes:
    """The distance to every hex."""
    return cast(bytes, GRID.distances(hex_))


def hexes_in(labels: str) -> list[int]:
    return [GRID.parse(label) for label in labels.split()]


def _index_of(groups: list[list[int]]) -> bytes:
    """For each hex, the group that it is in."""
    table = bytearray([NOTHING] * HEXES)
    for index, hexes in enumerate(groups):
        for hex_ in hexes:
            table[hex_] = index
    return bytes(table)


@final
class Ground:
    """A going has six costs a hex, one for each direction out of it, and 0 where there is no way."""

    def __init__(self, spec: MapFile, tables: TablesFile) -> None:
        self.roads = [hexes_in(road) for road in spec.roads]
        self.map = HexMap(GRID, terrain_in(spec.rows, tables.terrain), links_along(GRID, spec.roads))
        terrain = [tables.terrain[name] for name in self.map.terrain]
        self.cover = bytes([each.cover for each in terrain])
        self.obstacle = bytes([each.obstacle for each in terrain])
        self.level = bytes([each.level for each in terrain])
        self.is_land = bytes([each.foot > 0 for each in terrain])
        self.land = [hex_ for hex_ in range(HEXES) if self.is_land[hex_]]
        self.on_foot = self._going({name: each.foot for name, each in tables.terrain.items()}, tables)
        self.on_tracks = self._going({name: each.vehicle for name, each in tables.terrain.items()}, tables)
        self.in_the_air = bytes([int(beyond >= 0) for beyond in GRID.around])
        self.rhine = GRID.column(GRID.parse(spec.rhine + "1"))
        self.bank = bytes([WEST if x < self.rhine else EAST if x > self.rhine else RHINE for x in GRID.xs])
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

    def _going(self, costs: dict[str, int], tables: TablesFile) -> bytes:
        """WAW-3.1, WAW-3.2."""
        mobility = Mobility({name: cost for name, cost in costs.items() if cost}, tables.base.road)
        going = bytearray(6 * HEXES)
        for slot, beyond in enumerate(GRID.around):
            cost = mobility.step_cost(self.map, slot // 6, beyond) if beyond >= 0 else None
            if cost is not None:
                going[slot] = int(cost) + tables.base.uphill * (self.level[beyond] > self.level[slot // 6])
        return bytes(going)

    def name_of(self, hex_: int) -> str:
        """A place name if it has one, and else its label."""
        village = self.village_at[hex_]
        return self.places.get(hex_, GRID.label(hex_)) if village == NOTHING else self.village_names[village]
