"""The map, as flat tables that are quick to read."""

from typing import Final, final

from pathing import CostTable, Flood, HexGrid, HexMap, SightTable
from scenarios.christmas.data.schema import COLUMNS, ROWS, MapFile, TablesFile
from umpire_ai.toolkit.data import links_along, terrain_in

GRID: Final = HexGrid(COLUMNS, ROWS)
HEXES: Final = 221
# Movement is counted in sixths of a point, so that a half and a third are exact.
POINT: Final = 6
FAR: Final = 255
_AROUND: Final = [GRID.step(hex_, direction) for hex_ in range(HEXES) for direction in range(6)]
# Each hex's six neighbours, with FAR for the edge of the map.
AROUND: Final = bytes([FAR if hex_ < 0 else hex_ for hex_ in _AROUND])
_DISTANCES: Final = b"".join([bytes(GRID.distances(hex_)) for hex_ in range(HEXES)])


def distance(a: int, b: int) -> int:
    return _DISTANCES[a * HEXES + b]


def label(hex_: int) -> str:
    return GRID.label(hex_)


@final
class Ground:
    """`steps` has, for each mobility, six costs a hex: of leaving it in each direction, or 0 if that is barred."""

    def __init__(self, spec: MapFile, tables: TablesFile) -> None:
        places = {GRID.parse(place): name for place, name in spec.places.items()}
        self.map = HexMap(GRID, terrain_in(spec.rows, tables.terrain), links_along(GRID, spec.roads), names=places)
        terrain = [tables.terrain[name] for name in self.map.terrain]
        self.cover = bytes([each.cover for each in terrain])
        self.high = bytes([each.high for each in terrain])
        self.entry = [bytes([each.cost[mobility] for each in terrain]) for mobility in range(3)]
        self.steps = [self._steps(mobility, tables) for mobility in range(3)]
        self.moves = [_cost_table(steps, False) for steps in self.steps]
        self._moves_back = [_cost_table(steps, True) for steps in self.steps]
        sight = SightTable(self.map, [name for name, each in tables.terrain.items() if each.blocks])
        self.sight = b"".join([sight.row(hex_) for hex_ in range(HEXES)])
        self.objective, self.wreck = GRID.parse(spec.objective), GRID.parse(spec.wreck)
        self.traps = [GRID.parse(place) for place in spec.tank_traps]
        self.mines = [GRID.parse(place) for place in spec.minefields]
        homes = [spec.americans, spec.germans]
        self.exits = [GRID.parse(home.exit) for home in homes]
        self.zones = [[hex_ for hex_ in range(HEXES) if label(hex_)[0] in home.zone] for home in homes]

    def _steps(self, mobility: int, tables: TablesFile) -> bytes:
        costs = []
        for index, there in enumerate(_AROUND):
            here = index // 6
            if there < 0:
                costs.append(0)
            elif self.map.has_road(here, there):
                costs.append(POINT // tables.base.road_hexes[mobility])
            elif self.high[here] and self.high[there]:
                costs.append(POINT * tables.terrain["snow"].cost[mobility])
            else:
                costs.append(POINT * self.entry[mobility][there])
        return bytes(costs)

    def costs_to(self, mobility: int, goal: int, barred: list[int]) -> bytes:
        """What it costs to reach the goal from each hex, or FAR."""
        return bytes(Flood(self._moves_back[mobility], [goal], FAR, barred).whole_costs(FAR))


def _cost_table(steps: bytes, backwards: bool) -> CostTable:
    return CostTable(GRID.neighbours, lambda a, b: float(steps[6 * a + GRID.direction(a, b)]) or None, backwards)
