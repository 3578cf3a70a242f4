"""Doctrine for Toppling the Reich."""

from policies.doctrine import Order
from policies.doctrine.toppling.commander import Commander
from policies.doctrine.toppling.reasons import reason_for
from scenarios.toppling.war import War
from umpire_ai.toolkit import SeatView


def decide(view: SeatView[War], seed: int) -> Order:
    action = Commander(view.known).order()
    return Order(action, reason_for(view.known, action))
