"""The player's answer to a German card."""

from dataclasses import replace
from typing import Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import artillery, movement, orders, reach, shooting
from scenarios.rhine.battle.battle import MOVEMENT, Battle
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.table import GRID, NOWHERE
from scenarios.rhine.tabletop import cards, losses
from scenarios.rhine.tabletop.records import Card, Models, tabletop_of, tagged

WORDS: Final = {
    act.DONE: "Done",
    act.ROLL: "Roll for me",
    act.CANT_SEE: "Can't see",
    act.OUT_OF_RANGE: "Out of range",
    act.CANT_GET_THERE: "Can't get there",
}
# The attacks that the player may roll. The umpire rolls the rest.
DEADLY: Final = (act.FIRE, act.BOMBARD, act.CHARGE)


def answers(battle: Battle, card: Card) -> list[int]:
    """Once casualties have been entered, the dice have been rolled."""
    if tabletop_of(battle).losses:
        return [act.DONE]
    return [act.DONE, *[act.ROLL] * (cards.verb_of(card) in DEADLY), *card.refusals]


def answer(battle: Battle, card: Card, action: int) -> None:
    tabletop, platoon = tabletop_of(battle), tagged(battle, card.platoon)
    tabletop.card = None
    battle.tell("confirmed", "", "{}.", WORDS[action], answer=WORDS[action])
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
        _carry_out(battle, platoon, card, umpire_rolls)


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
    platoon.moved = platoon.doubled = False
    platoon.changes = 0
    accept_move(battle, platoon)
    tabletop.resume, battle.step = battle.step, MOVEMENT
    _refuse(battle, platoon, [act.GO + hex_ for hex_ in GRID.within(goal, 1)])


def _carry_out(battle: Battle, platoon: Platoon, card: Card, umpire_rolls: bool) -> None:
    tabletop, target = tabletop_of(battle), cards.target_of(battle, card)
    tabletop.note(platoon, carded=True)
    if card.attack is not None and umpire_rolls:
        orders.carry_out(battle, platoon, card.attack)
    elif target is not None:
        _attack_by_hand(battle, platoon, card, target)
        losses.confirm(battle)
    tabletop.scooting = card if card.scoot != NOWHERE else None


def _attack_by_hand(battle: Battle, platoon: Platoon, card: Card, target: Platoon) -> None:
    """All that an attack changes besides its casualties."""
    platoon.done, platoon.stood_to_fire, battle.smoke_first = True, not platoon.moved, False
    shooting.open_fire(battle, platoon, target)
    if cards.verb_of(card) == act.BOMBARD:
        artillery.open_up(battle, platoon, artillery.spotter_for(battle, platoon, target) or platoon, target)
    elif card.charge and platoon.hex == card.charge[0]:
        movement.travel(battle, platoon, card.charge[1:], bogging=False)
        accept_move(battle, platoon)


def scoot(battle: Battle, card: Card) -> None:
    """The card's stormtrooper move, once its fire has been settled."""
    tabletop, platoon = tabletop_of(battle), tagged(battle, card.platoon)
    tabletop.scooting = None
    tabletop.laid[platoon.tag] = replace(tabletop.laid[platoon.tag], hex=card.scoot, dug_in=False)
    if platoon.on_table and (path := reach.path_to(battle, platoon, card.scoot, battle.book.stormtrooper)):
        movement.tell_move(battle, platoon, path, "BAT-10.1", "slips")
        movement.travel(battle, platoon, path)
