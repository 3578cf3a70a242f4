"""What a battle leaves behind in a roster: losses, ratings and deeds (RFR-21, 24)."""

from scenarios.rhine.battle.platoon import EXITED, FLED, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules.victory import fit_to_break_through, lost_teams
from scenarios.rhine.campaign.campaign import Campaign, Force
from scenarios.rhine.data.profiles import MOTIVATIONS, whole_points
from scenarios.rhine.forces.roster import VETERAN, Unit, new_unit
from umpire_ai.kernel.dice import Dice

FEARLESS = MOTIVATIONS.index("fearless")


def return_to_roster(campaign: Campaign, force: Force, battle: Battle, won: bool) -> None:
    platoons = [platoon for platoon in battle.allies if platoon.seat == force.seat and platoon.slot >= 0]
    hero = outstanding(platoons, campaign.dice("outstanding", force.seat))
    for platoon in platoons:
        unit, lost = force.roster[platoon.slot], lost_teams(platoon, won)
        fighters = platoon.fielded & platoon.kind.fighters
        mauled = 2 * (lost & fighters).bit_count() > fighters.bit_count()
        deed = _deed(campaign, battle, platoon, lost, platoon is hero)
        unit = unit._replace(teams=unit.teams & ~lost, deeds=(*unit.deeds, deed))
        if platoon is hero:
            unit = _honour(campaign, force, unit, mauled)
        elif mauled and (unit.strength or unit.compulsory):
            unit = _shake(campaign, force, unit)
        force.replace_unit(platoon.slot, unit)
    gone = [unit for unit in force.roster if not unit.strength and not unit.compulsory]
    for unit in gone:
        campaign.tell("struck_off", "RFR-21.1", f"{unit.name} is struck off the roster.", seat=force.seat)
    force.roster = tuple(unit for unit in force.roster if unit not in gone)


def outstanding(platoons: list[Platoon], dice: Dice) -> Platoon | None:
    """RFR-24.7: the survivor that destroyed most for its cost, if that was at least its cost. Ties are diced."""
    ratios = [(round(p.kills / p.kind.value(p.fielded), 6), p) for p in platoons if p.fighters and p.place != FLED]
    best = max([ratio for ratio, _ in ratios], default=0)
    return dice.pick([platoon for ratio, platoon in ratios if ratio == best]) if best >= 1 else None


def _honour(campaign: Campaign, force: Force, unit: Unit, mauled: bool) -> Unit:
    """RFR-24.2 to 24.6: its motivation rises; or, if it lost over half, its ratings hold."""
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


def _shake(campaign: Campaign, force: Force, unit: Unit) -> Unit:
    """RFR-24.1: it loses a step of any motivation that it had gained, and will be Trained when rebuilt."""
    motivation = max(unit.motivation - 1, _first_motivation(campaign, force, unit))
    fate = f", and is now {MOTIVATIONS[motivation].title()}" if motivation < unit.motivation else ""
    unit = unit._replace(motivation=motivation, diluted=unit.skill == VETERAN)
    fate += ". It will be Trained if brought back to full strength" if unit.diluted else ""
    campaign.tell(
        "mauled", "RFR-24.1", f"{unit.name} lost over half its teams{fate}.", seat=force.seat, platoon=unit.name
    )
    return unit


def _first_motivation(campaign: Campaign, force: Force, unit: Unit) -> int:
    return new_unit(campaign.book, force.company, unit.kind, "").motivation


def _deed(campaign: Campaign, battle: Battle, platoon: Platoon, lost: int, hero: bool) -> str:
    parts = {
        "outstanding": hero,
        f"destroyed {whole_points(platoon.kills)} points": platoon.kills > 0,
        "broke through": platoon.place == EXITED and fit_to_break_through(platoon),
        f"lost {platoon.kind.listing(lost)}": lost != 0,
    }
    story = ", ".join(part for part, holds in parts.items() if holds) or "took part"
    return f"Day {campaign.day}, {battle.encounter.place}: {story}."
