"""Moving, opportunity fire, carriers and assaults."""

import pytest

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import position as at
from scenarios.race_for_victory.data.ground import GRID
from scenarios.race_for_victory.rules.movement import reach_of
from scenarios.race_for_victory.rules.turn import check_arrival
from scenarios.race_for_victory.steps.unit_orders import InHand
from tests.scenarios.race_for_victory.field import Field, H, chance

TERRAIN = {"AH2": "T", "AG1": ":", "AI1": "^", "AG6": "T"}


def cost(name, start, end):
    field = Field(TERRAIN, **{name: start}).pick(name)
    return reach_of(field.position, field[name]).costs[H(end)]


@pytest.mark.rule("WAW-3.1", "WAW-10.1")
def test_what_a_hex_costs():
    costs = {name: [cost(name, "AH1", end) for end in ("AH2", "AG1", "AI1", "AI2")] for name in ("Ta", "Aa", "Ha")}
    assert costs == {"Ta": [2, 2, 2, 1], "Aa": [1, 1, 2, 1], "Ha": [1, 1, 1, 1]}
    assert [cost("Ta", "AF6", "AG6"), cost("Ta", "AG7", "AG6")] == [1, 2]


@pytest.mark.rule("WAW-3.1", "WAW-3.2", "WAW-3.4")
def test_a_unit_moves_once_within_its_allowance_and_crosses_by_bridges():
    field = Field(Ta="O18", Tb="O1", Ha="O2").pick("Ta")
    assert [field.reaches(label) for label in ("O24", "O25", "M18", "N19")] == [True, False, True, False]
    assert [field.pick(name).reaches("M1") for name in ("Tb", "Ha")] == [False, True]
    assert field.go("Ta", "O19").legal() == [act.DONE]


@pytest.mark.rule("WAW-3.3", "RFV-07", "WAW-10.1")
def test_stacking_nations_and_helicopters():
    field = Field(Ya="O18", Yb="N18", Yc="N18", Ba="P18", Pa="P17", La="O17", Ha="O19", Ca="Q17").pick("Ya")
    expected = {"N18": False, "M18": True, "P18": True, "P17": False, "O17": False, "O19": True, "Q17": True}
    assert {label: field.reaches(label) for label in expected} == expected
    assert [field.pick("Ca").reaches(label) for label in ("N18", "P17", "O19")] == [True, False, False]


@pytest.mark.rule("WAW-3.3")
def test_an_enemy_on_a_bridge_bars_it():
    assert not Field(Ta="O18", Ye="N18").pick("Ta").reaches("M18")


@pytest.mark.rule("RFV-02", "RFV-06", "RFV-09")
def test_entry_is_by_the_sectors_road_or_the_east_edge():
    def edge(name, **placed):
        field = Field(**placed)
        check_arrival(field.rolling(6, 1).position, field[name[0]])
        reach = reach_of(field.pick(name).position, field[name])
        return [GRID.label(hex_) for hex_ in sorted(reach.hexes) if reach.costs[hex_] == 1]

    assert [edge("Pa"), edge("Da"), edge("Ya")] == [["A4"], ["A13"], ["A22"]]
    assert edge("Pa", Ta="A4") == [f"A{row}" for row in (1, 2, 3, 5, 6, 7, 8)]
    assert edge("Ca") == [f"A{row}" for row in range(18, 27)]
    assert edge("Ta") == [f"AN{row}" for row in range(1, 27)]


@pytest.mark.rule("WAW-6.2")
def test_a_disrupted_unit_neither_fires_nor_closes():
    field = Field(Ta="R5", Ya="R9").lead("Ta")
    field.pick("Ta")["Ta"].disrupted = True
    assert [field.reaches(label) for label in ("R6", "R9", "R4")] == [False, False, True]
    assert act.FIRE + field["Ya"].index not in field.legal()


@pytest.mark.rule("WAW-7.1", "WAW-7.2", "WAW-7.3")
def test_standing_orders_wait_for_a_fair_shot_and_a_hit_halts_the_mover():
    # A Leopard 1 has 33% at 5+ against a T-72, and 51% at 4+, which it needs within 7 hexes.
    field = Field(Ta="R1", Ra="R11").go("Ta", "R7", 4, 1, 1, 1, 1, 1)
    assert (field.at("Ta"), field.state_of("Ta"), field["Ra"].spent) == ("R4", "disrupted", True)
    assert field.legal() == [act.DONE]
    assert Field(Ta="R1", Ra="R11").go("Ta", "R7", 1, 1, 1).at("Ta") == "R7"


