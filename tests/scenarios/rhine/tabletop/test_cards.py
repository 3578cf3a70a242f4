"""The German turn, card by card."""

import pytest

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.battle import ASSAULT, MOVEMENT, SHOOTING
from scenarios.rhine.battle.platoon import ALLIES, GERMANS
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.tabletop import decisions
from scenarios.rhine.tabletop.picture import board_of
from tests.scenarios.rhine.battle.field import ally, at, field, german, rolling
from tests.scenarios.rhine.tabletop.table import do, end_german_turn, enter, on_the_table, order, told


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
            "Place 3 Panzer IV, on open ground: 37 in from the left, 13 in from the far edge. "
            "This is panzers (ga), Confident Veteran, facing south.",
            "Move panzers (ga) 6 in, to stand on open ground: 37 in from the left, 19 in from the far edge, "
            "facing south.",
            "Turn and fire at tanks (A0), about 15 in away.",
            "3 dice of 7.5cm (range 32 in), hitting on 4+: anti-tank 11 against armour 7 (side 4); firepower 3+.",
            "Then make its stormtrooper move of 3 in, to stand on open ground: "
            "37 in from the left, 16 in from the far edge, facing north.",
        ]
    ]
    assert decisions.to_move(battle) == 0
    assert decisions.legal_actions(battle) == [act.DONE, act.ROLL, act.CANT_SEE, act.OUT_OF_RANGE, act.CANT_GET_THERE]
    with rolling(battle):
        do(battle, act.DONE)
    end_german_turn(battle)
    assert (panzers.hex, battle.side, len(told(battle, "card")), told(battle)) == (at("N11"), ALLIES, 1, [])


@pytest.mark.rule("BAT-9.1")
def test_casualties_are_entered_on_the_card_and_morale_follows():
    battle, panzers, (tanks, _) = moved_and_aiming()
    enter(battle, "casualties", platoon="A0", killed=2)
    assert decisions.legal_actions(battle) == [act.DONE]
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
    legal = decisions.legal_actions(battle)
    assert decisions.to_move(battle) == 1 and not firer.fired
    assert (act.FIRE + 0 in legal, act.SMOKE + 0 in legal, act.FIRE + 1 in legal) == (False, not smoke_too, True)
    do(battle, act.FIRE + 1)
    assert "fire at rifles (A1)" in told(battle, "card")[-1]


def test_the_move_stands_after_cant_see_and_holding_fire_is_said():
    battle, panzers, _ = moved_and_aiming()
    do(battle, act.CANT_SEE)
    if decisions.to_move(battle) == 1 and battle.selected >= 0:
        do(battle, act.HOLD)
    assert told(battle) == ["New orders for panzers (G0): it stays where it is, and holds its fire."]
    end_german_turn(battle)
    assert (panzers.hex, len(told(battle, "card")), battle.side) == (at("N10"), 1, ALLIES)


def test_cant_get_there_puts_the_platoon_back_and_rules_out_that_place():
    battle, panzers, _ = moved_and_aiming(hidden=True, dug_in=True)
    do(battle, act.CANT_GET_THERE)
    assert (panzers.hex, panzers.dug_in, panzers.moved, panzers.hidden) == (at("N12"), True, False, False)
    legal = decisions.legal_actions(battle)
    assert [act.GO + at(label) in legal for label in ("N10", "N9", "O10", "L10")] == [False, False, False, True]
    do(battle, act.GO + at("L10"), act.FIRE + 0, act.HOLD)
    card = told(battle, "card")[-1]
    assert "Place" not in card and "42 in from the left, 19 in from the far edge" in card and "fire at" in card
    assert battle.step == SHOOTING


@pytest.mark.rule("BAT-10.1")
def test_a_new_order_does_not_roll_the_stormtrooper_test_again():
    battle, panzers, _ = german_turn(step=SHOOTING)
    with rolling(battle, 6):
        order(battle, panzers, act.FIRE + 0)
        do(battle, act.GO + at("N13"), act.CANT_GET_THERE, act.FIRE + 0)
        assert act.GO + at("N13") not in decisions.legal_actions(battle)
        do(battle, act.GO + at("O13"), act.DONE)
    assert panzers.hex == at("O13")


def test_a_platoon_that_only_moves_gets_its_card_last_and_is_not_drawn_there_before():
    battle, panzers, _ = german_turn()
    order(battle, panzers, act.GO + at("N10"))
    assert next(counter.hex for counter in board_of(battle, 0, ()).counters if counter.id == "G0") == "N12"
    end_german_turn(battle)
    assert (battle.step, decisions.legal_actions(battle)) == (ASSAULT, [act.DONE, act.CANT_GET_THERE])
    do(battle, act.CANT_GET_THERE, act.GO + at("L11"))
    assert "42 in from the left, 16 in from the far edge" in told(battle, "card")[-1]
    do(battle, act.DONE)
    assert (panzers.hex, battle.side, battle.turn) == (at("L11"), ALLIES, 2)


