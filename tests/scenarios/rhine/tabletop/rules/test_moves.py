"""The first confirmation. On the table, column N is 37 inches from the left, and row 4 is 12 from the near edge."""

import pytest

import umpire_ai as ua
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import EXITED, GERMANS
from scenarios.rhine.battle.position import MOVEMENT, SHOOTING, HouseRules
from scenarios.rhine.battle.rules import works
from scenarios.rhine.tabletop.display.tablet import set_up_map
from scenarios.rhine.tabletop.game import TABLE_FLOW, board_of
from scenarios.rhine.tabletop.position import Piece
from scenarios.rhine.tabletop.rules import moves
from scenarios.rhine.tabletop.steps import forms
from tests.scenarios.rhine.battle.field import COMBINED, ally, at, events, field, german, rolling
from tests.scenarios.rhine.tabletop.table import do, enter, on_the_table, order, told


def advance(name="tanks", where="N4", **facts):
    battle = field(**facts)
    platoon = ally(battle, name, where)
    ally(battle, "tanks", "A1"), ally(battle, "tanks", "C1"), german(battle, "observer", "AB16", hidden=True)
    german(battle, "nest", "AA16", hidden=True)
    return on_the_table(battle), platoon


def test_a_move_takes_effect_only_when_it_is_confirmed():
    battle, tanks = advance()
    with rolling(battle):
        enter(battle, "moved", platoon="a0", hex="N6")
        enter(battle, "moved", platoon="A0", hex="N8")
        assert tanks.hex == at("N4")
        do(battle, act.DONE)
    assert (tanks.hex, tanks.moved, battle.allies[1].moved) == (at("N8"), True, False)
    assert told(battle) == told(battle, "warning") == []


@pytest.mark.parametrize(
    ("units", "fields"),
    [("in", {"left": 37, "near": 20}), ("in", {"left": 37, "far": 28}), ("cm", {"left": 94, "near": 51})],
)
def test_a_move_may_be_measured_from_the_edges(units, fields):
    battle, tanks = advance()
    on_the_table(battle, units)
    enter(battle, "moved", platoon="A0", **fields)
    do(battle, act.DONE)
    assert tanks.hex == at("N7")


@pytest.mark.rule("BAT-2.1")
@pytest.mark.parametrize(
    ("goal", "doubled", "warning"),
    [("N5", False, None), ("N6", False, "only at the double"), ("N6", True, None), ("N12", False, "cannot go 32 in")],
)
def test_an_overlong_move_warns_and_stands(goal, doubled, warning):
    battle, tanks = advance(where="N1")
    enter(battle, "moved", platoon="A0", hex=goal, doubled=doubled)
    assert [warning in text for text in told(battle, "warning")] == [True] * bool(warning)
    do(battle, act.DONE)
    assert tanks.hex == at(goal)


def test_even_a_bogged_platoon_goes_where_the_player_says():
    battle, tanks = advance()
    tanks.bogged = 0b011
    enter(battle, "moved", platoon="A0", hex="N7")
    assert "too many vehicles stuck" in told(battle, "warning")[0]
    moves.confirm(battle)
    TABLE_FLOW.play_on(battle)
    assert (tanks.hex, tanks.bogged) == (at("N7"), 0b011)


def test_the_player_rolls_for_bogging_and_digging_in():
    battle = field({"N5": "woods"})
    tanks, rifles = ally(battle, "tanks", "N4"), ally(battle, "rifles", "C4")
    german(battle, "rifles", "AB16")
    on_the_table(battle)
    with rolling(battle):
        enter(battle, "moved", platoon="A0", hex="N5")
        enter(battle, "moved", platoon="A0", bogged=2)
        enter(battle, "moved", platoon="A1", dug_in=True)
        do(battle, act.DONE)
    assert (tanks.hex, tanks.bogged.bit_count(), rifles.dug_in, rifles.moved) == (at("N5"), 2, True, True)
    assert told(battle) == []


@pytest.mark.rule("RFR-18.4")
def test_a_platoon_that_exits_counts_towards_the_breakthrough():
    battle, tanks = advance(where="C15")
    enter(battle, "moved", platoon="A0", exited=True)
    do(battle, act.DONE)
    assert tanks.place == EXITED and told(battle, "warning") == []


@pytest.mark.rule("RFR-18.4")
@pytest.mark.parametrize(("form", "fields"), [("moved", {"exited": True}), ("correct", {"gone": "exited"})])
def test_nobody_exits_from_the_players_own_edge(form, fields):
    battle, _ = advance(where="N1")
    with pytest.raises(ua.UmpireError, match=r"Only the exits on the far edge count, and tanks .A0. is 42 in from"):
        enter(battle, form, platoon="A0", **fields)


