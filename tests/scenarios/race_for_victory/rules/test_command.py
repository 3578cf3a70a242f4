"""HQs, morale and artillery."""

import pytest

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import position as at
from scenarios.race_for_victory.data.rulebook import HE_MISSION, HEAVY_MISSION, SMOKE_MISSION
from scenarios.race_for_victory.rules.casualties import take_hits
from scenarios.race_for_victory.rules.command import end_activation, ready_units
from scenarios.race_for_victory.rules.support import request
from scenarios.race_for_victory.rules.turn import end_turn
from tests.scenarios.race_for_victory.field import Field, H, chance

NO_OPTION = {"artillery": False}


@pytest.mark.rule("WAW-2.2")
def test_each_hex_beyond_five_checks_morale():
    field = Field(Ta="R1", Tb="R6", Tc="R7", Td="R7", Te="R8").lead("Ta").activate("T", 3, 4, 3, 3)
    assert ([unit.id for unit in ready_units(field.position)], field.unrolled) == (["Ta", "Tb", "Te"], [])


@pytest.mark.rule("WAW-2.3", "WAW-8.2")
def test_rallying_is_easier_with_the_hq_and_includes_passengers():
    field = Field(Ma="R1", Md="R1", Mf="R2").lead("Ma")
    for name in ("Md", "Me", "Mf", "Mg"):
        field[name].disrupted = True
    field.activate("M", 3, 4, 3, 4)
    assert [field[name].disrupted for name in ("Md", "Me", "Mf", "Mg")] == [False, False, True, True]


@pytest.mark.rule("WAW-1.3")
def test_a_unit_is_spent_until_its_next_activation_or_the_turns_end():
    field = Field(Ta="R1", Tb="S1").go("Ta", "R2").do(act.DONE).do(act.DONE)
    assert [field["Ta"].spent, field["Tb"].spent] == [True, False]
    assert not field.activate("T")["Ta"].spent
    end_activation(field.go("Ta", "R3").position)
    end_turn(field.position)
    assert not field["Ta"].spent


@pytest.mark.rule("WAW-2.1")
def test_a_companion_may_take_the_hq_along():
    field = Field(Ta="R1", Tb="R1", Tc="R2").lead("Ta")
    assert act.TAKE_HQ not in field.pick("Tc").legal()
    assert field.pick("Tb").do(act.TAKE_HQ).do(act.HEX + H("R5")).position.hq_hex(field["T"]) == H("R5")


@pytest.mark.rule("WAW-2.5")
@pytest.mark.parametrize(("hits", "die", "hq"), [(1, 1, 1), (1, 2, 2), (3, 3, 1), (3, 4, 2)])
def test_the_hq_is_at_risk_with_its_companions(hits, die, hq):
    field = Field(Ta="R1", Tb="R1").lead("Ta").rolling(die)
    take_hits(field.position, field["Ta"], hits)
    assert (field["T"].hq, field.position.hq_hex(field["T"])) == (hq, H("R1"))


@pytest.mark.rule("WAW-2.5", "WAW-2.6", "RFV-47")
@pytest.mark.parametrize(("options", "kept", "stock"), [({}, [0, 0, 0], [3, 1, 2]), (NO_OPTION, [3, 1, 0], [0, 0, 2])])
def test_a_lost_hq_gives_up_its_missions_and_is_replaced_reduced(options, kept, stock):
    field = Field(options=options, Ta="R1", Tb="R2").lead("Ta").rolling(6)
    field["T"].missions = [3, 1, 0]
    take_hits(field.position, field["Ta"], 3)
    assert (field["T"].hq, field["T"].missions, field.position.stock[3:]) == (0, kept, stock)
    end_turn(field.position)
    assert (field["T"].hq, field["T"].host) == (1, field["Tb"].index)


@pytest.mark.rule("RFV-48", "RFV-49")
@pytest.mark.parametrize(
    ("name", "hq", "options", "ways"),
    [("Ta", 2, {}, 10), ("Ya", 2, {}, 15), ("Ya", 1, {}, 21), ("Ta", 1, {}, 15), ("Ya", 1, {"reduced_hq": "add"}, 10)],
)
def test_the_exact_chance_of_being_assigned_a_mission(name, hq, options, ways):
    def granted(*dice):
        field = Field(options=options, **{name: "R1"}).lead(name).rolling(*dice)
        formation = field[name[0]]
        formation.hq = hq
        request(field.position, formation, HEAVY_MISSION)
        assert sum(field.position.stock) + formation.missions[HEAVY_MISSION] == 4
        return formation.missions[HEAVY_MISSION]

    assert 36 * chance(2, granted) == ways


@pytest.mark.rule("RFV-46", "RFV-48")
def test_each_formation_may_ask_once_for_what_is_in_stock():
    field = Field(Ta="R1", Ha="R2").lead("Ta")
    field.position.ask(1, at.REQUESTS)
    heavy = act.REQUEST + 3 * field["T"].kind.index + HEAVY_MISSION
    assert field.legal() == [act.DONE, heavy]
    assert field.do(heavy, 6, 6).legal() == [act.DONE]


def gunners(options=None):
    field = Field({"R5": "T"}, options, Ta="R1", Ya="R5", Ye="R5", Yb="R8").lead("Ta")
    field["T"].missions = [2, 1, 0]
    return field.activate("T")


def on_call(field):
    return [mission for mission in range(3) if act.CALL + mission in field.legal()]


@pytest.mark.rule("WAW-11.1", "WAW-11.2", "RFV-50")
def test_one_mission_hits_everyone_in_a_hex_that_the_hq_sees():
    field = gunners().do(act.CALL + HE_MISSION)
    assert field.legal() == [act.DONE, act.HEX + H("R5")]
    field.do(act.HEX + H("R5"), 4, 3, 3, 4, 4, 4, 4, 4, 4, 4, 5)
    assert [field.state_of(name) for name in ("Ya", "Ye")] == ["disrupted", "disrupted reduced"]
    assert (field["T"].missions, on_call(field)) == ([1, 1, 0], [])


@pytest.mark.rule("RFV-46", "RFV-50")
def test_without_the_option_an_hq_calls_heavy_missions_itself_and_any_number():
    assert on_call(gunners()) == [HE_MISSION, SMOKE_MISSION]
    field = gunners(NO_OPTION).do(act.CALL + HEAVY_MISSION).do(act.HEX + H("R5"), *[1] * 10)
    assert (field.position.stock[3:], on_call(field)) == ([0, 0, 1], [HE_MISSION, SMOKE_MISSION, HEAVY_MISSION])


@pytest.mark.rule("WAW-11.1")
def test_no_mission_is_called_by_a_disrupted_hq_or_once_a_unit_has_acted():
    shaken, late = gunners(), gunners()
    shaken["Ta"].disrupted = True
    late.put("Tb", "S1")
    assert on_call(shaken) == on_call(late.do(act.PICK + late["Tb"].index).do(act.DONE)) == []
