"""The six levels, and the end of the game."""

import pytest

import umpire_ai as ua
from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import position as at
from scenarios.race_for_victory.data.ground import GRID
from scenarios.race_for_victory.position import EXITED
from scenarios.race_for_victory.rules.turn import end_turn
from scenarios.race_for_victory.rules.victory import level_name, victory_level
from tests.scenarios.race_for_victory.field import Field, H

DATTENBERG, WERTHEIM, RAHMS = "L8 L9 M8 M9", "F3 F4 G4", "F21 F22 G22"
ALL_VILLAGES = f"{DATTENBERG} {WERTHEIM} {RAHMS} E12 E13 F12 AB5 AB6 AA6 AB20 AB21 AA21"
EASTWARD, WESTWARD = "O18 P18 Q18 R18", "M18 L18 K18 J18"


def holding(nato="", soviets="", exited=(), fallen="", **placed):
    field = Field(**placed)
    for side, labels in enumerate((nato, soviets)):
        for label in labels.split():
            field.position.holders[H(label)] = side + 1
    for name in exited:
        field.put(name, "A1")
        field[name].place, field[name].hex = EXITED, -1
    field.position.fallen = [H(label) for label in fallen.split()]
    return field


def level(**given):
    return level_name(victory_level(holding(**given).position)).removesuffix(" victory")


@pytest.mark.rule("RFV-15")
def test_natos_decisive_victory():
    won = {"nato": ALL_VILLAGES, "Ya": "B2", "Yb": "Z2"}
    assert level(**won, Ta="AC26", Ha="R2") == "NATO decisive"
    assert level(**won, Ta="AB26") == level(**won, soviets="AA21") == "NATO minor"
    assert level(nato=ALL_VILLAGES, Ya="B2") == "NATO minor"


@pytest.mark.rule("RFV-16", "RFV-17")
def test_natos_bridgehead_must_be_five_deep_unbroken_and_on_a_bridge():
    assert level(nato=EASTWARD, Ya="S18", Ta="N8", Ha="B2") == "NATO major"
    assert level(nato=EASTWARD, Ya="R18") == "NATO minor"
    assert level(nato=EASTWARD, soviets="P18", Ya="S18") == "NATO minor"
    assert level(nato=EASTWARD, Ya="S18", fallen="N18") == "NATO minor"
    assert level(nato=f"{EASTWARD} M8", Ya="S18", Ta="M2") == "draw"


@pytest.mark.rule("RFV-18")
def test_the_soviet_bridgehead_is_dattenberg_or_five_deep():
    assert level(Aa="K2") == level(nato="L8", soviets=WESTWARD, Ta="I18") == "Soviet minor"
    assert level(nato="L8", soviets=WESTWARD, Ta="J18") == "draw"


@pytest.mark.rule("RFV-19")
def test_the_soviet_major_victory():
    assert level(soviets=RAHMS, Aa="K2", Ya="N18", Ca="R2") == "Soviet major"
    assert level(soviets=RAHMS, Aa="K2", Ya="O18") == level(soviets="F21 F22", Aa="K2") == "Soviet minor"


@pytest.mark.rule("RFV-20")
def test_the_soviet_decisive_victory_needs_half_a_formation_and_all_its_survivors_off():
    five, held = ["Ta", "Tb", "Tc", "Td", "Te"], {"soviets": f"{RAHMS} {WERTHEIM}", "Ga": "K2"}
    assert level(**held, exited=five) == "Soviet decisive"
    assert level(**held, exited=five[1:]) == level(**held, exited=five, Tf="B2") == "Soviet major"
    assert level(**held, exited=["Aa", "Ab", "Ac"]) == level(soviets=RAHMS, Ga="K2", exited=five) == "Soviet major"


