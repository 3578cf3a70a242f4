"""Taking forces from the map into a battle, and bringing back the result, the losses and the ratings (RFR-21, 24)."""

from scenarios.rhine.battle.game import new_battle
from scenarios.rhine.battle.platoon import EXITED, FLED, Platoon
from scenarios.rhine.battle.position import CONTACT, COUNTERATTACK, SIMULATED, Battle, Contingent, Encounter, HouseRules
from scenarios.rhine.battle.rules.mission.exits import fit_to_leave
from scenarios.rhine.battle.rules.mission.victory import lost_teams
from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign.position import BATTLE, MARCH, VENUE, Campaign, Force
from scenarios.rhine.campaign.rules import events
from scenarios.rhine.campaign.rules.march import arrive_if_there, fall_back
from scenarios.rhine.campaign.rules.pacts import shares
from scenarios.rhine.data.profiles import MOTIVATIONS, whole_points
from scenarios.rhine.forces.roster import VETERAN, Unit, has_supply, new_unit, roster_points
from scenarios.rhine.tabletop.rules.setup import plan_battle, result_only_battle
from umpire_ai import Dice
from umpire_ai.toolkit import derive_seed

SET_UPS = {act.ON_TABLE: plan_battle, act.RESULT_ONLY: result_only_battle}


def battle_sizes(campaign: Campaign, force: Force) -> list[int]:
    """RFR-10.1, 25.2 to 25.4: the points that each force of the column may field."""
    return sorted(german_budgets(campaign, force))


def german_budgets(campaign: Campaign, force: Force) -> dict[int, tuple[int, ...]]:
    """For each size of battle, the Germans' points by the face of a die."""
    budgets = campaign.book.guide.budget
    return budgets.alone if len(campaign.column(force)) == 1 else budgets.combined


def begin_battle(campaign: Campaign, force: Force, size: int | None = None) -> None:
    """Start a battle, or first ask where it is fought. With no `size`, the Germans are attacking (RFR-8.3)."""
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
    division = campaign.division(force.hex)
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
        house=_house_rules(campaign),
        mission=_mission(campaign, force),
    )


def _house_rules(campaign: Campaign) -> HouseRules:
    """Nobody waits for simulated placement in a battle that is only imagined."""
    if campaign.imagined and campaign.house.placement == SIMULATED:
        return campaign.house._replace(placement="thorough")
    return campaign.house


def _mission(campaign: Campaign, force: Force) -> str:
    """BAT-12.5."""
    missions = campaign.book.campaign_missions
    if force.attacked:
        return missions.attack
    return missions.town_or_bridge if campaign.atlas.has_key_ground(force.hex) else missions.contact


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
    """RFR-26.1, 26.4: a win clears the hex for good; a defeat raises its own chance of contact, once."""
    campaign.avoided = tuple(other for other in campaign.avoided if other != hex_)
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


FEARLESS = MOTIVATIONS.index("fearless")


def return_to_roster(campaign: Campaign, force: Force, battle: Battle, won: bool) -> None:
    platoons = [platoon for platoon in battle.allies if platoon.seat == force.seat and platoon.slot >= 0]
    hero = outstanding(platoons, campaign.book.guide.outstanding_percent, campaign.dice("outstanding", force.seat))
    for platoon in platoons:
        unit, lost = force.roster[platoon.slot], lost_teams(platoon, won)
        fighters = platoon.fielded & platoon.kind.fighters
        mauled = 2 * (lost & fighters).bit_count() > fighters.bit_count()
        deed = _deed(campaign, battle, platoon, lost, platoon is hero)
        unit = unit._replace(teams=unit.teams & ~lost, deeds=(*unit.deeds, deed))
        if platoon is hero:
            unit = _promote(campaign, force, unit, mauled)
        elif mauled and (unit.strength or unit.compulsory):
            unit = _demote(campaign, force, unit)
        force.replace_unit(platoon.slot, unit)
    gone = [unit for unit in force.roster if not unit.strength and not unit.compulsory]
    for unit in gone:
        campaign.tell("struck_off", "RFR-21.1", f"{unit.name} is struck off the roster.", seat=force.seat)
    force.roster = tuple(unit for unit in force.roster if unit not in gone)


def outstanding(platoons: list[Platoon], percent: int, dice: Dice) -> Platoon | None:
    """RFR-24.7: the survivor that destroyed most for its cost, if that was `percent` of it. Dice break a tie."""
    ratios = [(round(p.kills / p.kind.value(p.fielded), 6), p) for p in platoons if p.fighters and p.place != FLED]
    best = max([ratio for ratio, _ in ratios], default=0)
    return dice.pick([platoon for ratio, platoon in ratios if ratio == best]) if best >= percent / 100 else None


def _promote(campaign: Campaign, force: Force, unit: Unit, mauled: bool) -> Unit:
    """RFR-24.2 to 24.6: an outstanding platoon gains motivation. If it lost over half, it only keeps its rating."""
    british = campaign.book.companies[force.company].nation == "british"
    again = unit.motivation > _first_motivation(campaign, force, unit)
    if mauled:
        rule = "RFR-24.3" + ((" RFR-24.4" if british else " RFR-24.6") if again else "")
    else:
        rule = ("RFR-24.4" if again else "RFR-24.2") if british else ("RFR-24.6" if again else "RFR-24.5")
        unit = unit._replace(motivation=min(FEARLESS, unit.motivation + 1))
    text = f"{unit.name} fought outstandingly, and " + ("for all its losses stays " if mauled else "is rated ")
    campaign.tell("outstanding", rule + " RFR-24.7", f"{text}{unit.rating}.", seat=force.seat, platoon=unit.name)
    return unit


def _demote(campaign: Campaign, force: Force, unit: Unit) -> Unit:
    """RFR-24.1: a mauled platoon loses a step of any motivation that it had gained, and will be Trained when full."""
    motivation = max(unit.motivation - 1, _first_motivation(campaign, force, unit))
    fate = f", and is now {MOTIVATIONS[motivation].title()}" if motivation < unit.motivation else ""
    unit = unit._replace(motivation=motivation, diluted=unit.skill == VETERAN)
    fate += ". It will be Trained if brought back to full strength" if unit.diluted else ""
    campaign.tell(
        "mauled",
        "RFR-24.1",
        f"{unit.name} lost over half the teams that it fielded{fate}.",
        seat=force.seat,
        platoon=unit.name,
    )
    return unit


def _first_motivation(campaign: Campaign, force: Force, unit: Unit) -> int:
    return new_unit(campaign.book, force.company, unit.kind, "").motivation


def _deed(campaign: Campaign, battle: Battle, platoon: Platoon, lost: int, hero: bool) -> str:
    """The sentence that the battle adds to the platoon's record."""
    parts = {
        "outstanding": hero,
        f"destroyed {whole_points(platoon.kills)} points": platoon.kills > 0,
        "broke through": platoon.place == EXITED and fit_to_leave(platoon),
        f"lost {platoon.kind.spoken(lost)}": lost != 0,
    }
    story = ", ".join(part for part, holds in parts.items() if holds) or "took part"
    return f"Day {campaign.day}, {battle.encounter.place}: {story}."
