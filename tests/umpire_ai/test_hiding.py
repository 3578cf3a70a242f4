"""Hiding units on a caller's own map, and detecting them."""

import pickle
from dataclasses import dataclass

import pytest

import umpire_ai as ua
from pathing import HexGrid, HexMap, Mobility
from scenarios.rhine.battle.platoon import ALLIES
from scenarios.rhine.battle.rules import sight
from tests.scenarios.rhine.battle.field import ally, field, german
from umpire_ai.hiding import Battlefield, Detection, Unit

SCORES = Detection(in_the_open=5, in_cover=6)
ON_FOOT = Mobility({"open": 1, "woods": 1})


def lane(rows, **terrain):
    """One column of hexes, numbered from 0. `woods=3` puts woods in hex 3."""
    names = {h: name for name, h in terrain.items()}
    hexmap = HexMap(HexGrid(1, rows), [names.get(h, "open") for h in range(rows)])
    return Battlefield(hexmap, blocking={"woods"}, cover={"woods", "hedge"})


def two_passes():
    """Columns A and E are open from end to end, and a ridge that blocks sight lies between."""
    grid = HexGrid(5, 7)
    hexmap = HexMap(grid, ["open" if grid.column(h) in (0, 4) else "ridge" for h in range(grid.size)])
    hexes = {"sites": ("A4", "E4"), "starts": ("A1", "E1"), "goals": ("A7", "E7")}
    return Battlefield(hexmap, {"ridge"}), {key: list(map(grid.parse, labels)) for key, labels in hexes.items()}


@pytest.mark.parametrize(
    ("unit", "terrain", "toll"),
    [
        (Unit("gun", 2), {}, 5),
        (Unit("gun", 2, weight=3), {}, 15),
        (Unit("gun", 2, sight=1), {}, 3),
        (Unit("gun", 1, sight=3), {}, 3 + 4 * 0.1),
        (Unit("gun", 3), {"woods": 4}, 5),
        (Unit("gun", 2, weight=2), {"hedge": 5}, 10 + 2),
        (Unit("gun", 10**9), {}, 10),
    ],
)
def test_a_route_pays_for_its_steps_and_for_each_hex_under_fire(unit, terrain, toll):
    mix = lane(11, **terrain).layouts([unit], sites=[5], starts=[0], goals=[10], seed=1)
    assert mix.value == pytest.approx(10 + toll)


@pytest.mark.parametrize("quick", [False, True])
def test_one_gun_guards_each_of_two_passes_half_the_time(quick):
    ground, hexes = two_passes()
    mix = ground.layouts([Unit("gun", 1)], **hexes, mobility=ON_FOOT, seed=1, quick=quick)
    assert mix.weights == pytest.approx((0.5, 0.5))
    assert mix.value == pytest.approx(6 + 3 / 2)


def test_the_attacker_takes_the_mobility_that_suits_him():
    ways = [Mobility({"open": 1, "woods": 9}), Mobility({"open": 2, "woods": 2})]
    values = [
        lane(5, woods=2).layouts([Unit("gun", 0)], sites=[4], starts=[0], goals=[3], mobility=each, seed=1).value
        for each in (ways[0], ways)
    ]
    assert values == pytest.approx([11, 6])


def test_hiding_gives_copies_that_the_seed_places():
    @dataclass(eq=False)
    class Gun(Unit):
        shells: int = 0

    (ground, hexes), gun = two_passes(), Gun("gun", 1, shells=7)
    placed = [ground.hide([gun], **hexes, mobility=ON_FOOT, seed=seed, quick=True)[0] for seed in [*range(12), 0]]
    assert {unit.hex for unit in placed} == set(hexes["sites"])
    assert (placed[-1].hex, placed[0].shells, gun.hex) == (placed[0].hex, 7, None)
    assert {unit.hex for unit in ground.hide([gun, gun], **hexes, seed=1)} == set(hexes["sites"])


def rolled(test, hidden, seekers, *rolls, **how):
    dice = ua.Dice.scripted(rolls)
    found = test(hidden, seekers, dice, SCORES, **how)
    assert dice.script == []
    return [unit.name for unit in found]


def test_a_unit_is_rolled_for_once_if_it_is_seen_and_in_the_order_of_hexes():
    ground = lane(12, woods=6)
    hidden = [Unit(name, 1, hex=h) for name, h in [("behind", 7), ("woods", 6), ("open", 5), ("far", 0), ("off", None)]]
    seekers = [Unit("scout", 1, sight=3, hex=4), Unit("mate", 1, hex=4), Unit("reserve", 99)]
    assert rolled(ground.spot, hidden, seekers, 5, 5) == ["open"]
    assert rolled(ground.spot, hidden, seekers, 4, 6) == ["woods"]
    assert rolled(ground.spot, hidden, seekers, 6, 6) == ["open", "woods"]


