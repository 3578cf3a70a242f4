"""Costly orders ask first, and routine ones do not."""

import pytest

from scenarios.toppling.actions import DONE, PICK
from scenarios.toppling.data.ground import GRID
from scenarios.toppling.display.board import draw_board
from scenarios.toppling.steps.flow import FLOW
from tests.scenarios.toppling.field import Field, game


def choices(field):
    return {c.action: c for c in FLOW.choices(field.position, FLOW.legal(field.position), GRID, True)}


@pytest.mark.rule("TOP-6.2")
def test_a_click_on_an_attacker_does_not_take_it_out_unasked():
    field = Field("U5 U8 1US@I14 81K@J14").attack("J14")
    hold_back = choices(field)[PICK + field["U8"].index]
    before, after = (attack // field["81K"].strength for attack in (40, 20))
    assert hold_back.confirm
    assert f"would be taken out of it. The odds go from {before}:1 to {after}:1" in hold_back.warning
    assert not choices(field)[DONE].confirm


@pytest.mark.rule("TOP-4.2")
def test_only_a_move_out_of_supply_is_warned_of():
    field = Field("U5@M14").moving().do((PICK, "U5"))
    moves = [choice for choice in choices(field).values() if choice.hex]
    assert {choice.confirm for choice in moves} == {True, False}
    assert all(choice.confirm == ("OUT OF SUPPLY" in choice.hint) for choice in moves)


def test_the_standing_is_the_seats_own():
    position = game().new_state(1).position
    allied, german = (draw_board(position, seat, ()).victory.standing for seat in (0, 1))
    theirs = 1 + sum(position.ground.vp)
    assert (allied, german) == (f"You trail by 0 to {theirs}", f"You lead by {theirs} to 0")
