"""Stuck vehicles stay where they are, and then catch up or are captured."""

import pytest

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.display.board import battle_board
from scenarios.rhine.battle.platoon import ALLIES, DESTROYED, EXITED, FLED, ON_TABLE
from scenarios.rhine.battle.position import ASSAULT, dump_battle, load_battle
from scenarios.rhine.battle.rules import assault, movement, support
from scenarios.rhine.battle.rules.casualties import take_hits
from scenarios.rhine.battle.rules.gunnery.volley import Hit
from scenarios.rhine.battle.rules.mission import exits, victory
from scenarios.rhine.battle.steps.hints import move_hint
from scenarios.rhine.battle.steps.orders import Move
from tests.scenarios.rhine.battle.field import BOOK, ally, at, events, field, german, order, rolling, start_turn


def straggling(battle, label="N8", left_at="N5", **state):
    """Three tanks, of which the third was left behind."""
    return ally(battle, "tanks", label, behind=0b100, stragglers=((2, at(left_at)),), **state)


@pytest.mark.rule("BAT-2.10")
@pytest.mark.parametrize("plight", ["bailed", "bogged"])
def test_a_stuck_vehicle_stays_in_its_hex_and_the_hint_and_the_map_say_so(plight):
    battle = field()
    tanks = ally(battle, "tanks", "N5", **{plight: 0b100})
    german(battle, "rifles", "A16", hidden=True)
    assert move_hint(battle, tanks, Move().move_facts(battle, tanks, at("N8"))) == "leaves 1 M4A3 Sherman behind"
    order(battle, tanks, act.GO + at("N8"))
    assert (tanks.hex, tanks.body, tanks.stragglers) == (at("N8"), 0b011, ((2, at("N5")),))
    board = battle_board(battle, ())
    assert [(mark.hex, mark.kind) for mark in board.marks if mark.kind != "exit"] == [("N5", "Allied straggler")]
    assert (board.counters[0].strength, board.counters[0].status[0]) == ("2/3", "behind 1")
    assert load_battle(BOOK, dump_battle(battle)).allies[0].stragglers == battle.copy().allies[0].stragglers != ()


@pytest.mark.rule("BAT-2.10")
def test_a_vehicle_that_bogs_on_the_way_stays_in_the_mud():
    battle = field({"N6": "mud"})
    tanks = ally(battle, "tanks", "N5")
    with rolling(battle, 1, 2, 2):
        movement.move(battle, tanks, (at("N6"), at("N7"), at("N8")))
    assert (tanks.hex, tanks.stragglers) == (at("N8"), ((1, at("N6")),))


@pytest.mark.rule("BAT-2.10", "BAT-2.4")
def test_passengers_crowd_aboard_but_need_half_of_all_their_transports():
    battle = field()
    riders = ally(battle, "half-tracked", "N5", mounted=True, bogged=0b100000)
    movement.move(battle, riders, (at("N6"),))
    assert (riders.fighters, riders.body) == (0b1111, 0b010000)
    assert exits.fit_to_leave(riders)
    kind = BOOK.platoon_types["motor-platoon"]
    motor = ally(battle, "rifles", "C5", kind=kind, alive=kind.everyone, mounted=True, behind=0b11 << 8)
    assert motor.can_move
    motor.bogged = 1 << 7
    assert not motor.can_move


@pytest.mark.rule("BAT-2.10", "RFR-21.2")
def test_a_straggler_is_not_hit_and_outlives_its_platoon():
    battle = field()
    tanks = straggling(battle, bailed=0b100)
    with rolling(battle, *[1] * 3, *[6] * 2):
        take_hits(battle, tanks, [Hit(16, 3)] * 3, None)
    assert (tanks.place, tanks.alive, victory.losses(battle, ALLIES, False)) == (DESTROYED, 0b100, 200)


@pytest.mark.rule("BAT-2.10", "RFR-18.4")
def test_stragglers_do_not_count_towards_the_strength_that_leaves():
    battle = field()
    tanks = straggling(battle, "N16", bogged=0b110)
    exits.try_the_exit(battle, tanks)
    assert (tanks.place, tanks.stragglers) == (EXITED, ((2, at("N5")), (1, at("N16"))))
    assert not exits.fit_to_leave(tanks)
    exits.try_the_exit(battle, straggling(battle, "P16"))
    assert ["does not count" in event.text for event in events(battle, "exit")] == [True, False]


