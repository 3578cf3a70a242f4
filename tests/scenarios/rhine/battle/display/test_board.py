"""The odds that a board shows."""

import pytest

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.display.board import battle_board
from scenarios.rhine.battle.game import FLOW
from scenarios.rhine.battle.position import ASSAULT
from scenarios.rhine.battle.table import GRID
from tests.scenarios.rhine.battle.field import ally, do, field, german


def board_of(battle):
    return battle_board(battle, FLOW.choices(battle, FLOW.legal(battle), GRID, True))


@pytest.mark.rule("BAT-3.1", "BAT-3.2")
def test_a_platoon_picked_to_move_shows_its_odds_on_what_it_can_hit():
    battle = field({"P3": "woods"})
    ally(battle, "rifles", "N2")
    near, far = german(battle, "rifles", "N4"), german(battle, "rifles", "N15")
    assert {counter.badge for counter in board_of(battle).counters} == {""}
    do(battle, act.SELECT)
    badges = {counter.id: counter.badge for counter in board_of(battle).counters}
    # Twelve dice hit veterans on 4+, and infantry fail a save on 1 or 2.
    assert (badges[near.tag], badges[far.tag]) == (f"{1 - (1 - 1 / 2 * 1 / 3) ** 12:.0%}", "")


@pytest.mark.rule("BAT-4.3", "BAT-4.4")
def test_an_assault_shows_the_odds_of_the_fire_that_meets_it():
    battle = field(step=ASSAULT)
    ally(battle, "rifles", "N9")
    german(battle, "rifles", "N10")
    helper = german(battle, "rifles", "O10")
    do(battle, act.SELECT)
    hint = next(choice.hint for choice in board_of(battle).choices if choice.action == act.CHARGE)
    # Five or more hits from twelve dice at 4+ is 3,302 ways in 4,096.
    assert f"{3302 / 4096:.0%} to pin" in hint
    assert f"from {helper.tag} too" in hint
    assert hint.endswith("hitting on 3+")
