"""What all this game's decisions share."""

from typing import Final

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory.position import Position, Unit
from scenarios.race_for_victory.rules.combat import Shot
from scenarios.race_for_victory.rules.staff import staff_action
from scenarios.race_for_victory.steps.facts import order_by, shot_odds
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Step

DONE: Final = "Done"  # the group of the main button


class Decision(Step[Position]):
    def who(self, position: Position) -> int:
        return position.side

    def skips(self, position: Position) -> bool:
        return True

    def in_hand(self, known: Position) -> Unit | None:
        """The unit that the decision is about, if it is about one."""
        return None

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        return order_by(None, verb, which)


class StaffDecision(Decision):
    """WAW-13.1: once the formation has been given an order, its staff takes this decision."""

    def run(self, position: Position) -> bool:
        if position.posture < 0:
            return False
        verb, which = act.VERBS.split(staff_action(position))
        self.apply(position, verb, which)
        return True


def shot_hint(shot: Shot, target: Unit) -> str:
    odds = shot_odds(shot, target)
    hit, kill = ("drive off", "shoot down") if target.kind.flies else ("hit", "eliminate")
    return f"{odds['hit']:.0%} to {hit}, {odds['kill']:.0%} to {kill}"
