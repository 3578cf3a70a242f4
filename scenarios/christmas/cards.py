"""The strategy decks (BASE-23, COR-07 to 09)."""

from typing import Final

from scenarios.christmas.actions import HEX, PICK
from scenarios.christmas.fire import defend, hit_the_hex
from scenarios.christmas.ground import HEXES, label
from scenarios.christmas.mission import UNKNOWN_CARD, Mission
from scenarios.christmas.profiles import SIDES
from scenarios.christmas.shots import cover
from scenarios.christmas.sight import seen_by
from scenarios.christmas.units import AIRMEN, DISRUPTED, FATIGUED, FRESH, PINNED, Unit
from umpire_ai.toolkit import counted

STEADY: Final = 0
RALLY: Final = 1
TAKE_COVER: Final = 2
SECOND_WIND: Final = 3
SNIPER: Final = 4
SUPPRESSION: Final = 5
BARRAGE: Final = 6
SMOKE: Final = 7


def unseen_cards(mission: Mission, side: int) -> list[int]:
    """The deck, and in a view the enemy's hand too."""
    cards, army = mission.book.decks[side].copy(), mission.armies[side]
    for card in army.hand + army.played:
        if card != UNKNOWN_CARD:
            cards.remove(card)
    return cards


def draw(mission: Mission, side: int) -> None:
    army, deck = mission.armies[side], unseen_cards(mission, side)
    if not deck:
        return
    mission.dice.skip_to(2 * len(deck) + side)
    card = mission.dice.pick(deck)
    army.hand = sorted([*army.hand, card])
    if mission.journal is not None:
        drawn = mission.book.cards[card]
        text = f"The {SIDES[side]} draw {drawn.name} ({drawn.cost} command): {drawn.text}."
        mission.tell("draw", f"COR-0{8 + side} BASE-23", text, (side,), card=drawn.name, reveals=True)


def suits(mission: Mission, card: int, side: int, unit: Unit) -> bool:
    """Whether a card that is played on a unit may be played on this one. A barrage takes its hex."""
    if unit.hex < 0 or (unit.profile.vehicle and card != BARRAGE):
        return False
    if card >= SNIPER:
        hostile = unit.side != side or unit.index == AIRMEN
        return hostile and unit.exposed and not unit.concealed and seen_by(mission, side, unit.hex)
    if unit.side != side:
        return False
    if card == TAKE_COVER:
        return unit.exposed and not unit.extra_cover
    if card == SECOND_WIND:
        return unit.stance == FATIGUED and unit.index != AIRMEN
    return unit.harm == (PINNED if card == STEADY else DISRUPTED)


def card_targets(mission: Mission, card: int, side: int) -> list[int]:
    """As actions."""
    if card == SMOKE:
        return [HEX + hex_ for hex_ in range(HEXES) if seen_by(mission, side, hex_) and hex_ not in mission.smoke]
    units = [unit for unit in mission.units if suits(mission, card, side, unit)]
    return list({HEX + unit.hex for unit in units}) if card == BARRAGE else [PICK + unit.index for unit in units]


def affordable(mission: Mission, side: int) -> list[int]:
    army = mission.armies[side]
    return [card for card in army.hand if mission.book.cards[card].cost <= army.command]


def pay_for(mission: Mission, card: int) -> None:
    army = mission.armies[mission.side]
    army.hand.remove(card)
    army.played.append(card)
    army.command -= mission.book.cards[card].cost
    mission.card = card


def play_on_unit(mission: Mission, unit: Unit) -> None:
    card = mission.card
    hits = _play(mission, unit.hex, unit)
    if card == TAKE_COVER:
        unit.extra_cover = mission.book.cards[card].dice
    elif card == SECOND_WIND:
        unit.stance = FRESH
    elif card == SNIPER:
        defend(mission, unit, hits, 0, False)
    elif card == SUPPRESSION:
        defend(mission, unit, hits, cover(mission, unit, True, False), True)
    else:
        unit.harm = 0


def play_on_hex(mission: Mission, hex_: int) -> None:
    card = mission.card
    hits = _play(mission, hex_, None)
    if card == SMOKE:
        mission.smoke = [*mission.smoke, hex_]
    else:
        hit_the_hex(mission, hex_, hits, False)


def _play(mission: Mission, hex_: int, unit: Unit | None) -> int:
    """Returns the hits, if it is an attack."""
    card, side, attacks = mission.book.cards[mission.card], mission.side, SNIPER <= mission.card <= BARRAGE
    mission.card = -1
    mission.dice.skip_to(100 + 2 * len(mission.armies[side].played) + side)
    hits = mission.roll(side, card.dice, card.hit) if attacks else 0
    if mission.journal is not None:
        result = counted(hits, "hit") if attacks else card.text
        text = f"The {SIDES[side]} play {card.name} on {unit.title if unit else label(hex_)}: {result}."
        mission.tell("card", f"BASE-23 COR-0{8 + side}", text, card=card.name, hex=label(hex_), reveals=True)
    return hits
