"""The player's answer to a card: a German platoon's orders, a roll, or both at once."""

from dataclasses import replace
from typing import Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.position import MOVEMENT, Battle
from scenarios.rhine.battle.rules import movement, own_dice, reach
from scenarios.rhine.battle.table import GRID, NOWHERE
from scenarios.rhine.tabletop.position import Card, Models, RollCard, tabletop_of, tagged
from scenarios.rhine.tabletop.rules import cards, losses, procedures
from scenarios.rhine.tabletop.rules.instructions import order_models, standing, tell_confirmed
from scenarios.rhine.tabletop.rules.moves import room_near

WORDS: Final = {
    act.DONE: "Done",
    act.ROLL: "Roll for me",
    act.CANT_SEE: "Can't see",
    act.OUT_OF_RANGE: "Out of range",
    act.CANT_GET_THERE: "Can't get there",
}


def answers(battle: Battle) -> list[int]:
    """Once casualties have been entered, the dice have been rolled. A roll's scores take the teams' action numbers."""
    tabletop = tabletop_of(battle)
    card, roll = tabletop.card, tabletop.roll
    if tabletop.losses:
        return [act.DONE]
    rolled = [act.TEAM + score for score in range(len(roll.answers))] if roll and roll.answers else [act.DONE]
    rolls = card is None or card.attack is not None
    return [*rolled, *[act.ROLL] * rolls, *(card.refusals if card else ())]


def words_for(battle: Battle, action: int) -> str:
    roll = tabletop_of(battle).roll
    return WORDS[action] if action in WORDS or roll is None else roll.answers[action - act.TEAM]


def answer(battle: Battle, seat: int, action: int) -> None:
    tabletop = tabletop_of(battle)
    card, roll = tabletop.card, tabletop.roll
    # What follows a roll, or a refused order, may depend on where hidden Germans are.
    tell_confirmed(battle, seat, words_for(battle, action), reveals=roll is not None or action != act.DONE)
    if card is not None:
        tabletop.card = tabletop.roll = None
        _answer_orders(battle, card, roll, action)
    elif roll is not None:
        procedures.resume(battle, roll, action)


def _answer_orders(battle: Battle, card: Card, roll: RollCard | None, action: int) -> None:
    platoon = tagged(battle, card.platoon)
    if action == act.CANT_GET_THERE and cards.has_moved(battle, platoon):
        _go_back(battle, platoon)
        return
    accept_move(battle, platoon)
    if action in card.refusals:
        _refuse(battle, platoon, _ruled_out(card, action))
    else:
        _carry_out(battle, platoon, card, roll, action)


def accept_move(battle: Battle, platoon: Platoon) -> None:
    tabletop = tabletop_of(battle)
    tabletop.laid[platoon.tag] = Models.of(platoon)
    tabletop.note(platoon, came_from=None)


def withdraw(battle: Battle, platoon: Platoon) -> None:
    """A correction has spoilt the platoon's order, so it is given another."""
    accept_move(battle, platoon)
    if platoon.on_table:
        cards.reorder(battle, platoon)


def _ruled_out(card: Card, action: int) -> list[int]:
    if action == act.CANT_GET_THERE and card.scoot != NOWHERE:
        return [act.GO + card.scoot]
    verb, target = act.VERBS.split(card.attack or 0)
    unseen = (act.FIRE, act.BOMBARD, act.SMOKE, act.SPOT, act.CHARGE)
    return [each + target for each in (unseen if action == act.CANT_SEE else (verb,))]


def _refuse(battle: Battle, platoon: Platoon, barred: list[int]) -> None:
    tabletop = tabletop_of(battle)
    sheet = tabletop.sheet(platoon)
    tabletop.note(platoon, barred=(*sheet.barred, *barred), refusals=sheet.refusals + 1)
    cards.reorder(battle, platoon)


def _go_back(battle: Battle, platoon: Platoon) -> None:
    """The hexes round the goal are ruled out with it, so that the new order is not all but the same."""
    tabletop, goal = tabletop_of(battle), platoon.hex
    start = tabletop.sheet(platoon).came_from
    assert start is not None
    start.restore(platoon)
    platoon.hex = room_near(battle, platoon, start.hex)
    order_models(battle, platoon, f"Put {platoon} back, {standing(tabletop, platoon, platoon.hex, platoon.facing)}.")
    platoon.moved = platoon.doubled = False
    platoon.changes = 0
    accept_move(battle, platoon)
    tabletop.resume, battle.step = battle.step, MOVEMENT
    _refuse(battle, platoon, [act.GO + hex_ for hex_ in GRID.within(goal, 1)])


def _carry_out(battle: Battle, platoon: Platoon, card: Card, roll: RollCard | None, action: int) -> None:
    tabletop, target = tabletop_of(battle), cards.target_of(battle, card)
    tabletop.note(platoon, carded=True)
    tabletop.scooting = card if card.scoot != NOWHERE else None
    if target is None:
        losses.confirm(battle)
        return
    # The card has told the player to turn it, or to move it into contact.
    laid = tabletop.laid[platoon.tag]
    if not card.charge:
        tabletop.laid[platoon.tag] = replace(laid, facing=GRID.direction(platoon.hex, target.hex))
    elif roll is None or roll.kind != own_dice.DARE:
        tabletop.laid[platoon.tag] = replace(laid, hex=card.charge[-1])
    procedure = replace(cards.procedure_of(card), own_dice=action != act.ROLL)
    procedures.start(battle, procedures.answered(battle, procedure, roll, action) if roll else procedure)


def scoot(battle: Battle, card: Card) -> None:
    """The card's stormtrooper move, once its fire has been settled."""
    tabletop, platoon = tabletop_of(battle), tagged(battle, card.platoon)
    tabletop.scooting = None
    tabletop.laid[platoon.tag] = replace(tabletop.laid[platoon.tag], hex=card.scoot, dug_in=False)
    if platoon.on_table and (path := reach.path_to(battle, platoon, card.scoot, battle.book.stormtrooper)):
        movement.tell_move(battle, platoon, path, "BAT-10.1", "slips")
        movement.travel(battle, platoon, path)
        tabletop.laid[platoon.tag] = replace(tabletop.laid[platoon.tag], facing=platoon.facing)
