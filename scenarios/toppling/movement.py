"""TOP-3: movement, zones of control, and taking ground."""

from typing import final

from pathing.steps import among
from scenarios.toppling.casualties import eliminate
from scenarios.toppling.ground import FAR, GRID, HEXES
from scenarios.toppling.stacking import has_room, suits_rommel
from scenarios.toppling.units import ALLIES, GERMANS, SEATS, SIDES, Unit
from scenarios.toppling.war import War


@final
class Reach:
    """Where a unit can get to with so many MP, stacking apart. `hexes` begins with its own.

    Given `goals`, it looks no farther than the nearest.
    """

    def __init__(self, war: War, unit: Unit, allowance: int, goals: list[int] | None = None) -> None:
        self.costs = [FAR] * HEXES
        self.before = [-1] * HEXES
        self.hexes = [unit.hex]
        self.costs[unit.hex] = 0
        self._spread(war, unit, allowance, goals)

    def _spread(self, war: War, unit: Unit, allowance: int, goals: list[int] | None) -> None:
        costs, queue, ground = self.costs, [unit.hex], war.ground
        friends, enemies, zone = war.stacked[unit.side], war.stacked[1 - unit.side], war.zones[1 - unit.side]
        for here in queue:
            prices, spent = ground.costs[here], costs[here]
            for way, there in enumerate(ground.links[here]):
                cost = spent + prices[way]
                if cost > allowance or cost >= costs[there] or enemies[there]:
                    continue
                if not unit.fights and zone[there] and not friends[there]:
                    continue
                if costs[there] == FAR:
                    self.hexes.append(there)
                costs[there], self.before[there] = cost, here
                if goals is not None and among(there, goals):
                    allowance = cost
                if cost < allowance and not zone[there]:
                    queue.append(there)

    def path_to(self, hex_: int) -> list[int]:
        """Without the hex that it starts from."""
        path = []
        while self.before[hex_] >= 0:
            path.append(hex_)
            hex_ = self.before[hex_]
        path.reverse()
        return path


def reach_of(war: War, unit: Unit) -> Reach:
    """TOP-7.5: exploitation is at half speed."""
    return Reach(war, unit, (unit.allowance + 1) // 2 if war.exploiting else unit.allowance)


def places_for(war: War, unit: Unit, hexes: list[int]) -> list[int]:
    """Those that it may go to and stop in. A counter with no combat factors cannot overrun another."""
    barred = {unit.hex} if unit.fights else {unit.hex, *[other.hex for other in war.forces[1 - unit.side]]}
    return [hex_ for hex_ in hexes if hex_ not in barred and has_room(war, unit, hex_)]


def may_move(war: War, unit: Unit) -> bool:
    return unit.hex >= 0 and not unit.moved and (unit.exploits or not war.exploiting)


def travel(war: War, unit: Unit, path: list[int], kind: str, rules: str, verb: str) -> None:
    """Take a counter along a path, and tell of it as `<name> <verb> <hex>`."""
    if war.journal is not None:
        labels = [GRID.label(hex_) for hex_ in [unit.hex, *path]]
        text = f"{unit.listing.name} {verb} {war.ground.title(path[-1])}."
        war.tell(kind, rules, text, counter=unit.listing.id, path=labels, hex=labels[-1])
    war.put(unit, path[-1])
    if unit.fights:
        for hex_ in path:
            occupy(war, unit.side, hex_)


def occupy(war: War, side: int, hex_: int) -> None:
    """TOP-3.4, TOP-3.5: a combat unit enters a hex."""
    for caught in war.forces[1 - side]:
        if caught.hex == hex_:
            eliminate(war, caught, "TOP-3.5", "is caught alone")
    if war.control[hex_] != side:
        take_control(war, side, hex_)


def take_control(war: War, side: int, hex_: int) -> None:
    war.control[hex_] = side
    if war.ground.vp[hex_] and war.journal is not None:
        text = f"The {SIDES[side]} take {war.ground.names[hex_]}."
        war.tell("city", "TOP-3.4 TOP-9.1", text, hex=GRID.label(hex_), side=SEATS[side])
    if side == ALLIES and war.ground.westwall[hex_] and not war.westwall_breached:
        war.westwall_breached = True
        war.tell("westwall", "TOP-3.4", f"The Westwall is breached at {war.ground.title(hex_)}.", hex=GRID.label(hex_))


def escort(war: War, side: int, left: int, reached: int) -> None:
    """TOP-7.4: HQs, leaders and engineers go with the last combat unit to retreat or advance from their hex."""
    if not war.stacked[side][left]:
        for unit in war.stack(side, left):
            war.put(unit, reached)


def settle_rommel(war: War) -> None:
    """TTR-22: if losses or departures leave him among the SS, he goes to the nearest stack that he may join."""
    rommel = war.rommel
    if rommel.hex < 0 or suits_rommel(war.troops(GERMANS, rommel.hex)):
        return
    stacks = [unit.hex for unit in war.on_map(GERMANS) if has_room(war, rommel, unit.hex)]
    held = [hex_ for hex_ in stacks if war.stacked[GERMANS][hex_]]
    hexes = held or [hex_ for hex_ in war.ground.land if not war.stack(ALLIES, hex_) and has_room(war, rommel, hex_)]
    nearest = min([(war.ground.distance(rommel.hex, hex_), hex_) for hex_ in hexes])[1]
    travel(war, rommel, [nearest], "move", "TTR-22", "will not stay among the SS, and goes to")


def move(war: War, unit: Unit, path: list[int]) -> None:
    """With an empty path it stays where it is."""
    unit.moved, war.selected = True, -1
    if path:
        travel(war, unit, path, "move", "TOP-7.5" if war.exploiting else "TOP-3.1", "moves to")
        if unit.side == GERMANS:
            settle_rommel(war)
