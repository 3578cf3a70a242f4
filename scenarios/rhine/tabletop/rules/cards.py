"""The German turn, dealt to the player as one card for each platoon that acts.

The German seat decides step by step, as on the screen. Its moves are made at once but not yet shown. An attack is held
back, and is shown on a card with that platoon's move; the platoons that only moved get their cards at the end.
"""

from dataclasses import replace
from typing import Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import ASSAULT, SHOOTING, Battle
from scenarios.rhine.battle.rules import assault, movement, own_dice, reach
from scenarios.rhine.battle.rules.sight import reveal
from scenarios.rhine.battle.steps import flow as screen
from scenarios.rhine.battle.steps import orders
from scenarios.rhine.battle.table import GRID, NOWHERE
from scenarios.rhine.tabletop.position import DECLARED, Card, Models, Procedure, tabletop_of, tagged, visible
from scenarios.rhine.tabletop.rules.instructions import changes, order_models, standing
from scenarios.rhine.tabletop.rules.procedures import first_roll
from scenarios.rhine.tabletop.rules.rolls import attack_line, needs_sight, weapon_lines
from scenarios.rhine.tabletop.tape import gap

# After so many refusals in a turn, a platoon does no more.
MOST_REFUSALS: Final = 5


def allowed(battle: Battle, legal: list[int]) -> list[int]:
    """Those of the screen's legal actions that the cards so far leave to the Germans."""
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
    """Whether any platoon had a move still to show."""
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
