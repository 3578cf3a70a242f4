"""The battle's units, orders and events as data."""

import pytest

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.display.units import battle_situation
from scenarios.rhine.battle.game import FLOW
from scenarios.rhine.battle.knowledge import redact
from scenarios.rhine.battle.platoon import ALLIES, GERMANS
from scenarios.rhine.battle.position import SHOOTING
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.tabletop.game import units_of
from tests.scenarios.rhine.battle.field import TRAINED, ally, do, events, field, german, rolling


def orders(battle):
    return FLOW.orders(battle, FLOW.legal(battle), GRID)


def units(battle, seat):
    actions = FLOW.legal(battle) if FLOW.to_move(battle) == seat else []
    return {unit["id"]: unit for unit in units_of(redact(battle, seat), seat, actions)}


@pytest.mark.rule("BAT-3.5", "BAT-3.8")
def test_a_shot_has_its_exact_odds_and_its_events_say_where_it_fell():
    battle = field(step=SHOOTING)
    gun, tank = ally(battle, "pak", "N1"), german(battle, "sherman", "N5", skill=TRAINED)
    do(battle, act.SELECT)
    (shot,) = [order for order in orders(battle) if order["verb"] == "fire"]
    assert (shot["unit"], shot["target"], shot["distance"]) == (gun.tag, tank.tag, 4)
    # The oracle of test_odds.py.
    assert shot["odds"]["kill"] == shot["odds"]["kills"] == 929 / 1458
    with rolling(battle, 6, 1, 1, 6):
        do(battle, shot["action"])
    assert events(battle, "fire")[0].data == {
        "platoon": gun.tag, "target": tank.tag, "from_hex": "N1", "target_hex": "N5", "hits": 1,
        "clash": {"side": 0, "by": str(gun), "verb": "fires at", "on": str(tank), "from": ["N1"], "to": "N5"},
    }  # fmt: skip
    lost = events(battle, "casualties")[0].data
    assert (lost["platoon"], lost["hex"], lost["destroyed"]) == (tank.tag, "N5", 1)


@pytest.mark.rule("BAT-2.1", "BAT-2.3")
def test_a_move_says_how_far_it_is_and_what_is_there():
    battle = field({"N2": "hedges", "M2": "buildings"})
    ally(battle, "sherman", "N1")
    gun = german(battle, "pak", "N12")
    do(battle, act.SELECT)
    moves = {order["hex"]: order for order in orders(battle) if order["verb"] == "move"}
    facts = ("distance", "double", "going", "cover")
    assert [[moves[label][fact] for fact in facts] for label in ("N2", "M2", "R1", "S1")] == [
        [1, False, 1, 1],
        [1, False, 2, 2],
        [4, False, 0, 0],
        [5, True, 0, 0],
    ]
    assert (moves["N2"]["to_enemy"], moves["N2"]["seen_by"], moves["N2"]["to_goal"]) == (10, [gun.tag], 14)


@pytest.mark.rule("RFR-17.1")
def test_only_the_germans_have_a_unit_for_a_hidden_platoon_and_their_events_use_its_id():
    battle = field(side=GERMANS)
    tank, seen = ally(battle, "sherman", "N1"), german(battle, "pak", "N12")
    german(battle, "rifles", "A16", hidden=True)
    do(battle, act.SELECT + 1)
    theirs, ours = units(battle, GERMANS), units(battle, ALLIES)
    assert (list(ours), list(theirs)) == ([tank.tag, seen.tag], [tank.tag, seen.tag, "?2"])
    assert [name for name, unit in theirs.items() if unit["in_hand"]] == ["?2"]
    assert not any(unit["in_hand"] for unit in ours.values())
    assert (ours[tank.tag]["to_enemy"], ours[tank.tag]["seen_by"]) == (11, [seen.tag])
    do(battle, act.DIG_IN)
    assert events(battle, "dig_in")[0].data["platoon"] == "?2"


def test_a_unit_has_the_ratings_of_the_teams_that_are_left():
    battle = field()
    troop = ally(battle, "troop", "N1")
    german(battle, "pak", "N12")
    whole = units(battle, ALLIES)[troop.tag]
    troop.alive = 0b011
    left = units(battle, ALLIES)[troop.tag]
    facts = ("teams", "full_teams", "armour", "side_armour", "anti_tank")
    assert [[unit[fact] for fact in facts] for unit in (whole, left)] == [[3, 3, 6, 4, 13], [2, 3, 6, 4, 10]]


def test_the_goals_are_the_missions():
    battle = field()
    battle.mission = battle.mission._replace(exits=(GRID.parse("C16"),), key_ground=(GRID.parse("F12"),))
    assert battle_situation(battle, ALLIES)["goals"] == [
        {"kind": "exit", "hex": "C16", "side": ALLIES},
        {"kind": "key_ground", "hex": "F12", "side": ALLIES},
    ]
