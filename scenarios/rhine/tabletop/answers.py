"""The player's answer to a German card."""

from dataclasses import replace
from typing import Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import artillery, assault, movement, orders, reach, shooting
from scenarios.rhine.battle.battle import MOVEMENT, Battle
from scenarios.rhine.battle.casualties import dismount
from scenarios.rhine.battle.morale import pin
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.table import GRID, NOWHERE
from scenarios.rhine.tabletop import cards, losses
from scenarios.rhine.tabletop.instructions import order_models, standing, tell_confirmed
from scenarios.rhine.tabletop.moves import room_near
from scenarios.rhine.tabletop.records import Card, Models, tabletop_of, tagged

WORDS: Final = {
    act.DONE: "Done",
    act.ROLL: "Roll for me",
    act.CANT_SEE: "Can't see",
    act.OUT_OF_RANGE: "Out of range",
    act.CANT_GET_THERE: "Can't get there",
    act.DISENGAGE: "Driven back",
    act.BREAK_OFF: "It broke off",
}
# The attacks that the player may roll. The umpire rolls the rest.
DEADLY: Final = (act.FIRE, act.BOMBARD, act.CHARGE)


def answers(battle: Battle, card: Card) -> list[int]:
    """Once casualties have been entered, the dice have been rolled."""
    rolled = [act.DONE, act.BREAK_OFF, act.DISENGAGE] if card.charge else [act.DONE]
    if tabletop_of(battle).losses:
        return rolled
    return [*rolled, *[act.ROLL] * (cards.verb_of(card) in DEADLY), *card.refusals]


def answer(battle: Battle, card: Card, action: int) -> None:
    tabletop, platoon = tabletop_of(battle), tagged(battle, card.platoon)
    tabletop.card = None
    # What else the platoon can do, if it must have new orders, may depend on where its hidden friends are.
    tell_confirmed(battle, battle.encounter.forces[0].seat, WORDS[action], reveals=action != act.DONE)
    if action == act.CANT_GET_THERE and cards.has_moved(battle, platoon):
        _go_back(battle, platoon)
        return
    accept_move(battle, platoon)
    umpire_rolls = card.attack is not None and (action == act.ROLL or cards.verb_of(card) not in DEADLY)
    if action in card.refusals:
        _refuse(battle, platoon, _ruled_out(card, action))
    elif umpire_rolls and card.attack not in orders.orders_for(battle, platoon):
        # A correction has spoilt the shot.
        _refuse(battle, platoon, _ruled_out(card, act.OUT_OF_RANGE))
    else:
        _carry_out(battle, platoon, card, act.ROLL if umpire_rolls else action)


def accept_move(battle: Battle, platoon: Platoon) -> None:
    tabletop = tabletop_of(battle)
    tabletop.laid[platoon.tag] = Models.of(platoon)
    tabletop.note(platoon, came_from=None)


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


def _carry_out(battle: Battle, platoon: Platoon, card: Card, answer: int) -> None:
    tabletop, target = tabletop_of(battle), cards.target_of(battle, card)
    tabletop.note(platoon, carded=True)
    if card.attack is not None and answer == act.ROLL:
        if len(card.charge) > 1 and platoon.hex == card.charge[0]:
            # The card has told the player to move it into contact.
            tabletop.laid[platoon.tag] = replace(tabletop.laid[platoon.tag], hex=card.charge[-1])
        orders.carry_out(battle, platoon, card.attack)
    elif target is not None and card.charge:
        _assault_by_hand(battle, platoon, card, target, answer)
    elif target is not None:
        _fire_by_hand(battle, platoon, card, target)
    if target is not None and not card.charge:
        # The card has told the player to turn it.
        tabletop.laid[platoon.tag] = replace(tabletop.laid[platoon.tag], facing=platoon.facing)
    tabletop.scooting = card if card.scoot != NOWHERE else None


def _fire_by_hand(battle: Battle, platoon: Platoon, card: Card, target: Platoon) -> None:
    platoon.done, platoon.stood_to_fire, battle.smoke_first = True, not platoon.moved, False
    shooting.open_fire(battle, platoon, target)
    if cards.verb_of(card) == act.BOMBARD:
        artillery.open_up(battle, platoon, artillery.spotter_for(battle, platoon, target) or platoon, target)
    losses.confirm(battle)


def _assault_by_hand(battle: Battle, platoon: Platoon, card: Card, target: Platoon, answer: int) -> None:
    """The player has fought it out, and the umpire says where the Germans end up, unless they were dragged there."""
    platoon.done = platoon.fired = True
    undragged = platoon.hex == card.charge[0]
    if undragged:
        movement.travel(battle, platoon, card.charge[1:], bogging=False)
        accept_move(battle, platoon)
    losses.confirm(battle)
    if not platoon.on_table:
        return
    if answer != act.DISENGAGE and target.mounted:
        dismount(target)
    if answer == act.DISENGAGE:
        platoon.hex = room_near(battle, platoon, card.charge[0]) if undragged else platoon.hex
        pin(battle, platoon, "BAT-4.3")
    elif undragged and answer == act.BREAK_OFF and target.on_table:
        assault.break_off(battle, platoon, target)
    elif undragged and answer == act.DONE:
        assault.end_melee(battle, platoon, target, card.position)
    else:
        pin(battle, platoon, "BAT-4.6")
        pin(battle, target, "BAT-4.6")


def scoot(battle: Battle, card: Card) -> None:
    """The card's stormtrooper move, once its fire has been settled."""
    tabletop, platoon = tabletop_of(battle), tagged(battle, card.platoon)
    tabletop.scooting = None
    tabletop.laid[platoon.tag] = replace(tabletop.laid[platoon.tag], hex=card.scoot, dug_in=False)
    if platoon.on_table and (path := reach.path_to(battle, platoon, card.scoot, battle.book.stormtrooper)):
        movement.tell_move(battle, platoon, path, "BAT-10.1", "slips")
        movement.travel(battle, platoon, path)
        tabletop.laid[platoon.tag] = replace(tabletop.laid[platoon.tag], facing=platoon.facing)
