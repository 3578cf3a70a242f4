"""Search's adviser for A Race for Victory."""

from collections.abc import Callable
from typing import Final

from policies.adviser import GameAdviser
from policies.doctrine import sentence
from policies.doctrine.race_for_victory import decide
from policies.doctrine.race_for_victory.combat import best_aim_points, best_designations, in_contact
from policies.doctrine.race_for_victory.evaluation import evaluate
from policies.doctrine.race_for_victory.movement import goals_for, posture_for
from policies.doctrine.race_for_victory.plans import choose_action, play_until
from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import position as at
from scenarios.race_for_victory.data.rulebook import NATO
from scenarios.race_for_victory.position import Position
from umpire_ai.toolkit import SeatView, Umpire

# A playout stops once this many more chits have been drawn.
HORIZON: Final = 6
MOST_TARGETS: Final = 4

Actions = tuple[int, ...]


class Adviser(GameAdviser[SeatView[Position], Umpire[Position]]):
    def candidates(self, view: SeatView[Position]) -> list[Actions]:
        position, first = view.known, choose_action(view.known)
        others: list[Actions] = []
        if position.step == at.ORDERS and act.ORDER <= first < act.REPLAN:
            others = _other_orders(position)
        elif position.step == at.OBJECTIVE:
            others = [(act.HEX + goal.hex,) for goal in goals_for(position, position.acting)]
        elif position.step == at.AIMING:
            others = [(act.HEX + hex_,) for hex_ in best_aim_points(position)[:MOST_TARGETS]]
        elif position.step == at.DESIGNATING:
            others = [(act.DESIGNATE + index,) for index in best_designations(position)]
        return list(dict.fromkeys([(first,), *others]))

    def explain(self, view: SeatView[Position], action: int) -> str:
        return sentence(view, decide(view, self.seed))

    def playout_from(self, view: SeatView[Position]) -> Callable[[Umpire[Position]], None]:
        until = view.known.clock + HORIZON

        def play_on(state: Umpire[Position]) -> None:
            play_until(state.position, until)
            state.refresh()

        return play_on

    def evaluate(self, state: Umpire[Position], seat: int) -> float:
        return evaluate(state.position) * (1 if seat == NATO else -1)


def _other_orders(position: Position) -> list[Actions]:
    """Every other order, and a change to the next best objective. Far from the enemy, none is worth trying."""
    formation = position.acting
    if not in_contact(position, formation) and not formation.kind.flies:
        return []
    goals = [] if position.replanned else goals_for(position, formation)[1:2]
    posture = act.ORDER + posture_for(position, formation)
    changes = [(act.REPLAN, act.HEX + goal.hex, posture) for goal in goals]
    return [*[(act.ORDER + each,) for each in range(act.POSTURES)], *changes]
