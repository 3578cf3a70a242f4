"""Doctrine in hand-built positions where a sensible wargamer's order is plain."""

import pytest

from policies.doctrine.rhine.plans import battle_order
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import knowledge
from scenarios.rhine.battle.game import FLOW
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, WITH_OTHERS
from scenarios.rhine.battle.position import ASSAULT, BREAKING_OFF, DISENGAGING, MELEE, SHOOTING, SURPRISE, Question
from scenarios.rhine.battle.table import GRID
from tests.scenarios.rhine.battle.field import ally, at, do, field, german


def advice(battle):
    known = knowledge.redact(battle, FLOW.to_move(battle))
    return battle_order(known, FLOW.legal(battle), seed=1).action


def order_for(battle, platoon):
    do(battle, act.SELECT + battle.platoons(platoon.side).index(platoon))
    return advice(battle)


def finish_step(battle):
    step = battle.step, battle.side
    while (battle.step, battle.side) == step:
        do(battle, advice(battle))


def ambush(target_hex, **state):
    battle = field({"N15": "woods", target_hex: "hedges"}, step=SHOOTING, side=GERMANS)
    ally(battle, "tanks", target_hex, moved=True)
    return battle, german(battle, "pak", "N15", hidden=True, **state)


def test_a_hidden_gun_holds_its_fire_at_a_distant_target_in_cover():
    battle, pak = ambush("N5")
    assert order_for(battle, pak) == act.HOLD


def test_it_springs_the_ambush_when_it_is_about_to_be_found():
    battle, pak = ambush("N5", turns_in_range=4)
    assert order_for(battle, pak) == act.FIRE


def test_it_springs_the_ambush_at_short_range():
    battle, pak = ambush("N12")
    assert order_for(battle, pak) == act.FIRE


def test_a_gun_picks_the_tanks_in_the_open_over_those_in_cover_and_over_infantry():
    battle = field({"K10": "hedges"}, step=SHOOTING, side=GERMANS)
    ally(battle, "tanks", "K10", moved=True)
    ally(battle, "rifles", "N10", moved=True)
    exposed = ally(battle, "tanks", "P10", moved=True)
    assert order_for(battle, german(battle, "pak", "N13")) == act.FIRE + exposed.number


def test_dug_in_infantry_are_not_lured_out_by_bait():
    battle = field(side=GERMANS)
    ally(battle, "cars", "N8", moved=True)
    ally(battle, "five tanks", "M5", moved=True)
    assert order_for(battle, german(battle, "rifles", "N13", dug_in=True)) == act.HOLD


def test_infantry_under_machine_guns_take_the_cover_beside_them():
    battle = field({"O13": "buildings"}, side=GERMANS)
    ally(battle, "hmg", "N9")
    ally(battle, "hmg", "P8")
    ally(battle, "hmg", "Q9")
    ally(battle, "hmg", "L8")
    assert order_for(battle, german(battle, "rifles", "N13")) == act.GO + at("O13")


def test_a_reserve_of_tanks_moves_across_to_meet_the_attack():
    battle = field(side=GERMANS)
    ally(battle, "tanks", "Z7", moved=True)
    action = order_for(battle, german(battle, "panzers", "C13", hidden=True))
    assert GRID.column(action - act.GO) >= GRID.column(at("G13"))


def test_german_tanks_advance_in_a_surprise_attack():
    battle = field({f"{column}9": "woods" for column in "KLMNOPQ"}, side=GERMANS, cause=SURPRISE)
    ally(battle, "rifles", "N2")
    assert GRID.row(order_for(battle, german(battle, "panzers", "N15", hidden=True)) - act.GO) < GRID.row(at("N15"))


def test_tanks_overrun_a_pinned_machine_gun():
    battle = field(step=ASSAULT)
    german(battle, "hmg", "E10", pinned=True)
    assert order_for(battle, ally(battle, "five tanks", "E9", moved=True)) == act.CHARGE


def test_a_few_riflemen_do_not_charge_a_fresh_platoon():
    battle = field(step=ASSAULT)
    german(battle, "rifles", "W10", dug_in=True)
    assert order_for(battle, ally(battle, "mixed", "W9", moved=True)) == act.HOLD


