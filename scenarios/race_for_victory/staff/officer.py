"""The staff's next action. It remembers nothing, so an order can be interrupted at any point."""

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory.activation import ready
from scenarios.race_for_victory.artillery import aim_points, callable_missions, spotter
from scenarios.race_for_victory.assault import partner_of
from scenarios.race_for_victory.ground import GRID, ranges
from scenarios.race_for_victory.legality import mission_targets
from scenarios.race_for_victory.movement import entry_hexes, exit_hex, gap_to, launch_hex
from scenarios.race_for_victory.profiles import INFANTRY, NATO, SAM
from scenarios.race_for_victory.race import AIMING, ORDERS, Race
from scenarios.race_for_victory.setup import drop_zone, next_to_drop, next_weapon, unarmed
from scenarios.race_for_victory.staff.appraisal import assault_gain, best_target, shelling_worth
from scenarios.race_for_victory.staff.routes import guide
from scenarios.race_for_victory.staff.siting import Siting
from scenarios.race_for_victory.transport import loadable, may_unload
from scenarios.race_for_victory.units import HE_MISSION, HEAVY_MISSION, Formation, Unit


def staff_action(race: Race) -> int:
    """WAW-13.1."""
    formation = race.formations[race.active]
    if race.step == AIMING:
        return act.HEX + best_shelling(race, race.mission, mission_targets(race))[0]
    if race.step == ORDERS:
        return _call(race, formation) or _next_unit(race, formation)
    unit = race.units[race.selected]
    if unit.done:
        return act.DONE
    return _finish(race, formation, unit) if unit.moved or race.posture == act.STAND else _order(race, formation, unit)


def best_shelling(race: Race, mission: int, hexes: list[int]) -> tuple[int, float]:
    best, most = -1, -1.0
    for hex_ in hexes:
        if shelling_worth(race, mission, hex_) > most:
            best, most = hex_, shelling_worth(race, mission, hex_)
    return best, most


def _call(race: Race, formation: Formation) -> int:
    """0 if no mission is worth calling. Smoke is left to the commander."""
    missions = callable_missions(race, formation)
    for mission in (HEAVY_MISSION, HE_MISSION):
        if mission in missions:
            hexes = aim_points(race, race.side, mission, spotter(race, formation))
            if best_shelling(race, mission, hexes)[1] >= race.book.staff.mission:
                return act.CALL + mission
    return 0


def _next_unit(race: Race, formation: Formation) -> int:
    """The HQ leads, so that the rest can keep near it. Infantry go last, once fire has prepared their assault."""
    action, least = act.DONE, 3
    for unit in ready(race):
        rank = 2 if unit.kind.sort == INFANTRY else int(unit.index != formation.host)
        if rank < least:
            action, least = act.PICK + unit.index, rank
    return action


def _should_dismount(race: Race, formation: Formation, carrier: Unit) -> bool:
    if not may_unload(race, carrier):
        return False
    there = formation.objective >= 0 and ranges(formation.objective)[carrier.hex] <= carrier.kind.move // 2
    near = gap_to(race.on_ground(1 - carrier.side), carrier.hex) <= race.book.dismount
    return there and not is_a_way_out(formation) if race.posture == act.RACE else there or near


def _should_mount(race: Race, formation: Formation, carrier: Unit) -> bool:
    far = ranges(formation.objective)[carrier.hex] >= race.book.remount
    return far and gap_to(race.on_ground(1 - carrier.side), carrier.hex) > race.book.dismount


def is_a_way_out(formation: Formation) -> bool:
    """Soviet ground units that race for the west edge leave by it."""
    return formation.kind.side != NATO and not formation.kind.flies and GRID.column(formation.objective) == 0


def _finish(race: Race, formation: Formation, unit: Unit) -> int:
    """For a unit that is where it will stay."""
    if _should_dismount(race, formation, unit):
        return act.UNLOAD
    target = best_target(race, unit)[0]
    return act.FIRE + target if target >= 0 else act.DONE


def _order(race: Race, formation: Formation, unit: Unit) -> int:
    if race.posture == act.RACE and is_a_way_out(formation) and exit_hex(race, unit) >= 0:
        return act.EXIT
    if _should_dismount(race, formation, unit):
        return act.UNLOAD
    riders = loadable(race, unit)
    if riders and _should_mount(race, formation, unit):
        return act.LOAD + riders[0].index
    siting = _siting(race, formation, unit)
    hex_, score = siting.best_hex()
    charge = _charge(race, unit, siting, score)
    return charge or (act.HEX + hex_ if hex_ != unit.hex else _finish(race, formation, unit))


def _siting(race: Race, formation: Formation, unit: Unit) -> Siting:
    posture = race.book.postures[race.posture]
    here = unit.hex
    if here < 0:
        edge = entry_hexes(race, unit)
        here = edge[len(edge) // 2]
    field = guide(race, race.waypoint, here, unit.kind.sort == INFANTRY, unit.kind.flies)
    # A helicopter keeps its distance, since it fights from afar.
    spread = unit.kind.longest * 2 // 3 if unit.kind.flies and race.posture != act.RACE else posture.spread
    return Siting(race, unit, posture, field, here, spread if race.waypoint == formation.objective else 0)


def _charge(race: Race, unit: Unit, siting: Siting, to_beat: float) -> int:
    """The assault that scores better than `to_beat`, or 0."""
    action = 0
    for enemy in race.on_ground(1 - unit.side) if unit.on_ground and siting.posture.assault else []:
        launch = launch_hex(race, unit, enemy.hex) if ranges(unit.hex)[enemy.hex] <= unit.kind.move else -1
        if launch >= 0:
            partner = partner_of(race, unit) if launch == unit.hex else None
            attackers = [unit] if partner is None else [unit, partner]
            gain = assault_gain(race, attackers, enemy.hex, siting.prize(enemy.hex) + siting.posture.progress)
            score = siting.ground_score(launch) + siting.posture.assault * gain - siting.exposure(launch)
            if gain > 0 and score > to_beat:
                joint = act.JOINT_ASSAULT + GRID.direction(unit.hex, enemy.hex)
                action, to_beat = act.HEX + enemy.hex if partner is None else joint, score
    return action


def set_up_action(race: Race) -> int:
    """Support weapons go to the airborne first, and then to whichever formation has fewest."""
    if next_weapon(race):
        anti_air = any(weapon.sort == SAM for weapon in unarmed(race)[0].kind.armed[next_weapon(race)].weapons)
        return act.PICK + min([(_claim(race, unit, anti_air), unit.index) for unit in unarmed(race)])[1]
    unit = next_to_drop(race)
    assert unit is not None
    ground = race.ground
    ranks = [
        (hex_ not in ground.bridgehead, len(race.ground_units_in(hex_)), -ground.cover[hex_], hex_)
        for hex_ in drop_zone(race, unit)
    ]
    return act.HEX + min(ranks)[3]


def _claim(race: Race, unit: Unit, anti_air: bool) -> int:
    """The lower, the stronger."""
    if unit.listing.formation.airborne:
        return -1
    weapons = [weapon for other in race.members(race.formation_of(unit)) for weapon in other.kind.weapons]
    return len([weapon for weapon in weapons if not weapon.gun and (weapon.sort == SAM) == anti_air])
