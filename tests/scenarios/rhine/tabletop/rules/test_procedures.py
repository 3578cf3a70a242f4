"""Every procedure, card by card, with the player's own dice."""

import pytest

import umpire_ai as ua
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import knowledge
from scenarios.rhine.battle.platoon import DESTROYED, GERMANS
from scenarios.rhine.battle.position import ASSAULT, SHOOTING, dump_battle
from scenarios.rhine.battle.rules import works
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.tabletop.game import TABLE_FLOW
from scenarios.rhine.tabletop.game import load as load_battle
from tests.scenarios.rhine.battle.field import BOOK, ally, at, events, field, german, rolling
from tests.scenarios.rhine.tabletop import by_hand
from tests.scenarios.rhine.tabletop.table import answer, card, do, enter, on_the_table, order, rolled, told


def test_entering_what_the_umpires_dice_gave_leaves_the_same_position_credits_and_score():
    rolls, kinds = by_hand.compare(4) + by_hand.compare(6), {*by_hand.TOLD_IN, "undeclared"}
    for seed in range(30):
        rolls += by_hand.compare(seed, staged=True)
        if set(rolls) == kinds:
            break
    assert set(rolls) == kinds


def german_charge(chargers="rifles", defenders="big rifles"):
    battle = field(step=ASSAULT, side=GERMANS)
    attacker, defender = german(battle, chargers, "N7"), ally(battle, defenders, "N5")
    ally(battle, "tanks", "A1")
    order(on_the_table(battle), attacker, act.CHARGE + 0)
    return battle, attacker, defender


@pytest.mark.rule("BAT-4.2", "BAT-4.3")
def test_an_assault_card_gives_the_point_of_contact_and_the_defensive_fire():
    text = card(german_charge()[0])
    assert "Charge 3 in, to stand on open ground: 37 in from the left, 17 in from the near edge." in text
    assert "9 dice of rifles (range 16 in), hitting on 4+: it saves on 3+.\n5 hits in this step drive the" in text


@pytest.mark.rule("BAT-4.4", "BAT-4.6")
def test_germans_who_win_an_assault_take_the_position():
    battle, chargers, rifles = german_charge()
    with rolling(battle):
        rolled(battle, hits=2, killed=1)
        assert "5 dice, hitting on 3+.\nEach hit kills a team, with no save." in card(battle)
        rolled(battle, killed=3)
        do(battle, act.BREAK_OFF)
        answer(battle, "Fall back to N3, on open ground: 37 in from the left, 9 in from the near edge")
    assert (rifles.hex, rifles.alive.bit_count(), rifles.pinned) == (at("N3"), 6, True)
    assert (chargers.hex, chargers.alive.bit_count(), chargers.pinned) == (at("N5"), 5, True)
    assert (round(rifles.kills), round(chargers.kills)) == (20, 33)


@pytest.mark.rule("BAT-4.3")
def test_a_charge_that_is_driven_back_ends_pinned_where_it_began():
    battle, chargers, rifles = german_charge()
    with rolling(battle):
        rolled(battle, hits=5, killed=1)
    assert (chargers.hex, chargers.pinned, rifles.pinned) == (at("N7"), True, False)
    assert "20 in from the near edge. rifles (G0): mark it pinned." in told(battle)[0]


@pytest.mark.rule("BAT-4.3")
def test_the_player_is_told_to_take_back_a_charge_that_the_umpires_dice_stop():
    battle, chargers, _ = german_charge()
    # The defenders' nine dice score five hits, and all are saved.
    with rolling(battle, *[6] * 5, *[1] * 4, *[6] * 5):
        do(battle, act.ROLL)
    assert chargers.hex == at("N7") and told(battle)[0].startswith("Move rifles (G0) 3 in")


@pytest.mark.rule("BAT-4.4")
def test_germans_who_do_not_dare_stay_where_they_are_unpinned():
    battle, chargers, _ = german_charge(defenders="tanks")
    assert "Charge" not in card(battle) and "motivation test: it needs 4+." in card(battle)
    with rolling(battle):
        answer(battle, "Failed")
    assert (chargers.hex, chargers.pinned, told(battle)) == (at("N7"), False, [])


def allied_charge(defenders="rifles", chargers="big rifles", **state):
    battle = field(step=ASSAULT)
    attacker, defender = ally(battle, chargers, "N7"), german(battle, defenders, "N8", **state)
    # A second charge is possible, so the step does not end.
    ally(battle, "rifles", "A1"), german(battle, "rifles", "A2")
    return battle, attacker, defender