@pytest.mark.rule("BAT-11.5")
def test_a_minefield_on_the_way_stops_the_move_and_the_player_is_told_where():
    battle, tank = advance("tank")
    works.build(battle, works.MINES, at("N6"))
    enter(battle, "moved", platoon="A0", hex="N8")
    assert events(battle) == []
    # It fails its skill test, and saves.
    with rolling(battle, 1, 6):
        do(battle, act.DONE, act.ROLL)
    assert tank.hex == at("N6")
    assert told(battle) == [
        "Place a minefield, 3 in from side to side, centred 37 in from the left, 17 in from the near edge.",
        "Move tank (A0) 6 in, to stand on open ground: 37 in from the left, 17 in from the near edge, facing north.",
    ]


@pytest.mark.rule("RFR-15.7", "RFR-15.9")
@pytest.mark.parametrize(
    ("units", "measured"),
    [("in", "37 in from the left, 13 in from the far edge"), ("cm", "95 cm from the left, 33 cm from the far edge")],
)
def test_a_reveal_says_what_to_place_and_where(units, measured):
    wood = ("N12", "N13", "N14")
    battle = field(dict.fromkeys(wood, "woods"))
    ally(battle, "tanks", "N1"), german(battle, "pak", "N12", hidden=True, dug_in=True)
    on_the_table(battle, units, [Piece("Church Wood", "woods", tuple(map(at, wood)))])
    enter(battle, "moved", platoon="A0", hex="N4")
    with rolling(battle, 6):
        do(battle, act.DONE)
    assert told(battle, "detection_test") == [
        "tanks (A0) takes a test: the umpire rolls in secret to see whether it spots any hidden Germans."
    ]
    assert told(battle)[0].startswith(f"Place 1 PaK 40, dug in, at the south edge of Church Wood: {measured}.")
    assert battle.step == SHOOTING


def test_two_platoons_said_to_be_in_one_place_stand_side_by_side():
    battle, tanks = advance(where="B2")
    enter(battle, "moved", platoon="A0", hex="B4")
    enter(battle, "moved", platoon="A1", hex="B4")
    do(battle, act.DONE)
    assert tanks.hex == at("B4") and battle.allies[1].hex in map(at, ("A4", "B3"))


@pytest.mark.parametrize("form", ["moved", "correct"])
def test_a_position_that_is_snapped_shows_where_it_went(form):
    battle, _ = advance(where="A2")
    enter(battle, form, platoon="A0", hex="A1")
    snapped = board_of(battle, 0, ()).screen["snapped"]
    assert (snapped["from"], snapped["to"]) == ("A1", "A2")
    assert "cannot stand just there. The umpire has it 3 in to the north, on open ground" in told(battle, "warning")[0]
    enter(battle, form, platoon="A0", hex="A4")
    assert board_of(battle, 0, ()).screen["snapped"] is None


def test_an_order_of_the_screens_replaces_what_was_entered_and_becomes_an_instruction():
    battle, tanks = advance()
    enter(battle, "moved", platoon="A0", hex="N8")
    order(battle, tanks, act.GO + at("N5"))
    assert battle.step == MOVEMENT and told(battle)[0].startswith("Move tanks (A0) 3 in")
    do(battle, act.DONE)
    assert (tanks.hex, battle.side) == (at("N5"), GERMANS)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"platoon": "A9", "hex": "N5"}, "no platoon 'A9'"),
        ({"platoon": "A0", "hex": "ZZ99"}, "off the map"),
        ({"platoon": "A0", "left": 80, "far": 3}, "off the table, which is 72 in by 48 in"),
        ({"platoon": "A0", "left": 8}, "one of far and near"),
        ({"platoon": "A0", "dug_in": True}, "cannot dig in"),
        ({"platoon": "A0", "mounted": True}, "no transports"),
        ({"platoon": "A0", "bogged": 4}, "3 teams that can be bogged"),
        ({"platoon": "A0", "dubbled": True}, "doubled"),
    ],
)
def test_a_bad_entry_is_refused_and_changes_nothing(fields, message):
    battle, _ = advance()
    with pytest.raises(ua.UmpireError, match=message):
        enter(battle, "moved", **fields)
    assert battle.tabletop.moves == {} and events(battle) == []


