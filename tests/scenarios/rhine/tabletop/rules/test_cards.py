"""The German turn, card by card."""

import re
from itertools import product

import pytest

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, EXITED, GERMANS
from scenarios.rhine.battle.position import ASSAULT, MOVEMENT, SHOOTING
from scenarios.rhine.battle.steps.orders import orders_for
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.tabletop.game import TABLE_FLOW, board_of
from tests.scenarios.rhine.battle.field import ally, at, field, german, rolling
from tests.scenarios.rhine.tabletop.table import card, do, end_german_turn, enter, on_the_table, order, rolled, told


def german_turn(name="panzers", step=MOVEMENT, **state):
    battle = field(step=step, side=GERMANS)
    platoon = german(battle, name, "N12", **state)
    targets = ally(battle, "tanks", "N5"), ally(battle, "rifles", "P5")
    return on_the_table(battle), platoon, targets


def moved_and_aiming(scoot=act.HOLD, **state):
    battle, panzers, targets = german_turn(**state)
    order(battle, panzers, act.GO + at("N10"))
    do(battle, act.DONE)
    order(battle, panzers, act.FIRE + 0)
    do(battle, scoot)
    return battle, panzers, targets


@pytest.mark.rule("BAT-3.2", "BAT-3.3", "BAT-10.1")
def test_one_card_gives_the_place_the_move_the_target_the_dice_and_the_stormtrooper_move():
    battle, panzers, _ = german_turn(hidden=True)
    with rolling(battle, 3):
        order(battle, panzers, act.GO + at("N10"))
        do(battle, act.DONE)
        order(battle, panzers, act.FIRE + 0)
        do(battle, act.GO + at("N11"))
    assert told(battle) == []
    # Three tanks that moved have a die each, and hit veterans in the open at short range on 4+.
    assert [text.split("\n") for text in told(battle, "card")] == [
        [
            "Orders for panzers (ga):",
            "Place 3 Panzer IVs, on open ground: 37 in from the left, 13 in from the far edge. "
            "This is panzers (ga), Confident Veteran, facing south.",
            "Move panzers (ga) 6 in, to stand on open ground: 37 in from the left, 19 in from the far edge, "
            "facing south.",
            "Turn and fire at tanks (A0), about 15 in away.",
            "3 dice of 7.5cm (range 32 in), hitting on 4+: anti-tank 11 against armour 7 (side 4); firepower 3+.",
            "Then make its stormtrooper move of 3 in, to stand on open ground: "
            "37 in from the left, 16 in from the far edge, facing north.",
        ]
    ]
    assert TABLE_FLOW.to_move(battle) == 0
    assert TABLE_FLOW.legal(battle) == [act.DONE, act.ROLL, act.CANT_SEE, act.OUT_OF_RANGE, act.CANT_GET_THERE]
    with rolling(battle):
        do(battle, act.DONE)
    end_german_turn(battle)
    assert (panzers.hex, battle.side, len(told(battle, "card")), told(battle)) == (at("N11"), ALLIES, 1, [])


@pytest.mark.rule("BAT-9.1")
def test_casualties_are_entered_on_the_card_and_morale_follows():
    battle, panzers, (tanks, _) = moved_and_aiming()
    enter(battle, "casualties", platoon="A0", killed=2)
    assert TABLE_FLOW.legal(battle) == [act.DONE]
    with rolling(battle, 1):
        do(battle, act.DONE, act.DONE)
    assert (tanks.alive.bit_count(), panzers.kills, panzers.fired) == (1, 200, True)
    assert told(battle) == ["tanks (A0) has fled: take it off the table."]


@pytest.mark.rule("BAT-3.5")
def test_roll_for_me_rolls_the_cards_dice():
    battle, _, (tanks, _) = moved_and_aiming()
    # One hit; 1 and 7 is under 11; and the firepower test fails.
    with rolling(battle, 4, 3, 3, 1, 2):
        do(battle, act.ROLL)
    assert tanks.bailed.bit_count() == 1 and told(battle) == ["tanks (A0): mark 1 M4A3 Sherman bailed out."]


@pytest.mark.parametrize(("answer", "smoke_too"), [(act.CANT_SEE, True), (act.OUT_OF_RANGE, False)])
def test_a_shot_that_the_table_forbids_gets_a_new_order(answer, smoke_too):
    battle = field(step=SHOOTING, side=GERMANS)
    firer = german(battle, "tanks", "N10", pinned=True)
    ally(battle, "tanks", "N5"), ally(battle, "rifles", "P6")
    order(on_the_table(battle), firer, act.FIRE + 0)
    with rolling(battle):
        do(battle, answer)
    legal = TABLE_FLOW.legal(battle)
    assert TABLE_FLOW.to_move(battle) == 1 and not firer.fired
    assert (act.FIRE + 0 in legal, act.SMOKE + 0 in legal, act.FIRE + 1 in legal) == (False, not smoke_too, True)
    do(battle, act.FIRE + 1)
    assert "fire at rifles (A1)" in told(battle, "card")[-1]


