"""Whose decision it is, what is legal, and playing on. A battle with no `tabletop` goes by the screen rules alone."""

from typing import Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import decisions as screen
from scenarios.rhine.battle import knowledge, victory
from scenarios.rhine.battle.battle import ASSAULT, MOVEMENT, OVER, RECCE, SHOOTING, SUPPLY, Battle
from scenarios.rhine.battle.debrief import debrief
from scenarios.rhine.battle.platoon import ALLIES, GERMANS
from scenarios.rhine.battle.turn import end_step
from scenarios.rhine.tabletop import answers, cards, losses, moves, setup
from scenarios.rhine.tabletop.instructions import instruct, tell_confirmed
from scenarios.rhine.tabletop.records import tabletop_of, tagged
from scenarios.rhine.tabletop.view import from_the_near_edge
from umpire_ai.kernel.dice import Dice

CONFIRMATIONS: Final = {RECCE: "Moved", MOVEMENT: "Moved", SHOOTING: "Fired", ASSAULT: "No more assaults"}


def is_report(battle: Battle) -> bool:
    """Whether the decision is one that the screen rules do not have. The overall commander makes those."""
    if battle.tabletop is None or battle.result is not None:
        return False
    tabletop = tabletop_of(battle)
    return tabletop.planning or tabletop.card is not None or battle.step == OVER


def to_move(battle: Battle) -> int:
    return battle.encounter.forces[0].seat if is_report(battle) else screen.to_move(battle)


def legal_actions(battle: Battle) -> list[int]:
    if is_report(battle):
        tabletop = tabletop_of(battle)
        if tabletop.card:
            return answers.answers(battle, tabletop.card)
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
    if battle.step == OVER:
        _score(battle, action)
        return
    if tabletop.planning:
        setup.close_plan(battle)
    elif tabletop.card:
        answers.answer(battle, tabletop.card, action)
    elif _orders_of(battle, GERMANS):
        cards.obey(battle, action)
    elif _orders_of(battle, ALLIES) and action == act.DONE:
        _confirm(battle)
    elif _orders_of(battle, ALLIES):
        _obey_allies(battle, action)
    else:
        screen.obey(battle, action)
    play_on(battle)


def _confirm(battle: Battle) -> None:
    """The step ends once any question that the moves raise has been answered."""
    tell_confirmed(battle, battle.acting_seat, CONFIRMATIONS[battle.step])
    losses.confirm(battle)
    if battle.step == SHOOTING:
        losses.assume_fire(battle)
    moves.confirm(battle)
    tabletop_of(battle).closing = True


def _obey_allies(battle: Battle, action: int) -> None:
    """Any order of the screen's may be given too, and the umpire then rolls its dice."""
    platoon, entered = screen.in_hand(battle), tabletop_of(battle).losses
    losses.confirm(battle)
    if entered and ((platoon and not platoon.on_table) or action not in screen.legal_actions(battle)):
        battle.tell("order_dropped", "", "The casualties that you entered leave that order with no target.")
        battle.selected = -1
        return
    if platoon and action != act.HOLD:
        tabletop_of(battle).moves.pop(platoon.tag, None)
    screen.obey(battle, action)


def play_on(battle: Battle) -> None:
    """Take the steps that need no decision, and say what has changed on the table."""
    tabletop = tabletop_of(battle)
    while not screen.ended(battle) and not screen.has_question(battle) and _take_step(battle):
        pass
    if battle.step == OVER:
        tabletop.moves, tabletop.losses, tabletop.sheets = {}, (), {}
        tabletop.card = tabletop.draft = tabletop.scooting = None
        tabletop.reordering = ""
    instruct(battle)


def _take_step(battle: Battle) -> bool:
    """Returns whether there was one to take."""
    tabletop = tabletop_of(battle)
    if tabletop.scooting:
        answers.scoot(battle, tabletop.scooting)
    elif tabletop.card or tabletop.reordering:
        return False
    elif tabletop.closing:
        if not cards.deal_a_move(battle):
            tabletop.closing, tabletop.sheets = False, {}
            end_step(battle)
    elif _must_confirm(battle) or screen.needs_decision(battle):
        return False
    elif tabletop.result_only and battle.step == SUPPLY:
        setup.await_result(battle)
    else:
        end_step(battle)
    return True


def _must_confirm(battle: Battle) -> bool:
    """The real table may allow a move or a shot that the hexes do not."""
    if battle.side != ALLIES:
        return False
    can_fire = battle.step == SHOOTING and bool(battle.known_enemies(ALLIES))
    return battle.step == MOVEMENT or can_fire or bool(tabletop_of(battle).moves)


def _score(battle: Battle, action: int) -> None:
    tabletop = tabletop_of(battle)
    if tabletop.result_only:
        battle.turn = tabletop.last_turn
        victory.score(battle, list(victory.ENDINGS)[action - act.ENDING], tabletop.german_points)
    else:
        victory.score(battle, tabletop.ending, victory.losses(battle, GERMANS, victory.ENDINGS[tabletop.ending][0]))
    debrief(battle, lambda board: from_the_near_edge(board, tabletop))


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
