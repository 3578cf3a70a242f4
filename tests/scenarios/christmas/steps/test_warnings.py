"""Nothing kills the airmen without asking first, and the advice is sound."""

import pytest

from scenarios.christmas.display.board import way_out
from scenarios.christmas.position import OP_FIRE
from tests.scenarios.christmas.table import Table


def choices(table):
    return {choice.label: choice for choice in table.state.view(table.state.to_move).board().choices}


def test_an_assault_that_could_kill_them_all_is_confirmed_and_is_not_the_main_button():
    table = Table({"AIR": "I7", "W1": "H7", "W2": "J7", "W3": "I6"}, holder=0, side=1, terrain={"I7": "T"})
    assert way_out(table.position, 1).startswith("Assault I7")
    table.order("W1", "Assault I7")
    full = choices(table)["Assault with full support"]
    assert (full.confirm, full.group) == (True, "Attack")


def test_so_is_their_own_hopeless_assault():
    table = Table({"AIR": "I7", "W1": "H7"}, holder=0).man("AIR", regular=1)
    table.pick("AIR")
    assert choices(table)["Assault H7"].confirm


def test_so_is_a_card_whose_only_target_they_are():
    woods = dict.fromkeys(("B12", "C12", "C13"), "T")
    confirmed = []
    for american in ("B13", "H7"):
        table = Table({"AIR": "I7", "W4": "I7", "U2": american}, holder=1, side=1, terrain=woods).deal(1, "sniper")
        confirmed += [choice.confirm for label, choice in choices(table).items() if label.startswith("Play Sniper")]
    assert confirmed == [True, False]


@pytest.mark.rule("BASE-10", "BASE-18")
def test_a_unit_on_op_fire_supports_no_assault():
    table = Table({"U1": "H7", "U2": "I6", "U3": "J7", "W4": "I7"}).set("U3", stance=OP_FIRE)
    table.order("U1", "Assault I7")
    assert [choice.counter for label, choice in choices(table).items() if label.startswith("Add")] == ["U2"]


def test_mines_and_a_wasted_shot_are_warned_of_and_a_plain_move_is_not():
    table = Table({"U1": "H7", "W4": "J7"}, mines=["H6"]).pick("U1")
    warned = {label for label, choice in choices(table).items() if choice.warning}
    assert warned == {"Move to H6", "Stay put this round"}
    assert not choices(Table({"U1": "H7"}).pick("U1"))["Stay put this round"].confirm
