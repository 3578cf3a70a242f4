"""Whose decision it is, what is legal, and playing on to the next one."""

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import aircraft, muster, orders, questions, victory, works
from scenarios.rhine.battle.battle import DEPLOYMENT, HIDING, MOVEMENT, MUSTER, OVER, SHOOTING, SUPPLY, Battle
from scenarios.rhine.battle.debrief import debrief
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, WAITING, Platoon
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.battle.turn import end_step


def to_move(battle: Battle) -> int:
    if battle.step == OVER:
        return -1
    platoon = in_hand(battle)
    return battle.acting_seat if platoon is None else platoon.seat


def in_hand(battle: Battle) -> Platoon | None:
    """The platoon that the decision is about, if it is about one."""
    if battle.questions:
        return questions.asked(battle, battle.questions[0])
    if battle.step in (HIDING, DEPLOYMENT):
        return muster.next_to_deploy(battle, battle.side)
    if battle.step == SUPPLY:
        return next((platoon for platoon in battle.allies if platoon.drops), None)
    return battle.platoons(battle.side)[battle.selected] if battle.selected >= 0 else None


def legal_actions(battle: Battle) -> list[int]:
    platoon = in_hand(battle)
    if battle.questions:
        return questions.answers(battle, battle.questions[0])
    if battle.step in (HIDING, DEPLOYMENT):
        hexes = muster.deployment_hexes(battle, platoon) if platoon else battle.table.zones[GERMANS]
        return act.going_to(hexes)
    if battle.step == MUSTER:
        return _muster_actions(battle)
    if platoon is None:
        return _step_actions(battle)
    if battle.step == SUPPLY:
        return sorted([act.TEAM + team for team in muster.droppable(platoon)])
    return [act.HOLD, *orders.orders_for(battle, platoon)]


def _muster_actions(battle: Battle) -> list[int]:
    picks = [act.SELECT + platoon.number for platoon in muster.pickable(battle)]
    whole = [act.FIELD_ALL] if len(picks) > 1 and muster.all_fit(battle) else []
    return ([act.DONE] if muster.may_march(battle) else []) + whole + picks


def _step_actions(battle: Battle) -> list[int]:
    ready = [n for n, platoon in enumerate(battle.platoons(battle.side)) if orders.awaits_orders(battle, platoon)]
    return [act.DONE] + [act.SELECT + n for n in ready] + _commanders_actions(battle)


def _commanders_actions(battle: Battle) -> list[int]:
    """The overall commander directs the aircraft, and may withdraw as a turn after the first begins."""
    if battle.side != ALLIES or battle.acting:
        return []
    if battle.step == SHOOTING:
        return sorted([act.STRIKE + target.number for target in aircraft.air_targets(battle)])
    return [act.WITHDRAW] if battle.step == MOVEMENT and battle.turn > 1 and not battle.begun else []


def apply(battle: Battle, action: int) -> None:
    obey(battle, action)
    play_on(battle)


def obey(battle: Battle, action: int) -> None:
    verb, argument = act.VERBS.split(action)
    platoon = in_hand(battle)
    if battle.questions:
        questions.answer(battle, action)
    elif verb == act.DONE:
        end_step(battle)
    elif battle.step in (HIDING, MUSTER, SUPPLY, DEPLOYMENT):
        _prepare(battle, platoon, verb, argument)
    elif platoon is not None:
        orders.carry_out(battle, platoon, action)
        battle.begun = battle.begun or battle.side == ALLIES
        if not orders.awaits_orders(battle, platoon):
            battle.selected = -1
    elif verb == act.SELECT:
        battle.selected = argument
    elif verb == act.STRIKE:
        aircraft.air_strike(battle, battle.numbered(GERMANS, argument))
    else:
        victory.finish(battle, victory.WITHDRAWAL)


def _prepare(battle: Battle, platoon: Platoon | None, verb: int, argument: int) -> None:
    if battle.step == MUSTER:
        for picked in muster.pickable(battle) if verb == act.FIELD_ALL else [battle.allies[argument]]:
            picked.place = WAITING
    elif platoon is None:
        work, battle.unsited = battle.unsited[0], battle.unsited[1:]
        works.build(battle, work, argument)
        battle.confide("works_sited", "RFR-12.6", "The Germans site {} at {}.", works.NAMES[work], GRID.label(argument))
    elif verb == act.TEAM:
        muster.drop(battle, platoon, argument)
    else:
        muster.deploy(battle, platoon, argument)


def play_on(battle: Battle) -> None:
    """Take the steps that need no decision."""
    while not ended(battle):
        if has_question(battle) or needs_decision(battle):
            return
        end_step(battle)
    debrief(battle)


def has_question(battle: Battle) -> bool:
    """Those with one answer are dropped."""
    while battle.questions and len(questions.answers(battle, battle.questions[0])) == 1:
        battle.questions = battle.questions[1:]
    return len(battle.questions) > 0


def ended(battle: Battle) -> bool:
    """Whether the battle is over, once any ending that is due has been called."""
    if battle.step != OVER and battle.turn and (ending := victory.sudden_ending(battle)):
        victory.finish(battle, ending)
    return battle.step == OVER


def needs_decision(battle: Battle) -> bool:
    if battle.step in (HIDING, DEPLOYMENT):
        return muster.next_to_deploy(battle, battle.side) is not None or bool(battle.unsited)
    if battle.step == MUSTER:
        return bool(muster.pickable(battle))
    if battle.step == SUPPLY:
        return muster.short_of_supply(battle) is not None
    # The Germans end each step themselves: to skip one would show that nobody in hiding could act.
    if battle.side == GERMANS or battle.selected >= 0:
        return True
    return any(orders.awaits_orders(battle, platoon) for platoon in battle.allies) or bool(_commanders_actions(battle))
