"""Fox at the Front."""

import pytest

from scenarios.toppling import position as step
from scenarios.toppling.actions import DECLARE, DONE, HEX, PICK
from scenarios.toppling.data.ground import GRID
from scenarios.toppling.data.rulebook import ALLIES, GERMANS
from scenarios.toppling.position import DEAD, SURRENDERED, WAITING
from scenarios.toppling.rules import turn
from scenarios.toppling.rules.rommel import surrender_roll
from tests.scenarios.toppling.field import Field, at, game


def health(field, *rolls):
    turn.begin_turn(field.roll(*rolls).position)
    return field.told("rommel_health")[-1]


def closing(layout, *rolls, dead=""):
    """The end of Final Reorganization. Western France is far from any German railway."""
    field = Field(layout).roll(*rolls)
    for id_ in dead.split():
        field[id_].fate, field[id_].steps = DEAD, 0
    turn.close_reorganization(field.position)
    return field


@pytest.mark.rule("TTR-09", "TTR-12", "TTR-13")
def test_he_starts_the_campaign_with_ob_west_and_model_waits():
    assert [game().options[name] for name in ("rommel", "corps_reserves", "variable_rail")] == [True] * 3
    for rommel in (True, False):
        state = game(rommel=rommel).new_state(1, events := [])
        position = state.position
        chief, other = (position.rommel, position.model) if rommel else (position.model, position.rommel)
        for action in (PICK + position.book.ob_west, HEX + at("Q9"), DONE, DONE):
            state.apply(action)
        assert (GRID.label(chief.hex), other.fate) == ("Q9", WAITING)
        assert any(event.kind == "rommel_health" for event in events) == rommel


@pytest.mark.rule("TTR-14", "TTR-15", "TTR-19", "TTR-20")
def test_illness_lasts_a_turn_and_lets_him_move():
    field = Field("Rom@Q9", turn=1)
    assert health(field, 4, 4) == {"modifier": 2, "total": 10, "result": "ill"}
    assert field.position.rommel_ill and "Q10" in field.reach("Rom")
    field.do(DONE)
    assert health(field, 4, 4) == {"modifier": 1, "total": 9, "result": "fit"}
    assert not field.position.rommel_ill


@pytest.mark.rule("TTR-16", "TTR-17")
def test_the_westwall_counts_once_captured_and_the_rhine_while_a_unit_is_over():
    field = Field("Rom@Q9 U5@J8 U8@J1", turn=12).moving().do((PICK, "U5"), HEX + at("K8"))
    field.position.control[at("K8")] = GERMANS
    assert health(field, 1, 1)["modifier"] == 4
    field.position.put(field["U8"], at("J2"))
    field.position.herbstnebel = 0
    assert health(field, 1, 1)["modifier"] == 1
    cited = [event.also for event in field.events if event.kind == "rommel_health"]
    assert cited == [("TTR-14", "TTR-16", "TTR-17"), ("TTR-14", "TTR-16")]


@pytest.mark.rule("TTR-18")
def test_herbstnebel_follows_the_turns_roll_and_ends_the_rest():
    field = Field("Rom@Q9", turn=6)
    assert health(field, 5, 5, 1)["result"] == "ill"
    assert field.do(DECLARE).position.rommel_ill
    turn.begin_turn(field.roll(1).position)
    assert (len(field.told("rommel_health")), field.position.rommel_ill) == (1, False)


@pytest.mark.rule("TTR-21", "TTR-39")
def test_on_thirteen_an_ordinary_model_takes_his_place():
    field = Field("Rom 1SS 47K@C14 OBW@Q9", turn=0)
    assert health(field, 5, 6)["result"] == "removed"
    assert field.where("Rom Mod") == "- C14"
    turn.close_reorganization(field.roll().position)
    turn.begin_turn(field.position)
    assert (len(field.told("rommel_health")), field.told("rommel_surrender"), field.where("Mod")) == (1, [], "C14")


@pytest.mark.rule("TTR-22")
def test_he_stacks_with_the_ss_only_if_the_others_are_as_strong():
    assert {"R13", "R14", "R15"} & Field("Rom@S13 1SS@R13 2SS 47K@R14 17S 3FJ@R15").reach("Rom") == {"R14"}
    assert "S13" not in Field("Rom 81K@S13 1SS@R13").reach("1SS")
    assert "S13" in Field("Rom 81K@S13 17S@R13").reach("17S")


