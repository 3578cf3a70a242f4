"""The plans for whatever is being asked, and a quicker way to play them out."""

from policies.doctrine.christmas import weights as worth
from policies.doctrine.christmas.combat import attack_value, bid_plans, card_plans, target_plans
from policies.doctrine.christmas.movement import assault_plans, escort_can_reach, fire_plans, move_plans, unit_plans
from policies.doctrine.christmas.situation import Plans, Situation
from scenarios.christmas import actions as act
from scenarios.christmas import position as at
from scenarios.christmas.data.ground import POINT, distance
from scenarios.christmas.data.rulebook import MACHINE_GUN, MACHINE_GUNS
from scenarios.christmas.position import AIRMEN, FRESH, Position, Unit
from scenarios.christmas.rules.activation import may_activate, may_fire_and_move, may_prepare, op_fire_actions
from scenarios.christmas.rules.airmen import occupier
from scenarios.christmas.rules.assault import best_way_back, retreating, ways_back
from scenarios.christmas.rules.attacks import fire_meant, fully_supported, supporters
from scenarios.christmas.rules.casualties import first_to_fall, owing
from scenarios.christmas.steps.flow import FLOW


def plans_for(position: Position, thorough: bool) -> Plans:
    plans, step = Plans(thorough), position.step
    if step <= at.DEPLOY:
        plans.offer(0.0, act.STANDARD, "")
        return plans
    situation = Situation(position, FLOW.to_move(position))
    if step == at.ORDERS:
        _whom_to_activate(situation, plans)
    elif step <= at.MOVED:
        _in_hand(situation, position.in_hand, plans)
    elif step == at.SUPPORT:
        _support(situation, plans)
    elif step == at.REACTING:
        _react(situation, plans)
    else:
        _lesser_questions(situation, plans)
    if plans.best.action < 0:
        plans.offer(0.0, FLOW.legal(position)[0], "")
    return plans


def should_wait(situation: Situation, unit: Unit) -> bool:
    """A passenger waits for its driver, the airmen for an escort at the exit, and their escorts for them."""
    position = situation.position
    if unit.index == AIRMEN and situation.leaving:
        if occupier(position, situation.exit) == unit.side:
            return False
        if escort_can_reach(situation, situation.exit):
            return True
    if unit.carrier >= 0:
        driver = position.units[unit.carrier]
        return driver.stance == FRESH and driver.movement > 0
    leads = unit.index == AIRMEN or unit.index == situation.airmen.carrier
    return situation.ours and situation.may_move and not situation.leaving and not leads


def is_loaded(position: Position, unit: Unit) -> bool:
    return unit.profile.vehicle and any(rider.carrier == unit.index for rider in position.units)


def _whom_to_activate(situation: Situation, plans: Plans) -> None:
    """The one with most to gain. It never passes while a unit is fresh, since the last word is worth having."""
    position = situation.position
    for unit in position.units:
        if may_activate(position, unit, situation.side):
            orders = Plans(False)
            unit_plans(situation, unit, orders)
            value = orders.best.value + (worth.RIDE if is_loaded(position, unit) else 0.0)
            plans.offer(value * (0.1 if should_wait(situation, unit) else 1.0), act.PICK + unit.index, "")
    if plans.best.action < 0:
        plans.offer(0.0, act.DONE, "")
    card_plans(situation, plans)


def _in_hand(situation: Situation, unit: Unit, plans: Plans) -> None:
    position, activation = situation.position, situation.position.activation
    if position.step == at.IN_HAND:
        if activation.fires_first:
            fire_plans(situation, unit, True, plans)
        elif activation.staged:
            move_plans(situation, unit, activation.points, True, plans)
        else:
            unit_plans(situation, unit, plans)
        return
    plans.offer(0.0, act.DONE, "")
    if not activation.fired:
        assault_plans(situation, unit, activation.points, plans)
        if may_fire_and_move(position, unit, activation.points):
            fire_plans(situation, unit, True, plans)
    if activation.fired or unit.index == AIRMEN:
        move_plans(situation, unit, activation.points, False, plans)