@pytest.mark.rule("BAT-2.9", "BAT-3.9")
def test_a_player_who_chooses_casualties_is_asked_after_an_ambush_and_the_step_then_ends():
    battle = field(house=HouseRules("policy", choose_casualties=True))
    ally(battle, "mixed", "N5"), ally(battle, "tanks", "B2"), german(battle, "big rifles", "N7", hidden=True)
    enter(on_the_table(battle), "moved", platoon="A0", hex="N7")
    battle.dice = ua.Dice.seeded(1)
    do(battle, act.DONE, act.ROLL)
    assert battle.step == MOVEMENT and battle.questions
    while battle.questions:
        do(battle, TABLE_FLOW.legal(battle)[0])
    assert battle.step == SHOOTING


def test_each_force_confirms_its_own_moves():
    battle = field(**COMBINED)
    tanks = ally(battle, "tanks", "N3"), ally(battle, "tanks", "B3", seat=1)
    german(battle, "panzers", "N15")
    enter(on_the_table(battle), "moved", platoon="A0", hex="N5")
    do(battle, act.DONE)
    forms.submit(battle, 1, "moved", {"platoon": "A1", "hex": "B5"})
    do(battle, act.DONE)
    assert [event.data["seat"] for event in events(battle, "confirmed")] == [0, 1]
    assert ([platoon.hex for platoon in tanks], battle.step) == ([at("N5"), at("B5")], SHOOTING)


@pytest.mark.rule("BAT-2.6")
def test_the_set_up_map_has_the_wrecks_and_no_empty_transports():
    battle = field()
    ally(battle, "tanks", "N3").wrecks = ((0, at("N5")),)
    ally(battle, "half-tracked", "B5"), ally(battle, "half-tracked", "D5", mounted=True)
    laid = set_up_map(on_the_table(battle))
    (wreck,) = laid["markers"]
    assert wreck.startswith("Place a wrecked M4A3 Sherman of tanks (A0)") and "15 in from the near edge" in wreck
    assert ["2 half-track" in line.partition(", on open")[0] for line in laid["models"]] == [False, False, True]


def test_the_set_up_map_has_what_is_entered_and_not_yet_confirmed():
    battle = field(step=SHOOTING)
    ally(battle, "tanks", "N3"), german(battle, "panzers", "N9"), german(battle, "pak", "P9")
    enter(on_the_table(battle), "casualties", platoon="G0", killed=1, bailed=1)
    enter(battle, "casualties", platoon="G1", killed=1)
    laid = board_of(battle, 0, ()).screen["set_up"]
    assert len(laid["models"]) == 2 and laid["models"][1].startswith("Place 2 Panzer IVs, with 1 Panzer IV bailed out")
    assert laid["markers"][0].startswith("Place a wrecked Panzer IV") and battle.germans[0].alive == 0b111


@pytest.mark.rule("BAT-2.10")
def test_a_vehicle_that_bogs_on_the_way_is_left_in_the_bad_going():
    battle, tanks = advance(ground={"N5": "mud", "M5": "mud", "O5": "mud", "M4": "mud", "O4": "mud"})
    enter(battle, "moved", platoon="A0", hex="N6", bogged=1)
    do(battle, act.DONE)
    assert (tanks.hex, tanks.stragglers) == (at("N6"), ((1, at("N5")),))
    (instruction,) = told(battle)
    assert instruction.startswith("Leave 1 M4A3 Sherman of tanks (A0) bogged, ")
    first, *_, last = set_up_map(battle)["models"]
    assert first.startswith("Place 2 M4A3 Shermans, ") and last == instruction


def test_a_straggler_that_was_never_stuck_is_back_with_its_platoon():
    battle, tanks = advance()
    tanks.bogged, tanks.behind, tanks.stragglers = 0b010, 0b010, ((1, at("N2")),)
    enter(battle, "correct", platoon="A0", bogged=0)
    assert (tanks.working, tanks.stragglers) == (0b111, ())


@pytest.mark.rule("BAT-2.13")
@pytest.mark.parametrize("hidden", [False, True])
def test_a_guarded_road_stops_a_platoon_that_was_entered_as_leaving(hidden):
    battle = field(road=True, ground=dict.fromkeys(("O15", "O16"), "woods"))
    tanks = ally(battle, "tanks", "N16")
    german(battle, "pak", "P16", hidden=hidden)
    enter(on_the_table(battle), "moved", platoon="A0", exited=True)
    assert any("guards that road" in text for text in told(battle, "warning")) != hidden
    do(battle, act.DONE)
    assert tanks.on_table and any("Place 3 M4A3" in text for text in told(battle))


@pytest.mark.rule("BAT-12.2")
def test_nobody_exits_in_a_mission_with_no_exits():
    battle = field(mission="objectives")
    ally(battle, "tanks", "N16"), german(battle, "pak", "A16")
    with pytest.raises(ua.UmpireError, match="This mission has no exits"):
        enter(on_the_table(battle), "moved", platoon="A0", exited=True)
