"""A side's turn: for each action it picks a unit, plays a card or passes."""

from scenarios.christmas import actions as act
from scenarios.christmas.data.ground import label
from scenarios.christmas.position import ACTED, AIRMEN, IN_HAND, TARGETING, Activation, Position, Unit
from scenarios.christmas.rules.activation import may_activate
from scenarios.christmas.rules.airmen import occupier
from scenarios.christmas.rules.cards import (
    BARRAGE,
    SNIPER,
    affordable,
    card_targets,
    pay_for,
    play_on_hex,
    play_on_unit,
)
from scenarios.christmas.rules.rounds import pass_round
from scenarios.christmas.steps.decision import ALL_AT_RISK, DONE, Decision, whereabouts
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
            pay_for(position, which)
            position.step = TARGETING
        else:
            pass_round(position)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.PICK:
            return Order(f"Activate {known.units[which].title}", "Units", known.units[which].id)
        if verb == act.PLAY:
            card = known.book.cards[which]
            return Order(f"Play {card.name}, for {card.cost} command", "Cards", confirm=_must_hit_airmen(known, which))
        return Order("Pass for the rest of the round", DONE, confirm=bool(_yet_to_act(known)))

    def hint(self, known: Position, verb: int, which: int) -> str:
        if verb == act.PICK:
            return whereabouts(known, known.units[which])
        if verb == act.PLAY:
            return known.book.cards[which].text + f". {ALL_AT_RISK}" * _must_hit_airmen(known, which)
        if known.airmen.side == known.side != occupier(known, known.airmen.hex):
            return "You would lose the airmen, who have no escort"
        return f"{counted(idle, 'unit')} could still act" if (idle := len(_yet_to_act(known))) else ""

    def prompt(self, known: Position) -> str:
        left = counted(known.actions_left, "action")
        return f"Pick a unit{' or a card' if _playable(known) else ''}: {left} left this turn."


class Targeting(Decision):
    """Choose where to play the card that has been paid for."""

    def legal(self, position: Position) -> list[int]:
        return card_targets(position, position.card, position.side)

    def apply(self, position: Position, verb: int, which: int) -> None:
        position.step = ACTED
        if verb == act.PICK:
            play_on_unit(position, position.units[which])
        else:
            play_on_hex(position, which)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        name, rash = known.book.cards[known.card].name, _hits_airmen(known, known.card, verb + which)
        if verb == act.PICK:
            return Order(f"{name} on {known.units[which].title}", "Target", target=known.units[which].id, confirm=rash)
        return Order(f"{name} on {label(which)}", "Target", hex=which, confirm=rash)

    def prompt(self, known: Position) -> str:
        return f"{known.book.cards[known.card].name}: choose where to play it."


def _yet_to_act(position: Position) -> list[Unit]:
    return [unit for unit in position.units if may_activate(position, unit, position.side)]


def _playable(position: Position) -> list[int]:
    return [card for card in set(affordable(position, position.side)) if card_targets(position, card, position.side)]


def _hits_airmen(known: Position, card: int, action: int) -> bool:
    return (card, action) in ((SNIPER, act.PICK + AIRMEN), (BARRAGE, act.HEX + known.airmen.hex))


def _must_hit_airmen(known: Position, card: int) -> bool:
    """A card cannot be taken back, and is played on a lone target at once, so the warning must come now."""
    return all(_hits_airmen(known, card, action) for action in card_targets(known, card, known.side))
