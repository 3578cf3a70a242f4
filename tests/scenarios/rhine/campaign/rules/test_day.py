"""The day: its order, the weather and surprise attacks."""

from collections import Counter
from fractions import Fraction

import pytest

from scenarios.rhine.battle.platoon import UNPICKED
from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign.position import BATTLE, OVER, REFIT, ROUTE
from scenarios.rhine.campaign.rules import events
from tests.scenarios.rhine.campaign import helpers as h
from umpire_ai.kernel.dice import Dice


@pytest.mark.rule("RFR-3.1")
def test_the_campaign_lasts_six_days():
    campaign = h.start()
    for day in range(1, 7):
        assert (campaign.day, campaign.step) == (day, ROUTE)
        h.rest(campaign)
    assert (campaign.day, campaign.step) == (6, OVER)
    assert [event.data["day"] for event in h.told(campaign, "day")] == [1, 2, 3, 4, 5, 6]


@pytest.mark.rule("RFR-4.1")
def test_a_day_keeps_the_order_of_the_guide():
    campaign = h.start()
    h.cut(campaign, h.FOOT, 7)
    h.rest(campaign)
    h.do(campaign, h.replace(h.FOOT))
    h.fight(campaign)
    h.end(campaign, h.WIN, kills={h.ABLE: 400})
    order = ["weather", "purchase", "random_event", "surprise_check", "route", "march"]
    order += ["battle_result", "victory_points", "outstanding"]
    assert [e.kind for e in h.told(campaign, *order) if e.data.get("day", 2) == 2] == order


@pytest.mark.rule("RFR-4.1", "RFR-8.2")
def test_an_attack_is_fought_after_routes_are_in_and_before_anyone_moves():
    campaign = h.start(h.BRITISH, h.BRITISH, surprise=[1, 100])
    assert (campaign.step, campaign.acting) == (ROUTE, 1)
    h.march(campaign, "B2")
    assert campaign.step == BATTLE and h.where(campaign, 1) == "A2"
    h.end(campaign, h.WIN)
    assert (campaign.day, h.where(campaign, 0), h.where(campaign, 1)) == (2, "A2", "B2")


@pytest.mark.rule("RFR-6.1")
def test_the_weather_table_and_its_odds():
    weathers = [h.start(weather=[face]).weather for face in range(1, 11)]
    assert weathers == ["fair"] * 5 + ["snow"] * 2 + ["rain"] * 2 + ["fog"]
    odds = {weather: Fraction(count, 10) for weather, count in Counter(weathers).items()}
    assert odds == {"fair": Fraction(1, 2), "snow": Fraction(1, 5), "rain": Fraction(1, 5), "fog": Fraction(1, 10)}


@pytest.mark.rule("RFR-6.1")
def test_the_weather_is_rolled_daily_told_and_taken_into_battle():
    campaign = h.start(weather=[6, 10])
    h.rest(campaign)
    told = h.told(campaign, "weather")
    assert [e.data for e in told] == [{"day": 1, "weather": "snow"}, {"day": 2, "weather": "fog"}]
    assert [(e.rule, e.rolls, e.seen_by) for e in told] == [("RFR-6.1", (6,), (0, 1)), ("RFR-6.1", (10,), (0, 1))]
    h.fight(campaign)
    assert campaign.battle.encounter.weather == "fog"


@pytest.mark.rule("RFR-6.1", "RFR-7.1", "RFR-8.1")
def test_the_dice_are_a_d10_a_d12_and_percentage_dice():
    game, faces = h.small_game(4), {"weather": set(), "random_event": set(), "surprise_check": set()}
    for seed in range(250):
        state = game.new_state(seed, [])
        for action in [act.COMMAND + 4] * 4 + [act.READY_ROSTER] * 4:
            state.apply(action)
        for event in h.told(state.position, *faces):
            faces[event.kind].update(event.rolls)
    assert faces == {
        "weather": set(range(1, 11)),
        "random_event": set(range(1, 13)),
        "surprise_check": set(range(1, 101)),
    }


