"""Taking forces from the map into a battle, and the battle's result back to the map."""

from scenarios.rhine.battle.game import new_battle
from scenarios.rhine.battle.position import CONTACT, COUNTERATTACK, Contingent, Encounter
from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign import events
from scenarios.rhine.campaign.campaign import BATTLE, MARCH, VENUE, Campaign, Force
from scenarios.rhine.campaign.experience import return_to_roster
from scenarios.rhine.campaign.march import arrive_if_there, fall_back
from scenarios.rhine.campaign.pacts import shares
from scenarios.rhine.forces.roster import has_supply, roster_points
from scenarios.rhine.tabletop.rules.setup import plan_battle, unwatched_battle
from umpire_ai.kernel.dice import derive_seed

SET_UPS = {act.ON_TABLE: plan_battle, act.RESULT_ONLY: unwatched_battle}


def battle_sizes(campaign: Campaign, force: Force) -> list[int]:
    """RFR-10.1, 25.2 to 25.4: the points that each force of the column may field."""
    budgets = campaign.book.guide.budget
    return sorted(budgets.alone if len(campaign.column(force)) == 1 else budgets.combined)


def begin_battle(campaign: Campaign, force: Force, size: int | None = None) -> None:
    """With no `size`, it is the attack on the force: RFR-8.3."""
    campaign.step, campaign.acting, campaign.size = VENUE, force.seat, size or roster_points(force.roster)
    if campaign.kit is None:
        fight(campaign, force, act.ON_SCREEN)


def fight(campaign: Campaign, force: Force, venue: int) -> None:
    encounter, column = _encounter(campaign, force), campaign.column(force)
    seed = derive_seed(campaign.key, campaign.day, "battle", force.seat)
    given = campaign.book, encounter, [each.roster for each in column], seed, campaign.journal
    if venue == act.AUTO_RESOLVE:
        text = "The computer commands the Allies in this battle."
        campaign.confide((force.seat,), "auto_resolve", "", text, hand_over="battle")
    if campaign.kit is not None and venue in SET_UPS:
        battle = SET_UPS[venue](*given, campaign.kit)
    else:
        battle = new_battle(*given)
    campaign.step, campaign.size, campaign.battle = BATTLE, 0, battle
    grounded = not encounter.flying_weather or battle.light == "dark"
    kept = {events.PRISONER: encounter.cause == COUNTERATTACK, events.CAB_RANK: grounded}
    for each in column:
        each.effects = tuple(effect for effect in each.effects if kept.get(effect))


def _encounter(campaign: Campaign, force: Force) -> Encounter:
    column, atlas = campaign.column(force), campaign.atlas
    cause = force.attacked or CONTACT
    effects = {effect for each in column for effect in each.effects}
    division = atlas.division(force.hex)
    return Encounter(
        forces=tuple(_contingent(campaign, each) for each in column),
        german_seat=campaign.german_seat,
        size=campaign.size,
        sector=division.sector,
        landscape=atlas.landscape(force.hex),
        weather=campaign.weather,
        first_hex=len(force.trail) <= 2,
        cause=cause,
        reentry=cause == CONTACT and force.hex in campaign.contested,
        division=division.name,
        place=atlas.place(force.hex),
        panzer_reserve=events.PANZER_RESERVE in effects,
        prisoner=events.PRISONER in effects and cause != COUNTERATTACK,
        cab_rank=events.CAB_RANK in effects,
        deserters=events.DESERTERS in effects,
        house=campaign.house,
    )


def _contingent(campaign: Campaign, force: Force) -> Contingent:
    nation = campaign.book.companies[force.company].nation
    short_of_fuel, hot_meal = events.FUEL_SHORTAGE in force.effects, events.HOT_MEAL in force.effects
    return Contingent(force.seat, nation, has_supply(force.roster), short_of_fuel, hot_meal)


def end_battle(campaign: Campaign) -> None:
    battle, campaign.battle, campaign.step = campaign.battle, None, MARCH
    assert battle is not None and battle.result is not None
    won, column = battle.result.allied_win, [campaign.forces[each.seat] for each in battle.encounter.forces]
    for force, share in zip(column, shares(campaign, battle.result.victory_points, len(column)), strict=True):
        _bank(campaign, force, share, won, len(column) > 1)
        return_to_roster(campaign, force, battle, won)
    _mark_hex(campaign, column[0].hex, won)
    if won:
        arrive_if_there(campaign, column)
    elif battle.encounter.cause == CONTACT:
        fall_back(campaign, column, "retreat", "RFR-26.1", "is beaten, and")


def _bank(campaign: Campaign, force: Force, points: int, won: bool, shared: bool) -> None:
    force.bank += points
    force.won, force.lost = force.won + won, force.lost + (not won)
    rules = "RFR-25.9 RFR-25.5" if shared else "RFR-18.6" if won else "RFR-20.4"
    text = f"{campaign.name(force)} scores {points:+,}, and has {force.bank:,} victory points."
    campaign.tell(
        "victory_points",
        rules + (" RFR-20.5" if force.bank < 0 else ""),
        text,
        seat=force.seat,
        points=points,
        bank=force.bank,
    )


def _mark_hex(campaign: Campaign, hex_: int, won: bool) -> None:
    """RFR-26.1, 26.4: a win clears the hex for good; a defeat raises its chance of contact, once."""
    if not campaign.contact_chance(hex_):
        return
    others = tuple(other for other in campaign.contested if other != hex_)
    place, label = campaign.atlas.place(hex_), campaign.atlas.grid.label(hex_)
    if won:
        campaign.cleared, campaign.contested = (*campaign.cleared, hex_), others
        campaign.tell("hex_cleared", "RFR-26.4", f"{place} is clear for the rest of the campaign.", hex=label)
    else:
        campaign.contested = (*others, hex_)
        text = f"The chance of contact in {place} is now {campaign.contact_chance(hex_)}%."
        campaign.tell("hex_contested", "RFR-26.1", text, hex=label)
