"""Sight, fire and its effects."""

import pytest

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory.data.rulebook import SMOKE_MISSION
from scenarios.race_for_victory.rules.casualties import take_hits
from scenarios.race_for_victory.rules.combat import odds_of, sees, shot_between
from scenarios.race_for_victory.rules.support import clear_smoke, fire_mission
from tests.scenarios.race_for_victory.field import Field, H, chance

# Lines of sight down columns O, Q, S and so on, and along hexsides in row 25.
TERRAIN = {
    "O3": "T", "Q3": ":", "S3": ":", "S4": ":", "U1": "^", "U3": "T", "W1": "^", "W3": "^", "Y1": "^", "Y3": "T",
    "Y6": "^", "P24": "T", "T24": "T", "T25": "T", "AH12": "T",
}  # fmt: skip


@pytest.mark.rule("WAW-4.1", "WAW-4.2", "WAW-4.3")
@pytest.mark.parametrize(
    ("watcher", "start", "end", "seen"),
    [
        ("Ta", "O1", "O3", True), ("Ta", "O1", "O4", False), ("Ta", "Q1", "Q6", True), ("Ta", "S1", "S4", True),
        ("Ta", "S1", "S5", False), ("Ta", "U1", "U4", False), ("Ta", "U1", "U5", True), ("Ta", "U5", "U1", True),
        ("Ta", "W1", "W6", False), ("Ta", "Y1", "Y6", True), ("Ta", "O25", "Q25", True), ("Ta", "S25", "U25", False),
        ("Ha", "O1", "O4", False), ("Ha", "O1", "O5", True), ("Ha", "W2", "W6", False), ("Ha", "W1", "W6", True),
        ("Ta", "AN1", "AN21", True), ("Ta", "AN1", "AN22", False),
    ],
)  # fmt: skip
def test_sight(watcher, start, end, seen):
    field = Field(TERRAIN, **{watcher: start})
    assert sees(field.position, field[watcher], H(end), False) == seen


@pytest.mark.rule("WAW-4.1", "WAW-6.1")
def test_a_wreck_counts_as_rough():
    field = Field(TERRAIN, Ta="Q1", Ya="Q4")
    take_hits(field.position, field["Ya"], 3)
    assert [sees(field.position, field["Ta"], H(label), False) for label in ("Q4", "Q5")] == [True, False]


@pytest.mark.rule("WAW-4.4", "WAW-11.3")
def test_smoke_blocks_even_helicopters_until_the_end_of_the_next_turn():
    field, seen = Field(Ha="R1"), []
    fire_mission(field.position, SMOKE_MISSION, H("S5"))
    for field.position.turn in (3, 4):
        seen.append(sees(field.position, field["Ha"], H("R9"), True))
        clear_smoke(field.position)
    assert [*seen, sees(field.position, field["Ha"], H("R9"), True)] == [False, False, True]


def shot(firer, target, distance, options=None, at="AH"):
    field = Field(TERRAIN, options, **{firer: f"{at}{12 + distance}", target: f"{at}12"})
    found = shot_between(field.position, field[firer], field[target])
    return found and (found.dice, found.need, found.save_dice, found.save)


@pytest.mark.rule("WAW-5.4")
def test_a_guns_hit_number_goes_by_range():
    needs = [shot("Ma", "Da", distance, at="AJ") for distance in (3, 4, 7, 8, 14)]
    assert needs == [(3, need, 4, 5) for need in (3, 4, 4, 5, 5)]
    assert shot("Aa", "Da", 3) is None


@pytest.mark.rule("WAW-5.2", "WAW-5.3", "WAW-5.5")
def test_weapons_suit_their_targets_and_cover_adds_saves():
    assert [shot("Md", "Ya", distance) for distance in (1, 2, 12, 13)] == [None, (3, 4, 4, 5), (3, 4, 4, 5), None]
    assert shot("Yd", "Md", 1) is None
    assert shot("Yd", "Aa", 3) == (1, 5, 1, 5)
    assert shot("Ta", "Ca", 4) == (3, 5, 1, 5)


