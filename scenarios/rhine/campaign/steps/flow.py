"""All the steps of the campaign."""

from typing import Final

from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign import position as at
from scenarios.rhine.campaign.position import Campaign
from scenarios.rhine.campaign.rules.day import march_on
from scenarios.rhine.campaign.steps import marching, morning, opening
from umpire_ai.toolkit import Automatic, Flow, Step


class CampaignFlow(Flow[Campaign]):
    def current(self, campaign: Campaign) -> Step[Campaign] | None:
        """An offer of a pact is answered before anything else happens."""
        return super().current(campaign) if campaign.invited == at.NOBODY else morning.AnswerOffer()


_STEPS: Final[dict[str, Step[Campaign] | None]] = {
    at.RESERVES: opening.Reserves(),
    at.COMPANY: morning.ChooseCompany(),
    at.BUILD: morning.Build(),
    at.REFIT: morning.Refit(),
    at.DRAFT: morning.Draft(),
    at.PACT: morning.Pacts(),
    at.ROUTE: marching.Route(),
    at.MARCH: Automatic(march_on),
    at.CONTACT: marching.Contact(),
    at.VENUE: marching.Venue(),
    at.BATTLE: marching.Fight(),
    at.OVER: None,
}
FLOW: Final = CampaignFlow(act.VERBS, _STEPS)
# With the option `confirm_roster`.
WAITING_FLOW: Final = CampaignFlow(act.VERBS, {**_STEPS, at.BUILD: morning.Build(waits=True)})
