"""The decisions before the march: choosing and building a company, buying replacements, and making pacts."""

from typing import Final

from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign.position import DRAFT, Campaign, Force
from scenarios.rhine.campaign.rules import day, pacts, refit
from scenarios.rhine.campaign.steps.decision import DONE, Decision, InTurn
from scenarios.rhine.campaign.steps.forms import force_id, unit_id
from scenarios.rhine.data.profiles import PlatoonType, whole_points
from scenarios.rhine.forces.roster import TRAINED, core_roster, ready_roster, roster_points
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order, with_article

_SMALL_CHANGE: Final = 0.05  # of a force's points
PURPOSES: Final = {
    "supply": "no platoon fights short of teams",
    "medical": "infantry and guns re-roll half their failed saves",
    "recovery": "helps crews remount, and repairs wrecks",
}


def purpose_of(kind: PlatoonType) -> str:
    """What a platoon is for, or else what it is made of."""
    return PURPOSES.get(kind.role) or kind.spoken(kind.everyone)


def _room(campaign: Campaign) -> int:
    """The points by which the acting force may still grow."""
    return campaign.book.guide.force_points - roster_points(campaign.acting_force.roster)


class ChooseCompany(InTurn):
    def options(self, campaign: Campaign, force: Force) -> list[int]:
        return [] if force.company else [act.COMMAND + n for n in range(len(campaign.book.companies))]

    def legal(self, campaign: Campaign) -> list[int]:
        return self.options(campaign, campaign.acting_force)

    def take(self, campaign: Campaign, force: Force, verb: int, which: int) -> None:
        refit.take_command(campaign, force, list(campaign.book.companies)[which])

    def describe(self, known: Campaign, verb: int, which: int) -> Order:
        return Order(f"Command {with_article(list(known.book.companies.values())[which].name)}", "Company")

    def facts(self, known: Campaign, verb: int, which: int) -> OrderFacts:
        return {**act.VERBS.order(verb, which), "option": list(known.book.companies)[which]}

    def hint(self, known: Campaign, verb: int, which: int) -> str:
        key = list(known.book.companies.values())[which].nation
        nation = known.book.nations[key]
        return f"{nation.motivation} {nation.skill}s, from {known.atlas.place(known.start(key))}"

    def prompt(self, known: Campaign) -> str:
        return f"Be first to the west bank of the Rhine, within {known.book.guide.days} days. Choose your company."


class Refit(InTurn):
    """RFR-23: buying platoons and replacements with victory points, from the second day on."""

    done = "Buy no more today"

    def options(self, campaign: Campaign, force: Force) -> list[int]:
        return refit.purchases(campaign, force) if campaign.day > 1 else []

    def take(self, campaign: Campaign, force: Force, verb: int, which: int) -> None:
        refit.purchase(campaign, force, verb, which)

    def describe(self, known: Campaign, verb: int, which: int) -> Order:
        force = known.acting_force
        if verb == act.DONE:
            return Order(self.done, DONE)
        if verb == act.BUY:
            kind = refit.listed(known, force)[which]
            return Order(f"Add {kind.name} for {kind.points}", "New platoon")
        if verb == act.DISBAND:
            return Order(f"Disband {force.roster[which].name}", "Disband", unit_id(which))
        slot, teams = refit.teams_bought(force, verb, which)
        unit = force.roster[slot]
        what = f"Refill {unit.name}" if verb == act.REFILL else f"Replace {unit.kind.spoken(teams)} in {unit.name}"
        return Order(f"{what} for {refit.price(unit, teams)}", "Replacements", unit_id(slot))

    def facts(self, known: Campaign, verb: int, which: int) -> OrderFacts:
        force, order = known.acting_force, act.VERBS.order(verb, which)
        if verb == act.BUY:
            kind = refit.listed(known, force)[which]
            order["option"], order["points"] = kind.key, kind.points
        elif verb == act.DISBAND:
            order["unit"] = unit_id(which)
        elif verb in (act.REFILL, act.REPLACE):
            slot, teams = refit.teams_bought(force, verb, which)
            unit = force.roster[slot]
            order["unit"], order["points"] = unit_id(slot), refit.price(unit, teams)
            if verb == act.REPLACE:
                order["option"] = unit.kind.first_of(teams).name
        return order

    def hint(self, known: Campaign, verb: int, which: int) -> str:
        force = known.acting_force
        if verb == act.BUY:
            return purpose_of(refit.listed(known, force)[which])
        if verb not in (act.REFILL, act.REPLACE):
            return "no refund" if verb == act.DISBAND else ""
        slot, teams = refit.teams_bought(force, verb, which)
        return "it will drop to Trained" if refit.would_downgrade(known, force.roster[slot], teams) else ""

    def warning(self, known: Campaign, verb: int, which: int) -> str:
        force = known.acting_force
        if verb == act.DISBAND:
            unit = force.roster[which]
            return f"What is left of {unit.name} is worth {whole_points(unit.value)} points, and none is paid back."
        if verb not in (act.REFILL, act.REPLACE):
            return ""
        slot, teams = refit.teams_bought(force, verb, which)
        unit = force.roster[slot]
        if not refit.would_downgrade(known, unit, teams) or unit.skill <= TRAINED:
            return ""
        return f"{unit.name} was mauled, so at full strength it drops to Trained. A team short, it keeps its rating."

    def prompt(self, known: Campaign) -> str:
        force = known.acting_force
        source = "of the draft" if known.step == DRAFT else f"victory points (bank {force.bank:,}, and the overdraft)"
        return f"You may spend {max(0, refit.funds(known, force)):,} {source}. The force has room for {_room(known):,}."


