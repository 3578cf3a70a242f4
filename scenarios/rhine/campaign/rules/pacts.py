"""Combined operations (RFR-25)."""

from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign.position import NOBODY, Campaign, Force


def pact_actions(campaign: Campaign, force: Force) -> list[int]:
    """Each morning a force may end an earlier day's pact, or offer one to a free force in its hex."""
    if force.attacked or force.pledged:
        return []
    if force.partner != NOBODY:
        return [act.DISSOLVE]
    free = [other for other in campaign.forces if other.partner == NOBODY and not other.attacked]
    return [act.PROPOSE + other.seat for other in free if other is not force and other.hex == force.hex]


def propose(campaign: Campaign, force: Force, other: Force) -> None:
    campaign.invited = other.seat
    text = f"{campaign.name(force)} offers a combined operation to {campaign.name(other)}."
    campaign.tell("pact_offer", "RFR-25.1", text, seat=force.seat, invited=other.seat)


def answer(campaign: Campaign, force: Force, accepted: bool) -> None:
    """The invited force accepts or declines. RFR-25.8: dice decide who has overall command."""
    other, campaign.invited = campaign.forces[campaign.invited], NOBODY
    if not accepted:
        campaign.tell("pact_declined", "RFR-25.1", f"{campaign.name(other)} declines.", seat=other.seat)
        return
    dice = campaign.dice("command", force.seat)
    commander = dice.on_table([force, other])
    force.partner, other.partner, commander.commands = other.seat, force.seat, True
    force.pledged = other.pledged = True
    text = f"{campaign.name(other)} accepts, and {campaign.name(commander)} takes overall command."
    campaign.tell("pact", "RFR-25.1 RFR-25.8", text, dice, seats=[force.seat, other.seat], commander=commander.seat)


def dissolve(campaign: Campaign, force: Force) -> None:
    other = campaign.forces[force.partner]
    for each in (force, other):
        each.partner, each.commands = NOBODY, False
    text = f"{campaign.name(force)} and {campaign.name(other)} go their own ways."
    campaign.tell("pact_ended", "RFR-25.1", text, seats=[force.seat, other.seat])


def shares(campaign: Campaign, points: int, forces: int) -> list[int]:
    """RFR-25.9: split a battle's points. The commander's share is rounded, and the partner takes the rest."""
    if forces == 1:
        return [points]
    share = (abs(points) * campaign.book.guide.victory_points.commander_percent + 50) // 100
    share = share if points >= 0 else -share
    return [share, points - share]