def test_by_range_it_is_the_hidden_units_range_that_counts_and_not_sight():
    hidden = [Unit("gun", 4, hex=4), Unit("rifles", 4, hex=5)]
    assert rolled(lane(9, woods=2).spot, hidden, [Unit("scout", 9, hex=0)], 5, by_range=True) == ["gun"]


def test_twitching_gets_easier_each_turn_in_range_and_starts_again_out_of_it():
    ground, gun = lane(9, woods=2), Unit("gun", 0, hex=4)
    near, far = [Unit("tank", 4, hex=0)], [Unit("tank", 3, sight=9, hex=0)]
    turns = [(near, 5), (near, 4), (far,), (near, 5), (near, 4), (near, 4)]
    assert [rolled(ground.twitch, [gun], *turn) for turn in turns] == [[]] * 5 + [["gun"]]


@pytest.mark.rule("RFR-15.4", "RFR-15.6", "RFR-15.7", "RFR-17.2", "RFR-17.4")
@pytest.mark.parametrize("seed", range(5))
def test_the_same_dice_find_the_same_units_as_in_a_rhine_battle(seed):
    battle = field({"N12": "woods"})
    ally(battle, "rifles", "N7"), ally(battle, "tanks", "C2")
    for kind, label in [("pak", "T14"), ("rifles", "N12"), ("rifles", "D11"), ("mortars", "L9"), ("rifles", "AA16")]:
        german(battle, kind, label, hidden=True)
    ground = Battlefield(battle.table.sight.hexmap, cover={"woods"})
    hidden, seekers = (
        [Unit("", sight.weapon_range(battle, each), hex=each.hex) for each in side]
        for side in (battle.germans, battle.on_table(ALLIES))
    )
    battle.dice, dice = ua.Dice(seed), ua.Dice(seed)
    for _ in range(4):
        for unit in ground.spot(hidden, seekers, dice, SCORES, by_range=True):
            hidden.remove(unit)
        for unit in ground.twitch(hidden, seekers, dice, SCORES):
            hidden.remove(unit)
        sight.look_for_germans(battle)
        sight.twitch(battle)
        assert [unit.hex for unit in hidden] == [each.hex for each in sight.hiding(battle)]
    assert 0 < len(hidden) < 5


def test_it_can_all_be_pickled():
    ground, gun, scores = pickle.loads(pickle.dumps((lane(5, woods=2), Unit("gun", 4, hex=0), Detection(3, 4, 5))))
    assert ([ground.sees(gun, h) for h in (2, 3)], scores.to_spot(True), scores.to_twitch(1)) == ([True, False], 4, 4)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"sites": ["A3"]}, r"grid.parse\(\)"),
        ({"goals": [5]}, "`goals` must be a number from 0 to 4"),
        ({"starts": 0}, "`starts` as a list"),
        ({"starts": [0, 4]}, "A5 is both"),
        ({"units": []}, "1 to 100 units"),
        ({"units": [("gun", 2)]}, "list of Unit"),
        ({"units": [Unit("gun", 2)] * 2, "sites": [2, 2]}, "2 sites or more, not 1"),
        ({"mobility": {"open": 1}}, "pathing.Mobility"),
        ({"mobility": Mobility({"opne": 1})}, "No route"),
        ({"cover_worth": float("nan")}, "`cover_worth`"),
        ({"seed": None}, "A seed is a whole number"),
    ],
)
def test_wrong_hiding_says_why(change, cause):
    with pytest.raises(ua.OptionError, match=cause):
        lane(5).hide(**{"units": [Unit("gun", 2)], "sites": [2], "starts": [0], "goals": [4], "seed": 1, **change})


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Unit("gun", -1), "range of 'gun'"),
        (lambda: Unit("gun", 1, sight=2.5), "sight of 'gun'"),
        (lambda: Unit("gun", 1, weight=-1), "weight of 'gun'"),
        (lambda: Detection(0, 6), "from 1 to 7"),
        (lambda: Battlefield(HexGrid(1, 1)), "not HexGrid"),
        (lambda: Battlefield(lane(1).hexmap, cover="woods"), "sets of terrains"),
        (lambda: Battlefield(lane(1).hexmap, blocking=None), "sets of terrains"),
        (lambda: lane(5).spot(Unit("gun", 1, hex=1), [], ua.Dice(), SCORES), "lists of Unit"),
        (lambda: lane(5).spot([], [], 7, SCORES), "must be an umpire_ai.Dice"),
        (lambda: lane(5).twitch([], [], ua.Dice(), (5, 6)), "must be a Detection"),
        (lambda: lane(5).spot([Unit("gun", 1, hex=-1)], [], ua.Dice(), SCORES), "hex of 'gun'"),
        (
            lambda: lane(4000).hide([Unit("a", 1), Unit("b", 2)], sites=range(4000), starts=[0], goals=[1], seed=1),
            "32,000,000, and the limit is 20,000,000",
        ),
    ],
)
def test_other_mistakes_say_why(mistake, cause):
    with pytest.raises(ua.OptionError, match=cause):
        mistake()
