"""Where each formation should go, and how boldly."""

from typing import Final, final

from policies.doctrine.race_for_victory.strength import army, near, total
from policies.doctrine.weights import weights_in
from scenarios.race_for_victory.actions import ATTACK, PROBE, RACE
from scenarios.race_for_victory.flood import UNREACHED
from scenarios.race_for_victory.ground import EAST, GRID, NOTHING, RHINE, WEST, ranges
from scenarios.race_for_victory.profiles import NATO, SOVIETS, VEHICLE
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.staff.officer import is_a_way_out
from scenarios.race_for_victory.staff.routes import field_to, position_of
from scenarios.race_for_victory.units import DEAD, EXITED, Formation
from scenarios.race_for_victory.victory import holds, standing, villages_held

_WEIGHTS: Final = weights_in("race_for_victory", "weights")
CONTACT: Final = int(_WEIGHTS["contact"])
THREAT: Final = int(_WEIGHTS["threat"])
ODDS: Final = [_WEIGHTS["nato_odds"], _WEIGHTS["soviet_odds"]]
LAST_TURNS: Final = int(_WEIGHTS["last_turns"])
CROSSING_ODDS: Final = _WEIGHTS["crossing_odds"]
# An objective this near to the present one is not worth a change.
_CLOSE_ENOUGH: Final = 1


@final
class Aim:
    def __init__(self, hex_: int, why: str) -> None:
        self.hex, self.why = hex_, why


def aims_of(race: Race, formation: Formation) -> list[Aim]:
    """The best first. One that is much the same as the present objective becomes that."""
    here = position_of(race, formation)
    if formation.kind.flies:
        aims = _hunting(race, formation.kind.side, here)
    elif formation.kind.side == NATO:
        aims = _for_nato(race, here)
    else:
        aims = _for_soviets(race, formation, here)
    kept: list[Aim] = []
    for aim in [aim for aim in aims if race.ground.is_land[aim.hex]] or [Aim(race.ground.bridgehead[0], "to regroup")]:
        if formation.objective >= 0 and _alike(race, aim.hex, formation.objective):
            aim.hex = formation.objective
        if not any(_alike(race, aim.hex, other.hex) for other in kept):
            kept.append(aim)
    return kept


def _alike(race: Race, a: int, b: int) -> bool:
    village = race.ground.village_at
    if (GRID.column(a) == 0) != (GRID.column(b) == 0):
        return False
    return village[a] == village[b] and (village[a] != NOTHING or ranges(a)[b] <= _CLOSE_ENOUGH)


def _nearest(race: Race, here: int, hexes: list[int], why: str) -> list[Aim]:
    """The one that can soonest be reached on the ground, if any can."""
    field, best, least = field_to(race, here), -1, UNREACHED
    for hex_ in hexes:
        if field[hex_] < least:
            best, least = hex_, field[hex_]
    return [Aim(best, why)] if best >= 0 else []


def _to_take(race: Race, side: int, bank: int) -> list[int]:
    ground = race.ground
    return [hexes[0] for hexes in ground.villages if ground.bank[hexes[0]] == bank and not holds(race, side, hexes)]


def _enemies_on(race: Race, side: int, bank: int) -> list[int]:
    return [unit.hex for unit in race.on_ground(1 - side) if race.ground.bank[unit.hex] == bank]


def _hunting(race: Race, side: int, here: int) -> list[Aim]:
    """Helicopters go for the vehicles that are nearest to them and to the bridgehead."""
    centre = race.ground.bridgehead[0]
    prey = [unit.hex for unit in race.on_ground(1 - side) if unit.kind.sort == VEHICLE]
    ranked = sorted([(ranges(here)[hex_] + ranges(centre)[hex_]) * 2048 + hex_ for hex_ in prey])
    return [*[Aim(rank % 2048, "to hunt tanks") for rank in ranked[:1]], Aim(centre, "to cover the bridgehead")]


