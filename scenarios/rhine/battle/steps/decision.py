"""What all of a battle's decisions share."""

from typing import Final

from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules.turn import end_step
from scenarios.rhine.battle.steps.facts import order_by
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Step

DONE: Final = "Done"  # the group of the main button


class Decision(Step[Battle]):
    def in_hand(self, battle: Battle) -> Platoon | None:
        """The platoon that the decision is about, if it is about one."""
        return None

    def is_needed(self, battle: Battle) -> bool:
        """Whether a seat must decide. If not, the umpire ends the step."""
        return True

    def who(self, battle: Battle) -> int:
        platoon = self.in_hand(battle)
        return battle.acting_seat if platoon is None else platoon.seat

    def facts(self, known: Battle, verb: int, which: int) -> OrderFacts:
        return order_by(known, self.in_hand(known), verb, which)

    def run(self, battle: Battle) -> bool:
        if self.is_needed(battle):
            return False
        end_step(battle)
        return True
