"""Reaching the Rhine, and the final score."""

import pytest

from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign.position import OVER
from tests.scenarios.rhine.campaign import helpers as h


def race(*entrants):
    """Each entrant is its bank and its route from E1. Returns the state after the day."""
    campaign = h.start(*[h.BRITISH] * len(entrants), at="E1")
    for force, (bank, route) in zip(campaign.forces, entrants, strict=True):
        force.bank = bank
        h.march(campaign, route)
    return h.state_of(campaign)


@pytest.mark.rule("RFR-2.1", "RFR-27.1")
def test_the_first_force_on_the_bank_wins_twenty_thousand():
    state = race((0, "F1 G1"), (9000, "F1"))
    assert (state.outcome.winners, state.outcome.reason) == ((0,), "rhine_reached")
    assert state.outcome.scores == (20000, 9000, -20000)
    assert [event.data["seat"] for event in h.told(state.position, "arrival")] == [0]


@pytest.mark.rule("RFR-2.1")
def test_a_route_ends_at_the_bank():
    campaign = h.start(at="F2")
    h.plot(campaign, "G2")
    assert campaign.step == OVER


@pytest.mark.rule("RFR-2.1")
@pytest.mark.parametrize("ending", [h.WIN, h.DEFEAT, None])
def test_a_defended_bank_must_be_won(ending):
    campaign = h.start(at="F2", contact=[1])
    h.march(campaign, "G2")
    h.do(campaign, act.FIGHT if ending else act.AVOID)
    if ending:
        h.end(campaign, ending)
    won = ending == h.WIN
    assert (campaign.forces[0].arrived, campaign.step == OVER, h.where(campaign)) == (won, won, "G2" if won else "F2")


@pytest.mark.rule("RFR-27.2")
def test_arrivals_on_one_day_earn_fifteen_thousand_each_whoever_moved_first():
    campaign = h.start(*[h.BRITISH] * 3, at="E1")
    early = campaign.forces[0]
    early.hex, early.trail = h.hex_at("F1"), (h.hex_at("F1"),)
    for route in ("G1", "F1 G1", ""):
        h.march(campaign, route)
    outcome = h.state_of(campaign).outcome
    assert (outcome.winners, outcome.scores[:3]) == ((0, 1), (15000, 15000, 0))


@pytest.mark.rule("RFR-27.3")
def test_the_bank_is_added_whatever_its_sign_and_the_highest_arrival_wins():
    state = race((-700, "F1 G1"), (250, "F1 G2"))
    assert (state.outcome.winners, state.outcome.scores[:2]) == ((1,), (14300, 15250))
    assert [(e.data["seat"], e.data["total"]) for e in h.told(state.position, "final_score")] == [
        (1, 15250),
        (0, 14300),
    ]
    last = h.told(state.position, "final_score")[-1]
    assert last.text.endswith("-700 points banked, 15,000 for arriving, and a total of 14,300.")
    assert state.returns()[0] < 0 < state.returns()[1] == -state.returns()[2]


@pytest.mark.rule("RFR-27.4")
@pytest.mark.parametrize(("bank", "winners", "reason"), [(-19999, (0,), "rhine_reached"), (-20000, (1,), "in_debt")])
def test_a_winners_total_must_be_positive(bank, winners, reason):
    state = race((bank, "F1 G1"))
    assert (state.outcome.winners, state.outcome.reason) == (winners, reason)
    assert state.returns()[winners[0]] > 0


@pytest.mark.rule("RFR-2.1", "RFR-3.1")
def test_without_an_arrival_the_germans_win_and_the_forces_are_ranked_by_bank():
    campaign = h.start(h.BRITISH, h.BRITISH)
    campaign.day, campaign.forces[1].bank = 6, 30000
    h.rest(campaign)
    state = h.state_of(campaign)
    assert (state.outcome.winners, state.outcome.reason) == ((2,), "time")
    assert [event.data["seat"] for event in h.told(campaign, "final_score")] == [1, 0]
    assert state.returns() == pytest.approx([-0.9, -0.8, 0.8])


@pytest.mark.parametrize(
    ("day", "bank", "value", "grade"),
    [(6, -500, 0.5, "hard-won"), (6, 1500, 0.625, "solid"), (4, 3000, 11 / 12, "brilliant"), (2, 9000, 1, "brilliant")],
)
def test_a_win_is_graded_by_its_day_and_bank(day, bank, value, grade):
    campaign = h.start(at="F2")
    campaign.day, campaign.forces[0].bank = day, bank
    h.march(campaign, "G2")
    assert h.state_of(campaign).returns() == pytest.approx([value, -value])
    assert grade in h.told(campaign, "campaign_result")[0].text
