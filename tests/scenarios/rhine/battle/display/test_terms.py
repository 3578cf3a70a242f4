"""How to win a battle, why it ended, and what a costly order costs."""

from fractions import Fraction

import pytest

import umpire_ai as ua
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.display.terms import victory_of
from scenarios.rhine.battle.game import FLOW
from scenarios.rhine.battle.knowledge import redact
from scenarios.rhine.battle.platoon import ALLIES, DESTROYED, EXITED, GERMANS
from scenarios.rhine.battle.position import SHOOTING
from scenarios.rhine.battle.rules.mission import victory
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.data.profiles import shares
from tests.scenarios.rhine.battle.field import ally, at, do, events, field, german, kind


def warnings(battle):
    known = redact(battle, FLOW.to_move(battle))
    return {c.action: c.warning for c in FLOW.choices(known, FLOW.legal(battle), GRID, True) if c.warning}


@pytest.mark.rule("RFR-18.4")
def test_each_side_is_told_its_own_aim_and_the_same_count():
    battle = field(road=True)
    for label in ("A1", "B1", "C1", "D1"):
        ally(battle, "tanks", label)
    ally(battle, "tanks", "", place=EXITED)
    german(battle, "rifles", "Z15")
    allied, theirs = (victory_of(redact(battle, side), side) for side in (ALLIES, GERMANS))
    assert allied.aim == "Get 3 platoons off the German edge by road"
    assert theirs.aim == "Stop the Allies getting 3 platoons off your edge"
    assert allied.standing == theirs.standing == "1 of 3 Allied platoons off; turn 1 of 5 to 8"
    wins = {rule.removeprefix("You win") for rule, _ in allied.terms if rule.startswith("You win")}
    assert wins == {rule.removeprefix("You lose") for rule, _ in theirs.terms if rule.startswith("You lose")}


@pytest.mark.parametrize("mission", ["strongpoint", "defence", "rearguard"])
def test_the_terms_tell_nothing_of_hidden_germans_or_the_last_turn(mission):
    def told(hidden, last_turn):
        battle = field(road=True, mission=mission)
        battle.turn, battle.turn_limit = 5, last_turn
        place = GRID.label((battle.mission.key_ground or (at("N12"),))[0])
        ally(battle, "tanks", place)
        for _ in range(hidden):
            german(battle, "rifles", GRID.label(at(place) + 1), hidden=True)
        return victory_of(redact(battle, 0), ALLIES)

    assert told(1, 7) == told(3, 8) == told(0, 6)


@pytest.mark.rule("BAT-9.3", "RFR-20.2")
def test_the_result_gives_the_figures_that_decided_it():
    battle = field(road=True)
    for place in (DESTROYED, DESTROYED, DESTROYED, EXITED):
        ally(battle, "tanks", "", place=place)
    ally(battle, "tanks", "A1")
    german(battle, "rifles", "Z15")
    assert victory.why(battle, victory.ALLIED_MORALE) == "The Allied company has broken, with 3 of its 5 platoons lost"
    assert victory.why(battle, victory.TIME) == "Time has run out, with 1 Allied platoon off the table, of the 3 needed"


@pytest.mark.rule("BAT-11.5")
def test_known_mines_are_warned_of_and_hidden_ones_are_not():
    battle = field()
    ally(battle, "tanks", "N5")
    german(battle, "rifles", "A16")
    battle.works, battle.found = {at("N6"): "mines", at("N4"): "mines"}, (at("N6"),)
    do(battle, act.SELECT)
    assert "mines at N6" in warnings(battle)[act.GO + at("N6")]
    assert "roll 3+" in warnings(battle)[act.GO + at("N6")]  # Veterans' skill test.
    assert act.GO + at("N4") not in warnings(battle)


def test_a_good_shot_left_unfired_is_warned_of_unless_the_firer_is_hiding():
    battle = field(step=SHOOTING)
    ally(battle, "rifles", "N2")
    german(battle, "rifles", "N4", hidden=False)
    # Twelve dice hit veterans on 4+, and infantry fail a save on 1 or 2.
    assert f"with {1 - (5 / 6) ** 12:.0%} to kill" in warnings(battle)[act.DONE]
    ambush = field(step=SHOOTING, side=GERMANS)
    ally(ambush, "rifles", "N2")
    german(ambush, "rifles", "N4", hidden=True)
    assert act.SELECT in FLOW.legal(ambush)
    assert warnings(ambush) == {}


def test_a_wasted_movement_step_is_warned_of_but_not_one_in_which_some_stay():
    battle = field(road=True)
    ally(battle, "tanks", "A1"), ally(battle, "tanks", "C1"), german(battle, "rifles", "Z15", hidden=True)
    assert warnings(battle)[act.DONE].startswith("None of your platoons has moved")
    do(battle, act.SELECT, act.GO + at("A2"))
    assert warnings(battle) == {}
    ally(battle, "scouts", "N15")
    assert warnings(battle)[act.DONE].startswith("scouts could leave by the German edge")


def test_a_thin_muster_says_what_is_left_behind():
    state = ua.load_game("rhine-battle", placement="quick").new_state(1)
    state.apply(next(c.action for c in state.view(0).board().choices if c.counter))
    board = state.view(0).board()
    done = next(choice for choice in board.choices if choice.group == "Done")
    assert done.warning.startswith(f"You have fielded {board.screen['spent']} of your 1,500 points")


def test_shares_are_whole_and_add_up():
    values = [Fraction(100, 3)] * 3 + [Fraction(21, 2)] * 2
    parts = shares([float(value) for value in values])
    assert sum(parts) == sum(values) == 121
    assert all(abs(part - value) < 1 for part, value in zip(parts, values, strict=True))


@pytest.mark.rule("RFR-21.1")
def test_the_debriefs_rows_add_up_to_its_totals():
    battle = field()
    nine = kind("big rifles")  # Nine teams for 100 points, so four are worth 44.4.
    for label in ("A1", "B1", "C1"):
        ally(battle, "big rifles", label, alive=nine.cut_to(5))
    german(battle, "big rifles", "Z15", alive=nine.cut_to(5))
    battle.turn = 2
    do(battle, act.WITHDRAW)
    (debrief,) = events(battle, "debrief")
    assert sorted(row["lost"] for row in debrief.data["allies"]) == [44, 44, 45]
    assert "Allied losses, 133 points: big rifles 45 (4 rifle teams); big rifles 44" in debrief.text