@pytest.mark.rule("RFV-45")
def test_by_the_option_only_he_attacks_infantry():
    assert [shot("Da", "Aa", 6), shot("Da", "Aa", 13)] == [(3, 5, 1, 5), None]
    assert shot("Da", "Aa", 6, {"infantry": False}) == (4, 3, 1, 5)


@pytest.mark.rule("WAW-5.1", "WAW-6.1")
@pytest.mark.parametrize(
    ("rolls", "state"),
    [
        ((3, 3, 3, 3), "whole"),
        ((4, 3, 3, 3, 5, 1, 1), "whole"),
        ((4, 4, 3, 3, 5, 4, 4), "disrupted"),
        ((4, 4, 3, 3, 4, 4, 4), "disrupted reduced"),
        ((4, 4, 4, 4, 5, 1, 1), "dead"),
    ],
)
def test_unsaved_hits_disrupt_reduce_and_eliminate(rolls, state):
    field = Field(Ta="R1", Ya="R7").fire("Ta", "Ya", *rolls)
    assert (field.state_of("Ya"), field["Ta"].spent) == (state, True)


@pytest.mark.rule("WAW-6.1")
def test_a_reduced_unit_that_has_rallied_takes_two_more_hits():
    field, states = Field(Ya="R7"), []
    field["Ya"].reduced = True
    for _ in range(2):
        take_hits(field.position, field["Ya"], 1)
        states.append(field.state_of("Ya"))
    assert states == ["disrupted reduced", "dead"]


@pytest.mark.rule("WAW-2.4", "WAW-3.4", "WAW-5.6", "WAW-5.7")
def test_dice_for_the_hq_a_loss_and_a_half_move():
    field = Field(Ta="R1", Md="S1", Ya="R12").lead("Ta")
    field["Ya"].spent, at = True, act.FIRE + field["Ya"].index
    assert shot_between(field.position, field["Ta"], field["Ya"]).dice == 5
    field["Ta"].reduced = True
    assert at in field.go("Ta", "R4").legal()
    assert shot_between(field.position, field["Ta"], field["Ya"]).dice == 3
    assert at in field.pick("Md").legal()
    assert at not in field.go("Md", "S2").legal()
    field.put("Tb", "Q1")
    assert at not in field.go("Tb", "Q5").legal()


@pytest.mark.rule("WAW-5.5")
def test_a_missile_that_misses_wholly_is_out_until_morale_is_passed():
    field = Field(Md="R1", Ya="R7").lead("Md").fire("Md", "Ya", 3, 3, 3, 3)
    assert shot_between(field.position, field["Md"], field["Ya"]) is None
    assert [field.activate("M", *dice)["Md"].no_missiles for dice in ((3, 4), (3, 3))] == [True, False]


@pytest.mark.rule("WAW-8.2", "WAW-8.3")
@pytest.mark.parametrize(
    ("hits", "rolls", "riders", "place"),
    [
        (1, (), "disrupted", None),
        (2, (3,), "disrupted", None),
        (2, (4,), "disrupted reduced", None),
        (3, (3,), "disrupted reduced", "R7"),
        (3, (4,), "dead", None),
    ],
)
def test_passengers_share_their_carriers_fate(hits, rolls, riders, place):
    field = Field(Yd="R7").rolling(*rolls)
    take_hits(field.position, field["Yd"], hits)
    assert (field.state_of("Ye"), field.at("Ye"), field.unrolled) == (riders, place, [])


def test_the_quoted_odds_are_exact():
    def net(*dice):
        return sum(die >= 4 for die in dice[:3]) - sum(die >= 5 for die in dice[3:])

    odds = odds_of(3, 4, 2, 5)
    expected = [float(chance(5, lambda *dice, least=least: net(*dice) >= least)) for least in (1, 2, 3)]
    assert [odds.one, odds.two, odds.three] == pytest.approx(expected)
