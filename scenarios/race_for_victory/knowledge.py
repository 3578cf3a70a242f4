"""What each side knows. Only the dice, and so the order of the cup, and the enemy's objectives are secret."""

from typing import Any

from scenarios.race_for_victory.race import Race
from umpire_ai.kernel.dice import Dice


def redact(race: Race, seat: int) -> Race:
    known = race.copy()
    known.dice = Dice()
    for formation in known.formations:
        # An order that opportunity fire has interrupted must still be carried out in a sample.
        if formation.kind.side != seat and not (race.posture >= 0 and formation.kind.index == race.active):
            formation.objective = -1
    return known


def imagine(known: Race, dice: Dice) -> Race:
    race = known.copy()
    race.dice = dice
    return race


def secrets(race: Race) -> dict[str, Any]:
    return {"dice": race.dice.state, "order_of_the_cup": race.dice.origin}
