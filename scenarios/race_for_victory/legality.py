"""The legal actions at each step."""

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import race as steps
from scenarios.race_for_victory.activation import may_take_hq, ready
from scenarios.race_for_victory.air import strike_points
from scenarios.race_for_victory.artillery import aim_points, callable_missions, in_stock, may_request, spotter
from scenarios.race_for_victory.assault import partner_of
from scenarios.race_for_victory.cup import designable
from scenarios.race_for_victory.ground import GRID
from scenarios.race_for_victory.march import watchers
from scenarios.race_for_victory.movement import destinations, exit_hex, launch_hex
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.setup import drop_zone, next_to_drop, unarmed
from scenarios.race_for_victory.shots import targets_of
from scenarios.race_for_victory.transport import loadable, may_unload
from scenarios.race_for_victory.turn import unsorted
from scenarios.race_for_victory.units import AIRSTRIKE, KEPT_MISSIONS, Unit


def legal_actions(race: Race) -> list[int]:
    step = race.step
    if step == steps.IN_HAND:
        return sorted(_for_unit(race, race.units[race.selected]))
    if step == steps.ORDERS:
        return _for_formation(race)
    if step == steps.OBJECTIVE:
        return [act.HEX + hex_ for hex_ in race.ground.land]
    if step == steps.AIMING:
        return [act.DONE, *sorted([act.HEX + hex_ for hex_ in mission_targets(race)])]
    if step == steps.REACTING:
        return [act.DONE, *[act.PICK + unit.index for unit in watchers(race, race.units[race.selected])], act.WAIVE]
    if step == steps.DESIGNATING:
        return [act.DONE, *[act.DESIGNATE + formation.kind.index for formation in designable(race)]]
    return _between_turns(race) if race.turn else _for_set_up(race)


def _for_set_up(race: Race) -> list[int]:
    if race.step == steps.ARMING:
        return [*[act.PICK + unit.index for unit in unarmed(race)], act.DELEGATE]
    unit = next_to_drop(race)
    if unit is not None:
        return [act.DELEGATE, *[act.HEX + hex_ for hex_ in drop_zone(race, unit)]]
    return list(range(act.ALLOT, act.ALLOT + len(act.ALLOTMENTS)))


def _between_turns(race: Race) -> list[int]:
    if race.step == steps.TRUCE:
        return [act.DONE, act.AGREE]
    arrival = unsorted(race)
    if arrival is not None:
        return [act.SMOKE_SHARE + smoke for smoke in range(arrival.unsorted + 1)]
    stocked = [mission for mission in range(KEPT_MISSIONS) if in_stock(race, race.side, mission)]
    askers = [each.kind.index for each in race.formations if each.kind.side == race.side and may_request(race, each)]
    return [act.DONE, *[act.REQUEST + KEPT_MISSIONS * asker + mission for asker in askers for mission in stocked]]


def _for_formation(race: Race) -> list[int]:
    formation, units, legal = race.formations[race.active], ready(race), [act.DONE]
    if units:
        legal += [act.ORDER + each for each in range(act.POSTURES) if formation.objective >= 0 or each == act.STAND]
        legal += [] if race.replanned else [act.REPLAN]
    legal += [act.CALL + mission for mission in callable_missions(race, formation)]
    return legal + [act.PICK + unit.index for unit in units]


def mission_targets(race: Race) -> list[int]:
    if race.mission == AIRSTRIKE:
        return strike_points(race, race.side)
    eyes = spotter(race, race.formations[race.active]) if race.active >= 0 else None
    return aim_points(race, race.side, race.mission, eyes)


def assault_points(race: Race, unit: Unit) -> list[int]:
    near = [enemy.hex for enemy in race.on_ground(1 - unit.side)]
    return [hex_ for hex_ in dict.fromkeys(near) if launch_hex(race, unit, hex_) >= 0]


def _for_unit(race: Race, unit: Unit) -> list[int]:
    if unit.done:
        return [act.DONE]
    legal = [act.DONE, *[act.FIRE + target.index for target in targets_of(race, unit)]]
    legal += [act.LOAD + rider.index for rider in loadable(race, unit)]
    legal += [act.UNLOAD] if may_unload(race, unit) else []
    if unit.moved:
        return legal
    legal += [act.TAKE_HQ] if may_take_hq(race, unit) else []
    legal += [act.EXIT] if exit_hex(race, unit) >= 0 else []
    assaults = assault_points(race, unit)
    if partner_of(race, unit) is not None:
        legal += [act.JOINT_ASSAULT + way for way in range(6) if GRID.step(unit.hex, way) in assaults]
    return legal + [act.HEX + hex_ for hex_ in destinations(race, unit) + assaults]
