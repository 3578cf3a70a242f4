"""Doctrine for Christmas on the Rhine."""

from policies.doctrine import Order
from policies.doctrine.christmas.tactics import plans_for
from scenarios.christmas.position import Position
from umpire_ai.toolkit import SeatView


def decide(view: SeatView[Position], seed: int) -> Order:
    plan = plans_for(view.known, False).best
    return Order(plan.action, plan.reason)
