"""What each side knows. Only the dice, and so the order of the cup, and the enemy's objectives are secret."""

from typing import Any

from scenarios.race_for_victory.actions import STAND
from scenarios.race_for_victory.race import Race
from umpire_ai.kernel.dice import Dice


def redact(race: Race, seat: int) -> Race:
    known = race.copy()
    known.dice = Dice()
    for formation in known.formations:
        if formation.kind.side != seat:
            formation.objective = -1
            known.waypoint = -1 if formation.kind.index == race.active else known.waypoint
    return known


def imagine(known: Race, dice: Dice) -> Race:
    race = known.copy()
    race.dice = dice
    if 0 <= race.posture < STAND and race.waypoint < 0:
        # Opportunity fire has interrupted an enemy order, which must be carried out to its end.
        race.waypoint = race.formations[race.active].objective = race.ground.bridgehead[0]
    return race


def secrets(race: Race) -> dict[str, Any]:
    return {"dice": race.dice.state, "order_of_the_cup": race.dice.origin}
