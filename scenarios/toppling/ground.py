"""The map, as tables."""

from typing import Final, final

from pathing.grid import HexGrid
from scenarios.toppling.schema import COLUMNS, ROWS, BaseFile, MapFile, River

GRID: Final = HexGrid(COLUMNS, ROWS)
HEXES: Final = GRID.size
FAR: Final = 99

SEA: Final = 0
CLEAR: Final = 1
FOREST: Final = 2
VILLAGE: Final = 3
TOWN: Final = 4
CITY: Final = 5
TERRAIN: Final = ("sea", "clear", "forest", "village", "town", "city")

# What parts two neighbours.
DRY: Final = 0
MINOR: Final = 1
FLOODABLE: Final = 2
RHINE: Final = 3
BRIDGE: Final = 4
_RIVERS: Final = {"minor": MINOR, "floodable": FLOODABLE, "rhine": RHINE}


def hexes_of(labels: str) -> list[int]:
    return [GRID.parse(label) for label in labels.split()]


def _banks(river: River) -> dict[int, bool]:
    """Whether each hex of the river's rows lies east of it."""
    banks = {}
    for hex_ in range(HEXES):
        place = GRID.row(hex_) + 1 - river.first_row
        if 0 <= place < len(river.bank):
            banks[hex_] = GRID.column(hex_) > ord(river.bank[place]) - ord("A")
    return banks


@final
class Ground:
    """`links` has the neighbours that a hex can move to, attack and trace supply through, and `costs` their MP."""

    def __init__(self, spec: MapFile, base: BaseFile) -> None:
        self.terrain = ["~.f".index(glyph) for glyph in "".join(spec.rows)]
        self.land = [hex_ for hex_ in range(HEXES) if self.terrain[hex_] != SEA]
        self.names = [""] * HEXES
        self.vp = [0] * HEXES
        self._settle(spec)
        self.cities = [GRID.parse(city.hex) for city in spec.cities.values()]
        self.wall = hexes_of(spec.westwall)
        self.westwall = [hex_ in self.wall for hex_ in range(HEXES)]
        self.port, self.entries = GRID.parse(spec.port), hexes_of(spec.entries)
        self.start_line = ord(spec.start_line) - ord("A")
        self.east_edge = [hex_ for hex_ in self.land if GRID.column(hex_) == COLUMNS - 1]
        self.line_names, self.lines = list(spec.lines), [hexes_of(line) for line in spec.lines.values()]
        self.laterals = [hexes_of(line) for line in spec.laterals]
        self.bridges = [hexes_of(bridge) for bridge in spec.bridges]
        self.beyond = [False] * HEXES  # east of the Rhine
        self.rivers: dict[tuple[int, int], str] = {}  # their names, by west and east bank
        self._crossings = self._draw_rivers(spec)
        self.links: list[list[int]] = [[] for _ in range(HEXES)]
        self.costs: list[list[int]] = [[] for _ in range(HEXES)]
        self._link(base)
        self._distances = b"".join([bytes(GRID.distances(hex_)) for hex_ in range(HEXES)])

    def _settle(self, spec: MapFile) -> None:
        cities = {name: city.hex for name, city in spec.cities.items()}
        for terrain, places in [(VILLAGE, spec.villages), (TOWN, spec.towns), (CITY, cities)]:
            for name, label in places.items():
                self.terrain[GRID.parse(label)], self.names[GRID.parse(label)] = terrain, name
        for city in spec.cities.values():
            self.vp[GRID.parse(city.hex)] = city.vp

    def _draw_rivers(self, spec: MapFile) -> bytes:
        crossings = bytearray(HEXES * HEXES)
        for name, river in spec.rivers.items():
            banks = _banks(river)
            for west, east in [(here, there) for here in banks for there in GRID.neighbours[here]]:
                wet = self.terrain[west] == SEA or self.terrain[east] == SEA
                if not banks[west] and banks.get(east) and not wet and not crossings[west * HEXES + east]:
                    crossings[west * HEXES + east] = crossings[east * HEXES + west] = _RIVERS[river.kind]
                    self.rivers[west, east] = name
            if river.kind == "rhine":
                self.beyond = [banks.get(hex_, False) and self.terrain[hex_] != SEA for hex_ in range(HEXES)]
        for west, east in self.bridges:
            crossings[west * HEXES + east] = crossings[east * HEXES + west] = BRIDGE
        return bytes(crossings)

    def _link(self, base: BaseFile) -> None:
        for here in self.land:
            for there in GRID.neighbours[here]:
                crossing = self.crossing(here, there)
                if self.terrain[there] != SEA and crossing != RHINE:
                    cost = base.forest_cost if self.terrain[there] == FOREST else base.clear_cost
                    self.links[here].append(there)
                    self.costs[here].append(cost + (base.river_cost if crossing else 0))

    def crossing(self, here: int, there: int) -> int:
        return self._crossings[here * HEXES + there]

    def distance(self, here: int, there: int) -> int:
        return self._distances[here * HEXES + there]

    def title(self, hex_: int) -> str:
        return f"{self.names[hex_]} ({GRID.label(hex_)})" if self.names[hex_] else GRID.label(hex_)
