"""Where a unit may go (BASE-6 to 9)."""

from typing import Final, final

from scenarios.christmas.ground import AROUND, FAR, HEXES
from scenarios.christmas.mission import Mission
from scenarios.christmas.profiles import AMERICANS, GERMANS
from scenarios.christmas.units import AIRMEN, Unit

OPEN: Final = 0
FULL: Final = 1  # it may pass through
HELD: Final = 2  # by the enemy


def access(mission: Mission, unit: Unit, hex_: int) -> int:
    """COR-26, 27: the airmen count towards anyone's stack, and bar a hex only to Germans who have yet to beat them."""
    stack = vehicles = friends = 0
    defiant = False
    for other in mission.units:
        if other.hex != hex_ or other.carrier >= 0 or other is unit:
            continue
        if other.index == AIRMEN:
            defiant = other.side == AMERICANS and unit.side == GERMANS
        elif other.side != unit.side:
            return HELD
        else:
            friends += 1
        stack += 1
        vehicles += int(other.profile.vehicle)
    if defiant and not friends and unit.hex != hex_:
        return HELD
    book = mission.book
    return FULL if stack >= book.stacking or (unit.profile.vehicle and vehicles >= book.stacked_vehicles) else OPEN


def trapped(mission: Mission, unit: Unit, hex_: int) -> bool:
    return unit.profile.vehicle and hex_ in mission.traps


def has_seat(mission: Mission, squad: Unit, vehicle: Unit) -> bool:
    if squad.profile.vehicle or not vehicle.profile.vehicle or vehicle.side != squad.side or vehicle.hex < 0:
        return False
    riders = len([unit for unit in mission.units if unit.carrier == vehicle.index])
    return squad.carrier != vehicle.index and riders < vehicle.profile.seats


@final
class Reach:
    """The cheapest way to each hex within a unit's points. A passenger first pays to get down."""

    def __init__(self, mission: Mission, unit: Unit, points: int) -> None:
        self.unit, self.points = unit, points
        self.costs = [FAR] * HEXES
        self.hexes: list[int] = []
        self._before = [-1] * HEXES
        self._access = [OPEN] * HEXES
        for other in mission.units:
            if other.exposed and other is not unit:
                self._access[other.hex] = access(mission, unit, other.hex)
        if unit.profile.vehicle:
            for hex_ in mission.traps:
                self._access[hex_] = HELD
        start = mission.book.boarding if unit.carrier >= 0 else 0
        if start <= points:
            self._flood(mission, start)

    def _flood(self, mission: Mission, start: int) -> None:
        steps, costs, origin = mission.ground.steps[self.unit.profile.mobility], self.costs, self.unit.hex
        costs[origin] = start
        self.hexes.append(origin)
        queue, done = [origin], 0
        while done < len(queue):
            here = queue[done]
            done += 1
            # A minefield ends a move.
            if here != origin and here in mission.mines:
                continue
            for way in range(6 * here, 6 * here + 6):
                cost, there = costs[here] + steps[way], AROUND[way]
                if steps[way] and cost <= self.points and cost < costs[there] and self._access[there] != HELD:
                    if costs[there] == FAR:
                        self.hexes.append(there)
                    costs[there], self._before[there] = cost, here
                    queue.append(there)

    def may_stop(self, hex_: int) -> bool:
        """Whether it may end a move in one of `hexes`."""
        return self._access[hex_] == OPEN and (hex_ != self.unit.hex or self.unit.carrier >= 0)

    def leaves(self, hex_: int, spare: int) -> bool:
        """Whether it gets there with so many points to spare."""
        return self.costs[hex_] + spare <= self.points

    def path_to(self, hex_: int) -> list[int]:
        """The hexes to enter. A passenger's first is the one that it is in."""
        path = []
        while hex_ != self.unit.hex:
            path.append(hex_)
            hex_ = self._before[hex_]
        if self.unit.carrier >= 0:
            path.append(hex_)
        path.reverse()
        return path


def may_board(mission: Mission, reach: Reach, vehicle: Unit) -> bool:
    """COR-24: the airmen ride like any squad of the side that controls them."""
    if vehicle.hex < 0 or not reach.leaves(vehicle.hex, mission.book.boarding):
        return False
    mined = vehicle.hex != reach.unit.hex and vehicle.hex in mission.mines
    return not mined and has_seat(mission, reach.unit, vehicle)


def place(mission: Mission, unit: Unit, hex_: int) -> None:
    """Its passengers go with it."""
    unit.hex, unit.carrier = hex_, -1
    if unit.profile.vehicle:
        for rider in mission.units:
            if rider.carrier == unit.index:
                rider.hex = hex_
