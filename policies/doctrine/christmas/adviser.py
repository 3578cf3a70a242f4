"""Search's adviser for Christmas on the Rhine."""

from collections.abc import Callable
from typing import Final

from policies.adviser import GameAdviser
from policies.doctrine import sentence
from policies.doctrine.christmas import decide
from policies.doctrine.christmas.evaluation import value_of
from policies.doctrine.christmas.playout import play_until
from policies.doctrine.christmas.tactics import plans_for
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


class Adviser(GameAdviser[SeatView[Position], Umpire[Position]]):
    def candidates(self, view: SeatView[Position]) -> list[tuple[int, ...]]:
        step = view.known.step
        most, repeats = MOST_CANDIDATES if step in SEARCHED else 1, MOST_CANDIDATES if step == ORDERS else 2
        return [(plan.action,) for plan in plans_for(view.known, True).shortlist(most, MARGIN, repeats)]

    def explain(self, view: SeatView[Position], action: int) -> str:
        return sentence(view, decide(view, self.seed))

    def playout_from(self, view: SeatView[Position]) -> Callable[[Umpire[Position]], None]:
        until = horizon(view.known)

        def play_on(state: Umpire[Position]) -> None:
            play_until(state.position, until)
            state.refresh()

        return play_on

    def evaluate(self, state: Umpire[Position], seat: int) -> float:
        return value_of(state.position, seat)
