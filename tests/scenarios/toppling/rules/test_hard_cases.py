"""Rare turns of a battle, and input that cannot be."""

import pytest

from scenarios.toppling.actions import DISPATCH, FORWARD
from scenarios.toppling.rules.attacks import combat_for
from scenarios.toppling.rules.results import retreat
from scenarios.toppling.steps.flow import FLOW
from tests.scenarios.toppling.field import Field, at
from umpire_ai.cli import main


@pytest.mark.rule("TOP-5.2")
def test_a_reserve_is_not_forwarded_into_the_battle_itself():
    field = Field("U5@I14 1US@G14 81K 7Ar@J14 47K OBW@M14").defend("J14")
    assert FORWARD + field["47K"].index not in FLOW.legal(field.position)


@pytest.mark.rule("TOP-7.4")
def test_leaders_and_hqs_go_with_the_last_unit_to_survive_a_retreat():
    field = Field("U5 U8@I14 U3@K13 U6@K15 1US@G14 81K 3FJ Rom 7Ar@J14")
    field["3FJ"].steps = 1
    retreat(field.position, field.position.troops(1, at("J14")), 1)
    assert field["3FJ"].hex < 0
    assert field["Rom"].hex == field["7Ar"].hex == field["81K"].hex != at("J14")


def test_reserves_that_take_the_odds_off_the_table_are_counted_truly():
    field = Field("82A@I14 1US@G14 81K@J14 47K 7Ar@M14").defend("J14")
    field.do((DISPATCH, "47K"))
    combat = combat_for(field.position, field.position.fight)
    assert (combat.odds, combat.defend > 4 * combat.attack) == ("1:4", True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("combat --attack 10 --defend 5 --town --city", "only one"),
        ("rommel-health --month dec --herbstnebel --roll 7", "no roll"),
    ],
)
def test_flags_that_contradict_each_other_are_refused(words, cause, capsys):
    assert main(["toppling", *words.split()]) == 2
    assert cause in capsys.readouterr().err
