"""Where a unit may go (BASE-6 to 9), and the minefields and tank traps in its way (BASE-22, COR-11)."""

from typing import Final, final

from pathing import Flood
from scenarios.christmas.data.ground import HEXES, label
from scenarios.christmas.data.rulebook import AMERICANS, FOOT, GERMANS
from scenarios.christmas.position import AIRMEN, Position, Unit
from scenarios.christmas.rules.airmen import occupier
from scenarios.christmas.rules.casualties import suffer
from umpire_ai.toolkit import clash, counted

OPEN: Final = 0
FULL: Final = 1  # it may pass through
HELD: Final = 2  # by the enemy


def access(position: Position, unit: Unit, hex_: int) -> int:
    """COR-26, 27: the airmen count towards anyone's stack, and bar a hex only to Germans who have yet to beat them."""
    stack = vehicles = friends = 0
    defiant = False
    for other in position.units:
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
    book = position.book
    return FULL if stack >= book.stacking or (unit.profile.vehicle and vehicles >= book.stacked_vehicles) else OPEN


def trapped(position: Position, unit: Unit, hex_: int) -> bool:
    return unit.profile.vehicle and hex_ in position.traps


def has_seat(position: Position, squad: Unit, vehicle: Unit) -> bool:
    if squad.profile.vehicle or not vehicle.profile.vehicle or vehicle.side != squad.side or vehicle.hex < 0:
        return False
    riders = len([unit for unit in position.units if unit.carrier == vehicle.index])
    return squad.carrier != vehicle.index and riders < vehicle.profile.seats


@final
class Reach:
    """The cheapest way to each hex within a unit's points. A passenger first pays to get down."""

    def __init__(self, position: Position, unit: Unit, points: int) -> None:
        self.unit, self.points = unit, points
        self._access = [OPEN] * HEXES
        barred = position.traps.copy() if unit.profile.vehicle else []
        for other in position.units:
            if other.exposed and other is not unit:
                self._access[other.hex] = access(position, unit, other.hex)
                if self._access[other.hex] == HELD:
                    barred.append(other.hex)
        for hex_ in barred:
            self._access[hex_] = HELD
        moves, start = position.ground.moves[unit.profile.mobility], position.book.boarding if unit.carrier >= 0 else 0
        # A minefield ends a move.
        self._flood = Flood(moves, [unit.hex], points, barred, position.mines, spent=start)
        self.hexes = self._flood.hexes

    def cost(self, hex_: int) -> int:
        """Of getting to one of `hexes`."""
        return int(self._flood.costs[hex_])

    def may_stop(self, hex_: int) -> bool:
        """Whether it may end a move in one of `hexes`."""
        return self._access[hex_] == OPEN and (hex_ != self.unit.hex or self.unit.carrier >= 0)

    def leaves(self, hex_: int, spare: int) -> bool:
        """Whether it gets there with so many points to spare."""
        return self._flood.costs[hex_] + spare <= self.points

    def path_to(self, hex_: int) -> list[int]:
        """The hexes to enter. A passenger's first is the one that it is in."""
        return self._flood.path_to(hex_)[int(self.unit.carrier < 0) :]


def may_be_helped_aboard(position: Position, squad: Unit, vehicle: Unit) -> bool:
    """BASE-25: a shaken squad cannot move, but it may still get into a vehicle in its own hex."""
    beside = squad.exposed and vehicle.hex == squad.hex
    return position.book.shaken_may_board and beside and has_seat(position, squad, vehicle)


def may_board(position: Position, reach: Reach, vehicle: Unit) -> bool:
    """COR-24: the airmen ride like any squad of the side that controls them."""
    if reach.unit.shaken:
        return may_be_helped_aboard(position, reach.unit, vehicle)
    if vehicle.hex < 0 or not reach.leaves(vehicle.hex, position.book.boarding):
        return False
    mined = vehicle.hex != reach.unit.hex and vehicle.hex in position.mines
    return not mined and has_seat(position, reach.unit, vehicle)


def place(position: Position, unit: Unit, hex_: int) -> None:
    """Its passengers go with it."""
    unit.hex, unit.carrier = hex_, -1
    if unit.profile.vehicle:
        for rider in position.units:
            if rider.carrier == unit.index:
                rider.hex = hex_


def may_exit(position: Position, reach: Reach) -> bool:
    """COR-38 to 41: by their controller's own exit, with a point to spare and an escort waiting."""
    unit = reach.unit
    if unit.index != AIRMEN:
        return False
    way_out = position.ground.exits[unit.side]
    return reach.leaves(way_out, position.book.exit_cost) and occupier(position, way_out) == unit.side


def costs_to(position: Position, mobility: int, goal: int) -> bytes:
    """Each hex's distance from the goal, in sixths of a point, or FAR. It ignores units, but not tank traps."""
    key = 0
    if mobility != FOOT:
        for hex_ in position.ground.traps:
            key = 2 * key + int(hex_ in position.traps)
    key = (key * 3 + mobility) * HEXES + goal
    costs = position.book.routes.get(key)
    if costs is None:
        barred = [] if mobility == FOOT else position.traps
        costs = position.book.routes[key] = position.ground.costs_to(mobility, goal, barred)
    return costs


def set_off_mines(position: Position, unit: Unit) -> None:
    position.take_dice(unit)
    hits = position.roll(1 - unit.side, position.book.mine_dice, position.book.mine_hit)
    if position.journal is not None:
        text = f"{unit.does('enter')} the minefield in {label(unit.hex)}: {counted(hits, 'hit')}."
        verb = "enter" if unit.index == AIRMEN else "enters"
        aim = clash(unit.side, unit.subject, verb, "a minefield", [], label(unit.hex))
        position.tell("mines", "BASE-22", text, target=unit.id, hits=hits, clash=aim)
    suffer(position, unit, hits, False)


def may_clear(position: Position, unit: Unit) -> bool:
    if unit.index == AIRMEN or unit.profile.vehicle or unit.profile.crewed:
        return False
    return unit.hex in position.mines or unit.hex in position.traps


def obstacle_in(position: Position, hex_: int) -> str:
    return "minefield" if hex_ in position.mines else "tank traps"


def clear(position: Position, unit: Unit) -> None:
    if position.journal is not None:
        text = f"{unit.subject} clears the {obstacle_in(position, unit.hex)} in {label(unit.hex)}."
        position.tell("clear", "COR-11 BASE-22", text, counter=unit.id)
    if unit.hex in position.mines:
        position.mines = [hex_ for hex_ in position.mines if hex_ != unit.hex]
    else:
        position.traps = [hex_ for hex_ in position.traps if hex_ != unit.hex]
