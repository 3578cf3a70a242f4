"""What each side knows. The dice, and so the cards to come, and the enemy's hand are secret."""

from typing import Any

from scenarios.christmas.cards import unseen_cards
from scenarios.christmas.mission import OVER, UNKNOWN_CARD, Mission
from umpire_ai.kernel.dice import Dice


def redact(mission: Mission, seat: int) -> Mission:
    known = mission.copy()
    known.dice = Dice()
    if mission.step != OVER:
        enemy = known.armies[1 - seat]
        enemy.hand = [UNKNOWN_CARD] * len(enemy.hand)
    return known


def imagine(known: Mission, seat: int, dice: Dice) -> Mission:
    mission = known.copy()
    mission.dice = dice
    if mission.step != OVER:
        enemy = mission.armies[1 - seat]
        enemy.hand = sorted(dice.shuffled(unseen_cards(known, 1 - seat))[: len(enemy.hand)])
    return mission


def secrets(mission: Mission, seat: int) -> dict[str, Any]:
    """A hand is no secret if it is empty, or if only one is possible."""
    hand, unseen = mission.armies[1 - seat].hand, unseen_cards(redact(mission, seat), 1 - seat)
    in_doubt = 0 < len(hand) < len(unseen) and len(set(unseen)) > 1
    return {"dice": mission.dice.origin, **({"enemy_hand": hand.copy()} if in_doubt else {})}
