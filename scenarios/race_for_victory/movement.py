"""Where a unit may go."""

from scenarios.race_for_victory.flood import UNREACHED, Flood
from scenarios.race_for_victory.ground import GRID, ranges
from scenarios.race_for_victory.profiles import INFANTRY, NATO, SOVIETS
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.units import Unit


def going_of(race: Race, unit: Unit) -> bytes:
    ground = race.ground
    return ground.in_the_air if unit.kind.flies else ground.on_foot if unit.kind.sort == INFANTRY else ground.on_tracks


def _crowds_out(unit: Unit, other: Unit) -> bool:
    """Whether `other` alone keeps a unit from stopping in its hex. RFV-07, WAW-10.1."""
    if other.side != unit.side:
        return unit.kind.flies or not other.kind.flies
    return other.listing.formation.nation != unit.listing.formation.nation or (unit.kind.flies and other.kind.flies)


def may_stop(race: Race, unit: Unit, hex_: int) -> bool:
    """WAW-3.3: only ground units count towards a stack."""
    stack = 0
    for other in race.units:
        if other.hex == hex_ and other is not unit:
            if _crowds_out(unit, other):
                return False
            stack += int(not other.kind.flies)
    return unit.kind.flies or stack < race.book.stacking


def entry_hexes(race: Race, unit: Unit) -> list[int]:
    """RFV-06, RFV-09: NATO comes on by its sector's road, unless the enemy is on that or it flies."""
    ground = race.ground
    if unit.side == SOVIETS:
        return ground.east_edge
    sector = race.sectors[unit.listing.formation.nation]
    road = ground.entries[sector]
    held = any(other.side != NATO for other in race.ground_units_in(road))
    return ground.west_edges[sector] if held or unit.kind.flies else [road]


def reach_of(race: Race, unit: Unit) -> Flood:
    """What the rest of its movement allows the unit in hand. It may pass through friends."""
    if race.reach is None:
        barred = [] if unit.kind.flies else [enemy.hex for enemy in race.on_ground(1 - unit.side)] + race.fallen
        starts, first = (entry_hexes(race, unit), 1) if unit.hex < 0 else ([unit.hex], unit.used)
        race.reach = Flood(going_of(race, unit), starts, first, first if unit.moved else unit.kind.move, barred)
    return race.reach


def gap_to(enemies: list[Unit], hex_: int) -> int:
    """The distance to the nearest of them."""
    distances, gap = ranges(hex_), UNREACHED
    for enemy in enemies:
        gap = min(gap, distances[enemy.hex])
    return gap


def destinations(race: Race, unit: Unit) -> list[int]:
    """The cheapest first. WAW-6.2: a disrupted unit may not end nearer to the enemy."""
    reach, shut = reach_of(race, unit), {unit.hex}
    for other in race.units:
        if other.hex >= 0 and reach.costs[other.hex] != UNREACHED and not may_stop(race, unit, other.hex):
            shut.add(other.hex)
    hexes = [hex_ for hex_ in reach.hexes if hex_ not in shut]
    if not unit.disrupted or unit.hex < 0:
        return hexes
    enemies = race.on_ground(1 - unit.side)
    gap = gap_to(enemies, unit.hex)
    return [hex_ for hex_ in hexes if gap_to(enemies, hex_) >= gap]


def launch_hex(race: Race, unit: Unit, objective: int) -> int:
    """WAW-9.1: the hex from which the unit would assault one that the enemy holds, or -1 if it cannot."""
    if unit.disrupted or unit.moved or unit.kind.flies:
        return -1
    reach, best, least = reach_of(race, unit), -1, unit.kind.move + 1
    for direction in range(6):
        beside = GRID.step(objective, direction)
        step = reach.going[6 * beside + (direction + 3) % 6] if beside >= 0 else 0
        if step and reach.costs[beside] + step < least and may_stop(race, unit, beside):
            best, least = beside, reach.costs[beside] + step
    return best


def exit_hex(race: Race, unit: Unit) -> int:
    """RFV-20: the hex of the west edge by which a Soviet ground unit could leave, for one more point, or -1."""
    if unit.side != SOVIETS or not unit.on_ground or unit.disrupted or unit.moved:
        return -1
    reach = reach_of(race, unit)
    for hex_ in reach.hexes if GRID.column(unit.hex) < unit.kind.move else []:
        if GRID.column(hex_) == 0 and reach.costs[hex_] < unit.kind.move:
            return hex_
    return -1
