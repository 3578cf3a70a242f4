"""Which decision a battle at a real table is at, and all that the umpire does between decisions."""

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES
from scenarios.rhine.battle.position import CASUALTY, DEPLOYMENT, MOVEMENT, OVER, RECCE, SHOOTING, SUPPLY, Battle
from scenarios.rhine.battle.rules.sight import may_be_hiding
from scenarios.rhine.battle.rules.turn import end_step
from scenarios.rhine.battle.steps import flow as screen
from scenarios.rhine.tabletop.position import Procedure, tabletop_of
from scenarios.rhine.tabletop.rules import cards, losses, procedures, setup
from scenarios.rhine.tabletop.rules.instructions import instruct, tell_confirmed
from scenarios.rhine.tabletop.steps import decisions


def decision_at_table(battle: Battle) -> decisions.AsOnScreen:
    tabletop = tabletop_of(battle)
    if battle.step == OVER:
        return decisions.ResultOnly() if tabletop.result_only else decisions.Survivors()
    if tabletop.planning or tabletop.card or tabletop.roll:
        return decisions.Plan() if tabletop.planning else decisions.AnswerCard()
    if battle.questions:
        return decisions.AsOnScreen() if battle.questions[0].kind == CASUALTY else decisions.FightOn()
    if battle.turn or battle.step == RECCE:
        return decisions.AlliedOrders() if battle.side == ALLIES else decisions.GermanOrders()
    return decisions.Deploy() if battle.step == DEPLOYMENT else decisions.AsOnScreen()


def is_report(battle: Battle) -> bool:
    """Whether the decision is one that the screen rules do not have."""
    at_table = battle.tabletop is not None and battle.result is None
    return at_table and isinstance(decision_at_table(battle), decisions.Report)


def declare(battle: Battle, procedure: Procedure, text: str) -> None:
    """Begin an Allied order, which then goes card by card."""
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
    """Take one of the umpire's steps, and return whether there was one. No battle ends in the middle of an order."""
    tabletop = tabletop_of(battle)
    if (not tabletop.procedures and screen.ended(battle)) or screen.has_question(battle):
        return False
    if tabletop.procedures:
        procedures.run(battle)
    elif tabletop.scooting:
        cards.scoot(battle, tabletop.scooting)
    elif tabletop.card or tabletop.reordering:
        return False
    elif tabletop.closing:
        _close_step(battle)
    elif _must_confirm(battle) or screen.decision_in(battle).is_needed(battle):
        return False
    elif tabletop.result_only and battle.step == SUPPLY:
        setup.await_result(battle)
    else:
        end_step(battle)
    return True


def _close_step(battle: Battle) -> None:
    """Deal the next card for a German move, or end the step if each has had one."""
    tabletop = tabletop_of(battle)
    if not cards.deal_a_move(battle):
        if battle.side == ALLIES and battle.step == SHOOTING:
            losses.assume_fire(battle)
        tabletop.closing, tabletop.sheets = False, {}
        end_step(battle)


def _must_confirm(battle: Battle) -> bool:
    """Whether to ask the player though the screen would not, since the table may allow more than the hexes do."""
    if battle.side != ALLIES:
        return False
    can_fire = battle.step == SHOOTING and bool(battle.known_enemies(ALLIES))
    return battle.step == MOVEMENT or can_fire or bool(tabletop_of(battle).moves)
