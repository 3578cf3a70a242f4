"""The campaign map: what is the same for every seed."""

from functools import lru_cache
from typing import final

from pathing import HexGrid, HexMap, Mobility, MovementTable, movement_graph
from scenarios.rhine.data.rulebook import Rulebook
from umpire_ai.toolkit.data import links_along, terrain_in

NO_SECTOR = "-"


@final
class Atlas:
    def __init__(self, book: Rulebook) -> None:
        spec = self.spec = book.map
        grid = self.grid = HexGrid(len(spec.terrain[0]), len(spec.terrain))
        sides = [side.split("/") for river in spec.rivers.values() for side in river.split()]
        self.map = HexMap(
            grid,
            terrain_in(spec.terrain, spec.country),
            links_along(grid, spec.roads),
            [(grid.parse(a), grid.parse(b)) for a, b in sides],
            list("".join(spec.sectors)),
            {grid.parse(label): name for label, name in spec.towns.items()},
        )
        self.rhine_bank = tuple(grid.parse(label) for label in spec.rhine_bank)
        passable = {name: 1.0 for name, kind in spec.country.items() if kind.landscape}
        self.movement = MovementTable(movement_graph(self.map, Mobility(passable, road=1.0)))
        self.to_the_rhine = self.movement.costs_to(self.rhine_bank)
        self.sectors = "".join(spec.sectors)

    def landscape(self, hex_: int) -> str:
        return self.spec.country[self.map.terrain[hex_]].landscape or "open"

    def has_key_ground(self, hex_: int) -> bool:
        """Whether it is a town, or a road crosses a river into it."""
        bridged = any(self.map.has_river(hex_, h) and self.map.has_road(hex_, h) for h in self.grid.neighbours[hex_])
        return bridged or self.landscape(hex_) == "urban"

    def held(self, hex_: int) -> bool:
        return self.sectors[hex_] != NO_SECTOR

    def sector(self, hex_: int) -> str:
        """The letter of the hex's sector; behind the Allied line, of the nearest one."""
        if self.held(hex_):
            return self.sectors[hex_]
        held = [other for other in range(self.grid.size) if self.held(other)]
        return self.sectors[min(held, key=lambda other: self.grid.distance(hex_, other))]

    def place(self, hex_: int) -> str:
        """Such as `Goch (F5)`, or `F4`."""
        label = self.grid.label(hex_)
        return f"{self.map.names[hex_]} ({label})" if hex_ in self.map.names else label


@lru_cache(maxsize=16)
def atlas_of(book: Rulebook) -> Atlas:
    return Atlas(book)
