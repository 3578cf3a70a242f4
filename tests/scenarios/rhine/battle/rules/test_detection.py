"""Finding the hidden Germans."""

from fractions import Fraction

import pytest

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import knowledge
from scenarios.rhine.battle.platoon import GERMANS
from scenarios.rhine.battle.position import ASSAULT, MOVEMENT, SHOOTING, SUPPLY, HouseRules
from scenarios.rhine.battle.rules import sight
from scenarios.rhine.battle.rules.turn import end_step
from scenarios.rhine.battle.steps import orders
from tests.scenarios.rhine.battle.field import ally, at, events, exact_on, field, german, order, rolling, start_turn


def stalk(ground="open", allies="rifles", germans="rifles", row=7, **facts):
    """Allies in column N, and Germans hidden at N12."""
    battle = field({"N12": ground}, **facts)
    return battle, ally(battle, allies, f"N{row}"), german(battle, germans, "N12", hidden=True)


@pytest.mark.rule("RFR-15.6", "RFR-15.7")
@pytest.mark.parametrize(("ground", "need"), [("open", 5), ("hedges", 5), ("woods", 6), ("buildings", 6)])
def test_detection_follows_allied_movement(ground, need):
    for roll in (need - 1, need):
        battle, _, hider = stalk(ground)
        with rolling(battle, roll):
            end_step(battle)
        assert hider.hidden == (roll < need)


@pytest.mark.rule("RFR-15.4")
@pytest.mark.parametrize(("germans", "reach"), [("rifles", 5), ("pak", 11), ("mortars", 5)])
def test_detection_goes_by_the_german_direct_fire_range(germans, reach):
    for row, rolls in ((12 - reach, [1]), (11 - reach, [])):
        battle = field()
        ally(battle, "tanks", f"N{row + 4}")
        german(battle, germans, "N16", hidden=True)
        with rolling(battle, *rolls):
            end_step(battle)
        assert len(events(battle, "detection_test", seat=0)) == len(rolls)


@pytest.mark.rule("RFR-15.4", "RFR-17.2")
def test_an_option_counts_bombardment_range():
    battle, _, mortars = stalk(germans="mortars", house=HouseRules(bombardment_range=True))
    assert sight.weapon_range(battle, mortars) == 13


@pytest.mark.rule("RFR-15.4", "RFR-15.5")
def test_the_notice_is_the_same_whatever_is_near():
    one, _, _ = stalk()
    two, _, _ = stalk("woods")
    german(two, "pak", "P14", hidden=True)
    with rolling(one, 1), rolling(two, 4, 3):
        end_step(one)
        end_step(two)
    [notice] = events(one, seat=0)
    assert events(two, seat=0) == [notice]
    assert (notice.rolls, notice.data) == ((), {"platoon": "A0"})


@pytest.mark.rule("RFR-15.4", "RFR-15.5")
@pytest.mark.parametrize(("silent", "notices"), [(False, 2), (True, 0)])
def test_one_die_for_each_german_platoon_however_many_allies_are_near(silent, notices):
    battle, _, _ = stalk(house=HouseRules(silent_detection=silent))
    ally(battle, "tanks", "N8")
    with rolling(battle, 4):
        end_step(battle)
    assert [event.kind for event in events(battle, seat=0)] == (["detection_test"] * notices or ["no_detection_test"])
    assert sum(platoon.tested for platoon in battle.allies) == notices


@pytest.mark.rule("RFR-15.3", "RFR-15.8")
def test_a_still_platoon_stays_hidden_in_the_open_and_is_tested_every_turn():
    battle, _, hider = stalk(germans="pak", row=2)
    with rolling(battle, 4, 4):
        for _ in range(12):
            end_step(battle)
    assert hider.hidden and not knowledge.redact(battle, 0).germans
    with rolling(battle, 5):
        end_step(battle)
    assert [platoon.hex for platoon in knowledge.redact(battle, 0).germans] == [at("N12")]


@pytest.mark.rule("RFR-17.2")
@pytest.mark.parametrize(("allies", "row", "rolls"), [("rifles", 7, [6]), ("rifles", 6, []), ("tanks", 1, [6])])
def test_twitching_goes_by_the_allied_range_as_the_german_turn_starts(allies, row, rolls):
    battle, _, hider = stalk(allies=allies, row=row)
    with rolling(battle, *rolls):
        start_turn(battle, GERMANS)
    assert hider.hidden == (not rolls)
    assert not any(event.rolls for event in events(battle, seat=0))


@pytest.mark.rule("RFR-17.3", "RFR-17.4")
def test_twitching_gets_easier_until_it_is_certain():
    battle, _, hider = stalk("woods")
    for roll in (5, 4, 3, 2, 1, 1):
        assert hider.hidden
        with rolling(battle, roll):
            sight.twitch(battle)
    assert not hider.hidden


@pytest.mark.rule("RFR-17.4")
def test_leaving_range_starts_the_twitching_afresh():
    battle, rifles, hider = stalk()
    with rolling(battle, 5, 5):
        for label in ("N7", "N6", "N7"):
            rifles.hex = at(label)
            sight.twitch(battle)
    assert hider.hidden