def declare(battle, order, target, platoon="A0"):
    enter(on_the_table(battle), "declare", order=order, platoon=platoon, target=target)


@pytest.mark.rule("BAT-4.3", "BAT-4.5", "BAT-4.6", "RFR-15.3")
def test_the_players_assault_gets_each_german_choice_and_score():
    battle, rifles, defenders = allied_charge(dug_in=True)
    nest = german(battle, "hmg", "P8", hidden=True)
    with rolling(battle):
        declare(battle, "assault", "G0")
        assert card(battle).startswith("rifles (G0) fires defensively at big rifles (A0):\n12 dice of") and nest.hidden
        rolled(battle, hits=2, killed=1)
        assert told(battle)[-1].startswith("Place 1 heavy MG") and card(battle).startswith("hmg (gc) fires defensively")
        rolled(battle, hits=2, killed=2)
        rolled(battle, killed=2)
        assert TABLE_FLOW.to_move(battle) == 1
        do(battle, act.COUNTERATTACK)
        assert "tries to counterattack:\nRoll a die for its motivation test: it needs 4+." in card(battle)
        answer(battle, "Failed")
        assert TABLE_FLOW.to_move(battle) == 1
        do(battle, act.GO + at("N10"))
    assert (GRID.distance(defenders.hex, at("N7")), defenders.dug_in, defenders.pinned) == (3, False, True)
    assert any(text.startswith("Move rifles (G0) ") for text in told(battle))
    assert [round(platoon.kills) for platoon in (rifles, defenders, nest)] == [40, 11, 22]
    assert (rifles.hex, len(events(battle, "reveal")), len(events(battle, "assault"))) == (at("N8"), 1, 1)


@pytest.mark.rule("BAT-4.6")
def test_breaking_off_gives_up_the_bailed_vehicles():
    battle, rifles, panzers = allied_charge("panzers")
    with rolling(battle):
        declare(battle, "assault", "G0")
        answer(battle, "Passed", "Done")
        rolled(battle, bailed=1)
        do(battle, act.BREAK_OFF)
    assert (panzers.alive.bit_count(), panzers.captured.bit_count(), rifles.kills) == (2, 1, 100)
    assert "rifles" not in told(battle, "choice")[0] and "chooses to break off" in told(battle, "choice")[0]


@pytest.mark.rule("BAT-2.4", "BAT-4.4")
def test_tanks_that_all_bog_on_the_way_in_get_no_card_to_strike():
    battle = field({"N8": "woods"}, step=ASSAULT)
    ally(battle, "tank", "N7"), german(battle, "rifles", "N8")
    declare(battle, "assault", "G0")
    rolled(battle, bogged=1)
    assert battle.tabletop.roll is None and TABLE_FLOW.to_move(battle) == 1


@pytest.mark.rule("BAT-1.3")
def test_a_commanders_re_roll_gets_a_card_too():
    battle, rifles, _ = allied_charge("panzers")
    ally(battle, "hq", "N7")
    declare(battle, "assault", "G0")
    answer(battle, "Failed")
    assert "It re-rolls its motivation test" in card(battle)
    answer(battle, "Failed")
    assert rifles.done and not rifles.fired


def test_roll_for_me_takes_over_the_rest_of_an_assault():
    battle, _, _ = allied_charge()
    declare(battle, "assault", "G0")
    rolled(battle, hits=1)
    do(battle, act.ROLL)
    while battle.questions:
        do(battle, TABLE_FLOW.legal(battle)[0])
    assert len(told(battle, "card")) == 2 and all(event.rolls for event in events(battle, "melee"))


def test_a_battle_saved_in_the_middle_of_an_assault_goes_on_and_its_past_is_not_shown():
    battle, _, _ = allied_charge()
    german(battle, "pak", "AB16", hidden=True)
    declare(battle, "assault", "G0")
    rolled(battle, killed=1)
    assert "test pak" not in str(dump_battle(knowledge.redact(battle, 0)))
    twin = load_battle(BOOK, dump_battle(battle))
    for each in (battle, twin):
        rolled(each, killed=6)
    assert dump_battle(twin) == dump_battle(battle) and twin.germans[0].place == DESTROYED


def firing_at(name, firer="tanks", where="N9", **state):
    battle = field(step=SHOOTING)
    platoon, target = ally(battle, firer, "N4"), german(battle, name, where, **state)
    german(battle, "panther", "AB16", hidden=True)
    return battle, platoon, target


