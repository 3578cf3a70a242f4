"""Routes, and orders to a whole formation."""

import pytest

import umpire_ai as ua
from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory.data.ground import GRID
from scenarios.race_for_victory.position import DRAW, EXITED, MARCHING
from scenarios.race_for_victory.rules.march import continue_move
from scenarios.race_for_victory.rules.staff import route, staff_action
from scenarios.race_for_victory.steps.flow import FLOW
from tests.scenarios.race_for_victory.field import Field, H


def way(field, letter, goal):
    return [field.position.ground.name_of(place) for place in route(field.position, field[letter], H(goal))]


def carry_out(position, posture):
    """As the umpire does, but checking each of the staff's actions."""
    FLOW.perform(position, act.ORDER + posture)
    while position.step != DRAW:
        if position.step == MARCHING:
            continue_move(position)
        else:
            action = staff_action(position)
            assert action in FLOW.legal(position)
            FLOW.perform(position, action)


def ordered(field, letter, posture, goal, times=1):
    for _ in range(times):
        field.activate(letter).rolling(*[1] * 200)[letter].objective = H(goal)
        carry_out(field.position, posture)
    return field


@pytest.mark.rule("WAW-13.2", "RFV-52")
def test_a_route_goes_round_a_fallen_bridge_and_a_held_road():
    field = Field(Ta="AN4")
    assert way(field, "T", "L9") == ["Faulbach", "Faulbach bridge", "Chapel Cross", "Dattenberg bridge", "Dattenberg"]
    field.position.fallen = [H("V4")]
    assert "Forest bridge" in way(field, "T", "L9")
    assert "Faulbach bridge" not in way(Field(Ta="AN4", Ya="X4"), "T", "L9")


@pytest.mark.rule("WAW-13.2", "RFV-06")
def test_a_nato_route_keeps_to_its_sector():
    field, crossings = Field(Pa="F22"), []
    for field.position.sectors in ([0, 1, 2], [2, 1, 0]):
        crossings.append([place for place in way(field, "P", "AN4") if "bridge" in place])
    assert crossings == [["Dattenberg bridge", "Faulbach bridge"], ["Quarry bridge", "Bendorf bridge"]]


@pytest.mark.rule("WAW-13.1")
def test_an_unopposed_formation_races_over_both_rivers_and_takes_its_village():
    field = ordered(Field(Ta="AN4", Tb="AN4", Tc="AN5").lead("Ta"), "T", act.RACE, "F4", times=8)
    assert {field.at(name) for name in ("Ta", "Tb", "Tc")} == {"F3", "F4", "G4"}
    ordered(field, "T", act.RACE, "A4")
    assert any(field[name].place == EXITED for name in ("Ta", "Tb", "Tc"))


@pytest.mark.rule("WAW-13.1")
def test_standing_units_fire_or_keep_watch():
    field = ordered(Field(Ya="R1", Yb="B2", Ta="R9").lead("Ya"), "Y", act.STAND, "R9")
    assert [(field.at(name), field[name].spent) for name in ("Ya", "Yb")] == [("R1", True), ("B2", False)]


def test_a_probe_keeps_out_of_the_fire_that_a_race_runs_into():
    def rows_gained(posture):
        return GRID.row(ordered(Field(Yd="R1", Ta="R19", Tb="R19").lead("Yd"), "Y", posture, "R19")["Yd"].hex)

    assert (rows_gained(act.RACE), rows_gained(act.PROBE) < 3) == (6, True)


@pytest.mark.rule("WAW-13.1")
@pytest.mark.parametrize("options", [{}, {"infantry": False, "artillery": False, "bridges": False}])
def test_the_staff_gives_only_legal_orders(options):
    state, doctrine, checked = ua.load_game("race-for-victory", **options).new_state(3), ua.load_policy("doctrine"), 0
    while state.position.turn < 11 and not state.is_over:
        action = doctrine.act(state.view(state.to_move))
        if act.ORDER <= action < act.REPLAN:
            carry_out(state.copy().position, checked % act.POSTURES)
            checked += 1
        state.apply(action)
    assert checked > 40


def test_only_a_race_for_the_west_edge_leaves_the_map():
    fields = [ordered(Field(Ta="C2").lead("Ta"), "T", posture, "A2") for posture in (act.RACE, act.ATTACK)]
    assert [field["Ta"].place == EXITED for field in fields] == [True, False]


def test_an_interrupted_order_does_not_show_its_objective():
    field = Field(options={"opportunity_fire": "nato"}, Ta="R1", Ya="R14").lead("Ta").activate("T")
    field["T"].objective = H("R22")
    FLOW.perform(field.position, act.ORDER + act.RACE)
    FLOW.play_on(field.position)
    known = field.game.redact(field.position, 0)
    assert (field.position.side, known.waypoint, known.formations[0].objective) == (0, -1, -1)
    world = field.game.sample(known, 0, ua.Dice.seeded(1))
    FLOW.perform(world, act.WAIVE)
    FLOW.play_on(world)
    assert world.units[0].hex != field["Ta"].hex
