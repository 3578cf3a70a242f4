"""Whose decision it is, what is legal, and playing on. A battle with no `tabletop` goes by the screen rules alone."""

from typing import Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import decisions as screen
from scenarios.rhine.battle import knowledge, victory
from scenarios.rhine.battle.battle import ASSAULT, CASUALTY, MOVEMENT, OVER, RECCE, SHOOTING, SUPPLY, Battle
from scenarios.rhine.battle.detection import may_be_hiding
from scenarios.rhine.battle.platoon import ALLIES, GERMANS
from scenarios.rhine.battle.turn import end_step
from scenarios.rhine.tabletop import answers, cards, endings, losses, moves, procedures, setup
from scenarios.rhine.tabletop.instructions import instruct, tell_confirmed
from scenarios.rhine.tabletop.records import SCREEN_ORDER, Procedure, tabletop_of, tagged
from umpire_ai.kernel.dice import Dice

CONFIRMATIONS: Final = {RECCE: "Moved", MOVEMENT: "Moved", SHOOTING: "Fired", ASSAULT: "No more assaults"}
CHOSEN: Final = {
    act.COUNTERATTACK: "counterattack",
    act.BREAK_OFF: "break off",
    act.STAND: "stand its ground",
    act.DISENGAGE: "disengage",
}


def is_report(battle: Battle) -> bool:
    """Whether the decision is one that the screen rules do not have."""
    if battle.tabletop is None or battle.result is not None:
        return False
    tabletop = tabletop_of(battle)
    return tabletop.planning or tabletop.card is not None or tabletop.roll is not None or battle.step == OVER


def to_move(battle: Battle) -> int:
    """Each force rolls the dice of its own orders. The overall commander makes the other reports."""
    if not is_report(battle):
        return screen.to_move(battle)
    own_roll = tabletop_of(battle).roll is not None and battle.side == ALLIES
    return battle.acting_seat if own_roll else battle.encounter.forces[0].seat


def legal_actions(battle: Battle) -> list[int]:
    if is_report(battle):
        tabletop = tabletop_of(battle)
        if tabletop.card or tabletop.roll:
            return answers.answers(battle)
        return [act.ENDING + n for n in range(len(victory.ENDINGS))] if tabletop.result_only else [act.DONE]
    legal = screen.legal_actions(battle)
    if battle.tabletop is None:
        return legal
    if _orders_of(battle, GERMANS):
        return cards.allowed(battle, legal)
    fired = {act.SELECT + n for n, ally in enumerate(battle.allies) if losses.is_credited(battle, ally)}
    return [action for action in legal if action not in fired]


def _orders_of(battle: Battle, side: int) -> bool:
    return battle.side == side and battle.step in CONFIRMATIONS and not battle.questions


def apply(battle: Battle, action: int) -> None:
    if battle.tabletop is None:
        screen.apply(battle, action)
        return
    tabletop = tabletop_of(battle)
    tabletop.snapped = None
    if battle.step == OVER:
        if not endings.close(battle, action):
            return
    elif tabletop.planning:
        setup.close_plan(battle)
    elif tabletop.card or tabletop.roll:
        answers.answer(battle, to_move(battle), action)
    elif battle.questions and battle.questions[0].kind != CASUALTY:
        _answer_question(battle, action)
    elif _orders_of(battle, GERMANS):
        cards.obey(battle, action)
    elif _orders_of(battle, ALLIES):
        _obey_allies(battle, action)
    else:
        screen.obey(battle, action)
    play_on(battle)


def _answer_question(battle: Battle, action: int) -> None:
    """The fight goes on with the dice that it began with."""
    platoon = screen.in_hand(battle)
    assert platoon is not None
    if platoon.side == ALLIES:
        tell_confirmed(
            battle, platoon.seat, CHOSEN[action].capitalize(), f"{platoon} chooses to {CHOSEN[action]}.", True
        )
    else:
        battle.report(platoon, "choice", "", "chooses to {}.", CHOSEN[action])
    procedures.start(battle, Procedure(SCREEN_ORDER, action=action, own_dice=tabletop_of(battle).own_dice))


