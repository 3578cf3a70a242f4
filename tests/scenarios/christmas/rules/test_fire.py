"""Fire, op fire and assaults in the base game."""

from fractions import Fraction
from itertools import product

import pytest

from scenarios.christmas.data.rulebook import GERMANS
from scenarios.christmas.position import DISRUPTED, FATIGUED, FRESH, HEAVY, LIGHT, OP_FIRE, PINNED
from tests.scenarios.christmas.table import HIT, MISS, Table, dice
from umpire_ai.toolkit.odds import at_least, net_hits, outscores, successes

ODDS = [
    (4, 5, 0, "65/81", "1/81"),
    (4, 5, 2, "401/729", "4/729"),
    (4, 4, 2, "109/144", "1/36"),
    (8, 5, 2, "5537/6561", "1025/6561"),
    (8, 4, 2, "2227/2304", "1061/2304"),
]


@pytest.mark.rule("COR-25", "COR-28", "COR-36")
@pytest.mark.parametrize(("count", "need", "cover", "any_hit", "all_killed"), ODDS)
def test_the_exact_odds_against_four_airmen_with_no_fog(count, need, cover, any_hit, all_killed):
    """Every pattern of successes is played. A success is the least score that should be one, a failure the most."""
    places, terrain = {"AIR": "I7", "U4": "I6" if need == 4 else "I4"}, {"I7": "T" if cover else "."}
    table = Table(places, GERMANS, terrain=terrain, heavy_fog=False)
    table.man("U4", **{"elite" if count == 8 else "regular": 4}).pick("U4")
    start, fire, hit, killed = table.state, table.orders()["Fire at the airmen"], Fraction(0), Fraction(0)
    needs = [need] * count + [5] * cover
    for pattern in product((0, 1), repeat=len(needs)):
        state, chance = start.copy(), Fraction(1)
        state.position.dice.script = [score - 1 + passed for score, passed in zip(needs, pattern, strict=True)]
        for score, passed in zip(needs, pattern, strict=True):
            chance *= Fraction(7 - score if passed else score - 1, 6)
        state.apply(fire)
        hit += chance * (state.is_over or state.position.airmen.profile.size < 4)
        killed += chance * state.is_over
    assert (hit, killed) == (Fraction(any_hit), Fraction(all_killed))
    forecast = net_hits(count, need, cover, 5)
    assert (at_least(forecast, 1), at_least(forecast, 4)) == pytest.approx((hit, killed))


def test_the_chance_of_winning_an_assault_is_that_of_strictly_more_hits():
    wins = sum(sum(rolls[:3]) > sum(rolls[3:]) for rolls in product((0, 1), repeat=5))
    assert outscores(successes(3, 4), successes(2, 4)) == pytest.approx(wins / 32)


@pytest.mark.rule("COR-11")
def test_heavy_fog_bars_long_range_and_covers_all_but_adjacent_targets():
    assert not Table({"U4": "I7", "W4": "I2"}).pick("U4").offers("Fire at")
    assert Table({"U4": "I7", "W4": "I3"}).order("U4", "Fire at rifle", rolls=[5, 5, 4, 4, 5]).size("W4") == 3
    assert Table({"U4": "I7", "W4": "I6"}).order("U4", "Fire at rifle", rolls=[5, 4, 3, 3]).size("W4") == 2
    clear = Table({"U4": "I9", "W4": "I1", "AIR": "Q13"}, heavy_fog=False).pick("U4")
    assert not clear.offers("half strength")
    assert clear.do("Fire at rifle squad W4", rolls=[6, 5, 5, 5]).size("W4") == 3


def test_woods_and_smoke_block_sight_and_a_hill_adds_range():
    assert not Table({"U4": "I7", "W4": "I4"}, terrain={"I5": "T"}).pick("U4").offers("Fire at")
    assert Table({"U4": "I7", "W4": "I2"}, terrain={"I7": "^"}).pick("U4").offers("Fire at rifle")
    table = Table({"U4": "I7", "W4": "I4"}, side=GERMANS).deal(GERMANS, "smoke").do("Play Smoke", "Smoke on I5", "Pass")
    assert not table.pick("U4").offers("Fire at")
    assert table.end_round().pick("U4").offers("Fire at rifle")