def _for_nato(race: Race, here: int) -> list[Aim]:
    ground, west = race.ground, _enemies_on(race, NATO, WEST)
    centre = ground.bridgehead[0]
    crush = [Aim(centre, "to crush the bridgehead")]
    mop_up = _nearest(race, here, west, "to clear the west bank")
    if any(race.holders[hex_] != NATO + 1 for hex_ in ground.bridgehead):
        in_the_way = len(mop_up) > 0 and ranges(here)[mop_up[0].hex] + THREAT < ranges(here)[centre]
        return mop_up + crush if in_the_way else crush + mop_up
    if west:
        return mop_up + crush
    guard = _guard_post(race)
    advance = _nearest(race, here, _to_take(race, NATO, WEST) + _to_take(race, NATO, EAST), "to take every village")
    advance += _nearest(race, here, _enemies_on(race, NATO, EAST), "to drive the Soviets back")
    soviets = [unit for unit in army(race, SOVIETS) if unit.hex < 0 or field_to(race, centre)[unit.hex] != UNREACHED]
    bold = total(race, race.on_ground(NATO)) >= CROSSING_ODDS * total(race, soviets)
    return advance + guard if bold else guard + advance


def _guard_post(race: Race) -> list[Aim]:
    """The west end of the Rhine bridge that the Soviets are nearest to."""
    ground, post, least = race.ground, race.ground.bridgehead[0], UNREACHED
    for bridge in ground.bridges:
        for enemy in race.on_ground(SOVIETS) if ground.bank[bridge] == RHINE and bridge not in race.fallen else []:
            if field_to(race, bridge)[enemy.hex] < least:
                post, least = bridge - 2, field_to(race, bridge)[enemy.hex]
    return [Aim(post, "to guard the Rhine")]


def _may_exit(race: Race, formation: Formation) -> bool:
    """It is strong enough to count, and others will stay to hold the west bank."""
    places = [unit.place for unit in race.members(formation)]
    stay = [unit for unit in race.on_ground(SOVIETS) if unit.listing.formation is not formation.kind]
    held = villages_held(race, SOVIETS, WEST) >= race.book.scenario.decisive_villages
    covered = any(race.ground.bank[unit.hex] == WEST for unit in stay)
    return 2 * places.count(DEAD) <= len(places) and covered and (held or EXITED in places)


def _for_soviets(race: Race, formation: Formation, here: int) -> list[Aim]:
    ground = race.ground
    hold = [Aim(ground.bridgehead[0], "to hold the bridgehead")]
    if formation.kind.airborne:
        return hold
    onwards = _nearest(race, here, ground.entries, "to break out west") if _may_exit(race, formation) else []
    onwards += _nearest(race, here, _to_take(race, SOVIETS, WEST), "to take the western villages")
    # An objective on the west edge would take it off the map.
    enemies = [unit.hex + int(GRID.column(unit.hex) == 0) for unit in race.on_ground(NATO)]
    onwards += _nearest(race, here, enemies, "to destroy the nearest enemy")
    safe = holds(race, SOVIETS, ground.bridgehead) and not near(race, NATO, ground.bridgehead[0], THREAT)
    return onwards + hold if safe and ground.bank[here] == WEST else hold + onwards


def posture_for(race: Race, formation: Formation) -> int:
    side, here = formation.kind.side, position_of(race, formation)
    enemy = total(race, near(race, 1 - side, here, CONTACT))
    if formation.kind.airborne:
        return PROBE
    if formation.kind.flies:
        return ATTACK
    if not enemy or is_a_way_out(formation):
        return RACE
    entering = [unit for unit in race.fielded(formation) if unit.hex < 0]
    if total(race, near(race, side, here, CONTACT) + entering) >= ODDS[side] * enemy:
        return ATTACK
    pressed = race.terms.turn_limit - race.turn < LAST_TURNS and standing(race) * (1 if side == NATO else -1) <= 0
    return ATTACK if pressed else PROBE