def _obey_allies(battle: Battle, action: int) -> None:
    """Any order of the screen's may be given, and the umpire then rolls its dice."""
    tabletop, platoon = tabletop_of(battle), screen.in_hand(battle)
    losses.confirm(battle)
    if action == act.DONE:
        tell_confirmed(battle, battle.acting_seat, CONFIRMATIONS[battle.step])
        moves.confirm(battle)
        tabletop.closing = True
    elif action in (act.HOLD, act.WITHDRAW) or act.VERBS.split(action)[0] == act.SELECT:
        screen.obey(battle, action)
    else:
        tabletop.moves.pop(platoon.tag if platoon else "", None)
        tabletop.queue(Procedure(SCREEN_ORDER, action=action, own_dice=False))


def declare(battle: Battle, procedure: Procedure, text: str) -> None:
    """An Allied order that goes card by card."""
    tabletop = tabletop_of(battle)
    # Hidden Germans may join in against an assault or an air strike.
    answered = act.VERBS.split(procedure.action)[0] in (act.CHARGE, act.STRIKE)
    tell_confirmed(battle, battle.acting_seat, "Declared", text, reveals=answered and may_be_hiding(battle))
    losses.confirm(battle)
    tabletop.moves.pop(procedure.platoon, None)
    tabletop.queue(procedure)
    battle.selected = -1
    play_on(battle)


def play_on(battle: Battle) -> None:
    """Take the steps that need no decision, and say what has changed on the table."""
    tabletop = tabletop_of(battle)
    while tabletop.roll is None and _take_step(battle):
        pass
    if battle.step == OVER:
        tabletop.moves, tabletop.losses, tabletop.sheets = {}, (), {}
        tabletop.card = tabletop.draft = tabletop.scooting = None
        tabletop.reordering = ""
    instruct(battle)


def _take_step(battle: Battle) -> bool:
    """Returns whether there was one to take. No ending is called while an order is still being carried out."""
    tabletop = tabletop_of(battle)
    if (not tabletop.procedures and screen.ended(battle)) or screen.has_question(battle):
        return False
    if tabletop.procedures:
        procedures.run(battle)
    elif tabletop.scooting:
        answers.scoot(battle, tabletop.scooting)
    elif tabletop.card or tabletop.reordering:
        return False
    elif tabletop.closing:
        _close_step(battle)
    elif _must_confirm(battle) or screen.needs_decision(battle):
        return False
    elif tabletop.result_only and battle.step == SUPPLY:
        setup.await_result(battle)
    else:
        end_step(battle)
    return True


def _close_step(battle: Battle) -> None:
    """Once each German move has had its card."""
    tabletop = tabletop_of(battle)
    if not cards.deal_a_move(battle):
        if battle.side == ALLIES and battle.step == SHOOTING:
            losses.assume_fire(battle)
        tabletop.closing, tabletop.sheets = False, {}
        end_step(battle)


def _must_confirm(battle: Battle) -> bool:
    """The real table may allow a move or a shot that the hexes do not."""
    if battle.side != ALLIES:
        return False
    can_fire = battle.step == SHOOTING and bool(battle.known_enemies(ALLIES))
    return battle.step == MOVEMENT or can_fire or bool(tabletop_of(battle).moves)


def imagine(known: Battle, seat: int, dice: Dice) -> Battle:
    """The Allies are not shown which German platoon is in hand, but know the one that a card is being made for."""
    battle = knowledge.imagine(known, seat, dice)
    if battle.tabletop is not None:
        tabletop = tabletop_of(battle)
        if tabletop.result_only:
            battle.germans, battle.works, battle.unsited = [], {}, ()
        if tag := tabletop.draft.platoon if tabletop.draft else tabletop.reordering:
            battle.selected = battle.germans.index(tagged(battle, tag))
    return battle