@pytest.mark.parametrize(
    ("before", "hits", "after"),
    [(0, 1, PINNED), (0, 2, PINNED), (0, 3, DISRUPTED), (0, 4, None), (1, 2, DISRUPTED), (1, 3, None), (2, 1, None)],
)
def test_the_ladders_of_suppression_and_of_damage(before, hits, after):
    squad = Table({"U4": "I7", "W4": "I6"}).set("W4", harm=before).order("U4", "Suppress", rolls=dice(hits, 4))["W4"]
    table = Table({"U4": "I7", "WH1": "I6"}).set("WH1", harm=before)
    vehicle = table.order("U4", "Fire at SdKfz", rolls=dice(hits, 4) + [MISS] * (not before))["WH1"]
    assert [unit.harm if unit.hex >= 0 else None for unit in (squad, vehicle)] == [after, after]


def test_a_truck_dies_of_heavy_damage_and_a_half_track_is_slowed_then_stopped():
    table = Table({"U4": "I7", "WT": "I6", "W4": "WT"}).order("U4", "Fire at Opel", rolls=dice(3, 4))
    assert (table.where("WT"), table.where("W4")) == (None, None)
    slowed = Table({"UH1": "I9"}).set("UH1", harm=LIGHT).pick("UH1").moves()
    assert ("I3" in slowed, "I2" in slowed) == (True, False)
    table = Table({"UH1": "I7", "W4": "I6"}).set("UH1", harm=HEAVY).pick("UH1")
    assert table.moves() == set()
    assert table.do("Fire at rifle", rolls=dice(2, 2)).size("W4") == 2


def test_elites_and_officers_add_cover_against_suppression_alone():
    assert Table({"U4": "I7", "W1": "I6"}).order("U4", "Suppress", rolls=dice(4, 4) + dice(4, 4))["W1"].harm == 0
    assert (
        Table({"U4": "I7", "W1": "I6"}).order("U4", "Fire at officer", rolls=dice(3, 4))["W1"].profile.figures[2] == 1
    )


def test_a_pinned_squad_acts_only_beside_an_officer_and_then_only_fires_at_half():
    assert not Table({"U4": "I7", "W4": "I6"}).set("U4", harm=PINNED).offers("U4")
    table = Table({"U4": "I7", "U1": "I7", "W4": "I6"}).set("U4", harm=PINNED).set("U1", stance=FATIGUED).pick("U4")
    assert {order.split()[0] for order in table.orders()} == {"Fire", "Suppress", "Stay"}
    assert table.do("Fire at", rolls=dice(2, 2)).size("W4") == 2


def test_supporters_add_half_at_the_worst_range_and_are_fatigued():
    table = Table({"U4": "I7", "U3": "I9", "W4": "I6"}).order("U4", "Fire at rifle")
    table.do("Add rifle squad U3", rolls=[5, 5, 4, 4, 4, 4, 4, MISS])
    assert (table.size("W4"), table["U3"].stance, table.position.actions_left) == (2, FATIGUED, 2)


def test_fire_and_movement_halves_the_dice_costs_a_point_and_is_not_for_crews():
    table = Table({"U3": "I9", "U4": "J6", "W4": "I5"}).order("U3", "Move to I6", "Fire at rifle", rolls=dice(3, 3))
    assert table.size("W4") == 1
    assert not Table({"U3": "I10", "W4": "I5"}).order("U3", "Move to I6").offers("Fire at")
    table = Table({"U4": "I7", "W4": "I6"}).order("U4", "Fire at half", "Fire at rifle", rolls=dice(0, 2))
    assert ("I10" in table.moves(), "I11" in table.moves(), table.offers("Assault")) == (True, False, False)
    crew = Table({"U5": "I7", "W4": "I6"}).pick("U5")
    assert (crew.offers("Fire at rifle"), crew.offers("half strength"), crew.offers("Assault")) == (True, False, False)


