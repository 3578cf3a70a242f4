"""Costly orders ask first, and the board says how the game stands."""

import pytest

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory.data.ground import GRID
from scenarios.race_for_victory.display.terms import victory_of
from scenarios.race_for_victory.steps.flow import FLOW
from tests.scenarios.race_for_victory.field import Field


def test_only_an_activation_that_is_wholly_unused_is_warned_of():
    field = Field(Ya="C10", Yb="C11", Ta="AB5").activate("Y")
    (ending,) = FLOW.choices(field.position, [act.DONE], GRID, True)
    assert ending.warning.startswith("No unit of Team Yankee has moved or fired")
    field.do(act.PICK + field["Ya"].index).do(act.DONE)
    (ending,) = FLOW.choices(field.position, [act.DONE], GRID, True)
    assert (ending.label, ending.confirm) == ("End the activation", False)


@pytest.mark.rule("RFV-17")
def test_the_standing_is_the_result_if_it_ended_now():
    victory = victory_of(Field(Ya="C10", Ta="AB5").position, 1)
    assert victory.standing == "NATO minor victory if it ended now; turn 3 of 24"
    assert (
        "The enemy wins a minor victory if no Soviet ground unit is west of the Rhine.",
        "0 are there now.",
    ) in victory.terms
