"""Combined operations."""

import pytest

from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign.position import BATTLE, NOBODY, OVER, PACT, ROUTE
from scenarios.rhine.campaign.rules import pacts
from scenarios.rhine.campaign.steps.flow import FLOW
from tests.scenarios.rhine.campaign import helpers as h


def partners(**settings):
    campaign = h.start(h.BRITISH, h.AMERICAN, **settings)
    h.combine(campaign)
    return campaign


def banks(campaign):
    return [force.bank for force in campaign.forces]


@pytest.mark.rule("RFR-25.1")
def test_partners_share_one_route_and_one_contact_roll_a_hex():
    campaign = partners()
    h.march(campaign, "B2 C2")
    assert (campaign.day, h.where(campaign, 0), h.where(campaign, 1)) == (2, "C2", "C2")
    assert [event.rolls for event in h.told(campaign, "march")] == [(100,), (100,)]


@pytest.mark.rule("RFR-25.1")
def test_a_pact_needs_the_other_forces_consent():
    campaign = h.start(h.BRITISH, h.AMERICAN)
    h.do(campaign, act.PROPOSE + 1)
    assert (FLOW.to_move(campaign), h.legal(campaign)) == (1, [act.ACCEPT, act.DECLINE])
    h.do(campaign, act.DECLINE)
    h.march(campaign, "B2")
    h.march(campaign, "B1")
    assert (h.where(campaign, 0), h.where(campaign, 1)) == ("B2", "B1")


@pytest.mark.rule("RFR-25.1")
def test_a_pact_is_between_two_free_forces_in_one_hex():
    campaign = h.start(*[h.BRITISH] * 4, surprise=[100, 100, 100, 1])
    assert h.legal(campaign) == [act.DONE, act.PROPOSE + 1, act.PROPOSE + 2]
    campaign.forces[2].hex = h.hex_at("A1")
    assert h.legal(campaign) == [act.DONE, act.PROPOSE + 1]
    campaign.forces[2].hex = h.hex_at("A2")
    h.combine(campaign)
    assert campaign.step == ROUTE


@pytest.mark.rule("RFR-25.1", "RFR-25.8")
def test_a_pact_lasts_under_one_commander_until_either_ends_it():
    campaign = partners(command=[2, 1, 1])
    h.rest(campaign)
    h.rest(campaign)
    assert [force.commands for force in campaign.forces] == [False, True]
    assert (campaign.step, h.legal(campaign)) == (PACT, [act.DONE, act.DISSOLVE])
    h.do(campaign, act.DISSOLVE)
    assert [(force.partner, force.commands) for force in campaign.forces] == [(NOBODY, False)] * 2


@pytest.mark.rule("RFR-25.8")
@pytest.mark.parametrize("face", [1, 2])
def test_the_die_picks_the_commander_who_plots_and_the_loser_cannot_back_out(face):
    campaign = partners(command=[face])
    assert (campaign.step, FLOW.to_move(campaign)) == (ROUTE, face - 1)
    (pact,) = h.told(campaign, "pact")
    assert (pact.rolls, pact.data["commander"]) == ((face,), face - 1)


@pytest.mark.rule("RFR-25.1", "RFR-25.2", "RFR-25.3", "RFR-25.4")
@pytest.mark.parametrize(
    ("choice", "size", "germans"),
    [(0, 750, (900, 1000, 1100)), (1, 1500, (1600, 1800, 2000)), (2, 2100, (2800, 2900, 3000))],
)
def test_partners_fight_one_battle_of_three_sizes(choice, size, germans):
    campaign = partners(command=[2])
    h.fight(campaign, size=choice)
    battle = campaign.battle
    assert [(force.seat, force.nation) for force in battle.encounter.forces] == [(1, "american"), (0, "british")]
    assert battle.encounter.size == size and battle.purse.base_points in germans


@pytest.mark.rule("RFR-25.7")
def test_each_partner_brings_only_its_own_supply():
    campaign = partners()
    campaign.forces[1].roster = campaign.forces[1].roster[: h.SUPPLY]
    h.fight(campaign, size=0)
    assert [force.supplied for force in campaign.battle.encounter.forces] == [True, False]


@pytest.mark.rule("RFR-25.5", "RFR-25.9")
@pytest.mark.parametrize(("reason", "shares"), [(h.WIN, [80, 120]), (h.DEFEAT, [-120, -180])])
def test_each_bears_its_own_losses_and_the_pooled_points_split_sixty_forty(reason, shares):
    campaign = partners(command=[2])
    h.fight(campaign, size=0)
    h.platoon(campaign, h.BAKER, seat=1).alive = 0b0111
    h.end(campaign, reason, lost={h.ABLE: 2})
    assert [[unit.strength for unit in force.roster[1:3]] for force in campaign.forces] == [[2, 4], [4, 3]]
    assert banks(campaign) == shares
    assert {h.where(campaign, seat) for seat in (0, 1)} == {"B2" if reason == h.WIN else "A2"}


@pytest.mark.rule("RFR-25.9")
@pytest.mark.parametrize(
    ("points", "shares"), [(0, [0, 0]), (501, [301, 200]), (502, [301, 201]), (-501, [-301, -200]), (-2, [-1, -1])]
)
def test_the_commanders_share_is_rounded_and_the_partner_takes_the_rest(points, shares):
    assert pacts.shares(h.muster(), points, 2) == shares


@pytest.mark.rule("RFR-25.1", "RFR-10.2")
def test_partners_avoid_battle_together():
    campaign = partners(contact=[100, 1])
    h.march(campaign, "B2 C2")
    h.do(campaign, act.AVOID)
    assert (h.where(campaign, 0), h.where(campaign, 1)) == ("B2", "B2")


@pytest.mark.rule("RFR-25.1", "RFR-8.2")
@pytest.mark.parametrize("victim", [0, 1])
@pytest.mark.parametrize("route", ["", "B2"])
def test_an_attacked_partner_fights_alone_and_the_pact_ends_if_the_other_leaves(victim, route):
    campaign = partners()
    campaign.script["surprise"] = [1, 100] if victim == 0 else [100, 1]
    h.rest(campaign)
    h.to_route(campaign)
    assert FLOW.to_move(campaign) == 1 - victim
    h.march(campaign, route)
    assert campaign.step == BATTLE and [force.seat for force in campaign.battle.encounter.forces] == [victim]
    h.end(campaign, h.WIN)
    assert (banks(campaign)[victim], banks(campaign)[1 - victim]) == (1000, 0)
    assert (h.where(campaign, victim), h.where(campaign, 1 - victim)) == ("A2", route or "A2")
    assert [force.partner for force in campaign.forces] == ([NOBODY, NOBODY] if route else [1, 0])


@pytest.mark.rule("RFR-27.2", "RFR-25.9")
def test_partners_reach_the_rhine_together_and_the_larger_share_wins():
    campaign = partners(at="F2", command=[2])
    h.fight(campaign, "G2", size=0)
    h.end(campaign, h.WIN)
    outcome = h.state_of(campaign).outcome
    assert (campaign.step, outcome.winners, outcome.scores[:2]) == (OVER, (1,), (15200, 15300))
