"""Where a unit may go, and loading and unloading carriers."""

from math import inf

from pathing import CostTable, Flood
from scenarios.race_for_victory.data.ground import GRID, UNREACHED, ranges
from scenarios.race_for_victory.data.rulebook import INFANTRY, NATO, SOVIETS
from scenarios.race_for_victory.position import ABOARD, Position, Unit


def step_costs(position: Position, unit: Unit) -> CostTable:
    ground = position.ground
    return ground.in_the_air if unit.kind.flies else ground.on_foot if unit.kind.sort == INFANTRY else ground.on_tracks


def _cannot_share(unit: Unit, other: Unit) -> bool:
    """RFV-07, WAW-10.1: whether `other` alone keeps a unit from stopping in its hex."""
    if other.side != unit.side:
        return unit.kind.flies or not other.kind.flies
    return other.listing.formation.nation != unit.listing.formation.nation or (unit.kind.flies and other.kind.flies)


def may_stop(position: Position, unit: Unit, hex_: int) -> bool:
    """WAW-3.3: whether the unit may end a move there. Only ground units count towards the stacking limit."""
    stack = 0
    for other in position.units:
        if other.hex == hex_ and other is not unit:
            if _cannot_share(unit, other):
                return False
            stack += int(not other.kind.flies)
    return unit.kind.flies or stack < position.book.stacking


def entry_hexes(position: Position, unit: Unit) -> list[int]:
    """RFV-06, RFV-09: NATO enters by its sector's road, or along the sector's edge if flying or blocked."""
    ground = position.ground
    if unit.side == SOVIETS:
        return ground.east_edge
    sector = position.sectors[unit.listing.formation.nation]
    road = ground.entries[sector]
    held = any(other.side != NATO for other in position.ground_units_in(road))
    return ground.west_edges[sector] if held or unit.kind.flies else [road]


def usual_entry(position: Position, unit: Unit) -> int:
    """The middle one of its entry hexes."""
    edge = entry_hexes(position, unit)
    return edge[len(edge) // 2]


def reach_of(position: Position, unit: Unit) -> Flood:
    """The hexes that the selected unit can reach with its remaining movement. It may pass through friends."""
    if position.reach is None:
        barred = [] if unit.kind.flies else [enemy.hex for enemy in position.on_ground(1 - unit.side)] + position.fallen
        starts, first = (entry_hexes(position, unit), 1) if unit.hex < 0 else ([unit.hex], unit.used)
        limit = first if unit.moved else unit.kind.move
        starts = [hex_ for hex_ in starts if hex_ not in barred]
        position.reach = Flood(step_costs(position, unit), starts, limit, barred, spent=first, cheapest_first=True)
    return position.reach


def path_to(reach: Flood, goal: int) -> list[int]:
    """A cheapest path, with both ends. Trying the neighbours in alternate orders keeps it straight."""
    path, costs = [goal], reach.costs
    while costs[path[0]] > costs[reach.hexes[0]]:
        here = path[0]
        ways = [near for near in GRID.neighbours[here] if costs[near] + reach.table.cost(near, here) == costs[here]]
        path.insert(0, ways[0] if len(path) % 2 else ways[-1])
    return path


def nearest_range(enemies: list[Unit], hex_: int) -> int:
    """The distance from the hex to the nearest of the enemies."""
    distances, gap = ranges(hex_), UNREACHED
    for enemy in enemies:
        gap = min(gap, distances[enemy.hex])
    return gap


def destinations(position: Position, unit: Unit) -> list[int]:
    """Where the unit may move to, the cheapest first. WAW-6.2: a disrupted unit may not end nearer the enemy."""
    reach, shut = reach_of(position, unit), {unit.hex}
    for other in position.units:
        if other.hex >= 0 and reach.costs[other.hex] < inf and not may_stop(position, unit, other.hex):
            shut.add(other.hex)
    hexes = [hex_ for hex_ in reach.hexes if hex_ not in shut]
    if not unit.disrupted or unit.hex < 0:
        return hexes
    enemies = position.on_ground(1 - unit.side)
    gap = nearest_range(enemies, unit.hex)
    return [hex_ for hex_ in hexes if nearest_range(enemies, hex_) >= gap]


def launch_hex(position: Position, unit: Unit, objective: int) -> int:
    """WAW-9.1: the hex from which the unit would assault the enemy in `objective`, or -1 if it cannot."""
    if unit.disrupted or unit.moved or unit.kind.flies:
        return -1
    reach, best, least = reach_of(position, unit), -1, unit.kind.move + 1.0
    for beside in GRID.neighbours[objective]:
        cost = reach.costs[beside] + reach.table.cost(beside, objective)
        if cost < least and may_stop(position, unit, beside):
            best, least = beside, cost
    return best


def exit_hex(position: Position, unit: Unit) -> int:
    """RFV-20: the hex of the west edge by which a Soviet ground unit could leave, for one more point, or -1."""
    if unit.side != SOVIETS or not unit.on_ground or unit.disrupted or unit.moved:
        return -1
    reach = reach_of(position, unit)
    for hex_ in reach.hexes if GRID.column(unit.hex) < unit.kind.move else []:
        if GRID.column(hex_) == 0 and reach.costs[hex_] < unit.kind.move:
            return hex_
    return -1


def _has_half_left(carrier: Unit) -> bool:
    """WAW-8.1: loading or unloading costs half its movement."""
    return carrier.hex >= 0 and carrier.used + carrier.kind.move // 2 <= carrier.kind.move


def _spend_half(position: Position, unit: Unit) -> None:
    unit.used += unit.kind.move // 2
    unit.spent, position.reach = True, None


def loadable(position: Position, carrier: Unit) -> list[Unit]:
    if not carrier.kind.carries or carrier.rider >= 0 or carrier.disrupted or not _has_half_left(carrier):
        return []
    stacked = [unit for unit in position.members(position.formation_of(carrier)) if unit.hex == carrier.hex]
    return [unit for unit in stacked if unit.kind.sort == INFANTRY and not (unit.done or unit.disrupted or unit.used)]


def load(position: Position, carrier: Unit, rider: Unit) -> None:
    _spend_half(position, carrier)
    carrier.rider, rider.place, rider.hex, rider.spent, rider.done = rider.index, ABOARD, -1, True, True
    formation = position.formation_of(carrier)
    if formation.host == rider.index:
        formation.host = carrier.index
    position.tell("load", "WAW-8.1", f"{carrier.title} takes {rider.title} aboard.", counter=carrier.id)


def may_unload(position: Position, carrier: Unit) -> bool:
    able = carrier.rider >= 0 and _has_half_left(carrier)
    return able and may_stop(position, position.units[carrier.rider], carrier.hex)


def unload(position: Position, carrier: Unit) -> None:
    """WAW-8.1: the passengers get down, and have half their own movement left."""
    rider, carrier.rider = position.units[carrier.rider], -1
    position.put(rider, carrier.hex)
    _spend_half(position, carrier)
    _spend_half(position, rider)
    text = f"{rider.title} gets down from {carrier.title}."
    position.tell("unload", "WAW-8.1", text, counter=rider.id, hex=GRID.label(carrier.hex))
