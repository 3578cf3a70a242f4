"""Whose decision it is, what is legal, and playing on to the next one."""

from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign import day, engagement, march, pacts, refit
from scenarios.rhine.campaign.campaign import (
    BUILD,
    COMPANY,
    CONTACT,
    DRAFT,
    MARCH,
    NOBODY,
    OVER,
    PACT,
    REFIT,
    VENUE,
    Campaign,
    Force,
)
from scenarios.rhine.forces.roster import core_roster
from scenarios.rhine.tabletop.game import flow_of


def to_move(campaign: Campaign) -> int:
    if campaign.step == OVER:
        return -1
    if campaign.battle is not None:
        return flow_of(campaign.battle).to_move(campaign.battle)
    return campaign.acting if campaign.invited == NOBODY else campaign.invited


def legal_actions(campaign: Campaign) -> list[int]:
    if campaign.battle is not None:
        return flow_of(campaign.battle).legal(campaign.battle)
    force = campaign.forces[campaign.acting]
    if campaign.invited != NOBODY:
        return [act.ACCEPT, act.DECLINE]
    if campaign.step == VENUE:
        return [act.ON_TABLE, act.ON_SCREEN, act.AUTO_RESOLVE, act.RESULT_ONLY]
    if campaign.step == CONTACT:
        return [*[act.FIGHT + n for n in range(len(engagement.battle_sizes(campaign, force)))], act.AVOID]
    options = _options(campaign, force)
    return options if campaign.step == COMPANY else [act.DONE, *options]


def _options(campaign: Campaign, force: Force) -> list[int]:
    """What the force may do in one of the steps that the forces take in turn, besides finishing it."""
    if campaign.step == COMPANY:
        return [] if force.company else [act.COMMAND + n for n in range(len(campaign.book.companies))]
    if campaign.step == BUILD:
        fresh = len(force.roster) == len(core_roster(campaign.book, force.company))
        return [] if force.own_roster else [act.READY_ROSTER] * fresh + refit.purchases(campaign, force)
    if campaign.step in (REFIT, DRAFT):
        return refit.purchases(campaign, force) if campaign.day > 1 or campaign.step == DRAFT else []
    if campaign.step == PACT:
        return pacts.pact_actions(campaign, force)
    way = force.trail + force.route
    ahead = march.onward(campaign, force, way) if march.leads(campaign, force) else []
    return sorted(act.MARCH + campaign.atlas.grid.direction(way[-1], hex_) for hex_ in ahead)


def apply(campaign: Campaign, action: int) -> None:
    force = campaign.forces[campaign.acting]
    if campaign.battle is not None:
        flow_of(campaign.battle).advance(campaign.battle, action)
    elif campaign.step == VENUE:
        engagement.fight(campaign, force, action)
    elif campaign.step == CONTACT:
        _meet_enemy(campaign, force, action)
    elif campaign.step == PACT and action != act.DONE:
        _negotiate(campaign, force, action)
    else:
        _prepare(campaign, force, *act.VERBS.split(action))
    play_on(campaign)


def _prepare(campaign: Campaign, force: Force, verb: int, argument: int) -> None:
    if verb == act.DONE:
        day.next_force(campaign)
    elif verb == act.COMMAND:
        refit.take_command(campaign, force, list(campaign.book.companies)[argument])
    elif verb == act.READY_ROSTER:
        refit.take_ready_roster(campaign, force)
        day.next_force(campaign)
    elif verb == act.MARCH:
        force.route += (campaign.atlas.grid.step((force.trail + force.route)[-1], argument),)
    else:
        refit.purchase(campaign, force, verb, argument)


def _negotiate(campaign: Campaign, force: Force, action: int) -> None:
    verb, argument = act.VERBS.split(action)
    if verb == act.PROPOSE:
        pacts.propose(campaign, force, campaign.forces[argument])
        return
    if verb == act.DISSOLVE:
        pacts.dissolve(campaign, force)
    else:
        pacts.answer(campaign, force, verb == act.ACCEPT)
    day.next_force(campaign)


def _meet_enemy(campaign: Campaign, force: Force, action: int) -> None:
    """RFR-10.1."""
    if action == act.AVOID:
        campaign.step = MARCH
        march.fall_back(campaign, campaign.column(force), "avoid", "RFR-10.2 RFR-10.1", "avoids battle, and")
    else:
        engagement.begin_battle(campaign, force, engagement.battle_sizes(campaign, force)[action - act.FIGHT])


def play_on(campaign: Campaign) -> None:
    """Take the steps that need no decision."""
    while campaign.step not in (OVER, CONTACT, VENUE) and campaign.invited == NOBODY:
        if campaign.battle is not None:
            if campaign.battle.result is None:
                return
            engagement.end_battle(campaign)
        elif campaign.step == MARCH:
            day.march_on(campaign)
        elif _options(campaign, campaign.forces[campaign.acting]):
            return
        else:
            day.next_force(campaign)