@pytest.mark.parametrize(("attacker", "answer"), [("mixed", act.COUNTERATTACK), ("five tanks", act.BREAK_OFF)])
def test_riflemen_counterattack_infantry_but_not_tanks(attacker, answer):
    battle = field(step=ASSAULT)
    ally(battle, attacker, "N9")
    german(battle, "rifles", "N10")
    battle.questions = (Question(MELEE, GERMANS, 0, 0, 1),)
    assert advice(battle) == answer


def test_an_unopposed_attacker_closes_every_turn_and_leaves_in_time():
    battle = field()
    battle.turn_limit = 5
    tanks = ally(battle, "tanks", "C4")
    german(battle, "nest", "AB16")
    german(battle, "flak", "AB15")
    rows = {}
    while battle.result is None:
        rows.setdefault(battle.turn, GRID.row(tanks.hex))
        do(battle, advice(battle))
    assert battle.result.allied_win
    assert list(rows.values()) == sorted(set(rows.values()))


def test_the_allies_go_round_a_wood_on_the_side_away_from_the_guns():
    battle = field({f"{column}{row}": "pond" if column == "N" else "woods" for column in "MNO" for row in (9, 10, 11)})
    german(battle, "panther", "T12")
    german(battle, "panther", "T10")
    assert GRID.column(order_for(battle, ally(battle, "tanks", "N7")) - act.GO) < GRID.column(at("N7"))


def test_a_battery_shells_infantry_that_its_observer_sees():
    battle = field({"N3": "woods"}, step=SHOOTING)
    battery = ally(battle, "battery", "N2")
    ally(battle, "observer", "N6")
    german(battle, "rifles", "N14", moved=True)
    assert order_for(battle, battery) == act.BOMBARD


def test_mortars_blind_a_panther_that_they_cannot_hurt():
    battle = field(step=SHOOTING)
    battle.smoke_first = True
    mortars = ally(battle, "mortars", "N2")
    ally(battle, "five tanks", "N7", moved=True)
    german(battle, "panther", "N14", fired=True)
    assert order_for(battle, mortars) == act.SMOKE


def test_pioneers_clear_a_minefield_that_bars_the_way():
    battle = field()
    battle.works = {at(f"{column}10"): "mines" for column in "KLMNOPQ"}
    battle.found = tuple(battle.works)
    pioneers = ally(battle, "pioneers", "N9")
    for label in ("N8", "M8", "O8", "L8", "P8"):
        ally(battle, "tanks", label)
    german(battle, "nest", "AB16")
    assert act.VERBS.split(order_for(battle, pioneers))[0] == act.CLEAR


def test_medics_go_to_the_largest_infantry_platoons():
    battle = field()
    medics = ally(battle, "medics", None, place=WITH_OTHERS)
    _, rifles, big = (
        ally(battle, name, label) for name, label in [("hmg", "C4"), ("rifles", "D4"), ("big rifles", "E4")]
    )
    german(battle, "pak", "AB16", hidden=True)
    finish_step(battle)
    assert set(medics.attached) == {rifles.number, big.number}


def test_a_beaten_force_withdraws_and_a_sound_one_does_not():
    for alive, withdraws in ((0b00001, True), (0b11111, False)):
        battle = field()
        battle.turn = 3
        ally(battle, "five tanks", "N8", alive=alive)
        german(battle, "panzers", "N14")
        assert (advice(battle) == act.WITHDRAW) == withdraws


def test_tanks_fire_first_at_the_gun_that_guards_their_road():
    battle = field(road=True, step=SHOOTING)
    tanks = ally(battle, "tanks", "N12")
    german(battle, "pak", "Q11", fired=True)
    guard = german(battle, "pak", "N15", fired=True)
    assert order_for(battle, tanks) == act.FIRE + guard.number


def test_riflemen_get_down_before_they_close_with_the_garrison():
    battle = field({"N13": "buildings"}, road=True, mission="strongpoint")
    riders = ally(battle, "half-tracked", "N10", mounted=True)
    german(battle, "pak", "N13", dug_in=True)
    assert order_for(battle, riders) == act.DISMOUNT


