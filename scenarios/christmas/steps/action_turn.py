"""A side's turn: for each action it plays a card, passes, or picks a unit and gives it orders."""

from functools import lru_cache
from typing import Final

from scenarios.christmas import actions as act
from scenarios.christmas.data.ground import GRID, POINT, label
from scenarios.christmas.data.rulebook import MORTARS
from scenarios.christmas.position import ACTED, AIRMEN, IN_HAND, MOVED, TARGETING, Activation, Attack, Position, Unit
from scenarios.christmas.rules import cards
from scenarios.christmas.rules.activation import (
    assault_actions,
    attack_actions,
    may_activate,
    may_assault,
    may_fire_and_move,
    may_prepare,
    prepare_op_fire,
    set_off,
)
from scenarios.christmas.rules.airmen import occupier
from scenarios.christmas.rules.attacks import assault_meant, declare, fire_meant, fully_supported
from scenarios.christmas.rules.fire import conceal, may_conceal
from scenarios.christmas.rules.movement import HELD, Reach, access, clear, may_board, may_clear, may_exit, obstacle_in
from scenarios.christmas.rules.rounds import pass_round
from scenarios.christmas.steps.combat import is_rash, odds_of, risk_to_airmen
from scenarios.christmas.steps.decision import (
    ALL_AT_RISK,
    DONE,
    DRAW_IF_DEAD,
    MAY_KILL_THEM,
    Decision,
    in_points,
    whereabouts,
)
from scenarios.christmas.steps.facts import LABELS, attack_facts, move_facts, order_by
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order, counted


class Orders(Decision):
    def skips(self, position: Position) -> bool:
        """Whether the side has any choice depends on its secret hand, so it is always asked."""
        return False

    def legal(self, position: Position) -> list[int]:
        units = [act.PICK + unit.index for unit in _yet_to_act(position)]
        return [act.DONE, *units, *[act.PLAY + card for card in _playable(position)]]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.PICK:
            position.activation, position.step = Activation(which, position.units[which].movement), IN_HAND
        elif verb == act.PLAY:
            cards.pay_for(position, which)
            position.step = TARGETING
        else:
            pass_round(position)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.PICK:
            unit = known.units[which]
            return Order(f"Activate {unit.title}", "Units", unit.id, at=unit.hex if unit.carrier >= 0 else -1)
        if verb == act.PLAY:
            card = known.book.cards[which]
            return Order(f"Play {card.name}, for {card.cost} command", "Cards")
        return Order("Pass for the rest of the round", DONE)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        order = super().facts(known, verb, which)
        if verb == act.PLAY:
            order["option"], order["points"] = known.book.cards[which].name, known.book.cards[which].cost
        return order

    def hint(self, known: Position, verb: int, which: int) -> str:
        if verb == act.PICK:
            return whereabouts(known, known.units[which])
        if verb == act.PLAY:
            return known.book.cards[which].text + f". {ALL_AT_RISK}" * _must_hit_airmen(known, which)
        if known.airmen.side == known.side != occupier(known, known.airmen.hex):
            return "You would lose the airmen, who have no escort"
        return f"{counted(idle, 'unit')} could still act" if (idle := len(_yet_to_act(known))) else ""

    def warning(self, known: Position, verb: int, which: int) -> str:
        if verb == act.PLAY:
            return f"{ALL_AT_RISK}. {DRAW_IF_DEAD}" if _must_hit_airmen(known, which) else ""
        idle = [unit.id for unit in _yet_to_act(known)]
        if verb != act.DONE or not idle:
            return ""
        cost = f"You get no more actions this round, and {counted(len(idle), 'unit has', 'units have')} not acted"
        alone = known.airmen.side == known.side != occupier(known, known.airmen.hex)
        return f"{cost}: {', '.join(idle)}." + " You will lose the airmen, who have no escort." * alone

    def prompt(self, known: Position) -> str:
        left = counted(known.actions_left, "action")
        things = ["a unit"] * bool(_yet_to_act(known)) + ["a card"] * bool(_playable(known))
        return f"Pick {' or '.join(things)}: {left} left this turn." if things else "You have nothing left to do."


