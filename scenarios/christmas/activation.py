"""What a unit may do with its action (BASE-3, 4)."""

from scenarios.christmas.actions import ASSAULT, attack_action
from scenarios.christmas.assault import assaults
from scenarios.christmas.ground import AROUND, FAR
from scenarios.christmas.mission import Mission
from scenarios.christmas.movement import HELD, access
from scenarios.christmas.profiles import MORTARS, ON_INFANTRY, SMALL_ARMS
from scenarios.christmas.shots import may_fire, may_target, shot, under_area_fire
from scenarios.christmas.units import FRESH, Unit


def may_activate(mission: Mission, unit: Unit, side: int) -> bool:
    """COR-13, 19: the airmen belong to no side until one controls them."""
    if unit.side != side or unit.stance != FRESH or unit.hex < 0:
        return False
    return not unit.shaken or may_fire(mission, unit)


def may_prepare(unit: Unit) -> bool:
    """For op fire, which mortars do not give."""
    return unit.exposed and unit.fights and not unit.shaken and unit.profile.dice(SMALL_ARMS, ON_INFANTRY, 1) > 0


def firing_cost(mission: Mission, unit: Unit) -> int:
    return mission.book.firing_cost[int(unit.profile.vehicle)]


def may_fire_and_move(mission: Mission, unit: Unit, points: int) -> bool:
    return unit.fights and not unit.profile.crewed and points >= firing_cost(mission, unit)


def may_assault(mission: Mission, unit: Unit, points: int) -> bool:
    return assaults(unit) and points >= mission.book.assault_cost


def aiming_mark(mission: Mission, unit: Unit, hex_: int, suppressive: bool) -> Unit | None:
    """A mortar hits everyone in a hex, so only one of them is offered as its target."""
    for target in under_area_fire(mission, hex_, suppressive):
        if may_target(unit, target):
            return target
    return None


def attack_actions(mission: Mission, unit: Unit, moving: bool) -> list[int]:
    if not may_fire(mission, unit):
        return []
    return [
        attack_action(target.index, arm, suppressive)
        for target in mission.units
        if may_target(unit, target)
        for arm in (SMALL_ARMS, MORTARS)
        for suppressive in (False, True)
        if shot(mission, unit, unit.hex, target, arm, suppressive, moving)[0]
        and (arm != MORTARS or target is aiming_mark(mission, unit, target.hex, suppressive))
    ]


def assault_actions(mission: Mission, unit: Unit, points: int) -> list[int]:
    if not unit.exposed or not may_assault(mission, unit, points):
        return []
    hexes = AROUND[6 * unit.hex : 6 * unit.hex + 6]
    return [ASSAULT + way for way in range(6) if hexes[way] != FAR and access(mission, unit, hexes[way]) == HELD]
