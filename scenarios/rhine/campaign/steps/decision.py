"""What the campaign's decisions share."""

from typing import Final

from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign.position import Campaign, Force
from scenarios.rhine.campaign.rules import day
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Step

DONE: Final = "Done"  # the group of the main button


class Decision(Step[Campaign]):
    def who(self, campaign: Campaign) -> int:
        return campaign.acting

    def facts(self, known: Campaign, verb: int, which: int) -> OrderFacts:
        return act.VERBS.order(verb, which)


class InTurn(Decision):
    """A step that the forces take one after another. A force with no options is not asked."""

    def options(self, campaign: Campaign, force: Force) -> list[int]:
        """What the force may do, besides finishing the step."""
        raise NotImplementedError

    def take(self, campaign: Campaign, force: Force, verb: int, which: int) -> None:
        """Carry out one of the options."""
        raise NotImplementedError

    def finish(self, campaign: Campaign, force: Force) -> None:
        day.next_force(campaign)

    def legal(self, campaign: Campaign) -> list[int]:
        return [act.DONE, *self.options(campaign, campaign.acting_force)]

    def apply(self, campaign: Campaign, verb: int, which: int) -> None:
        if verb == act.DONE:
            self.finish(campaign, campaign.acting_force)
        else:
            self.take(campaign, campaign.acting_force, verb, which)

    def run(self, campaign: Campaign) -> bool:
        if self.options(campaign, campaign.acting_force):
            return False
        self.finish(campaign, campaign.acting_force)
        return True