def test_the_move_stands_after_cant_see_and_holding_fire_is_said():
    battle, panzers, _ = moved_and_aiming()
    do(battle, act.CANT_SEE)
    if TABLE_FLOW.to_move(battle) == 1 and battle.selected >= 0:
        do(battle, act.HOLD)
    assert told(battle) == ["New orders for panzers (G0): it stays where it is, and holds its fire."]
    end_german_turn(battle)
    assert (panzers.hex, len(told(battle, "card")), battle.side) == (at("N10"), 1, ALLIES)


def test_cant_get_there_puts_the_platoon_back_and_rules_out_that_place():
    battle, panzers, _ = moved_and_aiming(hidden=True, dug_in=True)
    do(battle, act.CANT_GET_THERE)
    assert (panzers.hex, panzers.dug_in, panzers.moved, panzers.hidden) == (at("N12"), True, False, False)
    legal = TABLE_FLOW.legal(battle)
    assert [act.GO + at(label) in legal for label in ("N10", "N9", "O10", "L10")] == [False, False, False, True]
    do(battle, act.GO + at("L10"), act.FIRE + 0, act.HOLD)
    text = card(battle)
    assert "Place" not in text and "42 in from the left, 19 in from the far edge" in text and "fire at" in text
    assert battle.step == SHOOTING


@pytest.mark.rule("BAT-10.1")
def test_a_new_order_does_not_roll_the_stormtrooper_test_again():
    battle, panzers, _ = german_turn(step=SHOOTING)
    with rolling(battle, 6):
        order(battle, panzers, act.FIRE + 0)
        do(battle, act.GO + at("N13"), act.CANT_GET_THERE, act.FIRE + 0)
        assert act.GO + at("N13") not in TABLE_FLOW.legal(battle)
        do(battle, act.GO + at("O13"), act.DONE)
    assert panzers.hex == at("O13")


@pytest.mark.rule("BAT-4.1", "BAT-10.1")
def test_a_platoon_that_fires_on_the_move_may_keep_its_assault_in_place_of_a_stormtrooper_move():
    battle = field(step=SHOOTING, side=GERMANS)
    rifles = german(battle, "rifles", "N7", moved=True)
    ally(battle, "rifles", "N6")
    with rolling(battle):
        order(on_the_table(battle), rifles, act.FIRE + 0)
        do(battle, act.CHARGE + 0, act.DONE, act.DONE)
    order(battle, rifles, act.CHARGE + 0)
    assert [text.split("\n")[1].split()[0] for text in told(battle, "card")] == ["Turn", "Assault"]


def test_a_platoon_that_only_moves_gets_its_card_last_and_is_not_drawn_there_before():
    battle, panzers, _ = german_turn()
    order(battle, panzers, act.GO + at("N10"))
    assert next(counter.hex for counter in board_of(battle, 0, ()).counters if counter.id == "G0") == "N12"
    end_german_turn(battle)
    assert (battle.step, TABLE_FLOW.legal(battle)) == (ASSAULT, [act.DONE, act.CANT_GET_THERE])
    do(battle, act.CANT_GET_THERE, act.GO + at("L11"))
    assert "42 in from the left, 16 in from the far edge" in told(battle, "card")[-1]
    do(battle, act.DONE)
    assert (panzers.hex, battle.side, battle.turn) == (at("L11"), ALLIES, 2)


def test_a_platoon_that_is_refused_again_and_again_stays_put():
    battle, panzers, _ = german_turn()
    order(battle, panzers, act.GO + at("N10"))
    end_german_turn(battle)
    while battle.side == GERMANS:
        do(battle, TABLE_FLOW.legal(battle)[-1])
    assert (panzers.hex, len(told(battle, "card"))) == (at("N12"), 5)