def test_a_mortar_needs_a_friends_sight_and_two_hexes_of_range():
    blind = {"U6": "I9", "W4": "I4", "AIR": "I1"}
    assert not Table(blind, terrain={"I8": "T"}).set("U2", hex=-1).pick("U6").offers("Shell")
    table = Table({**blind, "U4": "I3"}, terrain={"I8": "T"})
    assert table.order("U6", "Shell I4 to suppress", rolls=[*dice(3, 8), MISS])["W4"].harm == DISRUPTED
    assert not Table({"U6": "I5", "W4": "I4"}).pick("U6").offers("Shell I4")


def ambush(watcher):
    return Table({"U4": "I10", watcher: "I3"}).set(watcher, stance=OP_FIRE).order("U4", "Move to I6")


def test_op_fire_interrupts_in_the_first_hex_in_range_and_a_pin_stops_the_mover():
    table = ambush("W4")
    assert (table.state.to_move, table.where("U4")) == (GERMANS, "I7")
    table.do("Rifle squad W4 fires to suppress", rolls=[*dice(1, 4), MISS])
    assert (table.where("U4"), table["U4"].harm, table["W4"].stance, table.position.actions_left) == (
        "I7",
        PINNED,
        FATIGUED,
        2,
    )
    table = ambush("W4").do("Rifle squad W4 fires", rolls=[*dice(1, 4), MISS])
    assert (table.where("U4"), table.size("U4")) == ("I6", 3)


def test_held_fire_is_asked_for_again_unless_it_is_held_for_the_whole_move():
    table = ambush("W4").do("Hold fire")
    assert (table.state.to_move, table.where("U4")) == (GERMANS, "I6")
    assert ambush("W4").do("Hold fire for this whole move").state.to_move == 0


def test_machine_guns_alone_fire_once_at_each_mover_and_stay_ready():
    table = ambush("W5").do("Machine-gun squad W5 fires with machine guns alone", rolls=dice(0, 8))
    assert (table.where("U4"), table["W5"].stance, table.state.to_move) == ("I6", OP_FIRE, 0)


def test_an_assault_has_two_supporters_at_most_even_fatigued_and_a_tie_holds_the_hex():
    table = Table({"U4": "I7", "U1": "I5", "U2": "J6", "U3": "H6", "W4": "I6"}, terrain={"I6": "T"})
    table.set("U1", stance=FATIGUED).order("U4", "Assault I6")
    table.do("Assault with full support", rolls=dice(3, 12) + dice(1, 2) + dice(2, 4))
    assert (table.where("W4"), table.size("W4"), table.size("U4"), table["U2"].stance) == ("I6", 2, 2, FRESH)


@pytest.mark.parametrize(("harm", "defence", "after"), [(0, 4, 0), (PINNED, 2, DISRUPTED), (DISRUPTED, 0, None)])
def test_shaken_defenders_fire_less_and_suffer_more_in_retreat(harm, defence, after):
    table = Table({"U4": "I7", "W4": "I6"}).set("W4", harm=harm)
    table.order("U4", "Assault I6", rolls=dice(1, 4) + dice(0, defence)).do("Advance into I6")
    assert (table["W4"].harm if table.where("W4") else None, table.where("U4")) == (after, "I6")
    assert table.where("W4") in (None, "I5", "J5", "H5")


def test_a_side_may_choose_its_casualties_and_its_retreat():
    table = Table({"U4": "I7", "W1": "I6"}, choose_losses="both").order(
        "U4", "Assault I6", rolls=dice(1, 4) + dice(0, 7)
    )
    assert (table.state.to_move, set(table.orders())) == (GERMANS, {"Lose one elite", "Lose one officer"})
    table.do("Lose one officer", "Retreat to H6", "Stay back")
    assert (table["W1"].profile.figures, table.where("W1"), table.where("U4")) == ([0, 3, 0, 0, 0], "H6", "I7")


def test_a_defender_with_nowhere_to_go_is_lost():
    moat = dict.fromkeys(("I5", "H5", "H6", "J5", "J6"), "~")
    assert (
        Table({"U4": "I7", "W4": "I6"}, terrain=moat).order("U4", "Assault", rolls=[HIT, *dice(0, 7)]).size("W4") == 0
    )
