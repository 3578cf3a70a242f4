"""The adjudicator against the published sheet."""

from fractions import Fraction
from itertools import product

import pytest

from scenarios.toppling.adjudicator import Attrition, Combat, Health, Loyalty, RailRepair, Result, Surrender
from tests.scenarios.toppling.cells import ATTRITION, COMBAT, cells
from umpire_ai.kernel.errors import OptionError


def out_of(total, situation, results):
    return [situation.chances().get(result, 0) * total for result in results]


def test_the_copies_have_every_cell():
    assert (len(cells(COMBAT)), len(cells(ATTRITION))) == (110, 60)


@pytest.mark.rule("TTR-53")
@pytest.mark.parametrize(("roll", "column", "code"), cells(COMBAT))
def test_a_combat_cell(roll, column, code):
    attack, defend = map(int, column.split(":"))
    combat = Combat(7 * attack, 7 * defend, drm=roll - 3)
    assert (combat.column, combat.total(3), combat.result(3).code) == (column, roll, code)


@pytest.mark.rule("TTR-54")
@pytest.mark.parametrize(("roll", "column", "steps"), cells(ATTRITION))
def test_an_attrition_cell_at_both_ends_of_its_column(roll, column, steps):
    for strength in column.replace("+", "-9999").split("-"):
        attrition = Attrition(int(strength))
        assert (attrition.column, attrition.result(roll)) == (column, int(steps))


@pytest.mark.rule("TTR-46")
@pytest.mark.parametrize(
    ("attack", "defend", "shift", "column"),
    [(35, 12, 0, "2:1"), (11, 12, 0, "1:2"), (10, 21, 0, "1:3"), (10, 40, 0, "1:4"), (99, 1, 0, "7:1"),
     (99, 1, -1, "6:1"), (6, 1, 3, "7:1"), (1, 3, -4, "1:4"), (1, 2, 2, "2:1")],
)  # fmt: skip
def test_odds_round_down_and_shifts_stop_at_the_ends(attack, defend, shift, column):
    assert Combat(attack, defend, shift=shift).column == column


@pytest.mark.rule("TTR-46")
def test_no_shift_rescues_odds_below_one_to_four():
    with pytest.raises(OptionError, match="10 against 41 is below 1:4"):
        Combat(10, 41, shift=3)


def test_rolls_stop_at_the_ends():
    assert (Combat(1, 1, drm=-9).total(1), Combat(1, 1, drm=9).total(6)) == (-1, 9)


MODIFIERS = {"floodable_river": -1, "minor_river": -1, "hard_winter": -1, "village": -1, "town": -1}
MODIFIERS |= {"bridge": -2, "city": -2, "paratroop": 1}


@pytest.mark.rule("TTR-47", "TTR-48", "TTR-49")
def test_each_modifier_and_all_together():
    assert {name: Combat(1, 1, **{name: True}).drm for name in MODIFIERS} == MODIFIERS
    assert [Combat(1, 1, leader=rating).drm for rating in (-2, 1, 2)] == [-2, 1, 2]
    assert Combat(1, 1, leader=2, drm=1, **dict.fromkeys(MODIFIERS, True)).drm == -5


@pytest.mark.rule("TTR-50", "TTR-51")
def test_each_shift_and_all_together():
    assert Combat(3, 1, oversupplied=True).column == "4:1"
    for name in ("armour", "air", "assets"):
        assert [Combat(3, 1, **{name: favour}).column for favour in (1, -1)] == ["4:1", "2:1"]
    assert Combat(3, 1, oversupplied=True, armour=1, air=1, assets=-1).column == "5:1"


@pytest.mark.rule("TTR-52")
@pytest.mark.parametrize(
    ("code", "effects"),
    [("A3 R2", (3, 0, 2, 0)), ("D2 R3", (0, 2, 0, 3)), ("Ex1", (1, 1, 0, 0)), ("Ex2 DR1", (2, 2, 0, 1)),
     ("S (Ex1)", (1, 1, 0, 0)), ("Bkth", (0, 0, 0, 0))],
)  # fmt: skip
def test_the_codes(code, effects):
    result = Result(code)
    assert (result.attacker_steps, result.defender_steps, result.attacker_retreat, result.defender_retreat) == effects
    assert (result.stalemate, result.breakthrough) == (code == "S (Ex1)", code == "Bkth")