@pytest.mark.parametrize("side", [ALLIES, GERMANS])
def test_a_defender_leaves_its_foxholes_to_dispute_key_ground_that_has_been_taken(side):
    place, mission = ("N13", "strongpoint") if side == GERMANS else ("N4", "defence")
    battle = field({place: "buildings"}, mission=mission, side=side)
    defender, attacker = (german, ally) if side == GERMANS else (ally, german)
    attacker(battle, "five tanks", place)
    rifles = defender(battle, "rifles", "Q" + place[1:], dug_in=True)
    assert GRID.distance(order_for(battle, rifles) - act.GO, at(place)) == 1


def test_the_reserve_moves_towards_the_threatened_road():
    battle = field(road=True, side=GERMANS)
    ally(battle, "tanks", "N8")
    reserve = german(battle, "panzers", "X15", hidden=True)
    assert GRID.distance(order_for(battle, reserve) - act.GO, at("N16")) <= 7


def test_a_rearguard_falls_back_in_time_and_then_leaves():
    battle = field(road=True, side=GERMANS, mission="rearguard")
    battle.turn = 4
    ally(battle, "tanks", "A1")
    rifles = german(battle, "rifles", "N13", dug_in=True, hidden=True)
    do(battle, order_for(battle, rifles))
    battle.turn, rifles.done = 5, False
    assert order_for(battle, rifles) == act.EXIT


def test_a_dug_in_gun_stays_in_its_pit_even_with_nothing_in_sight():
    battle = field(dict.fromkeys(("M13", "N13", "O13"), "woods"), side=GERMANS)
    ally(battle, "tanks", "N9")
    assert order_for(battle, german(battle, "pak", "N14", dug_in=True)) == act.HOLD


def test_a_platoon_that_disengages_gets_out_of_sight_and_one_that_breaks_off_gets_furthest_away():
    battle = field({"M6": "woods"})
    scouts, pak = ally(battle, "scouts", "N7"), german(battle, "pak", "N10")
    for kind in (DISENGAGING, BREAKING_OFF):
        battle.questions = (Question(kind, ALLIES, scouts.number, pak.number),)
        action = battle_order(battle, FLOW.legal(battle), 0).action
        if kind == DISENGAGING:
            assert not battle.table.sight.sees(pak.hex, action - act.GO)
        else:
            assert GRID.distance(pak.hex, action - act.GO) == 3 + 5


def test_a_crocodile_closes_to_flame_range_of_infantry_in_foxholes():
    battle = field()
    crocodile, rifles = ally(battle, "crocodile", "N5"), german(battle, "rifles", "K9", dug_in=True)
    battle.selected = 0
    assert GRID.distance(crocodile.hex, rifles.hex) > 2
    assert GRID.distance(battle_order(battle, FLOW.legal(battle), 0).action - act.GO, rifles.hex) <= 2


def test_flails_drive_into_mines_and_avres_clear_the_obstacles_beside_them():
    battle = field()
    ally(battle, "flails", "N7"), ally(battle, "avres", "Q8"), german(battle, "rifles", "A16", hidden=True)
    battle.works = {at(f"{column}9"): "mines" if column < "P" else "obstacle" for column in "KLMNOPQRS"}
    battle.found, battle.selected = tuple(sorted(battle.works)), 0
    assert battle.works[battle_order(battle, FLOW.legal(battle), 0).action - act.GO] == "mines"
    battle.selected = 1
    assert act.VERBS.split(battle_order(battle, FLOW.legal(battle), 0).action)[0] == act.CLEAR


def test_dug_in_tanks_do_not_double_across_the_front_of_an_attack():
    battle = field({"G3": "buildings", "U3": "buildings"}, mission="defence")
    tanks = ally(battle, "tanks", "T4", dug_in=True)
    german(battle, "panzers", "H9")
    do(battle, order_for(battle, tanks))
    assert not tanks.doubled


def test_riflemen_do_not_climb_back_into_their_half_tracks_under_the_enemys_nose():
    battle = field(road=True)
    riflemen = ally(battle, "half-tracked", "N11")
    german(battle, "hmg", "N14", dug_in=True)
    assert order_for(battle, riflemen) != act.MOUNT
