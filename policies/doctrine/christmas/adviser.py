"""Search's adviser for Christmas on the Rhine."""

from collections.abc import Callable
from typing import Final

from policies.adviser import GameAdviser
from policies.doctrine import sentence
from policies.doctrine.christmas import decide
from policies.doctrine.christmas.evaluation import value_of
from policies.doctrine.christmas.playout import play_until
from policies.doctrine.christmas.tactics import plans_for
from scenarios.christmas import mission as steps
from scenarios.christmas.mission import Mission
from scenarios.christmas.units import FRESH
from umpire_ai.toolkit import SeatView, Umpire

MOST_CANDIDATES: Final = 5
# An order that doctrine puts this far below its best is not tried.
MARGIN: Final = 25.0
# With no more units than this still to act, a playout goes on through the next round.
FEW_FRESH: Final = 3
SEARCHED: Final = (steps.ORDERS, steps.IN_HAND, steps.BIDDING)


def horizon(mission: Mission) -> int:
    """The round at whose start a playout is judged."""
    fresh = sum(unit.stance == FRESH and unit.hex >= 0 for unit in mission.units)
    return mission.round + (2 if fresh <= FEW_FRESH or mission.step >= steps.BIDDING else 1)


class Adviser(GameAdviser[SeatView[Mission], Umpire[Mission]]):
    def candidates(self, view: SeatView[Mission]) -> list[tuple[int, ...]]:
        step = view.known.step
        most, repeats = MOST_CANDIDATES if step in SEARCHED else 1, MOST_CANDIDATES if step == steps.ORDERS else 2
        return [(plan.action,) for plan in plans_for(view.known, True).shortlist(most, MARGIN, repeats)]

    def explain(self, view: SeatView[Mission], action: int) -> str:
        return sentence(view, decide(view, self.seed))

    def playout_from(self, view: SeatView[Mission]) -> Callable[[Umpire[Mission]], None]:
        until = horizon(view.known)

        def play_on(state: Umpire[Mission]) -> None:
            play_until(state.position, until)
            state.refresh()

        return play_on

    def evaluate(self, state: Umpire[Mission], seat: int) -> float:
        return value_of(state.position, seat)
