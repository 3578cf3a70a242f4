"""Reserves: ours, corps reserves, and Rommel's."""

import pytest

from scenarios.toppling.actions import DISPATCH, DONE, FORWARD, HEX, LEAD
from scenarios.toppling.data.rulebook import GERMANS
from scenarios.toppling.rules.attacks import combat_for
from tests.scenarios.toppling.field import Field, at

# The Allies can attack J14 and J16.
FRONT = "U5 U3@I14 U8 U6@I16 1US@G14 81K@J14 74K@J16 "


def next_battle(field):
    return field.resolve(1).do(DONE, HEX + at("J16"), DONE)


@pytest.mark.rule("TOP-5.1")
def test_a_division_joins_over_the_limit_and_leaves_when_the_battle_ends():
    field = Field(FRONT + "66K@J14 1Ar 2P@L14").defend("J14").do((DISPATCH, "2P"))
    assert (
        field.where("2P"),
        combat_for(field.position, field.position.fight).defend,
        field.position.asps[GERMANS],
    ) == ("J14", 30, 5)
    field.resolve(2).do(DONE)
    assert field.told("combat")[0]["result"] == "Ex1"
    assert field.position.stacked[GERMANS][at("J14")] == 2 and field.where("2P") not in ("J14", "-")


@pytest.mark.rule("TOP-5.1")
def test_a_reserve_must_be_unengaged_with_an_hq_and_in_reach():
    assert Field(FRONT + "1Ar 2P 3FJ@M13 21P@L14").defend("J14").offered(DISPATCH) == {"2P", "3FJ"}
    assert Field(FRONT + "1Ar 2P 3FJ@N12").defend("J14").offered(DISPATCH) == {"2P"}
    assert not Field(FRONT + "1Ar 2P@J13").defend("J14").offered(DISPATCH)


@pytest.mark.rule("TOP-5.1")
def test_the_attackers_reserves_come_first_and_add_to_the_attack():
    field = Field(FRONT + "2A@G14").attack("J14").do((DISPATCH, "2A"))
    assert (field.where("2A"), combat_for(field.position, field.position.fight).attack) == ("I14", 46)


@pytest.mark.rule("TOP-5.1", "TTR-46")
def test_reserves_cannot_push_a_battle_off_the_table():
    field = Field("2A 1US@I14 81K 74K@J14 1Ar 47K@L14").defend("J14").do((DISPATCH, "47K")).resolve(6)
    assert field.told("combat")[0]["column"] == "1:4"


@pytest.mark.rule("TOP-5.2")
def test_a_higher_hq_only_forwards_for_a_later_battle():
    field = Field(FRONT + "1Ar@L15 OBW 2P@M13").defend("J14")
    assert (field.offered(DISPATCH), field.offered(FORWARD)) == (set(), {"2P"})
    assert (field.do((FORWARD, "2P")).where("2P"), field.offered(DISPATCH)) == ("L15", set())
    assert next_battle(field).offered(DISPATCH) == {"2P"}


@pytest.mark.rule("TTR-10", "TTR-11")
def test_a_corps_costs_an_asp_and_is_its_hqs_only_dispatch():
    field = Field(FRONT + "1Ar 47K 2P@L15 7Ar 21P@M14").defend("J14").do((DISPATCH, "47K"))
    assert (field.where("47K"), field.position.asps[GERMANS], field.offered(DISPATCH)) == ("J14", 4, {"21P"})
    assert next_battle(field).offered(DISPATCH) == {"21P"}


@pytest.mark.rule("TTR-10", "TTR-11")
def test_an_earlier_dispatch_or_an_empty_purse_bars_a_corps():
    assert not Field(FRONT + "1Ar 47K 2P@L15").defend("J14").do((DISPATCH, "2P")).offered(DISPATCH)
    assert Field(FRONT + "1Ar 47K 2P@L15", asps=(5, 0)).defend("J14").offered(DISPATCH) == {"2P"}
    assert Field(FRONT + "1Ar@L15 OBW 47K@M13").defend("J14").do((FORWARD, "47K")).position.asps[GERMANS] == 4


@pytest.mark.rule("TTR-09")
def test_without_the_option_no_corps_is_a_reserve():
    assert Field(FRONT + "1Ar 47K 2P@L15", corps_reserves=False).defend("J14").offered(DISPATCH) == {"2P"}


@pytest.mark.rule("TTR-23", "TTR-25")
def test_rommel_leads_reserves_straight_from_ob_west_and_his_rating_counts():
    field = Field(FRONT + "OBW Rom 2P 21P@M13").defend("J14").do((LEAD, "2P"), (LEAD, "21P"))
    assert field.where("2P 21P Rom OBW") == "J14 J14 J14 M13"
    assert combat_for(field.position, field.position.fight).modifiers == [("leader", -2)]
    assert not Field(FRONT + "OBW 2P@M13 Rom@M14").defend("J14").offered(LEAD)


@pytest.mark.rule("TTR-24")
@pytest.mark.parametrize(("start", "sent", "led"), [("M13", True, True), ("O12", False, True), ("P11", False, False)])
def test_his_reserves_go_two_mp_farther(start, sent, led):
    """The paratroops have 4 MP, and the Moselle costs one."""
    field = Field(FRONT + f"1Ar Rom 3FJ@{start}").defend("J14")
    assert (bool(field.offered(DISPATCH)), bool(field.offered(LEAD))) == (sent, led)


@pytest.mark.rule("TTR-10", "TTR-11", "TTR-23")
def test_a_corps_that_he_leads_still_costs_and_goes_alone():
    field = Field(FRONT + "OBW Rom 47K 2P@M13").defend("J14").do((LEAD, "47K"))
    assert (field.position.asps[GERMANS], field.offered(LEAD)) == (4, set())


@pytest.mark.rule("TTR-20", "TTR-22")
def test_he_leads_nothing_when_ill_nor_into_a_stack_of_the_ss():
    assert Field(FRONT + "OBW Rom 47K 1SS@M13").defend("J14").offered(LEAD) == {"47K"}
    field = Field(FRONT + "OBW Rom 2P@M13")
    field.position.rommel_ill = True
    assert not field.defend("J14").offered(LEAD)
    field = Field(FRONT + "Rom@J14")
    field.position.rommel_ill = True
    assert combat_for(field.defend("J14").position, field.position.fight).drm == 0
