"""Routes, contact, avoiding battle, and hexes that have been fought over."""

import json
import shutil
from fractions import Fraction
from importlib.resources import files

import pytest

import umpire_ai as ua
from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign.position import CONTACT, ROUTE, STORAGE
from scenarios.rhine.campaign.rules import march
from scenarios.rhine.data.rulebook import rulebook_from
from tests.scenarios.rhine.campaign import helpers as h
from umpire_ai.kernel.dice import Dice


@pytest.mark.rule("RFR-9.1")
def test_a_force_moves_in_any_direction():
    assert h.ways(h.start(at="E3")) == {"E2", "E4", "D2", "D3", "F2", "F3"}


@pytest.mark.rule("RFR-9.1")
def test_two_hexes_across_country_end_the_day():
    campaign = h.start()
    h.plot(campaign, "B1 C1")
    assert (campaign.day, h.where(campaign)) == (2, "C1")


@pytest.mark.rule("RFR-9.1")
@pytest.mark.parametrize(("route", "end"), [("", "A2"), ("B1", "B1")])
def test_a_force_may_stop_short(route, end):
    campaign = h.start()
    h.march(campaign, route)
    assert (campaign.day, h.where(campaign)) == (2, end)


def test_floods_and_unbridged_rivers_bar_the_way():
    assert "B4" not in h.ways(h.start(at="B3"))
    assert h.ways(h.start(at="C1")) == {"B1", "D1"}
    assert "E2" in h.ways(h.start(at="D2"))


def test_a_route_enters_no_hex_twice():
    campaign = h.start()
    h.plot(campaign, "B2")
    assert "A2" not in h.ways(campaign)


@pytest.mark.rule("RFR-9.2")
def test_a_third_hex_is_offered_only_along_the_road():
    campaign = h.start()
    h.plot(campaign, "B2 C2")
    assert h.ways(campaign) == {"D2"}
    assert h.state_of(campaign).view(0).board().prompt == "Route so far: B2, C2. Where next, by road?"
    h.plot(campaign, "D2")
    assert (campaign.day, h.where(campaign)) == (2, "D2")
    assert ["RFR-9.2" in h.rules(event) for event in h.told(campaign, "march")] == [False, False, True]


@pytest.mark.rule("RFR-9.2")
@pytest.mark.parametrize(("start", "route"), [("B1", "C2 D2"), ("A2", "B2 C3"), ("B2", "C3 D3"), ("B2", "B3 C3")])
def test_one_step_off_a_connected_road_forfeits_the_third_hex(start, route):
    campaign = h.start(at=start)
    h.plot(campaign, route)
    assert (campaign.day, h.where(campaign)) == (2, route[-2:])


@pytest.mark.rule("RFR-9.3")
def test_contact_is_rolled_in_every_hex():
    campaign = h.start(contact=[31, 32, 33])
    h.march(campaign, "B2 C2 D2")
    assert [(e.data["hex"], e.data["chance"], e.rolls) for e in h.told(campaign, "march")] == [
        ("B2", 30, (31,)),
        ("C2", 30, (32,)),
        ("D2", 30, (33,)),
    ]


@pytest.mark.rule("RFR-9.3")
def test_each_hex_of_a_march_has_dice_of_its_own():
    rolls = []
    for seed in range(20):
        campaign = h.start(key=seed)
        plain = h.small_game().load(STORAGE.dump(campaign))
        plain.journal = []
        h.march(plain, "B2 C2 D2")
        rolls.append([e.rolls for e in h.told(plain, "march") if e.data["day"] == 1])
    assert any(len(set(day)) == 3 for day in rolls)


@pytest.mark.rule("RFR-9.3")
def test_contact_over_two_hexes_of_thirty_percent():
    campaign = h.start()
    campaign.journal, force = None, campaign.forces[0]

    def contact(*rolls):
        force.trail, force.route, campaign.step = (h.hex_at("A2"),), (h.hex_at("B2"), h.hex_at("C2")), ROUTE
        dice = Dice.scripted(rolls)
        while force.route:
            march.enter_next_hex(campaign, force, dice)
        return campaign.step == CONTACT

    met = sum(contact(first, second) for first in range(1, 101) for second in range(1, 101))
    assert Fraction(met, 100**2) == Fraction(51, 100)


