"""What doctrine lends to search in Christmas on the Rhine."""

from typing import Final

from policies.doctrine import sentence
from policies.doctrine.christmas import decide
from policies.doctrine.christmas.evaluation import value_of
from policies.doctrine.christmas.playout import play_until
from policies.doctrine.christmas.tactics import plans_for
from scenarios.christmas import mission as steps
from scenarios.christmas.mission import Mission
from scenarios.christmas.units import FRESH
from umpire_ai.kernel.umpire import SeatView, Umpire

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


class Adviser:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._until = 0

    def focus(self, view: SeatView[Mission]) -> SeatView[Mission]:
        self._until = horizon(view.known)
        return view

    def candidates(self, view: SeatView[Mission]) -> list[tuple[int, ...]]:
        step = view.known.step
        most, repeats = MOST_CANDIDATES if step in SEARCHED else 1, MOST_CANDIDATES if step == steps.ORDERS else 2
        return [(plan.action,) for plan in plans_for(view.known, True).shortlist(most, MARGIN, repeats)]

    def explain(self, view: SeatView[Mission], action: int) -> str:
        return sentence(view, decide(view, self.seed))

    def playout(self, state: Umpire[Mission]) -> None:
        play_until(state.position, self._until or horizon(state.position))
        state.refresh()

    def evaluate(self, state: Umpire[Mission], seat: int) -> float:
        return value_of(state.position, seat)
