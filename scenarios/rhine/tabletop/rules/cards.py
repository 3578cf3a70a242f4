"""The German turn, dealt as one card for each platoon that acts, and the player's answers to all cards.

The German seat decides step by step, as on the screen. Its moves are made at once but not yet shown. An attack is held
back, and is shown on a card with that platoon's move; the platoons that only moved get their cards at the end.
"""

from dataclasses import replace
from typing import Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import ASSAULT, MOVEMENT, SHOOTING, Battle
from scenarios.rhine.battle.rules import assault, movement, own_dice, reach
from scenarios.rhine.battle.rules.sight import reveal
from scenarios.rhine.battle.steps import flow as screen
from scenarios.rhine.battle.steps import orders
from scenarios.rhine.battle.table import GRID, NOWHERE
from scenarios.rhine.tabletop.position import DECLARED, Card, Models, Procedure, RollCard, tabletop_of, tagged, visible
from scenarios.rhine.tabletop.rules import losses, procedures
from scenarios.rhine.tabletop.rules.instructions import changes, order_models, standing, tell_confirmed
from scenarios.rhine.tabletop.rules.moves import room_near
from scenarios.rhine.tabletop.rules.procedures import first_roll
from scenarios.rhine.tabletop.rules.rolls import attack_line, needs_sight, weapon_lines
from scenarios.rhine.tabletop.tape import gap

# After so many refusals in a turn, a platoon does no more.
MOST_REFUSALS: Final = 5


def allowed(battle: Battle, legal: list[int]) -> list[int]:
    """The Germans' legal actions, less those that the player has refused or that a card has used up."""
    if platoon := screen.in_hand(battle):
        return [act.HOLD, *_orders_left(battle, platoon)]
    return [action for action in legal if action == act.DONE or _may_act(battle, battle.germans[action - act.SELECT])]


def _may_act(battle: Battle, platoon: Platoon) -> bool:
    return platoon.tag not in tabletop_of(battle).sheets or bool(_orders_left(battle, platoon))


def _orders_left(battle: Battle, platoon: Platoon) -> list[int]:
    tabletop = tabletop_of(battle)
    sheet, barred_verbs = tabletop.sheet(platoon), []
    if tabletop.draft:
        barred_verbs = [act.CHARGE] * (sheet.stormtrooper is not None)
    elif battle.step == ASSAULT:
        barred_verbs = [act.GO, act.CHARGE] if sheet.stormtrooper is not None else [act.GO] * sheet.carded
    offered = orders.orders_for(battle, platoon) if sheet.refusals < MOST_REFUSALS else []
    return [order for order in offered if order not in sheet.barred and act.VERBS.split(order)[0] not in barred_verbs]


def obey(battle: Battle, action: int) -> None:
    """Take a German decision."""
    tabletop, platoon = tabletop_of(battle), screen.in_hand(battle)
    if platoon is None and action == act.DONE and battle.step == ASSAULT:
        tabletop.closing = True
    elif platoon is None:
        screen.obey(battle, action)
    elif tabletop.draft:
        _finish_draft(battle, platoon, tabletop.draft, action)
    elif act.FIRE <= action < act.GO:
        _declare(battle, platoon, action)
    else:
        _manoeuvre(battle, platoon, action)


def _manoeuvre(battle: Battle, platoon: Platoon, action: int) -> None:
    tabletop, before = tabletop_of(battle), Models.of(platoon)
    screen.obey(battle, action)
    if not platoon.hidden and Models.of(platoon) != before and tabletop.sheet(platoon).came_from is None:
        tabletop.note(platoon, came_from=before)
    if tabletop.reordering and battle.selected < 0:
        if tabletop.resume:
            battle.step, tabletop.resume = tabletop.resume, ""
            reorder(battle, platoon)
        else:
            _stand_down(battle, platoon)


def _declare(battle: Battle, platoon: Platoon, attack: int) -> None:
    """A platoon that could shoot and scoot decides on both now, so that one card has it all.

    It is offered its assaults too. To choose one is only to stay, and it is asked again in the Assault step.
    """
    tabletop = tabletop_of(battle)
    reveal(battle, platoon, "RFR-17.5", "Taking aim")
    card, tabletop.reordering = Card(platoon.tag, attack), ""
    if battle.step == SHOOTING and (not platoon.kind.battery or act.VERBS.split(attack)[0] == act.FIRE):
        tabletop.draft, battle.step, platoon.fired = card, ASSAULT, True
        platoon.stood_to_fire = not platoon.moved
        if not any(order >= act.GO for order in _orders_left(battle, platoon)):
            _finish_draft(battle, platoon, card, act.HOLD)
    else:
        deal(battle, card)


def _finish_draft(battle: Battle, platoon: Platoon, card: Card, action: int) -> None:
    tabletop = tabletop_of(battle)
    tabletop.draft, battle.step, platoon.fired, platoon.stood_to_fire = None, SHOOTING, False, False
    if action >= act.GO and tabletop.sheet(platoon).stormtrooper is None:
        tabletop.note(platoon, stormtrooper=movement.stormtrooper_test(battle, platoon))
    scoots = action >= act.GO and tabletop.sheet(platoon).stormtrooper
    deal(battle, replace(card, scoot=action - act.GO if scoots else NOWHERE))


def deal_a_move(battle: Battle) -> bool:
    """Deal the card of a platoon whose move has not been shown yet. Returns whether there was one."""
    tabletop = tabletop_of(battle)
    for platoon in visible(battle):
        if tabletop.owes_a_move(platoon):
            deal(battle, Card(platoon.tag))
            return True
    return False


