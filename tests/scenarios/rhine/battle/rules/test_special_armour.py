"""Crocodiles, AVREs, flails and the rest. Everyone is a Confident Veteran, so skill tests pass on 3+."""

from fractions import Fraction

import pytest

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import DESTROYED
from scenarios.rhine.battle.position import ASSAULT, SHOOTING
from scenarios.rhine.battle.rules import assault, movement, reach, shooting, works
from scenarios.rhine.battle.steps.facts import fire_odds
from scenarios.rhine.battle.steps.hints import attack_hint, move_hint
from scenarios.rhine.battle.steps.orders import Move
from scenarios.rhine.battle.table import DIFFICULT, DOWN, VERY_DIFFICULT
from tests.scenarios.rhine.battle.field import ally, at, exact_on, field, german, rolling


def dice_of(battle, firer, target):
    return [(burst.weapon.name, burst.dice, burst.need) for burst in shooting.bursts_at(battle, firer, target)]


def behind(work, name, found=True):
    battle = field()
    battle.works, battle.found = {at("N6"): work}, (at("N6"),) * found
    return battle, ally(battle, name, "N5")


@pytest.mark.rule("BAT-13.1")
def test_flame_ignores_cover_and_saves_even_on_the_move():
    battle = field({"N7": "buildings"}, step=SHOOTING)
    crocodile, rifles = ally(battle, "crocodile", "N5", moved=True), german(battle, "rifles", "N7", dug_in=True)
    assert dice_of(battle, crocodile, rifles) == [("flame", 3, 3), ("MGs", 1, 6)]
    # Three dice of flame, the MG's miss, and nothing else: no save and no firepower test.
    with rolling(battle, 3, 6, 2, 5):
        shooting.fire(battle, crocodile, rifles)
    assert (rifles.alive.bit_count(), rifles.pinned) == (4, True)


@pytest.mark.rule("BAT-13.1")
def test_flame_pins_even_if_it_misses_and_runs_dry_after_two_shots():
    battle = field(step=SHOOTING)
    crocodile, rifles = ally(battle, "crocodile", "N5"), german(battle, "rifles", "N7", dug_in=True)
    for left in ("fuel for 1 shot of flame", "no flame fuel left"):
        rifles.pinned = False
        assert attack_hint(battle, crocodile, act.FIRE, rifles).endswith(f"then it has {left}")
        with rolling(battle, 1, 1, 1, 1):
            shooting.fire(battle, crocodile, rifles)
        assert rifles.pinned
    assert dice_of(battle, battle.copy().allies[0], rifles) == [("75mm", 2, 6), ("MGs", 1, 6)]


@pytest.mark.rule("BAT-13.1")
@pytest.mark.parametrize(("name", "label"), [("panzers", "N6"), ("pak", "N8")])
def test_a_crocodile_keeps_its_fuel_against_armour_and_beyond_two_hexes(name, label):
    battle = field(step=SHOOTING)
    crocodile, target = ally(battle, "crocodile", "N5"), german(battle, name, label)
    assert dice_of(battle, crocodile, target)[0][0] == "75mm"
    shooting.fire(battle, crocodile, target)
    assert crocodile.flames == 0


@pytest.mark.rule("BAT-13.1")
def test_flame_drives_back_a_charge_that_it_misses():
    battle = field(step=ASSAULT, side=1)
    crocodile, rifles = ally(battle, "crocodile", "N5"), german(battle, "rifles", "N7")
    with rolling(battle, 6, 1, 1, 1, 1):
        assault.charge(battle, rifles, crocodile)
    assert (rifles.hex, rifles.pinned, crocodile.flames) == (at("N7"), True, 1)


@pytest.mark.rule("BAT-13.1", "BAT-13.2")
@pytest.mark.parametrize(
    ("firer", "target", "misses"),
    [
        # The MG of a Crocodile hits a dug-in gun on a 6, which fails its save on 1 to 4 and then dies on a 6.
        ("crocodile", "pak", Fraction(1, 27) * (1 - Fraction(1, 6) * Fraction(4, 6) * Fraction(1, 6))),
        ("crocodile", "pillbox", Fraction(1, 27)),
        ("avres", "pillbox", Fraction(1, 9)),
    ],
)
def test_the_exact_odds_of_flame_and_petard_are_those_of_play(firer, target, misses):
    battle = field(step=SHOOTING)
    ally(battle, firer, "N5"), german(battle, target, "N7", dug_in=target == "pak")
    odds = fire_odds(battle, battle.allies[0], battle.germans[0])

    def destroyed(twin):
        shooting.fire(twin, twin.allies[0], twin.germans[0])
        return twin.germans[0].place == DESTROYED

    assert exact_on(battle, destroyed)[True] == odds.any_destroyed == 1 - misses
    if firer == "crocodile":
        assert odds.pinned == (1 if target == "pak" else misses)


