"""Nobody learns a rival's route before it is marched, or the dice before they are rolled."""

import json

import pytest

from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign.position import BATTLE, CONTACT, ROUTE
from scenarios.rhine.campaign.rules import march
from tests.scenarios.rhine.campaign import helpers as h

ROUTES = ["B2", "B2 C2 D2", "B2 C3"]


def knowledge(campaign, seat):
    view = h.state_of(campaign).view(seat)
    return (
        view.to_dict(),
        view.board().to_dict(),
        view.tensor().tobytes(),
        view.sample(1).to_dict(),
        [event for event in campaign.journal if seat in event.seen_by],
    )


def all_alike(campaigns, seat):
    first, *others = [knowledge(campaign, seat) for campaign in campaigns]
    return all(other == first for other in others)


def submitted(route, **script):
    campaign = h.start(h.BRITISH, h.AMERICAN, **script)
    h.march(campaign, route)
    return campaign


@pytest.mark.parametrize("seat", [1, 2])
def test_a_submitted_route_is_known_only_to_its_force(seat):
    campaigns = [submitted(route) for route in ["", *ROUTES]]
    assert all_alike(campaigns, seat) and not all_alike(campaigns, 0)


def test_a_half_plotted_route_is_secret():
    campaigns = [h.start(h.BRITISH, h.AMERICAN) for _ in range(3)]
    for campaign, route in zip(campaigns, ["", "B1", "B2 C2"], strict=True):
        h.plot(campaign, route)
    assert all_alike(campaigns, 1) and all_alike(campaigns, 2)


@pytest.mark.parametrize("step", [CONTACT, BATTLE])
def test_the_rest_of_a_route_stays_secret_while_a_rival_fights(step):
    campaigns = []
    for route in ROUTES:
        campaign = submitted(route)
        campaign.cleared, campaign.script["contact"] = (h.hex_at("B2"),), [1]
        h.march(campaign, "B1")
        h.do(campaign, *[act.FIGHT] * (step == BATTLE))
        assert (campaign.step, campaign.acting) == (step, 1)
        campaigns.append(campaign)
    assert all_alike(campaigns, 1) and all_alike(campaigns, 2)


def test_the_order_of_march_does_not_tell_who_means_to_stay_put():
    waiting = 0
    for key in range(6):
        campaigns = [submitted(route, key=key) for route in ("", "A1")]
        for campaign in campaigns:
            campaign.script["contact"] = [1]
            h.march(campaign, "B1")
        if h.where(campaigns[1]) == "A2":
            waiting += 1
            assert all_alike(campaigns, 1)
    assert waiting


@pytest.mark.rule("RFR-25.1")
def test_a_partner_shares_the_secret():
    campaign = h.start(*[h.BRITISH] * 3)
    h.combine(campaign)
    h.march(campaign, "B2 C3")
    known = [h.state_of(campaign).view(seat).known.forces[0].route for seat in range(4)]
    assert known == [(h.hex_at("B2"), h.hex_at("C3"))] * 2 + [()] * 2
    assert h.told(campaign, "route")[0].seen_by == (0, 1)


def test_samples_guess_varied_and_legal_routes():
    view, guesses = h.state_of(submitted("B1")).view(1), set()
    for seed in range(40):
        guess = view.sample(seed).position
        rival = guess.forces[0]
        way = rival.trail + rival.route
        assert guess.step == ROUTE and all(way[n] in march.onward(guess, rival, way[:n]) for n in range(1, len(way)))
        guesses.add(rival.route)
    assert {len(route) for route in guesses} >= {0, 1, 2} and len(guesses) > 4


def test_no_view_sample_or_event_holds_the_key():
    key = 123456789012345678901234567890
    campaign = h.start(key=key)
    h.fight(campaign)
    for seat in (0, 1):
        shown, board, _, sample, events = knowledge(campaign, seat)
        assert str(key) not in json.dumps([shown, board, sample, [event.to_dict() for event in events]])
    assert str(key) in json.dumps(h.state_of(campaign).to_dict())