def attacked_on(face):
    campaign = h.muster()
    events.check_surprise(campaign, campaign.forces[0], Dice.scripted([face]))
    return bool(campaign.forces[0].attacked)


@pytest.mark.rule("RFR-8.1")
def test_the_exact_odds_of_surprise():
    assert [face for face in range(1, 101) if attacked_on(face)] == list(range(1, 11))
    spared = 1 - h.chance(attacked_on, 100)

    solo = h.start()
    while solo.step != OVER:
        h.rest(solo)
    assert 1 - spared ** len(h.told(solo, "surprise_check")) == Fraction("0.468559")
    assert 1 - spared ** len(h.told(h.start(*[h.BRITISH] * 4), "surprise_check")) == Fraction("0.3439")


@pytest.mark.rule("RFR-8.1")
def test_each_force_has_its_own_surprise_test_each_day():
    campaign = h.start(h.BRITISH, h.BRITISH, surprise=[11, 10])
    checks = h.told(campaign, "surprise_check")
    assert [e.data for e in checks] == [
        {"day": 1, "seat": 0, "attacked": False},
        {"day": 1, "seat": 1, "attacked": True},
    ]
    assert [(e.rule, e.rolls) for e in checks] == [("RFR-8.1", (11,)), ("RFR-8.1", (10,))]


@pytest.mark.rule("RFR-8.1", "RFR-9.3")
def test_forces_and_days_do_not_share_their_dice():
    game, rolls = h.small_game(2), Counter()
    for seed in range(10):
        campaign = game.new_state(seed).position
        for campaign.day in (1, 2):
            rolls.update(campaign.dice("surprise", seat).state for seat in (0, 1))
    assert len(rolls) == 40


@pytest.mark.rule("RFR-8.2")
@pytest.mark.parametrize("reason", [h.WIN, h.DEFEAT])
def test_an_attacked_force_must_fight_and_stays_where_it_is(reason):
    campaign = h.start(at="C2", surprise=[10])
    assert campaign.step == BATTLE
    h.end(campaign, reason)
    assert (campaign.day, h.where(campaign)) == (2, "C2")
    assert not h.told(campaign, "route", "march", "retreat")
    assert campaign.step == ROUTE


@pytest.mark.rule("RFR-8.3", "RFR-3.2")
def test_a_surprise_attack_matches_the_whole_roster_at_its_present_value():
    campaign = h.start(at="E2", surprise=[100, 1])
    h.cut(campaign, h.SPARE, 2)
    campaign.contested = (h.hex_at("E2"),)
    h.rest(campaign)
    assert campaign.step == REFIT
    h.do(campaign, act.DONE)
    battle = campaign.battle
    assert (battle.encounter.cause, battle.encounter.first_hex, battle.encounter.reentry) == ("surprise", True, False)
    assert (battle.purse.budget, battle.purse.prepared) == (1900, False)
    assert sorted(p.slot for p in battle.allies if p.place != UNPICKED and p.slot >= 0) == list(range(7))


@pytest.mark.rule("RFR-8.4")
def test_beating_off_a_surprise_attack_banks_a_thousand():
    campaign = h.start(surprise=[1])
    h.end(campaign, h.WIN)
    assert campaign.forces[0].bank == 1000


@pytest.mark.rule("RFR-23.2", "RFR-8.3")
@pytest.mark.parametrize("surprised", [False, True])
def test_a_force_with_nothing_left_loses_its_battles_and_plays_on(surprised):
    campaign = h.start(surprise=[100, 1 if surprised else 100])
    force = campaign.forces[0]
    force.bank, force.roster = -5000, tuple(unit._replace(teams=0) for unit in force.roster if unit.compulsory)
    h.rest(campaign)
    if not surprised:
        h.fight(campaign)
    assert (campaign.day, force.lost, force.bank, h.where(campaign)) == (3, 1, -5000, "A2")
    assert h.state_of(campaign).view(0).board().choices
