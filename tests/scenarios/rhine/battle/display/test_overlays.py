"""A path's chances are checked by playing the order over every way that the dice can fall."""

import pytest

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.display.overlays import battle_overlays, battle_path
from scenarios.rhine.battle.game import FLOW
from scenarios.rhine.battle.knowledge import redact
from scenarios.rhine.battle.platoon import ALLIES
from scenarios.rhine.battle.position import ASSAULT
from scenarios.rhine.battle.rules import shooting
from scenarios.rhine.battle.table import GRID, HEXES
from tests.scenarios.rhine.battle.field import TRAINED, ally, at, do, exact_on, field, german


def shown(battle, name, label=None):
    """The Allies' overlay, as hexes by the area's counter or else its kind."""
    overlay = battle_overlays(redact(battle, 0), ALLIES, True)[name](label)
    return {area.counter or area.kind: set(area.hexes) for area in overlay.areas}


def around(label, radius):
    return {GRID.label(hex_) for hex_ in range(HEXES) if GRID.distance(at(label), hex_) <= radius}


def path_for(battle, action):
    german(battle, "hmg", "A16", hidden=True)
    do(battle, act.SELECT)
    assert action in FLOW.legal(battle)
    return battle_path(redact(battle, 0), action)


def chance_that(battle, action, happens):
    def experiment(twin):
        FLOW.perform(twin, action)
        return bool(happens(twin.allies[0]))

    return pytest.approx(float(exact_on(battle, experiment)[True]))


def row_of(terrain):
    return {GRID.label(GRID.index(column, 1)): terrain for column in range(GRID.columns)}


@pytest.mark.rule("BAT-3.1", "BAT-5.4")
def test_sight_goes_into_woods_but_not_through_and_through_smoke_only_at_short_range():
    battle = field({"N5": "woods"})
    seen = shown(battle, "sight", "N1")["clear"]
    assert {"N4", "N5", "A1"} <= seen and not {"N6", "N16"} & seen
    battle = field()
    battle.smoke = ((at("N3"), ALLIES),)
    seen = shown(battle, "sight", "N1")["clear"]
    assert "N6" in seen and "N7" not in seen


@pytest.mark.rule("BAT-7.2")
def test_at_night_sight_is_doubtful_until_it_is_rolled_and_a_platoon_that_fired_is_seen():
    battle = field(light="dark")
    tanks = ally(battle, "tanks", "N1")
    german(battle, "pak", "N16", fired=True)
    german(battle, "pak", "A16", fired=True, hidden=True)
    assert shown(battle, "sight", "N1") == {
        "clear": around("N1", 1) | {"N16"},
        "doubtful": around("N1", 8) - around("N1", 1),
    }
    tanks.sight = 4
    assert shown(battle, "sight", "N1") == {"clear": around("N1", 4) | {"N16"}}


@pytest.mark.rule("BAT-3.1", "RFR-15.3")
def test_only_known_guns_are_shown_and_with_a_platoon_in_hand_only_those_that_can_hurt_it():
    battle = field()
    ally(battle, "churchill", "N1")
    gun, machine_gun = german(battle, "pak", "A16"), german(battle, "hmg", "N8")
    german(battle, "panther", "N4", hidden=True)
    fields = shown(battle, "enemy-guns")
    assert fields.keys() == {gun.tag, machine_gun.tag}
    assert fields[gun.tag] == around("A16", 11) - {"A16"}
    do(battle, act.SELECT)
    assert shown(battle, "enemy-guns").keys() == {gun.tag}


@pytest.mark.rule("BAT-2.4")
@pytest.mark.parametrize(("name", "ground"), [("tanks", "hedges"), ("avres", "mud"), ("tanks", "stream")])
def test_the_chance_of_bogging(name, ground):
    battle, action = field(row_of(ground)), act.GO + at("N3")
    ally(battle, name, "N1")
    path = path_for(battle, action)
    (risk,) = path.risks
    assert (path.hexes, risk.kind, risk.hex) == (("N1", "N2", "N3"), "bogging", "N2")
    assert risk.chance == chance_that(battle, action, lambda platoon: platoon.bogged)


@pytest.mark.rule("BAT-11.4", "BAT-11.5", "BAT-13.3")
@pytest.mark.parametrize(
    ("name", "work", "happens"),
    [
        ("hq", "mines", lambda platoon: platoon.pinned or not platoon.on_table),
        ("hq", "wire", lambda platoon: platoon.hex == at("N1")),
        ("tank", "obstacle", lambda platoon: platoon.hex == at("N1")),
    ],
)
def test_the_chance_that_known_works_stop_it(name, work, happens):
    battle, action = field(), act.GO + at("N2")
    ally(battle, name, "N1")
    battle.works, battle.found = {at("N2"): work}, (at("N2"),)
    (risk,) = path_for(battle, action).risks
    assert (risk.kind, risk.hex, risk.chance) == (work, "N2", chance_that(battle, action, happens))


@pytest.mark.rule("BAT-11.3", "BAT-2.9")
def test_a_path_knows_nothing_of_hidden_mines_and_ambushes():
    battle = field()
    ally(battle, "tanks", "N1")
    german(battle, "pak", "N3", hidden=True)
    battle.works = {at("N2"): "mines"}
    path = path_for(battle, act.GO + at("N4"))
    assert (path.hexes, path.risks) == (("N1", "N2", "N3", "N4"), ())


@pytest.mark.rule("BAT-3.2", "BAT-2.3")
@pytest.mark.parametrize("goal", ["N2", "N5"])
def test_the_chance_that_a_gun_kills_where_the_move_ends(goal):
    """The longer move is at the double."""
    battle, action = field(), act.GO + at(goal)
    ally(battle, "hq", "N1", skill=TRAINED)
    gun = german(battle, "pak", "N9")
    (risk,) = path_for(battle, action).risks
    FLOW.perform(battle, action)

    def killed(twin):
        shooting.fire(twin, twin.germans[0], twin.allies[0])
        return twin.allies[0].alive != twin.allies[0].teams

    assert (risk.kind, risk.counter, risk.hex) == ("fire", gun.tag, goal)
    assert risk.chance == pytest.approx(float(exact_on(battle, killed)[True]))
    assert battle.allies[0].doubled == (goal == "N5")


@pytest.mark.rule("BAT-4.2", "BAT-4.3")
def test_a_charge_shows_who_fires_at_it():
    battle = field(step=ASSAULT)
    ally(battle, "rifles", "N1")
    defender, friend = german(battle, "hmg", "N3"), german(battle, "hmg", "M3")
    german(battle, "hmg", "N15")
    path = path_for(battle, act.CHARGE + defender.number)
    assert path.hexes == ("N1", "N2")
    assert [(risk.kind, risk.counter) for risk in path.risks] == [("defensive fire", p.tag) for p in (defender, friend)]
