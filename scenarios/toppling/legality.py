"""The legal actions at each step."""

from scenarios.toppling import war as steps
from scenarios.toppling.actions import ATTRITION, DECLARE, DONE, HEX, PAY, PICK
from scenarios.toppling.attacks import possible_attacks
from scenarios.toppling.battle import engaged, may_advance, may_hold_back, may_wear_down, supports
from scenarios.toppling.deployment import deployment_hexes, may_deploy
from scenarios.toppling.fox import muster_hexes, rebuildable, refuges
from scenarios.toppling.movement import may_move, places_for, reach_of
from scenarios.toppling.railways import may_pay_for_rail, next_hex, repairable
from scenarios.toppling.reorganization import restorable
from scenarios.toppling.reserves import dispatches
from scenarios.toppling.units import Unit
from scenarios.toppling.war import War


def _picks(units: list[Unit]) -> list[int]:
    return [PICK + unit.index for unit in units]


def _hexes(hexes: list[int]) -> list[int]:
    return [HEX + hex_ for hex_ in hexes]


def legal_actions(war: War) -> list[int]:
    if war.selected >= 0:
        actions = _with_unit(war, war.units[war.selected])
    elif war.battle is not None:
        actions = _in_battle(war)
    elif war.step <= steps.COMBAT:
        actions = [DONE, *_in_operations(war)]
    else:
        actions = _in_reorganization(war)
    actions.sort()
    return actions


def _with_unit(war: War, unit: Unit) -> list[int]:
    if war.step == steps.EMERGENCY:
        return _hexes(muster_hexes(war, unit))
    if war.step == steps.DEPLOYMENT:
        return [DONE, *_hexes(deployment_hexes(war, unit))]
    return [DONE, *_hexes(places_for(war, unit, reach_of(war, unit).hexes))]


def _in_operations(war: War) -> list[int]:
    if war.step == steps.MOVEMENT:
        return _picks([unit for unit in war.forces[war.side] if may_move(war, unit)])
    if war.step == steps.COMBAT:
        return _hexes([battle.target for battle in possible_attacks(war)]) + ([ATTRITION] if may_wear_down(war) else [])
    if war.step == steps.DEPLOYMENT:
        return _picks([unit for unit in war.forces[war.side] if may_deploy(war, unit)])
    return [DECLARE]


def _in_battle(war: War) -> list[int]:
    if war.step == steps.LOSSES:
        return _picks(engaged(war, war.side))
    if war.step == steps.ADVANCE:
        return [DONE, *_picks(may_advance(war))]
    actions = [DONE, *supports(war, war.side), *[order.action for order in dispatches(war, war.side)]]
    return actions + _picks(may_hold_back(war)) if war.step == steps.ASSEMBLY else actions


def _in_reorganization(war: War) -> list[int]:
    if war.step == steps.RAIL_ASP:
        return [DONE, PAY] if may_pay_for_rail(war) else [DONE]
    if war.step == steps.RAIL:
        return _hexes([next_hex(war, line) for line in repairable(war)]) or [DONE]
    if war.step == steps.REPLACEMENTS:
        return [DONE, *_picks(restorable(war, war.side))]
    if war.step == steps.REFUGE:
        return _hexes(refuges(war))
    return [DONE, *_picks(rebuildable(war) if war.points else [])]