def deal(battle: Battle, card: Card) -> None:
    """An attack's card is also the card of its first roll, unless the target has a choice to make first."""
    tabletop, platoon = tabletop_of(battle), tagged(battle, card.platoon)
    if (target := target_of(battle, card)) and verb_of(card) == act.CHARGE:
        card = replace(card, charge=(platoon.hex, *(assault.charge_path(battle, platoon, target) or ())))
    battle.selected, tabletop.roll = -1, first_roll(battle, procedure_of(card)) if target else None
    lines = _moving(battle, platoon) + _attacking(battle, platoon, card) or [f"{platoon} stays where it is."]
    card = replace(card, lines=tuple(lines), refusals=_refusals(battle, platoon, card))
    if card != tabletop.card:
        facts = {"platoon": platoon.tag, "hex": GRID.label(platoon.hex), "target": target and target.tag}
        battle.tell("card", "", "{}", "\n".join([f"Orders for {platoon}:", *lines]), **facts)
    tabletop.card = card


def procedure_of(card: Card) -> Procedure:
    return Procedure(DECLARED, card.platoon, card.attack or act.HOLD)


def target_of(battle: Battle, card: Card) -> Platoon | None:
    return None if card.attack is None else battle.numbered(ALLIES, act.VERBS.split(card.attack)[1])


def verb_of(card: Card) -> int:
    return act.HOLD if card.attack is None else act.VERBS.split(card.attack)[0]


def _moving(battle: Battle, platoon: Platoon) -> list[str]:
    tabletop, now = tabletop_of(battle), Models.of(platoon)
    start = tabletop.sheet(platoon).came_from or now
    placed = changes(battle, platoon, tabletop.laid.get(platoon.tag, Models()), start)
    moved = changes(battle, platoon, start, now) + ["It goes at the double."] * (platoon.doubled and start != now)
    for other in visible(battle):
        if (
            moved
            and other is not platoon
            and tabletop.owes_a_move(other)
            and tabletop.laid.get(other.tag, Models()).hex == now.hex
        ):
            moved.append(f"{other} is there now, but will move off: shift it aside until its card comes.")
    return [" ".join(sentences) for sentences in (placed, moved) if sentences]


def _attacking(battle: Battle, platoon: Platoon, card: Card) -> list[str]:
    target, roll = target_of(battle, card), tabletop_of(battle).roll
    lines = [attack_line(battle, platoon, verb_of(card), target)] if target else []
    if len(card.charge) > 1 and not (roll and roll.kind == own_dice.DARE):
        lines[0] += f" Charge {_going(battle, platoon, card.charge[1:])}."
    if roll is not None:
        lines += [f"{roll.title}."] * bool(card.charge) + list(roll.lines)
    elif target is not None:
        lines += [*weapon_lines(battle, platoon, target), f"Before the dice are rolled, {target} may try to disengage."]
    if card.scoot != NOWHERE:
        path = reach.path_to(battle, platoon, card.scoot, battle.book.stormtrooper) or (card.scoot,)
        lines.append(f"Then make its stormtrooper move of {_going(battle, platoon, path)}.")
    return lines


def _going(battle: Battle, platoon: Platoon, path: reach.Path) -> str:
    tabletop, facing = tabletop_of(battle), GRID.direction((platoon.hex, *path)[-2], path[-1])
    return f"{gap(platoon.hex, path[-1], tabletop.kit.units)}, {standing(tabletop, platoon, path[-1], facing)}"


def has_moved(battle: Battle, platoon: Platoon) -> bool:
    """Whether its card shows a move, a stormtrooper move aside."""
    start = tabletop_of(battle).sheet(platoon).came_from
    return start is not None and start.hex != platoon.hex


def _refusals(battle: Battle, platoon: Platoon, card: Card) -> tuple[int, ...]:
    target, verb = target_of(battle, card), verb_of(card)
    possible = {
        act.CANT_SEE: target is not None and needs_sight(battle, platoon, verb, target),
        act.OUT_OF_RANGE: target is not None,
        act.CANT_GET_THERE: has_moved(battle, platoon) or card.scoot != NOWHERE or verb == act.CHARGE,
    }
    return tuple(answer for answer, holds in possible.items() if holds)


def reorder(battle: Battle, platoon: Platoon) -> None:
    """Ask the Germans at once for another order for the platoon, if it can have one."""
    tabletop = tabletop_of(battle)
    platoon.done = platoon.held = False
    if (tabletop.resume or not tabletop.closing) and _orders_left(battle, platoon):
        tabletop.reordering, battle.selected = platoon.tag, battle.germans.index(platoon)
    else:
        battle.step, tabletop.resume = tabletop.resume or battle.step, ""
        _stand_down(battle, platoon)


def _stand_down(battle: Battle, platoon: Platoon) -> None:
    tabletop = tabletop_of(battle)
    tabletop.reordering, platoon.held = "", True
    if tabletop.owes_a_move(platoon):
        deal(battle, Card(platoon.tag))
    else:
        order_models(battle, platoon, f"New orders for {platoon}: it stays where it is, and holds its fire.")


WORDS: Final = {
    act.DONE: "Done",
    act.ROLL: "Roll for me",
    act.CANT_SEE: "Can't see",
    act.OUT_OF_RANGE: "Out of range",
    act.CANT_GET_THERE: "Can't get there",
}


def answers(battle: Battle) -> list[int]:
    """The card's legal answers: only Done once casualties are entered. Scores reuse the action numbers of teams."""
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
    if action == act.CANT_GET_THERE and has_moved(battle, platoon):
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
        reorder(battle, platoon)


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
    reorder(battle, platoon)


def _go_back(battle: Battle, platoon: Platoon) -> None:
    """Undo a move that the table forbids. The hexes beside its goal are barred too, so the new order differs."""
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
    tabletop, target = tabletop_of(battle), target_of(battle, card)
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
    procedure = replace(procedure_of(card), own_dice=action != act.ROLL)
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