def test_a_platoon_that_is_refused_again_and_again_stays_put():
    battle, panzers, _ = german_turn()
    order(battle, panzers, act.GO + at("N10"))
    end_german_turn(battle)
    while battle.side == GERMANS:
        do(battle, decisions.legal_actions(battle)[-1])
    assert (panzers.hex, len(told(battle, "card"))) == (at("N12"), 5)


@pytest.mark.rule("BAT-5.1", "BAT-5.2", "BAT-5.3")
def test_a_bombardment_never_names_or_asks_about_its_spotter():
    def card(observer_hidden):
        battle = field({"N11": "woods"}, step=SHOOTING, side=GERMANS)
        battery = german(battle, "battery", "N12")
        german(battle, "observer", "C9", hidden=observer_hidden), ally(battle, "rifles", "N5")
        order(on_the_table(battle), battery, act.BOMBARD + 0)
        return told(battle, "card"), decisions.legal_actions(battle)

    (text,), answers = card(True)
    assert card(False) == ([text], answers) and act.CANT_SEE not in answers
    assert "Range in on 4+, with 3 tries.\nThen 5 dice, hitting on 3+" in text


def charging():
    battle = field(step=ASSAULT, side=GERMANS)
    chargers, rifles = german(battle, "rifles", "N7"), ally(battle, "big rifles", "N5")
    order(on_the_table(battle), chargers, act.CHARGE + 0)
    return battle, chargers, rifles


@pytest.mark.rule("BAT-4.2", "BAT-4.3", "BAT-4.4")
def test_an_assault_card_gives_the_point_of_contact_and_what_stops_the_charge():
    (card,) = told(charging()[0], "card")
    assert "Charge 3 in, to stand on open ground: 37 in from the left, 17 in from the near edge." in card
    assert "within 9 in fire defensively: it is driven back by 5 hits.\nThen 6 dice, hitting on 3+: no saves." in card


@pytest.mark.rule("BAT-4.4", "BAT-4.6")
def test_germans_who_win_an_assault_by_hand_take_the_position():
    battle, chargers, rifles = charging()
    enter(battle, "casualties", platoon="A0", killed=3)
    enter(battle, "casualties", platoon="G0", killed=1)
    enter(battle, "correct", platoon="A0", hex="N3")
    with rolling(battle):
        do(battle, act.DONE)
    assert (rifles.hex, rifles.alive.bit_count(), rifles.pinned) == (at("N3"), 6, True)
    assert (chargers.hex, chargers.alive.bit_count(), chargers.pinned) == (at("N5"), 5, True)
    assert told(battle)[-1].startswith("Move rifles (G0) 3 in")


@pytest.mark.rule("BAT-4.3")
def test_a_charge_that_is_driven_back_ends_pinned_where_it_began():
    battle, chargers, rifles = charging()
    enter(battle, "casualties", platoon="G0", killed=1)
    with rolling(battle):
        do(battle, act.DISENGAGE)
    assert (chargers.hex, chargers.pinned, rifles.pinned) == (at("N7"), True, False)
    assert "20 in from the near edge. rifles (G0): mark it pinned." in told(battle)[0]


@pytest.mark.rule("BAT-4.3")
def test_the_player_is_told_to_take_back_a_charge_that_the_umpires_dice_stop():
    battle, chargers, _ = charging()
    # The defenders' nine dice score five hits, and all are saved.
    with rolling(battle, *[6] * 5, *[1] * 4, *[6] * 5):
        do(battle, act.ROLL)
    assert chargers.hex == at("N7") and told(battle)[0].startswith("Move rifles (G0) 3 in")


@pytest.mark.rule("BAT-4.6")
def test_the_umpire_says_where_germans_break_off_to():
    battle, chargers, rifles = charging()
    do(battle, act.BREAK_OFF)
    assert GRID.distance(chargers.hex, rifles.hex) == 3 and chargers.pinned and rifles.pinned
    assert told(battle)[-1].startswith("Move rifles (G0)")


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
    assert "5 hits from all the cards of this turn pin it; the umpire has rolled 2 so far." in told(battle, "card")[0]


@pytest.mark.rule("BAT-4.3")
def test_germans_that_turn_without_a_card_are_said_to():
    battle = field(step=ASSAULT)
    rifles = ally(battle, "big rifles", "N9")
    german(battle, "rifles", "N8"), german(battle, "panzers", "N7"), ally(battle, "tanks", "A1")
    order(on_the_table(battle), rifles, act.CHARGE + 0)
    assert "panzers (G1): turn it to face north." in told(battle)