def _support(situation: Situation, plans: Plans) -> None:
    """Support in an assault is free. Fire support costs the supporter's action, so it must earn that."""
    position, attack = situation.position, situation.position.attack
    plans.offer(attack_value(situation, attack), act.DONE, "")
    if attack.target < 0:
        plans.offer(attack_value(situation, fully_supported(position, attack)), act.ALL_SUPPORT, "")
        return
    for unit in supporters(position, attack):
        if unit.index != AIRMEN and not situation.ours:
            joined = attack.copy()
            joined.supporters.append(unit.index)
            cost = worth.SUPPORT * (1 if unit.profile.crewed or unit.profile.vehicle else 3)
            plans.offer(attack_value(situation, joined) - cost, act.PICK + unit.index, "its fire adds enough")


def _react(situation: Situation, plans: Plans) -> None:
    plans.offer(0.3, act.DONE, "")
    for action in op_fire_actions(situation.position):
        attack = fire_meant(situation.position, action - act.ATTACK)
        value = attack_value(situation, attack)
        plans.offer(value * (1.5 if attack.arm == MACHINE_GUNS else 1.0), action, "it has the mover in its sights")


def _lesser_questions(situation: Situation, plans: Plans) -> None:
    position, step = situation.position, situation.position.step
    if step == at.TARGETING:
        target_plans(situation, position.card, plans)
    elif step == at.FOLLOW_UP:
        hex_ = position.attack.hex
        plans.offer(situation.post(position.in_hand, hex_), act.HEX + hex_, "the way is open")
        plans.offer(situation.post(position.in_hand, position.in_hand.hex), act.DONE, "it is better placed here")
    elif step == at.BIDDING:
        bid_plans(situation, plans)
    elif step == at.STATUS:
        _set_op_fire(situation, plans)
    elif step == at.CASUALTIES:
        plans.offer(0.0, act.FIGURE + first_to_fall(owing(position)[0]), "")
    elif step == at.RETREAT:
        unit = retreating(position)[0]
        plans.offer(0.0, act.HEX + best_way_back(position, unit, ways_back(position, unit)), "")


def _set_op_fire(situation: Situation, plans: Plans) -> None:
    """Machine guns near the airmen watch for the enemy's first rush, unless they have the airmen to follow."""
    plans.offer(0.0, act.DONE, "")
    if situation.ours or situation.position.initiative == situation.side:
        return
    for unit in situation.position.units:
        gunners = unit.side == situation.side and unit.profile.figures[MACHINE_GUN] and unit.stance == FRESH
        if gunners and may_prepare(unit) and distance(unit.hex, situation.airmen.hex) <= 2:
            plans.offer(worth.PREPARE, act.PICK + unit.index, "it covers the airmen's way")


def play_until(position: Position, round_: int) -> None:
    """Play until that round begins. The orders are doctrine's, but for speed the units act in a rough order."""
    while position.step != at.OVER and position.round < round_:
        action = _next_to_act(position) if position.step == at.ORDERS else plans_for(position, False).best.action
        FLOW.advance(position, action)


def _next_to_act(position: Position) -> int:
    situation, plans = Situation(position, position.side), Plans(False)
    plans.offer(0.0, act.DONE, "")
    for unit in position.units:
        if may_activate(position, unit, position.side):
            plans.offer(_urgency(situation, unit), act.PICK + unit.index, "")
    card_plans(situation, plans)
    return plans.best.action


def _urgency(situation: Situation, unit: Unit) -> float:
    """On the scale of a card's worth."""
    if should_wait(situation, unit):
        return 0.1
    if unit.index == AIRMEN or unit.index == situation.airmen.carrier:
        return 40.0
    if situation.ours and situation.leaving:
        return 30.0 / (1 + situation.to_exit[unit.hex] / POINT)
    if unit.hex == situation.airmen.hex and not situation.may_move:
        return 1.0
    return (20.0 if is_loaded(situation.position, unit) else 10.0) / (1 + situation.on_foot[unit.hex] / (4 * POINT))
