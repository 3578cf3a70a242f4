"""TOP-7.2, TOP-7.3: retreats, and thinning out a hex that is over the stacking limit."""

from typing import final

from scenarios.toppling.casualties import eliminate, lose_step
from scenarios.toppling.ground import FAR
from scenarios.toppling.movement import escort, travel
from scenarios.toppling.stacking import has_room
from scenarios.toppling.supply import is_open, supply_lengths
from scenarios.toppling.units import Unit
from scenarios.toppling.war import War


@final
class Withdrawal:
    """The best way back: through the fewest enemy zones, then to a hex with room, then towards supply."""

    def __init__(self, war: War, unit: Unit, hexes: int, lengths: list[int]) -> None:
        self.war, self.unit, self.hexes, self.lengths = war, unit, hexes, lengths
        self.path: list[int] = []
        self._least = 0
        self._extend([], unit.hex, 0)

    def _extend(self, path: list[int], here: int, zones: int) -> None:
        war, unit = self.war, self.unit
        if len(path) == self.hexes:
            badness = (2 * zones + (0 if has_room(war, unit, here) else 1)) * (FAR + 1) + self.lengths[here]
            if not self.path or badness < self._least:
                self.path, self._least = path, badness
            return
        for there in war.ground.links[here]:
            if not war.stacked[1 - unit.side][there] and war.ground.distance(unit.hex, there) > len(path):
                self._extend([*path, there], there, zones + (1 if war.zones[1 - unit.side][there] else 0))


def retreat(war: War, units: list[Unit], hexes: int) -> None:
    if not units or not hexes:
        return
    side = units[0].side
    lengths = supply_lengths(war, side, FAR - 1)
    escorts: dict[int, int] = {}
    for unit in units:
        start, path = unit.hex, Withdrawal(war, unit, hexes, lengths).path
        if path:
            _fall_back(war, unit, path)
        else:
            eliminate(war, unit, "TOP-7.2", "cannot retreat, and is eliminated")
        if unit.hex >= 0:
            make_room(war, unit)
        if unit.hex >= 0:
            escorts[start] = unit.hex
    # Only now is it known which was the last to get away.
    for start, refuge in escorts.items():
        escort(war, side, start, refuge)


def _fall_back(war: War, unit: Unit, path: list[int]) -> None:
    for hex_ in path:
        if war.zones[1 - unit.side][hex_]:
            lose_step(war, unit, "TOP-7.2", " retreating through an enemy zone")
        if unit.hex < 0:
            return
    travel(war, unit, path, "retreat", "TOP-7.2", "retreats to")


def make_room(war: War, unit: Unit) -> None:
    """If its hex is overstacked it goes on to the nearest with room, by a way that supply could take."""
    if war.stacked[unit.side][unit.hex] <= war.book.stacking:
        return
    paths, seen = [[unit.hex]], {unit.hex}
    for path in paths:
        for there in war.ground.links[path[-1]]:
            if there not in seen and is_open(war, unit.side, there):
                if has_room(war, unit, there):
                    travel(war, unit, [*path[1:], there], "move", "TOP-7.3", "has no room, and goes to")
                    return
                seen.add(there)
                paths.append([*path, there])
    eliminate(war, unit, "TOP-7.3", "has no room to stand in, and is eliminated")