@pytest.mark.rule("BAT-2.10", "BAT-4.3")
def test_tanks_that_are_driven_back_leave_the_bailed_where_they_were_hit():
    battle = field(step=ASSAULT)
    tanks, pak = ally(battle, "five tanks", "N5"), german(battle, "pak", "N7")
    with rolling(battle, 6, 6, 1, 1, 1, 1):
        assault.charge(battle, tanks, pak)
    assert (tanks.hex, [hex_ for _, hex_ in tanks.stragglers]) == (at("N5"), [at("N6")] * 2)


@pytest.mark.rule("BAT-2.11")
def test_a_freed_straggler_follows_a_move_at_a_time_and_rejoins():
    battle = field()
    tanks = straggling(battle, "N11", bogged=0b100)
    german(battle, "rifles", "A16")
    for rolls, stragglers in (([2], ((2, at("N5")),)), ([3], ((2, at("N9")),)), ([], ())):
        with rolling(battle, *rolls):
            start_turn(battle, ALLIES)
        assert tanks.stragglers == stragglers
    assert tanks.working == 0b111


@pytest.mark.rule("BAT-2.11")
def test_a_platoon_that_comes_back_has_its_stuck_vehicle_again():
    battle = field()
    tanks = straggling(battle, "N6", bailed=0b100)
    movement.move(battle, tanks, (at("N5"),))
    assert (tanks.body, tanks.working, tanks.stragglers) == (0b111, 0b011, ())


@pytest.mark.rule("BAT-2.11")
def test_a_running_straggler_whose_platoon_has_gone_drives_to_the_rear():
    battle = field()
    tanks = straggling(battle)
    tanks.leave(EXITED)
    support.catch_up(battle, tanks)
    assert (tanks.stragglers, tanks.alive, tanks.fighters) == ((), 0b111, 0b011)


@pytest.mark.rule("RFR-22c.1", "BAT-2.11")
@pytest.mark.parametrize(("arv", "rolls", "bailed"), [("N4", [1, 4], 0), ("N9", [1], 0b100)])
def test_the_recovery_vehicle_must_be_beside_the_straggler_itself(arv, rolls, bailed):
    battle = field()
    tanks = straggling(battle, bailed=0b100)
    ally(battle, "arv", arv)
    with rolling(battle, *rolls):
        support.remount(battle, tanks)
    assert tanks.bailed == bailed


@pytest.mark.rule("BAT-2.12", "RFR-21.1")
@pytest.mark.parametrize(
    ("enemy", "state", "platoon", "lost"),
    [
        ("N4", {}, "N8", 100),
        ("N5", {}, "N8", 100),
        ("N3", {}, "N8", 0),
        ("N4", {}, "N6", 0),
        ("N4", {"pinned": True}, "N8", 0),
        ("N4", {"hidden": True}, "N8", 0),
    ],
)
def test_an_unguarded_straggler_is_captured_by_an_enemy_beside_it(enemy, state, platoon, lost):
    battle = field()
    straggling(battle, platoon, bailed=0b100)
    rifles = german(battle, "rifles", enemy, **state)
    start_turn(battle, ALLIES)
    assert victory.losses(battle, ALLIES, True) == rifles.kills == lost
    assert len(events(battle, "captured", 0)) == (lost > 0)


@pytest.mark.rule("BAT-2.14")
@pytest.mark.parametrize(("rolls", "place", "working"), [([4, 3], ON_TABLE, 0b100), ([3], FLED, 0)])
def test_a_destroyed_platoon_carries_on_from_its_straggler_if_it_has_the_nerve(rolls, place, working):
    battle = field()
    tanks = straggling(battle, alive=0b100, bogged=0b100)
    tanks.leave(DESTROYED)
    ally(battle, "tanks", "A1"), german(battle, "rifles", "A16")
    with rolling(battle, *rolls):
        start_turn(battle, ALLIES)
    assert (tanks.place, tanks.working, tanks.stragglers) == (place, working, ())
    assert tanks.on_table == (tanks.hex == at("N5"))


@pytest.mark.rule("BAT-2.14", "BAT-2.2")
def test_a_german_platoon_does_not_carry_on_in_a_hex_that_the_allies_hold():
    battle = field()
    panzers = german(battle, "panzers", None, place=DESTROYED, alive=0b100, behind=0b100, stragglers=((2, at("N5")),))
    ally(battle, "rifles", "N5", pinned=True)
    with rolling(battle):
        support.regroup(battle, panzers)
    assert panzers.place == DESTROYED
