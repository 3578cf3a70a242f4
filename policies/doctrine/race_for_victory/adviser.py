"""Doctrine's orders in A Race for Victory, and its advice to search."""

from collections.abc import Callable
from typing import Final

from policies.doctrine import GameAdviser, Order
from policies.doctrine.race_for_victory.combat import best_aim_points, best_designations, in_contact
from policies.doctrine.race_for_victory.evaluation import evaluate
from policies.doctrine.race_for_victory.movement import goals_for, posture_for
from policies.doctrine.race_for_victory.plans import choose_action, play_until, reason_for
from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import position as at
from scenarios.race_for_victory.data.rulebook import NATO
from scenarios.race_for_victory.position import Position
from umpire_ai.toolkit import SeatView, Umpire

# A playout stops once this many more chits have been drawn.
HORIZON: Final = 6
MOST_TARGETS: Final = 4

Actions = tuple[int, ...]


class Adviser(GameAdviser[Position]):
    def decide(self, view: SeatView[Position]) -> Order:
        action = choose_action(view.known)
        return Order(action, reason_for(view.known, action))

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

    def plan_playout(self, known: Position) -> Callable[[Position], None]:
        return lambda position: play_until(position, known.clock + HORIZON)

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
