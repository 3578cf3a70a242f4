"""What doctrine lends to search in Toppling the Reich."""

from typing import Final

from policies.doctrine import sentence
from policies.doctrine.toppling import decide
from policies.doctrine.toppling.commander import Commander, player_turn
from policies.doctrine.toppling.evaluation import prospect
from scenarios.toppling import war as steps
from scenarios.toppling.units import ALLIES
from scenarios.toppling.war import War
from umpire_ai.kernel.umpire import SeatView, Umpire

MOST_CANDIDATES: Final = 3
STEPS = (steps.COMBAT, steps.MOVEMENT, steps.ADVANCE, steps.ASSEMBLY, steps.INTERVENTION)
HORIZON = 2


class Adviser:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._until = 0

    def focus(self, view: SeatView[War]) -> SeatView[War]:
        self._until = player_turn(view.known) + HORIZON
        return view

    def candidates(self, view: SeatView[War]) -> list[tuple[int, ...]]:
        commander = Commander(view.known)
        options = commander.options() if view.known.step in STEPS else []
        return [(action,) for _, action in options[:MOST_CANDIDATES]] or [(commander.order(),)]

    def explain(self, view: SeatView[War], action: int) -> str:
        return sentence(view, decide(view, self.seed))

    def playout(self, state: Umpire[War]) -> None:
        Commander(state.position).play_until(self._until or player_turn(state.position) + HORIZON)
        state.refresh()

    def evaluate(self, state: Umpire[War], seat: int) -> float:
        return prospect(state.position) * (1 if seat == ALLIES else -1)
