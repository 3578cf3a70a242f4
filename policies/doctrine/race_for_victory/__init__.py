"""Doctrine for A Race for Victory."""

from policies.doctrine import Order
from policies.doctrine.race_for_victory.plans import choose_action, reason_for
from scenarios.race_for_victory.position import Position
from umpire_ai.toolkit import SeatView


def decide(view: SeatView[Position], seed: int) -> Order:
    action = choose_action(view.known)
    return Order(action, reason_for(view.known, action))
