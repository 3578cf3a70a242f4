"""The end of the race (RFR-27)."""

from scenarios.rhine.battle.rules.mission.victory import allied_potential
from scenarios.rhine.campaign.position import OVER, Campaign, Force
from umpire_ai import Outcome
from umpire_ai.toolkit import counted

# A larger bank than this does not improve a grade or a return.
FULL_BANK = 3000


def total(campaign: Campaign, force: Force) -> int:
    """RFR-27.1 to 27.3: the force's bank, and its bonus for reaching the Rhine."""
    points = campaign.book.guide.victory_points
    alone = sum(other.arrived for other in campaign.forces) == 1
    return force.bank + force.arrived * (points.first_to_the_rhine if alone else points.joint_first)


def winners(campaign: Campaign) -> list[Force]:
    """RFR-27.4: the highest total among the arrivals, if it is positive."""
    arrivals = [force for force in campaign.forces if force.arrived and total(campaign, force) > 0]
    return [force for force in arrivals if force.bank == max(other.bank for other in arrivals)]


def outcome(campaign: Campaign) -> Outcome:
    totals = [total(campaign, force) for force in campaign.forces]
    seats = tuple(force.seat for force in winners(campaign))
    reason = "rhine_reached" if seats else "in_debt" if any(f.arrived for f in campaign.forces) else "time"
    return Outcome(seats or (campaign.german_seat,), reason, (*totals, -max(totals)), verdict(campaign).rstrip("."))


def _merit(campaign: Campaign, force: Force) -> float:
    """How well a winner did, from 0 to 1: half for the days to spare, and half for the bank."""
    days = campaign.book.guide.days
    return min(1.0, (days - campaign.day) / 3) / 2 + min(1.0, max(0.0, force.bank / FULL_BANK)) / 2


def _ground_gained(campaign: Campaign, force: Force) -> float:
    start = campaign.start(campaign.book.companies[force.company].nation)
    return max(0.0, 1 - campaign.atlas.to_the_rhine[force.hex] / campaign.atlas.to_the_rhine[start])


def potentials(campaign: Campaign) -> list[float]:
    """How well each seat stands, for shaping rewards: by ground gained, bank and any battle under way."""
    battle, values = campaign.battle, []
    for force in campaign.forces:
        value = 0.6 * _ground_gained(campaign, force) if force.company else 0.0
        value += 0.2 * max(-1.0, min(1.0, force.bank / FULL_BANK))
        if battle is not None and any(each.seat == force.seat for each in battle.encounter.forces):
            value += 0.2 * allied_potential(battle)
        values.append(value)
    return [*values, -max(values)]


def returns(campaign: Campaign) -> list[float]:
    """A winner gets 0.5 to 1, by day and bank. The others get -1 to -0.1, by ground gained and bank."""
    values = []
    for force in campaign.forces:
        gained = _ground_gained(campaign, force)
        banked = min(1.0, max(0.0, 0.5 + force.bank / FULL_BANK / 2))
        won = force in winners(campaign)
        values.append(0.5 + _merit(campaign, force) / 2 if won else -1 + 0.7 * gained + 0.2 * banked)
    return [*values, -max(values)]


def grade(campaign: Campaign, force: Force) -> str:
    """A win is graded by its day and bank, since the bonus for arriving would swamp any total."""
    merit = _merit(campaign, force)
    return "a brilliant victory" if merit >= 0.6 else "a solid victory" if merit >= 0.25 else "a hard-won victory"


def hexes_to_go(campaign: Campaign, force: Force) -> str:
    return counted(int(campaign.atlas.to_the_rhine[force.hex]), "hex", "hexes")


def verdict(campaign: Campaign) -> str:
    arrivals = [force for force in campaign.forces if force.arrived]
    if champions := winners(campaign):
        names = " and ".join(campaign.name(force) for force in champions)
        how = "with the most points of those on the Rhine" if len(champions) < len(arrivals) else "first to the Rhine"
        return f"The race goes to {names}, {how} on day {campaign.day}: {grade(campaign, champions[0])}."
    if arrivals:
        best = max(total(campaign, force) for force in arrivals)
        return f"The Rhine was reached at too great a cost: a win needs a total above 0, and the best was {best:,}."
    nearest = min(campaign.forces, key=lambda force: campaign.atlas.to_the_rhine[force.hex])
    short = f"{campaign.name(nearest)} was still {hexes_to_go(campaign, nearest)} away"
    return f"The Germans have held the west bank of the Rhine: after day {campaign.day}, {short}."


def finish(campaign: Campaign) -> None:
    campaign.step = OVER
    ranked = sorted(campaign.forces, key=lambda force: -total(campaign, force))
    arrivals = sum(force.arrived for force in ranked)
    rules = "RFR-3.1" if not arrivals else "RFR-27.1 RFR-27.4" if arrivals == 1 else "RFR-27.2 RFR-27.4"
    campaign.tell(
        "campaign_result", rules, verdict(campaign), winners=[f.seat for f in winners(campaign)], heading=True
    )
    for force in ranked:
        where = "on the Rhine" if force.arrived else f"{hexes_to_go(campaign, force)} from the Rhine"
        text = f"{campaign.name(force)} ends {where}, with {force.won} won and {force.lost} lost in battle, "
        bonus = f", {total(campaign, force) - force.bank:,} for arriving," if force.arrived else ""
        text += f"{force.bank:,} points banked{bonus} and a total of {total(campaign, force):,}."
        campaign.tell(
            "final_score",
            "RFR-27.3",
            text,
            seat=force.seat,
            arrived=force.arrived,
            bank=force.bank,
            total=total(campaign, force),
        )