class Build(Refit):
    """RFR-5: adding platoons to the compulsory ones, before the first day."""

    done = "Go to war with this roster"

    def __init__(self, waits: bool = False) -> None:
        self._waits = waits

    def run(self, campaign: Campaign) -> bool:
        """A step that `waits` is not ended by the last purchase, which can then still be taken back."""
        return False if self._waits and not campaign.acting_force.own_roster else super().run(campaign)

    def options(self, campaign: Campaign, force: Force) -> list[int]:
        fresh = len(force.roster) == len(core_roster(campaign.book, force.company))
        return [] if force.own_roster else [act.READY_ROSTER] * fresh + refit.purchases(campaign, force)

    def take(self, campaign: Campaign, force: Force, verb: int, which: int) -> None:
        if verb == act.READY_ROSTER:
            refit.take_ready_roster(campaign, force)
            self.finish(campaign, force)
        else:
            refit.purchase(campaign, force, verb, which)

    def finish(self, campaign: Campaign, force: Force) -> None:
        refit.announce(campaign, force)
        day.next_force(campaign)

    def describe(self, known: Campaign, verb: int, which: int) -> Order:
        if verb == act.READY_ROSTER:
            return Order("Take the ready-made roster", "Roster")
        return super().describe(known, verb, which)

    def hint(self, known: Campaign, verb: int, which: int) -> str:
        if verb != act.READY_ROSTER:
            return super().hint(known, verb, which)
        force = known.acting_force
        extras = ready_roster(known.book, force.company)[len(force.roster) :]
        return f"adds {', '.join(unit.kind.name for unit in extras)}"

    def warning(self, known: Campaign, verb: int, which: int) -> str:
        limit, room = known.book.guide.force_points, _room(known)
        if verb != act.DONE or room < limit * _SMALL_CHANGE or not self.options(known, known.acting_force):
            return ""
        return (
            f"Your company has {limit - room:,} of its {limit:,} points. The other {room:,} are not kept: "
            "any platoon that you add later costs victory points, and is only Trained."
        )

    def prompt(self, known: Campaign) -> str:
        if not self.options(known, known.acting_force):
            full = f"Nothing more fits in the {_room(known):,} points left" if _room(known) else "The company is full"
            return f"{full}. Go to war, or undo to choose again."
        return f"Add platoons to the compulsory ones. You have {_room(known):,} points left to spend."


class Draft(Refit):
    """EVT-7: spending a replacement draft's free points."""

    done = "Bank the rest of the draft"

    def options(self, campaign: Campaign, force: Force) -> list[int]:
        return refit.purchases(campaign, force)

    def finish(self, campaign: Campaign, force: Force) -> None:
        if force.credit:
            day.cash_draft(campaign, force)
        day.next_force(campaign)


class Pacts(InTurn):
    """RFR-25.1: offering a combined operation, or ending one."""

    def options(self, campaign: Campaign, force: Force) -> list[int]:
        return pacts.pact_actions(campaign, force)

    def take(self, campaign: Campaign, force: Force, verb: int, which: int) -> None:
        if verb == act.PROPOSE:
            pacts.propose(campaign, force, campaign.forces[which])
        else:
            pacts.dissolve(campaign, force)
            day.next_force(campaign)

    def describe(self, known: Campaign, verb: int, which: int) -> Order:
        if verb == act.PROPOSE:
            return Order(f"Offer a combined operation to {known.name(known.forces[which])}", "Pact")
        if verb == act.DISSOLVE:
            return Order("End the combined operation", "Pact")
        return Order("Leave things as they are", DONE)

    def facts(self, known: Campaign, verb: int, which: int) -> OrderFacts:
        order = act.VERBS.order(verb, which)
        if verb == act.PROPOSE:
            order["target"] = force_id(known.forces[which])
        return order

    def prompt(self, known: Campaign) -> str:
        return "Forces in one hex may combine their operations."


class AnswerOffer(Decision):
    """The invited force answers the acting force's offer of a pact."""

    def who(self, campaign: Campaign) -> int:
        return campaign.invited

    def legal(self, campaign: Campaign) -> list[int]:
        return [act.ACCEPT, act.DECLINE]

    def apply(self, campaign: Campaign, verb: int, which: int) -> None:
        pacts.answer(campaign, campaign.acting_force, verb == act.ACCEPT)
        day.next_force(campaign)

    def describe(self, known: Campaign, verb: int, which: int) -> Order:
        return Order(f"{'Accept' if verb == act.ACCEPT else 'Decline'} the combined operation", "Pact")

    def facts(self, known: Campaign, verb: int, which: int) -> OrderFacts:
        return {**act.VERBS.order(verb, which), "target": force_id(known.acting_force)}

    def prompt(self, known: Campaign) -> str:
        suitor = known.name(known.acting_force)
        return f"An offer from {suitor}: one route, shared battles, and the points split 60 to 40."
