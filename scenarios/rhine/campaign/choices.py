"""The campaign's legal actions in words, and the prompt that goes with them."""

from typing import Final

from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign import refit
from scenarios.rhine.campaign.campaign import (
    BUILD,
    COMPANY,
    CONTACT,
    DRAFT,
    NOBODY,
    PACT,
    REFIT,
    ROUTE,
    VENUE,
    Campaign,
    Force,
)
from scenarios.rhine.campaign.engagement import battle_sizes
from scenarios.rhine.campaign.forms import unit_id
from scenarios.rhine.campaign.march import allowance
from scenarios.rhine.data.profiles import PlatoonType
from scenarios.rhine.forces.roster import ready_roster, roster_points
from umpire_ai.kernel.board import Choice
from umpire_ai.toolkit import counted

FINISH: Final = {
    BUILD: "Go to war with this roster",
    REFIT: "Buy no more today",
    DRAFT: "Bank the rest of the draft",
    PACT: "Leave things as they are",
}
PLAIN: Final = {
    act.ACCEPT: "Accept the combined operation",
    act.DECLINE: "Decline the combined operation",
    act.DISSOLVE: "End the combined operation",
}
VENUES: Final = {
    act.ON_TABLE: ("On the table", "with your models; the umpire keeps the secrets and commands the Germans"),
    act.ON_SCREEN: ("On the screen", "with counters"),
    act.AUTO_RESOLVE: ("Auto-resolved", "the computer plays both sides"),
    act.RESULT_ONLY: ("Result only", "play without the umpire, and enter the losses"),
}
PURPOSE: Final = {
    "supply": "no platoon fights short of teams",
    "medical": "infantry and guns re-roll half their failed saves",
    "recovery": "helps crews remount, and repairs wrecks",
}


def campaign_choices(campaign: Campaign, actions: list[int]) -> tuple[Choice, ...]:
    force = campaign.forces[campaign.acting]
    choices = [_choice(campaign, force, action, *act.VERBS.split(action)) for action in actions]
    return tuple(sorted(choices, key=lambda choice: (choice.group == "Done", choice.group == "New platoon")))


def _choice(campaign: Campaign, force: Force, action: int, verb: int, argument: int) -> Choice:
    if verb == act.DONE:
        return Choice(action, FINISH.get(campaign.step) or _halt(campaign, force), "Done")
    if verb in PLAIN:
        return Choice(action, PLAIN[verb], "Pact")
    if verb in VENUES:
        return Choice(action, VENUES[verb][0], "Venue", hint=VENUES[verb][1])
    if verb == act.PROPOSE:
        return Choice(action, f"Offer a combined operation to {campaign.name(campaign.forces[argument])}", "Pact")
    if verb == act.MARCH:
        return _march(campaign, force, action, argument)
    if verb in (act.FIGHT, act.AVOID):
        return _contact(campaign, force, action, verb, argument)
    if verb == act.COMMAND:
        company = list(campaign.book.companies.values())[argument]
        start = campaign.atlas.place(campaign.atlas.starts[company.nation])
        nation = campaign.book.nations[company.nation]
        return Choice(
            action, f"Command a {company.name}", "Company", hint=f"{nation.motivation} {nation.skill}s, from {start}"
        )
    if verb == act.READY_ROSTER:
        extras = ", ".join(unit.kind.name for unit in ready_roster(campaign.book, force.company)[len(force.roster) :])
        return Choice(action, "Take the ready-made roster", "Roster", hint=f"adds {extras}")
    return _purchase(campaign, force, action, verb, argument)


def _halt(campaign: Campaign, force: Force) -> str:
    return f"March no further than {campaign.atlas.place(force.route[-1])}" if force.route else "Stay here today"


