"""Doctrine for Toppling the Reich."""

from policies.doctrine import Order
from policies.doctrine.toppling.plans import Commander, reason_for
from scenarios.toppling.position import Position
from umpire_ai.toolkit import SeatView


def decide(view: SeatView[Position], seed: int) -> Order:
    action = Commander(view.known).order()
    return Order(action, reason_for(view.known, action))
