"""The strategy decks (BASE-23, COR-07 to 09)."""

from typing import Any, Final

from scenarios.christmas.actions import HEX, PICK
from scenarios.christmas.data.ground import HEXES, label
from scenarios.christmas.data.rulebook import SIDES
from scenarios.christmas.position import AIRMEN, DISRUPTED, FATIGUED, FRESH, PINNED, Position, Unit
from scenarios.christmas.rules.fire import cover, defend, hit_the_hex, seen_by
from umpire_ai.toolkit import clash, counted

STEADY: Final = 0
RALLY: Final = 1
TAKE_COVER: Final = 2
SECOND_WIND: Final = 3
SNIPER: Final = 4
SUPPRESSING_FIRE: Final = 5
BARRAGE: Final = 6
SMOKE: Final = 7


def draw(position: Position, side: int) -> None:
    army, deck = position.armies[side], position.unseen_cards(side)
    if not deck:
        return
    position.dice.skip_to(2 * len(deck) + side)
    card = position.dice.pick(deck)
    army.hand = sorted([*army.hand, card])
    if position.journal is not None:
        drawn = position.book.cards[card]
        text = f"The {SIDES[side]} draw {drawn.name} ({drawn.cost} command): {drawn.text}."
        position.tell("draw", f"COR-0{8 + side} BASE-23", text, (side,), card=drawn.name, reveals=True)


def suits(position: Position, card: int, side: int, unit: Unit) -> bool:
    """Whether a card that is played on a unit may be played on this one. A barrage takes its hex."""
    if unit.hex < 0 or (unit.profile.vehicle and card != BARRAGE):
        return False
    if card >= SNIPER:
        hostile = unit.side != side or unit.index == AIRMEN
        return hostile and unit.exposed and not unit.concealed and seen_by(position, side, unit.hex)
    if unit.side != side:
        return False
    if card == TAKE_COVER:
        return unit.exposed and not unit.extra_cover
    if card == SECOND_WIND:
        return unit.stance == FATIGUED and unit.index != AIRMEN
    return unit.harm == (PINNED if card == STEADY else DISRUPTED)


def card_targets(position: Position, card: int, side: int) -> list[int]:
    """As actions."""
    if card == SMOKE:
        return [HEX + hex_ for hex_ in range(HEXES) if seen_by(position, side, hex_) and hex_ not in position.smoke]
    units = [unit for unit in position.units if suits(position, card, side, unit)]
    return list({HEX + unit.hex for unit in units}) if card == BARRAGE else [PICK + unit.index for unit in units]


def affordable(position: Position, side: int) -> list[int]:
    army = position.armies[side]
    return [card for card in army.hand if position.book.cards[card].cost <= army.command]


def pay_for(position: Position, card: int) -> None:
    army = position.armies[position.side]
    army.hand.remove(card)
    army.played.append(card)
    army.command -= position.book.cards[card].cost
    position.card = card


def play_on_unit(position: Position, unit: Unit) -> None:
    card = position.card
    hits = _play(position, unit.hex, unit)
    if card == TAKE_COVER:
        unit.extra_cover = position.book.cards[card].dice
    elif card == SECOND_WIND:
        unit.stance = FRESH
    elif card == SNIPER:
        defend(position, unit, hits, 0, False)
    elif card == SUPPRESSING_FIRE:
        defend(position, unit, hits, cover(position, unit, True, False), True)
    else:
        unit.harm = 0


def play_on_hex(position: Position, hex_: int) -> None:
    card = position.card
    hits = _play(position, hex_, None)
    if card == SMOKE:
        position.smoke = [*position.smoke, hex_]
    else:
        hit_the_hex(position, hex_, hits, False)


def _play(position: Position, hex_: int, unit: Unit | None) -> int:
    """Returns the hits, if it is an attack."""
    card, side, attacks = position.book.cards[position.card], position.side, SNIPER <= position.card <= BARRAGE
    position.card = -1
    position.dice.skip_to(100 + 2 * len(position.armies[side].played) + side)
    hits = position.roll(side, card.dice, card.hit) if attacks else 0
    if position.journal is not None:
        result = counted(hits, "hit") if attacks else card.text
        text = f"The {SIDES[side]} play {card.name} on {unit.title if unit else label(hex_)}: {result}."
        aim = clash(side, card.name, "on", unit.title if unit else label(hex_), [], label(hex_))
        blow: dict[str, Any] = {"hits": hits, "clash": aim} if attacks else {}
        position.tell("card", f"BASE-23 COR-0{8 + side}", text, card=card.name, hex=label(hex_), reveals=True, **blow)
    return hits
