"""What all this game's decisions share."""

from typing import Final

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory.position import Position, Unit
from scenarios.race_for_victory.rules.combat import Shot
from scenarios.race_for_victory.rules.staff import staff_action
from umpire_ai.toolkit import Step

DONE: Final = "Done"  # the group of the main button


class Decision(Step[Position]):
    def who(self, position: Position) -> int:
        return position.side

    def skips(self, position: Position) -> bool:
        return True


class StaffDecision(Decision):
    """WAW-13.1: once the formation has been given an order, its staff takes this decision."""

    def run(self, position: Position) -> bool:
        if position.posture < 0:
            return False
        verb, which = act.VERBS.split(staff_action(position))
        self.apply(position, verb, which)
        return True


def shot_odds(shot: Shot, target: Unit) -> str:
    odds = shot.odds
    if target.kind.flies:
        return f"{odds.one:.0%} to drive off, {odds.two:.0%} to shoot down"
    kill = (odds.three, odds.two, odds.one)[target.disrupted + target.reduced]
    return f"{odds.one:.0%} to hit, {kill:.0%} to eliminate"