@pytest.mark.rule("WAW-7.2")
def test_a_mover_that_is_halted_in_a_full_hex_backs_out():
    field = Field(Ta="R1", Tb="R4", Tc="R4", Ra="R11").go("Ta", "R7", 4, 1, 1, 1, 1, 1)
    assert field.at("Ta") == "R3"


@pytest.mark.rule("WAW-7.1")
def test_a_side_may_choose_its_own_opportunity_fire():
    field = Field(options={"opportunity_fire": "nato"}, Ta="R1", Ya="R14", Yb="S14").go("Ta", "R7")
    assert (field.position.step, field.position.side, field.at("Ta")) == (at.REACTING, 0, "R2")
    assert field.do(act.DONE).at("Ta") == "R3"
    field.do(act.PICK + field["Ya"].index, 1, 1, 1, 1)
    assert (field.at("Ta"), field.legal()) == ("R3", [act.DONE, act.PICK + field["Yb"].index, act.WAIVE])
    assert (field.do(act.WAIVE).at("Ta"), field.position.side) == ("R7", 1)


@pytest.mark.rule("WAW-8.1")
def test_unloading_and_loading_cost_half():
    assert act.UNLOAD not in Field(Md="R1").go("Md", "R5").legal()
    field = Field(Md="R1").go("Md", "R4").do(act.UNLOAD)
    assert (field.at("Me"), field.legal()) == ("R4", [act.DONE])
    assert [field.pick("Me").reaches(label) for label in ("R6", "R7")] == [True, False]
    field = Field(Md="R1", Me="R1").pick("Md")
    field.do(act.LOAD + field["Me"].index)
    assert (field.at("Me"), field.reaches("R4"), field.reaches("R5")) == (None, True, False)


def assaulting(*rolls, **placed):
    field = Field(**{"Ye": "R4", "Aa": "R5", **placed})
    for unit in field.position.on_map(1):
        unit.spent = True
    return field.go("Ye", "R5", *rolls)


@pytest.mark.rule("WAW-9.1", "WAW-9.3", "WAW-9.4")
def test_an_assault_is_won_by_more_hits():
    won, tied = assaulting(4, 4, 3, 4, 3, 3, Ye="R2"), assaulting(4, 3, 3, 4, 3, 3, Ye="R2")
    assert [(won.at(name), won.state_of(name)) for name in ("Ye", "Aa")] == [
        ("R5", "disrupted"),
        ("R6", "disrupted reduced"),
    ]
    assert (tied.at("Ye"), tied.at("Aa")) == ("R4", "R5")
    assert not Field(Ye="R1", Aa="R5").pick("Ye").reaches("R5")


@pytest.mark.rule("WAW-9.3", "WAW-9.4")
def test_hits_are_shared_and_a_blocked_retreat_eliminates():
    field = assaulting(4, 4, 4, *[1] * 5, Ta="R5")
    assert [field.state_of(name) for name in ("Aa", "Ta")] == ["disrupted reduced", "disrupted"]
    assert assaulting(4, 1, 1, 1, 1, 1, Ya="R6").state_of("Aa") == "dead"


@pytest.mark.rule("WAW-9.2", "WAW-9.3")
def test_two_assault_together_and_the_disrupted_need_sixes():
    field = Field(Ye="R4", Ya="R4", Aa="R5").pick("Ye")
    field["Aa"].disrupted = True
    field.do(act.JOINT_ASSAULT + 3, 1, 1, 1, 1, 4, 5, 5, 5)
    assert [(field.at(name), field.state_of(name)) for name in ("Ye", "Ya")] == [("R5", "whole")] * 2


def test_the_quoted_chance_of_winning_an_assault_is_exact():
    field = Field(Ye="R4", Ta="R5").pick("Ye")
    wins = chance(5, lambda *dice: sum(die >= 4 for die in dice[:3]) > sum(die >= 4 for die in dice[3:]))
    assert InHand().hint(field.position, act.HEX, H("R5")) == f"{float(wins):.0%} to win, with 3 dice against 2"


@pytest.mark.rule("WAW-8.3", "WAW-9.4")
def test_passengers_who_escape_an_assault_retreat_and_act_at_their_next_activation():
    field = Field(Aa="R4", Yd="R5").go("Aa", "R5", 4, 4, 4, 1, 1)
    assert (field.at("Aa"), field.at("Ye")) == ("R5", "R6")
    assert act.PICK + field["Ye"].index in field.activate("Y").legal()


def test_a_moves_hint_counts_the_fire_on_the_way():
    field = Field({"R10": "T", "R11": "T", "R12": "T"}, Ya="S6", Ta="P11").pick("Ya")
    assert InHand().hint(field.position, act.HEX, H("S11")).endswith("1 as it moves, 0 once there")
