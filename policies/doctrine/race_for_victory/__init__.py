"""Doctrine for A Race for Victory."""

from policies.doctrine import Order
from policies.doctrine.race_for_victory.commander import command
from policies.doctrine.race_for_victory.reasons import reason_for
from scenarios.race_for_victory.race import Race
from umpire_ai.toolkit import SeatView


def decide(view: SeatView[Race], seed: int) -> Order:
    action = command(view.known)
    return Order(action, reason_for(view.known, action))
