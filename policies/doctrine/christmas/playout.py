"""Doctrine in a hurry: the same orders, but the units take their turns by rule of thumb."""

from policies.doctrine.christmas.cardplay import card_plans
from policies.doctrine.christmas.plans import Plans
from policies.doctrine.christmas.situation import Situation
from policies.doctrine.christmas.tactics import is_loaded, plans_for, should_wait
from scenarios.christmas import actions as act
from scenarios.christmas.activation import may_activate
from scenarios.christmas.decisions import advance
from scenarios.christmas.ground import POINT
from scenarios.christmas.mission import ORDERS, OVER, Mission
from scenarios.christmas.units import AIRMEN, Unit


def play_until(mission: Mission, round_: int) -> None:
    """Until that round begins, or the game ends."""
    while mission.step != OVER and mission.round < round_:
        advance(mission, _next_to_act(mission) if mission.step == ORDERS else plans_for(mission, False).best.action)


def _next_to_act(mission: Mission) -> int:
    situation, plans = Situation(mission, mission.side), Plans(False)
    plans.offer(0.0, act.DONE, "")
    for unit in mission.units:
        if may_activate(mission, unit, mission.side):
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
    return (20.0 if is_loaded(situation.mission, unit) else 10.0) / (1 + situation.on_foot[unit.hex] / (4 * POINT))