def test_a_combats_chances_are_its_six_cells():
    sixth = Fraction(1, 6)
    assert Combat(7, 1, drm=2).chances() == {"D2 R2": sixth, "D2 R3": sixth, "Bkth": 4 * sixth}


@pytest.mark.rule("TTR-15", "TTR-16", "TTR-17", "TTR-19", "TTR-20", "TTR-21")
@pytest.mark.parametrize(
    ("month", "westwall", "across", "modifier", "chances"),
    [("december", False, False, 0, [30, 6, 0]), ("october", False, False, 1, [26, 9, 1]),
     ("april", True, False, 1, [26, 9, 1]), ("september", False, False, 2, [21, 12, 3]),
     ("november", True, False, 2, [21, 12, 3]), ("january", False, True, 3, [15, 15, 6]),
     ("march", True, True, 4, [10, 16, 10]), ("november", True, True, 5, [6, 15, 15]),
     ("september", True, True, 6, [3, 12, 21])],
)  # fmt: skip
def test_rommels_health_out_of_36(month, westwall, across, modifier, chances):
    health = Health(month, westwall=westwall, east_of_rhine=across)
    assert (health.modifier, out_of(36, health, ["fit", "ill", "removed"])) == (modifier, chances)


@pytest.mark.rule("TTR-27", "TTR-28", "TTR-29")
@pytest.mark.parametrize(
    ("westwall", "across", "lead", "modifier", "chance"),
    [(False, False, -1, -2, 1), (True, False, -5, -1, 3), (False, False, 0, 0, 6), (True, False, 0, 1, 10),
     (False, False, 1, 2, 15), (False, True, 0, 3, 21), (True, True, 0, 4, 26), (False, True, 9, 5, 30),
     (True, True, 1, 6, 33)],
)  # fmt: skip
def test_his_surrender_out_of_36(westwall, across, lead, modifier, chance):
    surrender = Surrender(westwall=westwall, east_of_rhine=across, lead=lead)
    assert (surrender.modifier, out_of(36, surrender, [True])) == (modifier, [chance])


@pytest.mark.rule("TTR-30", "TTR-31")
def test_a_nearby_unit_follows_half_the_time_or_a_third_beside_the_ss():
    assert [Loyalty(9, beside_ss=ss).chances()[True] for ss in (False, True)] == [Fraction(1, 2), Fraction(1, 3)]


@pytest.mark.rule("TTR-36")
def test_the_chances_of_each_award_agree_with_every_fall_of_the_dice():
    awards = [(10 + 9 * (a <= 3) + 4 * (b <= 2) + 12 * (c <= 3)) // 3 for a, b, c in product(range(1, 7), repeat=3)]
    found = Surrender().replacement_chances(10, [Loyalty(9), Loyalty(4, beside_ss=True), Loyalty(12)])
    assert found == {points: Fraction(awards.count(points), 216) for points in awards}


@pytest.mark.rule("TTR-41", "TTR-43", "TTR-44", "TTR-45")
@pytest.mark.parametrize(
    ("month", "engineers", "asp", "antwerp", "modifier", "chances"),
    [("december", 0, False, False, -1, [4, 2, 0, 0]), ("february", 0, True, False, 0, [3, 3, 0, 0]),
     ("march", 0, False, True, 1, [2, 3, 1, 0]), ("november", 2, False, False, 2, [1, 3, 2, 0]),
     ("january", 4, False, False, 3, [0, 3, 2, 1]), ("october", 7, False, False, 4, [0, 2, 2, 2]),
     ("september", 3, True, True, 5, [0, 1, 2, 3]), ("april", 4, True, True, 6, [0, 0, 2, 4])],
)  # fmt: skip
def test_rail_repair_out_of_6(month, engineers, asp, antwerp, modifier, chances):
    repair = RailRepair(month, engineers=engineers, asp=asp, antwerp=antwerp)
    assert (repair.modifier, out_of(6, repair, [1, 2, 3, 4])) == (modifier, chances)