def _march(campaign: Campaign, force: Force, action: int, direction: int) -> Choice:
    atlas, here = campaign.atlas, (force.trail + force.route)[-1]
    hex_ = atlas.grid.step(here, direction)
    left = int(atlas.to_the_rhine[hex_])
    facts = [f"{campaign.contact_chance(hex_)}% contact", atlas.map.terrain[hex_]]
    facts += ["by road"] * atlas.map.has_road(here, hex_) + [
        f"{counted(left, 'hex', 'hexes')} to go" if left else "the Rhine!"
    ]
    return Choice(action, f"March to {atlas.place(hex_)}", "March", hex=atlas.grid.label(hex_), hint=", ".join(facts))


def _contact(campaign: Campaign, force: Force, action: int, verb: int, argument: int) -> Choice:
    if verb == act.AVOID:
        return Choice(
            action,
            f"Avoid battle, and fall back to {campaign.atlas.place(force.trail[-2])}",
            "Contact",
            hint="the day is lost",
        )
    size, budgets = battle_sizes(campaign, force)[argument], campaign.book.guide.budget
    alone = len(campaign.column(force)) == 1
    enemy = (budgets.alone if alone else budgets.combined)[size]
    label = f"Fight a {size:,}-point battle" if alone else f"Fight with {size:,} points each"
    return Choice(
        action, label, "Contact", hint=f"against {min(enemy):,} to {max(enemy):,} points, before secret adjustments"
    )


def purpose_of(kind: PlatoonType) -> str:
    return PURPOSE.get(kind.role) or kind.listing(kind.everyone)


def _purchase(campaign: Campaign, force: Force, action: int, verb: int, argument: int) -> Choice:
    if verb == act.BUY:
        kind = refit.listed(campaign, force)[argument]
        return Choice(action, f"Add {kind.name} for {kind.points}", "New platoon", hint=purpose_of(kind))
    if verb == act.DISBAND:
        return Choice(action, f"Disband {force.roster[argument].name}", "Disband", unit_id(argument), hint="no refund")
    slot, teams = refit.teams_bought(force, verb, argument)
    unit = force.roster[slot]
    fills = not refit.missing(unit) & unit.kind.fighters & ~teams
    hint = "it will drop to Trained" if fills and unit.diluted and campaign.step != DRAFT else ""
    what = f"Refill {unit.name}" if verb == act.REFILL else f"Replace {unit.kind.listing(teams)} in {unit.name}"
    return Choice(action, f"{what} for {refit.price(unit, teams)}", "Replacements", unit_id(slot), hint=hint)


def prompt(campaign: Campaign) -> str:
    force, atlas = campaign.forces[campaign.acting], campaign.atlas
    room = campaign.book.guide.force_points - roster_points(force.roster)
    if campaign.step == COMPANY:
        return f"Be first to the west bank of the Rhine, within {campaign.book.guide.days} days. Choose your company."
    if campaign.step == BUILD:
        return f"You have the compulsory platoons, and {room:,} points left to spend."
    if campaign.step in (REFIT, DRAFT):
        source = (
            "of the draft" if campaign.step == DRAFT else f"victory points (bank {force.bank:,}, and the overdraft)"
        )
        return f"You may spend {max(0, refit.funds(campaign, force)):,} {source}. The force has room for {room:,}."
    if campaign.step == CONTACT:
        return f"Contact at {atlas.place(force.hex)} with the {atlas.division(force.hex).name}."
    if campaign.step == VENUE:
        battle = "The Germans attack" if force.attacked else f"There is a {campaign.size:,}-point battle"
        return f"{battle} at {atlas.place(force.hex)}. Where will you fight it?"
    if campaign.step == ROUTE:
        return _route_prompt(campaign, force)
    offer = f"An offer from {campaign.name(force)}: one route, shared battles, and the points split 60 to 40."
    return offer if campaign.invited != NOBODY else "Forces in one hex may combine their operations."


def _route_prompt(campaign: Campaign, force: Force) -> str:
    if force.route:
        return f"Route so far: {', '.join(campaign.atlas.grid.label(hex_) for hex_ in force.route)}. Where next?"
    anywhere, by_road = allowance(campaign, force, False), allowance(campaign, force, True)
    more = f", or {by_road} if all by road" if by_road > anywhere else ""
    return f"Plot today's march, hex by hex: {counted(anywhere, 'hex', 'hexes')}{more}."
