"""Before the companies are chosen: the Germans send their reserves, and the umpire announces the front."""

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.position import BY_PLAYER
from scenarios.rhine.campaign.actions import DONE as HAVE_IT_DONE
from scenarios.rhine.campaign.actions import VERBS
from scenarios.rhine.campaign.front import open_bridgeheads, reserves_by_lot, with_reserve
from scenarios.rhine.campaign.position import COMPANY, Campaign
from scenarios.rhine.campaign.steps.decision import DONE, Decision
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order, counted


class Reserves(Decision):
    """MAP-4: a German player picks the bridgehead for each reserve. For any other seat it is drawn by lot."""

    def who(self, campaign: Campaign) -> int:
        return campaign.german_seat

    def legal(self, campaign: Campaign) -> list[int]:
        return [*range(act.SELECT, act.SELECT + len(_open(campaign))), HAVE_IT_DONE]

    def apply(self, campaign: Campaign, verb: int, which: int) -> None:
        if verb == HAVE_IT_DONE:
            campaign.front = reserves_by_lot(campaign.atlas, campaign.front, campaign.key)
        else:
            campaign.front = with_reserve(campaign.atlas, campaign.front, _open(campaign)[verb + which - act.SELECT])

    def run(self, campaign: Campaign) -> bool:
        if campaign.house.placement == BY_PLAYER and _open(campaign):
            return False
        self.apply(campaign, HAVE_IT_DONE, 0)
        campaign.step = COMPANY
        if campaign.atlas.spec.variation is not None:
            _announce(campaign)
        return True

    def describe(self, known: Campaign, verb: int, which: int) -> Order:
        if verb == HAVE_IT_DONE:
            return Order("Let the umpire place the rest", DONE)
        hex_ = _open(known)[verb + which - act.SELECT]
        return Order(f"Hold a bridgehead at {known.atlas.place(hex_)}", "Bridgehead", hex=hex_)

    def facts(self, known: Campaign, verb: int, which: int) -> OrderFacts:
        if verb == HAVE_IT_DONE:
            return VERBS.order(verb, which, "delegate")
        hex_ = _open(known)[verb + which - act.SELECT]
        return {**VERBS.order(verb, which, "bridgehead"), "hex": known.atlas.grid.label(hex_)}

    def hint(self, known: Campaign, verb: int, which: int) -> str:
        if verb == HAVE_IT_DONE:
            return "the remaining reserves are sent by lot"
        hex_ = _open(known)[verb + which - act.SELECT]
        after = with_reserve(known.atlas, known.front, hex_).contact
        gains = [10 * (int(now) - int(was)) for was, now in zip(known.front.contact, after, strict=True) if now > was]
        return f"adds up to {max(gains, default=0)}% contact to {counted(len(gains), 'hex', 'hexes')} around it"

    def prompt(self, known: Campaign) -> str:
        variation = known.atlas.spec.variation
        assert variation is not None
        reserve = f"reserve {len(known.front.bridgeheads) + 1} of {len(variation.bridgeheads)}"
        return f"Keep the Allies from the Rhine for {known.book.guide.days} days. Choose a bridgehead for {reserve}."


def _open(campaign: Campaign) -> list[int]:
    return open_bridgeheads(campaign.atlas, campaign.front)


def _announce(campaign: Campaign) -> None:
    atlas, front = campaign.atlas, campaign.front
    starts = " and ".join(
        f"{nation.title()} forces at {atlas.place(campaign.start(nation))}" for nation in front.starts
    )
    text = f"The race begins with {starts}."
    if front.bridgeheads:
        text += f" The German reserves hold {' and '.join(map(atlas.place, front.bridgeheads))}."
    bridgeheads = [atlas.grid.label(hex_) for hex_ in front.bridgeheads]
    campaign.tell("front", "MAP-1 MAP-2 MAP-3 MAP-4", text, starts=list(front.starts.values()), bridgeheads=bridgeheads)
