"""Carrying out an action, and playing on to the next decision."""

from scenarios.toppling import battle, deployment, fox, railways, turn
from scenarios.toppling import war as steps
from scenarios.toppling.actions import ATTRITION, DECLARE, DISPATCH, DONE, HEX, PAY, PICK
from scenarios.toppling.attacks import possible_attacks
from scenarios.toppling.legality import legal_actions
from scenarios.toppling.movement import move, reach_of
from scenarios.toppling.reorganization import neediest, restorable, restore
from scenarios.toppling.reserves import dispatches, send
from scenarios.toppling.units import ALLIES, GERMANS, Unit
from scenarios.toppling.war import War


def to_move(war: War) -> int:
    return -1 if war.step == steps.OVER else war.side


def apply(war: War, action: int) -> None:
    """Nothing is secret, so any step with one legal action can be skipped."""
    perform(war, action)
    while war.step != steps.OVER and len(legal := legal_actions(war)) == 1:
        perform(war, legal[0])


def perform(war: War, action: int) -> None:
    step = war.step
    if war.selected >= 0:
        _place(war, war.units[war.selected], action)
    elif step <= steps.MOVEMENT:
        _manoeuvre(war, action)
    elif step == steps.COMBAT:
        _open_battle(war, action)
    elif step <= steps.INTERVENTION:
        _reinforce(war, action)
    elif step <= steps.ADVANCE:
        _close_battle(war, action)
    elif step <= steps.RAIL:
        _repair(war, action)
    else:
        _replace(war, action)


def _place(war: War, unit: Unit, action: int) -> None:
    hex_ = unit.hex if action == DONE else action - HEX
    if war.step == steps.MOVEMENT:
        move(war, unit, [] if action == DONE else reach_of(war, unit).path_to(hex_))
    elif war.step == steps.DEPLOYMENT:
        deployment.deploy(war, unit, hex_)
    else:
        fox.rebuild(war, unit, hex_)


def _manoeuvre(war: War, action: int) -> None:
    if action >= PICK:
        war.selected = action - PICK
    elif war.step == steps.MOVEMENT:
        turn.begin_combat(war)
    elif war.step == steps.HERBSTNEBEL:
        if action == DECLARE:
            deployment.declare_herbstnebel(war)
        turn.begin_movement(war, ALLIES)
    elif war.side == GERMANS:
        war.side = war.phasing = ALLIES
    else:
        turn.begin_turn(war)


def _open_battle(war: War, action: int) -> None:
    if action == DONE:
        turn.end_combat(war)
    elif action == ATTRITION:
        battle.wear_down(war)
    else:
        battle.declare(war, next(attack for attack in possible_attacks(war) if attack.target == action - HEX))


def _reinforce(war: War, action: int) -> None:
    if action >= DISPATCH:
        send(war, next(order for order in dispatches(war, war.side) if order.action == action))
    elif action >= PICK:
        battle.hold_back(war, war.units[action - PICK])
    elif action != DONE:
        battle.support(war, war.side, action)
    elif war.step == steps.ASSEMBLY:
        war.ask(1 - war.phasing, steps.INTERVENTION)
    else:
        battle.resolve(war)


def _close_battle(war: War, action: int) -> None:
    if action == DONE:
        battle.end_battle(war)
    elif war.step == steps.ADVANCE:
        battle.advance(war, war.units[action - PICK])
    else:
        battle.pay_step(war, war.units[action - PICK])
        battle.take_losses(war)


def _repair(war: War, action: int) -> None:
    if war.step == steps.RAIL_ASP:
        railways.begin_repairs(war, action == PAY)
    elif action == DONE:
        turn.begin_replacements(war, ALLIES)
    else:
        lines = railways.repairable(war)
        railways.repair(war, next(line for line in lines if railways.next_hex(war, line) == action - HEX))


def _replace(war: War, action: int) -> None:
    if war.step == steps.REFUGE:
        fox.seat_model(war, action - HEX)
        war.ask(GERMANS, steps.EMERGENCY)
    elif war.step == steps.REPLACEMENTS:
        _restore(war, action)
    elif action == DONE:
        turn.end_turn(war)
    elif (unit := war.units[action - PICK]).hex >= 0:
        fox.rebuild(war, unit, unit.hex)
    else:
        war.selected = unit.index


def _restore(war: War, action: int) -> None:
    """DONE leaves the rest to the staff."""
    if action != DONE:
        restore(war, war.units[action - PICK])
        return
    while units := restorable(war, war.side):
        restore(war, neediest(war, units))
    if war.side == ALLIES:
        turn.begin_replacements(war, GERMANS)
    else:
        turn.close_reorganization(war)
