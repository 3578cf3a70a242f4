"""What each seat knows of the campaign, and guesses at the rest. Only routes, dice and hidden Germans are secret."""

from typing import Any

from scenarios.rhine.battle import knowledge as in_battle
from scenarios.rhine.campaign.position import BATTLE, CONTACT, MARCH, ROUTE, VENUE, Campaign, Force
from scenarios.rhine.campaign.rules import march
from scenarios.rhine.tabletop.game import sample as sample_battle
from umpire_ai import Dice


def _rivals(campaign: Campaign, seat: int) -> list[Force]:
    """The forces whose routes `seat` may not see."""
    return [force for force in campaign.forces if all(each.seat != seat for each in campaign.column(force))]


def redact(campaign: Campaign, seat: int) -> Campaign:
    known = campaign.copy_with(in_battle.redact(campaign.battle, seat) if campaign.battle else None)
    known.key, known.imagined = 0, True
    for force in _rivals(known, seat):
        force.route = ()
    return known


def secrets(campaign: Campaign, seat: int) -> dict[str, Any]:
    unknown = in_battle.secrets(campaign.battle, seat) if campaign.battle else {}
    unknown["seed"] = campaign.key
    if routes := [[force.seat, *force.route] for force in _rivals(campaign, seat) if force.route]:
        unknown["routes"] = routes
    return unknown


def sample(known: Campaign, seat: int, dice: Dice) -> Campaign:
    key = dice.below(2**32) << 32 | dice.below(2**32)
    campaign = known.copy_with(sample_battle(known.battle, seat, Dice.seeded(key, "battle")) if known.battle else None)
    campaign.key = key
    for force in _rivals(campaign, seat):
        if _may_have_route(campaign, force):
            _guess_route(campaign, force, dice)
    return campaign


def _may_have_route(campaign: Campaign, force: Force) -> bool:
    if not march.leads(campaign, force) or force.halted:
        return False
    if campaign.step == ROUTE:
        return force.seat <= campaign.acting
    # A column that has let a leg pass without moving has finished its route.
    legs_taken = campaign.leg - (force.seat in campaign.queue)
    return campaign.step in (MARCH, CONTACT, VENUE, BATTLE) and len(force.trail) - 1 == legs_taken


def _guess_route(campaign: Campaign, force: Force, dice: Dice) -> None:
    """Give the force a likely route, mostly towards the Rhine. One that is still plotting keeps a hex in hand."""
    plotting = campaign.step == ROUTE and force.seat == campaign.acting
    while (ahead := march.onward(campaign, force, force.way)) and not dice.percent(15):
        hex_ = min(dice.pick(ahead), dice.pick(ahead), dice.pick(ahead), key=campaign.atlas.to_the_rhine.__getitem__)
        if plotting and not march.onward(campaign, force, (*force.way, hex_)):
            return
        force.route += (hex_,)
