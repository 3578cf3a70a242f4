"""Rail repair. The lines' railheads start at E4, E6, E10 and E12."""

import pytest

from scenarios.toppling.actions import DONE, HEX, PAY
from scenarios.toppling.data.rulebook import ALLIES, GERMANS
from scenarios.toppling.rules import turn
from tests.scenarios.toppling.field import Field, at


def reorganizing(layout="", **options):
    field = Field(layout, **options)
    field.position.railheads = [4] * 4
    turn.begin_reorganization(field.position)
    return field


@pytest.mark.rule("TTR-40", "TTR-41", "TTR-43", "TTR-44", "TTR-45")
def test_engineers_an_asp_antwerp_and_winter_modify_the_roll():
    field = reorganizing("En1 En2@E4 En3@E6 En4@D9").roll(3).do(PAY)
    assert (field.told("rail_repair"), field.position.asps[ALLIES]) == ([{"total": 7, "hexes": 3, "modifier": 4}], 4)
    assert not field.may(PAY)
    field = reorganizing(turn=7, asps=(0, 0))
    field.position.control[at("F4")] = GERMANS
    assert not field.may(PAY)
    assert field.roll(4).do(DONE).told("rail_repair") == [{"total": 3, "hexes": 1, "modifier": -1}]


@pytest.mark.rule("TTR-42")
def test_no_line_advances_twice_until_each_engineers_has_once():
    field = reorganizing("En1@E4 En2@E6").roll(6).do(DONE, HEX + at("F4"))
    assert field.offered(HEX) == {"F6", "F9", "F12"}
    assert field.do(HEX + at("F12")).offered(HEX) == {"F6", "F9"}
    assert field.do(HEX + at("F6")).offered(HEX) == {"G4", "G7", "F9", "G13"}
    assert field.do(HEX + at("G4")).offered(HEX) == set()


@pytest.mark.rule("TTR-42", "TOP-4.3")
def test_a_railhead_stops_at_enemy_ground_and_then_holds_up_no_other():
    field = reorganizing("En1@E4 81K@F4").roll(6).do(DONE)
    assert field.do(HEX + at("F12")).offered(HEX) == {"F6", "F9", "G13"}


@pytest.mark.rule("TTR-09", "TOP-4.3")
def test_without_the_option_two_hexes_are_repaired_anywhere():
    field = reorganizing("En1@E4", variable_rail=False)
    assert not field.may(PAY)
    field.do(DONE, HEX + at("F12"), HEX + at("G13"))
    assert (field.position.railheads, field.offered(HEX), field.told("rail_repair")) == ([4, 4, 4, 6], set(), [])