class Targeting(Decision):
    """Choose where to play the card that has been paid for."""

    def legal(self, position: Position) -> list[int]:
        return cards.card_targets(position, position.card, position.side)

    def apply(self, position: Position, verb: int, which: int) -> None:
        position.step = ACTED
        if verb == act.PICK:
            cards.play_on_unit(position, position.units[which])
        else:
            cards.play_on_hex(position, which)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        name = known.book.cards[known.card].name
        if verb == act.PICK:
            return Order(f"{name} on {known.units[which].title}", "Target", target=known.units[which].id)
        return Order(f"{name} on {label(which)}", "Target", hex=which)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        order = order_by(None, verb, which, "aim")
        order["option"] = known.book.cards[known.card].name
        if verb == act.PICK:
            order["target"] = known.units[which].id
        else:
            order["hex"] = LABELS[which]
        return order

    def warning(self, known: Position, verb: int, which: int) -> str:
        return MAY_KILL_THEM if _hits_airmen(known, known.card, verb + which) else ""

    def prompt(self, known: Position) -> str:
        return f"{known.book.cards[known.card].name}: choose where to play it."


def _yet_to_act(position: Position) -> list[Unit]:
    return [unit for unit in position.units if may_activate(position, unit, position.side)]


def _playable(position: Position) -> list[int]:
    affordable = set(cards.affordable(position, position.side))
    return [card for card in affordable if cards.card_targets(position, card, position.side)]


def _hits_airmen(known: Position, card: int, action: int) -> bool:
    return (card, action) in ((cards.SNIPER, act.PICK + AIRMEN), (cards.BARRAGE, act.HEX + known.airmen.hex))


def _must_hit_airmen(known: Position, card: int) -> bool:
    """A card cannot be taken back, and is played on a lone target at once, so the warning must come now."""
    return all(_hits_airmen(known, card, action) for action in cards.card_targets(known, card, known.side))


_OTHER: Final = "Other orders"
_LABELS: Final = {act.PREPARE: "Prepare op fire", act.CONCEAL: "Conceal it", act.STAGES: "Move in stages"}
_HINTS: Final = {
    act.PREPARE: "It stays, and may fire at an enemy that it sees move",
    act.STAGES: "Choose its route yourself, a leg at a time",
}
_DEEDS: Final = {"leave the map": {act.EXIT}, "attack": {act.ATTACK, act.ASSAULT}, "move on": {act.HEX, act.BOARD}}