@pytest.mark.rule("BAT-5.1", "BAT-5.2", "BAT-5.3")
def test_a_bombardment_never_names_or_asks_about_its_spotter():
    def dealt(observer_hidden):
        battle = field({"N11": "woods"}, step=SHOOTING, side=GERMANS)
        battery = german(battle, "battery", "N12")
        german(battle, "observer", "C9", hidden=observer_hidden), ally(battle, "rifles", "N5")
        order(on_the_table(battle), battery, act.BOMBARD + 0)
        return told(battle, "card"), TABLE_FLOW.legal(battle)

    (text,), answers = dealt(True)
    assert dealt(False) == ([text], answers) and act.CANT_SEE not in answers
    assert "(range 80 in). It is directed by radio, and needs no sight.\nRange in on 4+, with 3 tries." in text


@pytest.mark.parametrize("units", ["in", "cm"])
@pytest.mark.parametrize("name", ["rifles", "panzers", "battery", "scouts", "hmg", "pak"])
def test_a_card_gives_a_range_wherever_it_offers_out_of_range_and_never_a_distance_beyond_it(name, units):
    dealt = 0
    for step, where in product((SHOOTING, ASSAULT), ("N8", "N9", "P9", "L11", "N12", "N15", "Q14", "X13")):
        battle = field(step=step, side=GERMANS, light="day")
        platoon = german(battle, name, where)
        ally(battle, "rifles", "N7", dug_in=True), ally(battle, "cars", "P7")
        battle.smoke_first = True
        for attack in [each for each in orders_for(battle, platoon) if each < act.GO]:
            twin = battle.copy()
            twin.keep_journal([])
            order(on_the_table(twin, units), twin.germans[0], attack)
            do(twin, *[act.HOLD] * (twin.tabletop.card is None))
            aim, *dice = twin.tabletop.card.lines
            reach = re.findall(rf"range (\d+) {units}", aim if "(range" in aim else " ".join(dice))
            away = re.findall(rf"about (\d+) {units} away", aim)
            assert act.OUT_OF_RANGE in TABLE_FLOW.legal(twin) and reach
            assert all(int(distance) <= int(each) for distance in away for each in reach)
            dealt += 1
    assert dealt


def test_a_platoon_that_goes_back_finds_room_if_a_friend_has_taken_its_place():
    battle, panzers, _ = german_turn()
    guns = german(battle, "stug", "N14")
    order(on_the_table(battle), panzers, act.GO + at("N10"))
    order(battle, guns, act.GO + at("N12"))
    end_german_turn(battle)
    do(battle, act.CANT_GET_THERE)
    assert GRID.distance(panzers.hex, guns.hex) == 1 and told(battle)[0].startswith("Put panzers (G0) back, to stand")


@pytest.mark.rule("BAT-3.7")
def test_the_hits_that_pin_are_counted_over_the_turn():
    battle = field(step=SHOOTING, side=GERMANS)
    guns = german(battle, "hmg", "N8", pinned=True)
    ally(battle, "big rifles", "N5").hits = 2
    order(on_the_table(battle), guns, act.FIRE + 0)
    assert "5 hits in this step pin it; it has taken 2 so far." in card(battle)
    rolled(battle, hits=3)
    assert told(battle) == ["big rifles (A0): mark it pinned."]


@pytest.mark.rule("BAT-4.3")
def test_germans_that_turn_without_a_card_are_said_to():
    battle = field(step=ASSAULT)
    rifles = ally(battle, "big rifles", "N9")
    german(battle, "rifles", "N8"), german(battle, "panzers", "N7"), ally(battle, "tanks", "A1")
    order(on_the_table(battle), rifles, act.CHARGE + 0)
    assert "panzers (G1): turn it to face north." in told(battle)


def test_a_card_says_so_if_it_sends_a_platoon_where_another_still_stands():
    battle, panzers, _ = german_turn()
    guns = german(battle, "stug", "N10")
    order(on_the_table(battle), guns, act.GO + at("K9"))
    order(battle, panzers, act.GO + at("N10"))
    end_german_turn(battle)
    assert "stug (G1) is there now, but will move off" in card(battle)


@pytest.mark.rule("BAT-12.4")
@pytest.mark.parametrize("hidden", [False, True])
def test_a_rearguard_that_slips_away_is_taken_off_the_table(hidden):
    battle = field(road=True, mission="rearguard", side=GERMANS)
    battle.turn = 5
    ally(battle, "tanks", "A1"), german(battle, "rifles", "A9"), german(battle, "rifles", "B9")
    panzers = german(battle, "panzers", "N14", hidden=hidden)
    order(on_the_table(battle), panzers, act.EXIT)
    end_german_turn(battle)
    assert panzers.place == EXITED and battle.tabletop.card is None
    assert any("has left by the far edge: take it off" in text for text in told(battle)) != hidden
    assert "slips away" in told(battle, "exit")[0]