@pytest.mark.rule("RFR-15.6", "RFR-15.7", "RFR-15.8", "RFR-15.9", "RFR-17.3", "RFR-17.4")
@pytest.mark.parametrize(
    ("position", "chances"),
    [
        ({"allies": "tanks", "row": 2}, [Fraction(1, 6), Fraction(4, 9), Fraction(13, 18), Fraction(49, 54)]),
        ({}, [Fraction(4, 9), Fraction(61, 81), Fraction(223, 243), Fraction(2147, 2187)]),
        ({"ground": "woods"}, [Fraction(11, 36), Fraction(199, 324), Fraction(3263, 3888), Fraction(66859, 69984)]),
    ],
)
def test_chance_of_being_revealed_by_each_turn(position, chances):
    def turn_found(battle):
        while battle.germans[0].hidden and battle.turn < 5:
            end_step(battle)
        return battle.turn

    found = exact_on(stalk(**position)[0], turn_found)
    assert [sum(found[turn] for turn in range(1, last + 1)) for last in range(1, 5)] == chances


@pytest.mark.rule("RFR-16.2", "RFR-16.3")
@pytest.mark.parametrize(
    ("patrols", "chance"),
    [(1, Fraction(1, 3)), (2, Fraction(1, 2)), (3, Fraction(2, 3)), (4, Fraction(5, 6)), (5, Fraction(5, 6))],
)
def test_recon_before_the_battle(patrols, chance):
    def found(battle):
        end_step(battle)
        return not battle.germans[0].hidden

    battle, _, _ = stalk("woods", step=SUPPLY)
    for _ in range(patrols):
        ally(battle, "scouts", None)
    assert exact_on(battle, found)[True] == chance


@pytest.mark.rule("RFR-16.1")
def test_recon_needs_three_teams_of_a_recon_platoon():
    battle, _, _ = stalk(allies="tanks")
    ally(battle, "scouts", None, alive=0b011)
    with rolling(battle):
        sight.reconnoitre(battle)
    assert not battle.journal


@pytest.mark.rule("RFR-16.2")
def test_the_recon_dice_are_secret():
    battle, _, missed = stalk(allies="scouts")
    found = german(battle, "pak", "N14", hidden=True)
    with rolling(battle, 4, 5):
        sight.reconnoitre(battle)
    assert (missed.hidden, found.number) == (True, 0)
    assert [(event.kind, event.rolls) for event in events(battle, seat=0)] == [("recon", ()), ("reveal", ())]


@pytest.mark.rule("RFR-17.5", "RFR-15.3")
@pytest.mark.parametrize(
    ("step", "action", "told"),
    [
        (MOVEMENT, act.GO + at("N13"), ["reveal", "move"]),
        (SHOOTING, act.FIRE, ["reveal", "fire"]),
        (MOVEMENT, act.HOLD, []),
        (MOVEMENT, act.DIG_IN, []),
    ],
)
def test_moving_or_firing_reveals_a_platoon_first(step, action, told):
    battle, _, hider = stalk(step=step, side=GERMANS)
    order(battle, hider, action)
    assert [event.kind for event in events(battle, seat=0)][:2] == told
    assert hider.hidden == (not told)


@pytest.mark.rule("RFR-15.6")
def test_a_number_in_words_begins_its_sentence_with_a_capital():
    battle, *_ = stalk(germans="flak", row=9)
    with rolling(battle, 6):
        end_step(battle)
    assert "at N12. One 2cm FlaK; " in events(battle, "reveal", seat=0)[0].text


@pytest.mark.rule("RFR-15.3", "BAT-10.1")
def test_a_failed_stormtrooper_test_shows_nothing():
    battle, _, hider = stalk(step=ASSAULT, side=GERMANS)
    with rolling(battle, 2):
        order(battle, hider, act.GO + at("N13"))
    assert hider.hidden and not events(battle, seat=0)


@pytest.mark.rule("BAT-2.9")
def test_moving_onto_a_hidden_platoon_is_legal_and_springs_an_ambush():
    battle, tank, pak = stalk(allies="tank", germans="pak", row=9)
    # One hit; a 6 would save the front armour, and fails on the side; firepower fails.
    with rolling(battle, 4, 3, 6, 2):
        assert act.GO + at("N12") in orders.orders_for(battle, tank)
        orders.carry_out(battle, tank, act.GO + at("N12"))
    assert (tank.hex, tank.bailed, pak.hidden) == (at("N11"), 1, False)
    assert [event.kind for event in events(battle, seat=0)] == ["move", "halt", "reveal", "fire", "casualties"]


@pytest.mark.rule("BAT-2.9")
def test_everyone_in_the_hex_joins_the_ambush():
    battle, rifles, hq = stalk(germans="hq", row=10)
    hmg = german(battle, "hmg", "N12", hidden=True)
    with rolling(battle, *[1] * 8):
        orders.carry_out(battle, rifles, act.GO + at("N12"))
    assert (hmg.number, hq.number) == (0, 1)
