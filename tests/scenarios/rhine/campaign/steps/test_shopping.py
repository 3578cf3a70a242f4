"""Building and refitting as a person does it: being warned, being waited for, and being told why not."""

import pytest

import umpire_ai as ua
from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign.position import REFIT
from tests.scenarios.rhine.campaign.helpers import ABLE, BRITISH, FOOT, buy, cut, muster, start, state_of
from umpire_ai.registry import defaults_for_people

NAME = "race-for-the-rhine"


def board_of(campaign):
    return state_of(campaign).view(0).board()


def shopping(**options):
    """Buy the first thing on offer, until there is none."""
    state = ua.load_game(NAME, placement="quick", company="british-armoured", **options).new_state(1)
    while offers := [order["action"] for order in state.view(0).orders() if order["verb"] == "buy"]:
        state.apply(offers[0])
    return state


@pytest.mark.rule("RFR-5.1")
def test_going_to_war_with_only_the_core_says_what_is_lost():
    done = next(choice for choice in board_of(muster(BRITISH)).choices if choice.action == act.DONE)
    assert done.warning.startswith("Your company has 1,000 of its 2,100 points. The other 1,100 are not kept")


def test_the_last_purchase_starts_the_war_for_a_policy_but_not_for_a_person():
    assert defaults_for_people(NAME, {"allies": None, "germans": "regular"})["confirm_roster"]
    assert "confirm_roster" not in defaults_for_people(NAME, {"allies": "regular", "germans": None})
    hasty, waiting = shopping(), shopping(confirm_roster=True)
    assert (hasty.position.day, waiting.position.day) == (1, 0)
    (done,) = waiting.view(0).board().choices
    assert (done.label, done.confirm) == ("Go to war with this roster", False)
    waiting.apply(ua.load_policy("doctrine").act(waiting.view(0)))
    assert waiting.to_dict()["position"] == hasty.to_dict()["position"]


@pytest.mark.rule("RFR-23.2", "RFR-23.3", "RFR-23.4")
@pytest.mark.parametrize(
    ("bank", "teams", "why_not"),
    [
        (0, {FOOT: 7}, "The company has room for only 25 more points."),
        (-950, {FOOT: 3}, "You have only 50 to spend."),
        (0, {FOOT: 3, ABLE: 1}, "Able must first be made up to 2 teams."),
        (0, {FOOT: 3}, ""),
    ],
)
def test_whatever_cannot_be_bought_says_why(bank, teams, why_not):
    campaign = start(BRITISH)
    campaign.day, campaign.step, campaign.forces[0].bank = 2, REFIT, bank
    for slot, left in teams.items():
        cut(campaign, slot, left)
    board = board_of(campaign)
    reasons = {offer["action"]: offer["why_not"] for offer in board.screen["offers"]}
    assert reasons[buy("scouts")] == why_not
    assert reasons[buy("supply")] == "The company may have only 1 of these."
    assert {action for action, reason in reasons.items() if not reason} == {
        choice.action for choice in board.choices if choice.group == "New platoon"
    }


def test_what_is_for_sale_has_the_card_that_it_will_have_in_the_roster():
    state = ua.load_game(NAME, placement="quick", company="british-armoured", confirm_roster=True).new_state(1)
    offer = next(each for each in state.view(0).board().screen["offers"] if each["name"] == "Stuart Patrol")
    assert dict(offer["card"]) | {"Teams": "3 Stuarts", "Move": "5 hexes", "Front armour": "4"} == dict(offer["card"])
    assert [row[0] for row in offer["weapons"]] == ["Weapon", "37mm", "MGs"]
    state.apply(offer["action"])
    assert dict(state.view(0).board().counters[-1].card) == dict(offer["card"])