@pytest.mark.rule("BAT-13.2")
@pytest.mark.parametrize(
    ("ground", "label", "dice"),
    [
        ("buildings", "N7", [("petard", 2, 3), ("MGs", 4, 6)]),
        ("buildings", "N8", [("MGs", 8, 6)]),
        ("open", "N7", [("MGs", 8, 4)]),
    ],
)
def test_a_petard_is_for_troops_under_cover_at_two_hexes(ground, label, dice):
    battle = field({label: ground}, step=SHOOTING)
    assert dice_of(battle, ally(battle, "avres", "N5"), german(battle, "rifles", label)) == dice


@pytest.mark.rule("BAT-13.2")
@pytest.mark.parametrize("work", [works.WIRE, works.OBSTACLE])
def test_an_avre_clears_wire_and_obstacles_but_not_mines(work):
    assert works.clearable(*behind(works.MINES, "avres")) == works.clearable(*behind(work, "tanks")) == []
    battle, avres = behind(work, "avres")
    assert works.clearable(battle, avres) == [DOWN]
    with rolling(battle, 2, 3):
        works.clear(battle, avres, DOWN)
    assert (battle.works, battle.found) == ({}, ())


@pytest.mark.rule("BAT-13.3")
@pytest.mark.parametrize("found", [True, False])
@pytest.mark.parametrize("work", [works.MINES, works.WIRE])
def test_flails_beat_a_lane_and_stop_in_it(work, found):
    battle, flails = behind(work, "flails", found)
    assert (
        move_hint(battle, flails, Move().move_facts(battle, flails, at("N6")))
        == "flails a lane at N6, and stops there" * found
    )
    with rolling(battle, 2, 3):
        movement.move(battle, flails, (at("N6"), at("N7")))
    assert (flails.hex, battle.works, battle.found) == (at("N6"), {}, ())


@pytest.mark.rule("BAT-13.3")
def test_flails_that_fail_meet_the_mines_and_are_no_use_on_obstacles():
    battle, flails = behind(works.MINES, "flails")
    with rolling(battle, 2, 2, 3, 1, 1, 6):
        movement.move(battle, flails, (at("N6"),))
    assert (flails.alive.bit_count(), battle.works) == (1, {at("N6"): works.MINES})
    battle, flails = behind(works.OBSTACLE, "flails")
    with rolling(battle, 6):
        movement.move(battle, flails, (at("N6"),))
    assert battle.works == {at("N6"): works.OBSTACLE}


@pytest.mark.rule("BAT-13.4", "BAT-2.4")
@pytest.mark.parametrize(
    ("name", "going", "chance"),
    [
        ("churchill", DIFFICULT, Fraction(1, 12)),
        ("king tiger", DIFFICULT, Fraction(2, 6)),
        ("king tiger", VERY_DIFFICULT, Fraction(3, 6)),
    ],
)
def test_a_churchill_seldom_bogs_and_a_king_tiger_often_does(name, going, chance):
    battle = field()
    ally(battle, name, "N5")

    def bogs(twin):
        movement.bog_check(twin, twin.allies[0], going, "BAT-2.4")
        return twin.allies[0].bogged

    assert exact_on(battle, bogs)[1] == chance


@pytest.mark.parametrize(("name", "gets_on"), [("kangaroos", True), ("half-tracked", False)])
def test_kangaroos_cross_mud_and_ignore_machine_guns_as_half_tracks_cannot(name, gets_on):
    battle = field({f"{column}{row}": "mud" for column in "KLMNOPQ" for row in (5, 6, 7, 8)})
    riders = ally(battle, name, "N5", mounted=True)
    assert (at("N8") in reach.destinations(battle, riders)) == gets_on
    assert (dice_of(battle, german(battle, "hmg", "N10"), riders) == []) == gets_on