class InHand(Decision):
    """The unit's first order."""

    def legal(self, position: Position) -> list[int]:
        unit, activation = position.in_hand, position.activation
        if activation.fires_first:
            return attack_actions(position, unit, True)
        moves = _moves(position, unit)
        if activation.staged:
            return moves
        actions = [act.DONE, *moves, *attack_actions(position, unit, False)]
        actions += assault_actions(position, unit, activation.points)
        if moves and not unit.shaken:
            actions.append(act.STAGES)
            if may_fire_and_move(position, unit, activation.points) and attack_actions(position, unit, True):
                actions.append(act.FIRE_FIRST)
        if unit.exposed and not unit.shaken:
            actions += [act.PREPARE] * may_prepare(unit) + [act.CONCEAL] * may_conceal(position, unit)
            actions += [act.CLEAR] * may_clear(position, unit)
        return actions

    def apply(self, position: Position, verb: int, which: int) -> None:
        activation = position.activation
        if verb == act.HEX:
            set_off(position, which)
        elif verb == act.BOARD:
            activation.boards = which
            set_off(position, position.units[which].hex)
        elif verb == act.EXIT:
            activation.exits = True
            set_off(position, position.ground.exits[position.side])
        elif verb == act.ATTACK:
            declare(position, fire_meant(position, which))
        elif verb == act.ASSAULT:
            declare(position, assault_meant(position, which))
        elif verb == act.FIRE_FIRST:
            activation.fires_first = True
        elif verb == act.STAGES:
            activation.staged = True
        else:
            _stay(position, position.in_hand, verb)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        unit = known.in_hand
        if verb == act.HEX:
            return Order(f"{'Get down in' if which == unit.hex else 'Move to'} {label(which)}", "Move", hex=which)
        if verb == act.BOARD:
            return Order(f"Board {known.units[which].title}", "Board", known.units[which].id)
        if verb == act.EXIT:
            way_out = known.ground.exits[unit.side]
            return Order(f"Lead the airmen off the map at {label(way_out)}, and win", DONE, at=way_out)
        if verb == act.ATTACK:
            return _fire(known, fire_meant(known, which))
        if verb == act.ASSAULT:
            attack = assault_meant(known, which)
            return Order(f"Assault {label(attack.hex)}", "Assault", hex=attack.hex)
        if verb == act.FIRE_FIRST:
            return Order("Fire at half strength, then move", _OTHER)
        if verb == act.CLEAR:
            return Order(f"Clear the {obstacle_in(known, unit.hex)}", _OTHER)
        if verb == act.DONE:
            # If the airmen can leave, that is the main button.
            group = _OTHER if may_exit(known, _reach(known)) else DONE
            return Order("Stop here" if known.step == MOVED else "Stay put this round", group)
        return Order(_LABELS[verb], _OTHER)

    def in_hand(self, known: Position) -> Unit | None:
        return known.in_hand

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        if verb == act.HEX:
            order = move_facts(known, known.in_hand, which, "move")
            order["cost"] = _reach(known).cost(which) / POINT
            return order
        if verb == act.ATTACK:
            return attack_facts(known, fire_meant(known, which), verb, which)
        if verb == act.ASSAULT:
            return attack_facts(known, fully_supported(known, assault_meant(known, which)), verb, which)
        order = order_by(known.in_hand, verb, which)
        if verb == act.BOARD:
            order["target"] = known.units[which].id
        return order

    def hint(self, known: Position, verb: int, which: int) -> str:
        if verb == act.HEX:
            return _move_hint(known, which)
        if verb == act.ATTACK:
            return odds_of(known, fire_meant(known, which))
        if verb == act.ASSAULT:
            supported = fully_supported(known, assault_meant(known, which))
            return f"{'With support: ' * bool(supported.supporters)}{odds_of(known, supported)}"
        return ALL_AT_RISK if verb == act.FIRE_FIRST and _must_risk_airmen(known) else _HINTS.get(verb, "")

    def warning(self, known: Position, verb: int, which: int) -> str:
        if verb == act.HEX:
            mined = which in known.mines and which != known.in_hand.hex
            return f"{label(which)} is mined. The unit stops there, and the mines attack it." if mined else ""
        if verb in (act.ATTACK, act.ASSAULT):
            return risk_to_airmen(known, (fire_meant if verb == act.ATTACK else assault_meant)(known, which))
        if verb == act.FIRE_FIRST:
            return f"{ALL_AT_RISK}. {DRAW_IF_DEAD}" if _must_risk_airmen(known) else ""
        return _wasted(known) if verb == act.DONE else ""

    def prompt(self, known: Position) -> str:
        subject, activation = known.in_hand.subject, known.activation
        if activation.fires_first:
            return f"{subject}: choose a target to fire on at half strength, before moving."
        return f"{subject}, with {_points(known)}: choose {'the first leg' if activation.staged else 'an order'}."