@pytest.mark.rule("TTR-22")
def test_a_loss_that_leaves_him_among_the_ss_sends_him_to_the_nearest_stack():
    field = Field("U5@I14 1US@G14 Rom 2P 17S@J14 81K@L14 74K@M14", choose_losses="germans").attack("J14").resolve(4)
    assert field.do((PICK, "2P")).where("Rom") == "L14"


@pytest.mark.rule("TTR-26", "TTR-29")
def test_he_rolls_only_when_cut_off_and_nine_is_nothing():
    assert not closing("Rom@Q9").told("rommel_surrender")
    field = closing("Rom 81K@C14", 5, 6)
    assert field.told("rommel_surrender") == [{"modifier": -2, "total": 9, "surrenders": False}]
    assert field.where("Rom 81K Mod") == "C14 C14 -"


@pytest.mark.rule("TTR-27", "TTR-28")
def test_the_ground_held_now_and_the_score_modify_the_roll():
    position = Field("Rom@C14").position
    position.westwall_breached, position.kills = True, [13, 0]  # 15 VP each
    modifiers = [surrender_roll(position).modifier]
    for label in ("K8", "J1", "K12"):
        position.control[at(label)] = ALLIES
        modifiers.append(surrender_roll(position).modifier)
    assert modifiers == [0, 1, 4, 6]


@pytest.mark.rule("TTR-29", "TTR-30", "TTR-31", "TTR-32", "TTR-34", "TTR-36")
def test_his_stack_surrenders_and_the_units_near_him_roll():
    """The SS in his own stack are gone before LXXIV rolls, so only LXVI is watched."""
    layout = "Rom 81K 17S@C14 74K@C13 66K@C16 1SS@D15 53K@A14 80K@C11 OBW@Q9"
    field = closing(layout, 6, 6, 3, 3, 4)
    assert [(each["counter"], each["total"]) for each in field.told("loyalty")] == [("74K", 3), ("66K", 4), ("53K", 4)]
    assert [field[id_].fate for id_ in ("Rom", "81K", "74K", "17S")] == [SURRENDERED] * 3 + [DEAD]
    assert (field.position.points, field.position.kills, field.where("66K 1SS 53K 80K")) == (
        8,
        [2, 0],
        "C16 D15 A14 C11",
    )
    assert field.do(HEX + at("Q9")).where("Mod") == "Q9"


@pytest.mark.rule("TTR-35")
def test_without_ob_west_both_appear_east_of_the_rhine_away_from_the_allies():
    field = closing("Rom OBW@C14 U5@N2 U8@S14", 6, 6)
    hexes_for_model = field.offered(HEX)
    assert {"Q9", "P2", "T7"} <= hexes_for_model
    assert not {"N3", "S14", "T14", "M6", "P5", "R9"} & hexes_for_model
    assert field.do(HEX + at("P2")).where("Mod OBW") == "P2 P2"


@pytest.mark.rule("TTR-33", "TTR-37", "TTR-38")
def test_the_points_rebuild_other_dead_near_model_and_the_rest_lapse():
    field = closing("Rom 81K 47K@C14 OBW@R9 U5@R6", 6, 6, dead="74K 1SS 58K").do(HEX + at("R9"))
    assert (field.position.points, field.offered()) == (12, {"74K", "58K"})
    hexes = field.do((PICK, "58K")).offered(HEX)
    assert hexes == {GRID.label(hex_) for hex_ in GRID.within(at("R9"), 2)} - {"R7"}
    field.do(HEX + at("S9"), (PICK, "74K"), HEX + at("S9"))
    assert (field.position.points, field.offered()) == (3, {"74K"})
    field.do(DONE)
    assert (field.steps("58K 74K"), field.position.points, field.position.turn) == ([1, 1], 0, 2)


@pytest.mark.rule("TTR-38")
def test_with_model_out_of_supply_the_replacements_lapse():
    field = closing("Rom 81K 47K@C14 OBW@B5", 6, 6, dead="74K").do(HEX + at("B5"))
    assert (field.position.step, field.offered()) == (step.EMERGENCY, set())


def test_model_also_follows_a_rommel_who_is_caught():
    field = Field("U5@J12 Rom@K12 OBW@Q9").moving().do((PICK, "U5"), HEX + at("K12"))
    turn.close_reorganization(field.position)
    assert (field.do(HEX + at("Q9")).where("Rom Mod"), field.position.points) == ("- Q9", 0)
