"""Doctrine in a hurry: the same orders, but the units take their turns by rule of thumb."""

from policies.doctrine.christmas.cardplay import card_plans
from policies.doctrine.christmas.plans import Plans
from policies.doctrine.christmas.situation import Situation
from policies.doctrine.christmas.tactics import is_loaded, plans_for, should_wait
from scenarios.christmas import actions as act
from scenarios.christmas.data.ground import POINT
from scenarios.christmas.position import AIRMEN, ORDERS, OVER, Position, Unit
from scenarios.christmas.rules.activation import may_activate
from scenarios.christmas.steps.flow import FLOW


def play_until(position: Position, round_: int) -> None:
    """Until that round begins, or the game ends."""
    while position.step != OVER and position.round < round_:
        FLOW.advance(
            position, _next_to_act(position) if position.step == ORDERS else plans_for(position, False).best.action
        )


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