@pytest.mark.rule("BAT-8.4")
@pytest.mark.parametrize(("result", "moves"), [("Passed", True), ("Failed", False)])
def test_german_recce_may_disengage_before_the_players_dice_are_rolled(result, moves):
    battle, _, scouts = firing_at("scouts")
    with pytest.raises(ua.UmpireError, match="Declare the shot first"):
        enter(on_the_table(battle), "casualties", platoon="G0", killed=1)
    with rolling(battle):
        declare(battle, "fire", "G0")
        do(battle, act.DISENGAGE)
        assert "skill test: it needs 3+" in card(battle)
        answer(battle, result)
        do(battle, *[act.GO + at("N10")] * moves)
    assert (scouts.hex != at("N9"), any("Move scouts" in text for text in told(battle))) == (moves, moves)
    assert card(battle).startswith("tanks (A0) fires at scouts (G0)")


@pytest.mark.rule("BAT-5.2", "BAT-5.3")
def test_each_missed_try_at_ranging_in_raises_the_next_cards_score():
    battle, _, rifles = firing_at("rifles", "battery")
    with rolling(battle):
        declare(battle, "bombard", "G0")
        answer(battle, "On try 3")
        assert "5 dice, hitting on 5+" in card(battle)
        rolled(battle, hits=1)
    assert rifles.pinned and rifles.alive.bit_count() == 6


@pytest.mark.rule("BAT-6.3", "BAT-6.4")
def test_an_air_strike_meets_hidden_flak_card_by_card():
    battle, _, panzers = firing_at("panzers", where="N14")
    german(battle, "flak", "P14", hidden=True)
    battle.flight = 3
    with rolling(battle):
        declare(battle, "air-strike", "G0", platoon=None)
        assert told(battle)[0].startswith("Place one 2cm FlaK") and "fires at the aircraft" in card(battle)
        answer(battle, "2 downed", "Found")
        assert "3 dice, hitting on 4+, re-rolling hits: anti-tank 5 against top armour 1" in card(battle)
        rolled(battle, killed=1)
    assert (panzers.alive.bit_count(), battle.flight) == (2, 0)


def crossing(work, name):
    battle = field()
    platoon = ally(battle, name, "N5")
    ally(battle, "tanks", "A1"), german(battle, "panther", "AB16")
    works.build(battle, work, at("N6"))
    enter(on_the_table(battle), "moved", platoon="A0", hex="N7")
    with rolling(battle):
        do(battle, act.DONE)
    return battle, platoon


@pytest.mark.rule("BAT-11.5")
@pytest.mark.parametrize(("hits", "ends"), [(0, "N7"), (1, "N6")])
def test_a_minefield_stops_a_platoon_that_is_hit_even_if_it_saves(hits, ends):
    battle, rifles = crossing(works.MINES, "rifles")
    assert "it gets through on 3+" in card(battle) and told(battle)[0].startswith("Place a minefield")
    with rolling(battle):
        rolled(battle, hits=hits)
    assert (rifles.hex, rifles.pinned, len(told(battle))) == (at(ends), bool(hits), 1 + hits)


@pytest.mark.rule("BAT-11.4")
def test_infantry_tests_to_cross_wire_and_tracks_check_for_bogging():
    battle, rifles = crossing(works.WIRE, "rifles")
    answer(battle, "Failed")
    assert rifles.hex == at("N5")
    battle, tanks = crossing(works.WIRE, "tanks")
    assert "checks for bogging in barbed wire" in card(battle)
    rolled(battle, bogged=2)
    assert (tanks.hex, tanks.bogged.bit_count()) == (at("N6"), 2)


@pytest.mark.parametrize(
    ("form", "fields", "message"),
    [
        ("casualties", {"platoon": "G0", "killed": 1}, "only its own casualties"),
        ("casualties", {"platoon": "A0", "killed": 10}, "9 teams that can be killed"),
        ("casualties", {"platoon": "A0", "bogged": 1}, "No bogging check"),
        ("correct", {"platoon": "A0", "teams": 1}, "not open"),
    ],
)
def test_a_roll_card_refuses_what_is_not_its_own(form, fields, message):
    battle, *_ = allied_charge()
    declare(battle, "assault", "G0")
    with pytest.raises(ua.UmpireError, match=message):
        enter(battle, form, **fields)


def test_an_order_that_the_plan_does_not_allow_is_refused_with_those_that_it_does():
    battle, *_ = allied_charge()
    with pytest.raises(ua.UmpireError, match=r"Its targets for it: G0\. If the table differs"):
        declare(battle, "assault", "G1")
    with pytest.raises(ua.UmpireError, match=r"It has no target for it\. If the table differs"):
        declare(battle, "bombard", "G0")