class Moved(InHand):
    """What it does with the points that are left."""

    def legal(self, position: Position) -> list[int]:
        unit, activation = position.in_hand, position.activation
        actions = [act.DONE, *_moves(position, unit)]
        if not activation.fired:
            actions += assault_actions(position, unit, activation.points)
            if may_fire_and_move(position, unit, activation.points):
                actions += attack_actions(position, unit, True)
        return actions

    def prompt(self, known: Position) -> str:
        verbs = {act.VERBS.split(action)[0] for action in self.legal(known)}
        deeds = [deed for deed, them in _DEEDS.items() if verbs & them]
        return f"{known.in_hand.subject}, with {_points(known)} left: {', '.join(deeds)}{' or ' * bool(deeds)}stop."


def _moves(position: Position, unit: Unit) -> list[int]:
    reach = Reach(position, unit, position.activation.points)
    actions = [act.HEX + hex_ for hex_ in reach.hexes if reach.may_stop(hex_)]
    actions += [act.BOARD + each.index for each in position.units if may_board(position, reach, each)]
    return [act.EXIT, *actions] if may_exit(position, reach) else actions


def _stay(position: Position, unit: Unit, verb: int) -> None:
    if verb == act.PREPARE:
        prepare_op_fire(position, unit)
    elif verb == act.CONCEAL:
        conceal(position, unit)
    elif verb == act.CLEAR:
        clear(position, unit)
    elif position.step == IN_HAND and position.journal is not None:
        position.tell("hold", "BASE-3", f"{unit.does('stay')} put.", counter=unit.id)
    position.step = ACTED


def _wasted(known: Position) -> str:
    """What is given up by ending the unit's activation now."""
    unit = known.in_hand
    if may_exit(known, _reach(known)):
        return "The airmen could leave the map now, which wins the game."
    shots = attack_actions(known, unit, False) if known.step == IN_HAND else []
    attacks = [fire_meant(known, action - act.ATTACK) for action in shots]
    if all(attack.target == AIRMEN or is_rash(known, attack) for attack in attacks):
        return ""
    return f"{unit.does('waste')} one of your actions, with a target in range, and cannot act again this round."


def _points(known: Position) -> str:
    getting_down = f", less {in_points(known.book.boarding)} to get down" if known.in_hand.carrier >= 0 else ""
    return f"{in_points(known.activation.points)} movement{getting_down}"


def _fire(known: Position, attack: Attack) -> Order:
    target = known.units[attack.target]
    if attack.arm == MORTARS:
        text, group = f"Shell {label(attack.hex)}{' to suppress' * attack.suppressive}", "Mortar"
    elif attack.suppressive:
        text, group = f"Suppress {target.title}", "Suppress"
    else:
        text, group = f"Fire at {target.title}", "Fire"
    return Order(text, group, target=target.id)


def _must_risk_airmen(known: Position) -> bool:
    """A unit that fires first shoots a lone target at once, so the warning must come now."""
    shots = attack_actions(known, known.in_hand, True)
    return all(is_rash(known, fire_meant(known, action - act.ATTACK)) for action in shots)


@lru_cache(maxsize=1)
def _reach(known: Position) -> Reach:
    """The hints and facts of all its moves share one."""
    return Reach(known, known.in_hand, known.activation.points)


def _move_hint(known: Position, hex_: int) -> str:
    unit, cost = known.in_hand, _reach(known).cost(hex_)
    notes = [f"Costs {in_points(cost)}", f"cover {known.ground.cover[hex_]}"]
    notes += ["MINES"] * (hex_ in known.mines)
    if unit.index == AIRMEN and occupier(known, hex_) != unit.side:
        notes.append("a unit must join them before the round ends")
    elif unit.index != AIRMEN and hex_ == known.airmen.hex:
        notes.append("with the airmen")
    stopped = known.activation.fired or hex_ in known.mines
    if not stopped and may_assault(known, unit, known.activation.points - cost):
        held = [label(each) for each in GRID.neighbours[hex_] if access(known, unit, each) == HELD]
        notes += [f"can then assault {' or '.join(held)}"] * bool(held)
    return "; ".join(notes)