@pytest.mark.rule("RFR-9.4")
def test_contact_ends_the_days_march_even_after_a_win():
    campaign = h.start(contact=[30])
    h.march(campaign, "B2 C2 D2")
    assert (campaign.step, h.where(campaign)) == (CONTACT, "B2")
    h.do(campaign, act.FIGHT)
    h.end(campaign, h.WIN)
    assert (campaign.day, h.where(campaign)) == (2, "B2")


@pytest.mark.rule("RFR-10.1")
@pytest.mark.parametrize(("choice", "size"), [(0, 1500), (1, 2100)])
def test_on_contact_there_are_two_sizes_of_battle_or_none(choice, size):
    campaign = h.start(contact=[1])
    h.march(campaign, "B2")
    assert h.legal(campaign) == [act.FIGHT, act.FIGHT + 1, act.AVOID]
    h.do(campaign, act.FIGHT + choice)
    assert (campaign.battle.encounter.size, campaign.battle.encounter.cause) == (size, "contact")


@pytest.mark.rule("RFR-10.2")
def test_avoiding_battle_costs_one_hex_and_the_day():
    campaign = h.start(contact=[100, 1])
    h.march(campaign, "B2 C2 D2")
    h.do(campaign, act.AVOID)
    assert (campaign.day, h.where(campaign), campaign.forces[0].bank) == (2, "B2", 0)
    assert not h.told(campaign, "battle", "briefing")


def avoided(*companies):
    """The morning after the first force has refused battle in B2."""
    campaign = h.start(*companies, contact=[1])
    h.march(campaign, "B2")
    while campaign.step != "contact":
        h.do(campaign, act.DONE)
    h.do(campaign, act.AVOID)
    return campaign


@pytest.mark.rule("RFR-10.2", "RFR-9.3")
def test_an_enemy_that_was_avoided_is_shown_and_meets_whoever_comes_next():
    campaign = avoided(h.BRITISH, h.AMERICAN)
    h.rest(campaign)
    board = h.state_of(campaign).view(1).board()
    assert [mark.hex for mark in board.marks if mark.kind == "enemy"] == ["B2"]
    assert board.hexes[h.hex_at("B2")].badge == "100"
    h.march(campaign)
    h.march(campaign, "B2 C2")
    assert (campaign.day, campaign.step, campaign.acting, h.where(campaign, 1)) == (3, "contact", 1, "B2")
    assert h.told(campaign, "march")[-1].rolls == (100,)
    h.do(campaign, act.AVOID)
    assert len(h.told(campaign, "hex_held")) == 1


@pytest.mark.rule("RFR-10.2", "RFR-26.1", "RFR-26.4")
@pytest.mark.parametrize(("ending", "chance"), [(h.WIN, 0), (h.DEFEAT, 30 + 10)])
def test_a_battle_with_an_avoided_enemy_leaves_the_hex_as_the_guide_says(ending, chance):
    campaign = avoided()
    h.fight(campaign)
    assert not campaign.battle.encounter.reentry
    h.end(campaign, ending)
    assert campaign.contact_chance(h.hex_at("B2")) == chance


def test_by_the_guide_of_the_first_release_an_avoided_hex_is_unchanged(tmp_path):
    shutil.copy(files("scenarios.rhine") / "data/version_1/guide.toml", tmp_path)
    old = ua.load_game("race-for-the-rhine", data=tmp_path).book
    assert old.guide.outstanding_percent == 100
    campaign = h.start(contact=[1])
    campaign.book = rulebook_from(json.dumps(json.loads(campaign.book.text) | {"guide": json.loads(old.text)["guide"]}))
    h.march(campaign, "B2")
    h.do(campaign, act.AVOID)
    assert (campaign.contact_chance(h.hex_at("B2")), h.told(campaign, "hex_held")) == (30, [])


@pytest.mark.rule("RFR-3.2", "RFR-3.7")
@pytest.mark.parametrize(
    ("route", "lights"),
    [("B2", {"pre-dawn", "day"}), ("B2 C2", {"day", "dusk", "dark"}), ("B2 C2 D2", {"day", "dusk", "dark"})],
)
def test_the_hex_of_the_contact_sets_the_time_of_day(route, lights):
    campaign = h.start()
    h.fight(campaign, route)
    assert campaign.battle.encounter.first_hex == (route == "B2")
    assert campaign.battle.light in lights
    assert ("RFR-3.7" in h.rules(h.told(campaign, "march")[-1])) == (route == "B2 C2 D2")


