"""The order of a campaign day (RFR-4.1), and all that the umpire does between decisions."""

from scenarios.rhine.battle.rules.setup.encounter import roll_weather
from scenarios.rhine.campaign.position import BUILD, COMPANY, DRAFT, MARCH, NOBODY, PACT, REFIT, ROUTE, Campaign, Force
from scenarios.rhine.campaign.rules import events, march, pacts, refit, standings
from scenarios.rhine.campaign.rules.battles import begin_battle

WEATHER_NOTES = {
    "fair": "Fair weather.",
    "snow": "Snow: no aircraft, poor visibility, and vehicles may bog off the roads.",
    "rain": "Rain: vehicles may bog anywhere.",
    "fog": "Fog: no aircraft, poor visibility, and platoons drift as they move.",
}


def next_force(campaign: Campaign) -> None:
    """The acting force has finished this step. After the last force, the next step begins."""
    campaign.acting = (campaign.acting + 1) % len(campaign.forces)
    if campaign.acting == 0:
        _next_step(campaign)


def cash_draft(campaign: Campaign, force: Force) -> None:
    force.bank += force.credit
    text = f"The draft's unspent {force.credit} points go to the bank."
    campaign.tell("victory_points", "EVT-7", text, seat=force.seat, points=force.credit, bank=force.bank)
    force.credit = 0


def _next_step(campaign: Campaign) -> None:
    if campaign.step == COMPANY:
        campaign.step = BUILD
    elif campaign.step == BUILD:
        _begin_day(campaign)
    elif campaign.step == REFIT:
        campaign.step = DRAFT
        events.roll_event(campaign, campaign.dice("event"))
    elif campaign.step == DRAFT:
        campaign.step = PACT
        for force in campaign.forces:
            events.check_surprise(campaign, force, campaign.dice("surprise", force.seat))
    elif campaign.step == PACT:
        campaign.step = ROUTE
    else:
        campaign.step, campaign.leg = MARCH, 0
        campaign.queue = tuple(force.seat for force in campaign.forces if force.attacked)


def _begin_day(campaign: Campaign) -> None:
    campaign.day += 1
    campaign.step, campaign.acting, campaign.event, campaign.event_target = REFIT, 0, "", NOBODY
    campaign.tell("day", "RFR-4.1 RFR-3.1", f"Day {campaign.day} of {campaign.book.guide.days}", heading=True)
    dice = campaign.dice("weather")
    campaign.weather = roll_weather(campaign.book, dice)
    campaign.tell("weather", "RFR-6.1", WEATHER_NOTES[campaign.weather], dice, weather=campaign.weather)
    for force in campaign.forces:
        force.attacked, force.trail, force.route = "", (force.hex,), ()
        force.halted = force.pledged = False
        if force.partner != NOBODY and campaign.forces[force.partner].hex != force.hex:
            pacts.dissolve(campaign, force)
        refit.restore_minimums(campaign, force)


def march_on(campaign: Campaign) -> None:
    """Take one step of the march: an attack on a force, a column's next hex, or the end of the day.

    The attacks come first. Then every column enters its first hex, in a random order, then its second, and so on.
    """
    if campaign.queue:
        force, campaign.queue = campaign.forces[campaign.queue[0]], campaign.queue[1:]
        if force.attacked:
            begin_battle(campaign, force)
        elif force.route:
            march.enter_next_hex(campaign, force, campaign.dice("contact", force.seat, campaign.leg))
    elif campaign.leg < campaign.book.guide.road_hexes_a_day:
        campaign.leg += 1
        # Columns that have stopped are queued too. Otherwise the queue would give away the length of each route.
        leaders = [force.seat for force in campaign.forces if march.leads(campaign, force)]
        campaign.queue = tuple(campaign.dice("order", campaign.leg).shuffled(leaders))
    elif campaign.day == campaign.book.guide.days or any(force.arrived for force in campaign.forces):
        standings.finish(campaign)
    else:
        _begin_day(campaign)