@pytest.mark.rule("RFV-20")
def test_leaving_costs_a_point_and_passing_through_takes_a_hex():
    assert act.EXIT not in Field(Ta="G25").pick("Ta").legal()
    assert act.EXIT not in Field(Ya="B25").pick("Ya").legal()
    field = Field(Ta="F25").pick("Ta").do(act.EXIT)
    assert field["Ta"].place == EXITED
    assert {GRID.column(hex_) for hex_ in range(H("A20"), GRID.size) if field.position.holders[hex_] == 2} == set(
        range(6)
    )


@pytest.mark.rule("RFV-14")
@pytest.mark.parametrize(
    ("given", "turn", "returns"),
    [
        ({"Aa": "K2"}, 23, None),
        ({"Aa": "K2"}, 24, -1 / 3),
        ({"Aa": "K2", "nato": "L8"}, 24, 0),
        ({"nato": EASTWARD, "Ya": "S18"}, 24, 2 / 3),
        ({"nato": ALL_VILLAGES, "Ya": "B2", "Yb": "Z2"}, 5, 1),
    ],
)
def test_only_a_decisive_victory_ends_the_game_before_its_limit(given, turn, returns):
    field = holding(**given)
    field.position.turn = turn
    end_turn(field.position)
    assert (field.game.returns(field.position)[0] if field.position.step == at.OVER else None) == returns


@pytest.mark.rule("RFV-14")
@pytest.mark.parametrize("answer", [act.AGREE, act.DONE])
def test_both_sides_may_agree_to_stop(answer):
    match, doctrine = ua.Match(ua.load_game("race-for-victory"), 1), ua.load_policy("doctrine")
    with pytest.raises(ua.FormError):
        match.submit(0, "offer_to_stop", {})
    while match.state.position.step != at.TRUCE:
        if match.state.view(0).board().forms:
            match.submit(0, "offer_to_stop", {})
        match.apply(doctrine.act(match.state.view(match.state.to_move)))
    assert match.state.to_move == 1
    match.apply(answer)
    outcome = match.state.outcome
    agreed = "A Soviet minor victory by agreement after turn 1: the Soviets have all of Dattenberg on the west bank"
    assert (outcome and outcome.text) == (agreed if answer else None)
    assert (outcome and outcome.reason) == ("soviet_minor_victory" if answer else None)


def with_nobody_to_come(side, **given):
    field = holding(**given)
    for unit in field.position.units:
        if unit.side == side and unit.place == at.ABSENT and not unit.kind.flies:
            unit.place = at.DEAD
    return field


@pytest.mark.rule("WAW-14.1", "RFV-14")
@pytest.mark.parametrize(
    ("side", "placed", "returns"),
    [
        (0, {"Ta": "R2", "Tb": "R3", "Tc": "R4", "Td": "R5", "Te": "R6", "Ca": "B2"}, -1),
        (0, {"Ta": "R2", "Tb": "R3", "Tc": "R4", "Td": "R5"}, -2 / 3),
        (0, {"Aa": "K2", "Ab": "K3", "Ac": "K4"}, -2 / 3),
        (0, {"Aa": "K2", "Ya": "B2"}, None),
        (0, {"Ha": "R2"}, None),
        (1, {"Da": "B2", "Db": "B3"}, 1),
        (1, {"Da": "B2"}, 2 / 3),
    ],
)
def test_a_side_with_nothing_left_on_the_ground_gives_up_the_field(side, placed, returns):
    field = with_nobody_to_come(side, **placed)
    end_turn(field.position)
    assert (field.game.returns(field.position)[0] if field.position.step == at.OVER else None) == returns
    assert [event.data["side"] for event in field.events if event.kind == "walkover"] == (
        [field.game.seats[side]] if returns else []
    )


@pytest.mark.rule("WAW-14.1", "RFV-17")
def test_with_both_armies_spent_the_game_is_scored_as_it_stands():
    field = with_nobody_to_come(0)
    for unit in field.position.units:
        unit.place = at.DEAD
    end_turn(field.position)
    assert (field.position.step, field.last("victory").data["level"]) == (at.OVER, "NATO minor victory")