@pytest.mark.rule("RFR-12.1", "RFR-14.1")
@pytest.mark.parametrize(
    ("start", "hex_", "enemy"),
    [("B2", "C2", ("1st Foot", "infantry", "farm")), ("D2", "E2", ("2nd Panzer", "panzer", "woodland"))],
)
def test_the_map_shows_the_division_that_is_then_met(start, hex_, enemy):
    campaign = h.start(at=start)
    notes = {shown.label: shown.note for shown in h.state_of(campaign).view(0).board().hexes}
    assert enemy[0] in notes[hex_]
    h.fight(campaign, hex_)
    encounter = campaign.battle.encounter
    assert (encounter.division, encounter.sector, encounter.landscape) == enemy


@pytest.mark.rule("RFR-26.1")
def test_a_defeat_drives_the_force_back_and_adds_ten_points_once():
    campaign = h.start()
    for _ in range(2):
        h.fight(campaign, "B1")
        h.end(campaign, h.DEFEAT)
        assert (h.where(campaign), campaign.contact_chance(h.hex_at("B1"))) == ("A2", 30)
    assert [event.data["chance"] for event in h.told(campaign, "march")] == [20, 30]
    assert campaign.contact_chance(h.hex_at("B2")) == 30


@pytest.mark.rule("RFR-26.1")
def test_a_defeat_raises_the_chance_for_a_rival_too():
    campaign = h.start(h.BRITISH, h.BRITISH, contact=[1, 30])
    h.march(campaign, "B1")
    h.march(campaign, "A1 B1")
    h.do(campaign, act.FIGHT)
    h.end(campaign, h.DEFEAT)
    assert (campaign.step, campaign.acting) == (CONTACT, 1)


@pytest.mark.rule("RFR-26.2", "RFR-26.3")
def test_the_same_division_holds_a_lost_hex_with_a_rolled_change_of_strength():
    campaign, battles = h.start(), []
    for _ in range(6):
        h.fight(campaign, "B2", size=0)
        battles.append(campaign.battle)
        h.end(campaign, h.DEFEAT)
    assert {battle.encounter.division for battle in battles} == {"1st Foot"}
    assert [battle.encounter.reentry for battle in battles] == [False] + [True] * 5
    assert battles[0].purse.reentry_percent == 100
    assert {100} != {battle.purse.reentry_percent for battle in battles[1:]} <= {75, 100, 125}


@pytest.mark.rule("RFR-26.4")
def test_a_win_clears_the_hex_for_good():
    campaign = h.start()
    for reason in (h.DEFEAT, h.WIN):
        h.fight(campaign)
        h.end(campaign, reason)
    campaign.script["surprise"] = [1]
    h.rest(campaign)
    h.end(campaign, h.DEFEAT)
    h.march(campaign, "A2")
    campaign.script["contact"] = [1]
    h.march(campaign, "B2")
    last = h.told(campaign, "march")[-1]
    assert (last.data["hex"], last.data["contact"], last.rolls) == ("B2", False, ())
    assert "RFR-26.4" in h.rules(last) and "RFR-26.1" not in h.rules(last)


@pytest.mark.rule("RFR-26.4", "RFR-9.3")
def test_rivals_enter_a_hex_in_a_diced_order_and_the_first_clears_it_for_the_second():
    firsts = set()
    for key in range(6):
        campaign = h.start(h.BRITISH, h.BRITISH, key=key, contact=[1, 100])
        h.march(campaign, "B2 C2")
        h.march(campaign, "B2 C2")
        first = campaign.acting
        h.do(campaign, act.FIGHT)
        h.end(campaign, h.WIN)
        assert (h.where(campaign, first), h.where(campaign, 1 - first)) == ("B2", "C2")
        assert [event.data["chance"] for event in h.told(campaign, "march")] == [30, 0, 30]
        firsts.add(first)
    assert firsts == {0, 1}
