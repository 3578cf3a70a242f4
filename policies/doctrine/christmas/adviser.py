"""Doctrine's orders in Christmas on the Rhine, and its advice to search."""

from collections.abc import Callable
from typing import Final

from policies.doctrine import GameAdviser, Order
from policies.doctrine.christmas.evaluation import value_of
from policies.doctrine.christmas.plans import plans_for, play_until
from scenarios.christmas.position import BIDDING, FRESH, IN_HAND, ORDERS, Position
from umpire_ai.toolkit import SeatView, Umpire

MOST_CANDIDATES: Final = 5
# An order that doctrine puts this far below its best is not tried.
MARGIN: Final = 25.0
# With no more units than this still to act, a playout goes on through the next round.
FEW_FRESH: Final = 3
SEARCHED: Final = (ORDERS, IN_HAND, BIDDING)


def horizon(position: Position) -> int:
    """The round at whose start a playout is judged."""
    fresh = sum(unit.stance == FRESH and unit.hex >= 0 for unit in position.units)
    return position.round + (2 if fresh <= FEW_FRESH or position.step >= BIDDING else 1)


class Adviser(GameAdviser[Position]):
    def decide(self, view: SeatView[Position]) -> Order:
        plan = plans_for(view.known, False).best
        return Order(plan.action, plan.reason)

    def candidates(self, view: SeatView[Position]) -> list[tuple[int, ...]]:
        step = view.known.step
        most, repeats = MOST_CANDIDATES if step in SEARCHED else 1, MOST_CANDIDATES if step == ORDERS else 2
        return [(plan.action,) for plan in plans_for(view.known, True).shortlist(most, MARGIN, repeats)]

    def plan_playout(self, known: Position) -> Callable[[Position], None]:
        until = horizon(known)
        return lambda position: play_until(position, until)

    def evaluate(self, state: Umpire[Position], seat: int) -> float:
        return value_of(state.position, seat)
