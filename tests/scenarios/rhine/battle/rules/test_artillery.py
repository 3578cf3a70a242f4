"""Artillery, smoke and aircraft."""

from fractions import Fraction

import pytest

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.game import FLOW
from scenarios.rhine.battle.platoon import ALLIES, GERMANS
from scenarios.rhine.battle.position import SHOOTING, Contingent
from scenarios.rhine.battle.rules import artillery, shooting, sight
from scenarios.rhine.battle.rules.setup import deployment, encounter
from scenarios.rhine.battle.rules.turn import end_step
from scenarios.rhine.battle.steps.orders import carry_out, orders_for
from scenarios.rhine.battle.table import GRID
from tests.scenarios.rhine.battle.field import (
    ally,
    at,
    do,
    events,
    exact_on,
    field,
    german,
    rolling,
    start_turn,
)


def mission(guns="battery", target="rifles", spotter="observer", **state):
    """A battery at N1 behind a wood, its spotter at N3, and a target at N12."""
    battle = field({"N2": "woods"}, step=SHOOTING)
    battery = ally(battle, guns, "N1")
    ally(battle, spotter, "N3")
    return battle, battery, german(battle, target, "N12", **state)


def sortie(target, flight=2, **facts):
    battle = field(step=SHOOTING, **facts)
    battle.flight = flight
    ally(battle, "tanks", "N1")
    return battle, german(battle, target, "N12")


@pytest.mark.rule("BAT-5.1")
@pytest.mark.parametrize(("spotter", "may"), [("observer", True), ("hq", True), ("rifles", False)])
def test_who_can_spot(spotter, may):
    battle, battery, _ = mission(spotter=spotter)
    assert (act.BOMBARD in orders_for(battle, battery)) == may


@pytest.mark.rule("BAT-5.1")
@pytest.mark.parametrize(("change", "value"), [("moved", True), ("pinned", True), ("hex", at("A1"))])
def test_a_battery_must_be_still_unpinned_and_in_range(change, value):
    battle, mortars, _ = mission("mortars")
    assert act.BOMBARD in orders_for(battle, mortars)
    setattr(mortars, change, value)
    assert act.BOMBARD not in orders_for(battle, mortars)


@pytest.mark.rule("BAT-5.1")
def test_a_battery_brings_a_free_observer_who_spots_once_a_turn():
    battle, battery, target = mission()
    with rolling(battle, 1, 1, 1):
        artillery.bombard(battle, battery, target)
    assert artillery.spotter_for(battle, battery, target) is None
    deployment.form_up(battle)
    assert [(p.kind.role, p.value) for p in battle.allies[2:]] == [("observer", 0)]


@pytest.mark.rule("BAT-5.2", "BAT-5.3")
@pytest.mark.parametrize(
    ("spotter", "ranging", "need"), [("observer", [4], 3), ("observer", [3, 3, 4], 5), ("hq", [4, 5], 4)]
)
def test_each_missed_try_at_ranging_makes_the_hits_harder(spotter, ranging, need):
    battle, battery, rifles = mission(spotter=spotter)
    with rolling(battle, *ranging, need, *[need - 1] * 4, 3):
        artillery.bombard(battle, battery, rifles)
    assert events(battle, "bombardment")[0].data["hits"] == 1
    assert rifles.pinned and rifles.alive == rifles.fielded


@pytest.mark.rule("BAT-5.3")
@pytest.mark.parametrize(
    ("guns", "rolls", "hit"),
    [
        ("mortars", [3, 2], False),
        ("mortars", [3, 3, 3], True),
        ("battery", [2], False),
        ("big battery", [2, 3, 3], True),
    ],
)
def test_small_batteries_reroll_hits_and_large_ones_misses(guns, rolls, hit):
    battle, battery, hmg = mission(guns, "hmg")
    with rolling(battle, 6, *rolls):
        artillery.bombard(battle, battery, hmg)
    assert hmg.pinned == hit


@pytest.mark.rule("BAT-5.3")
@pytest.mark.parametrize(("target", "rolls"), [("pak", [4]), ("panther", [2, 5])])
def test_shells_ignore_gun_shields_and_strike_top_armour(target, rolls):
    battle, battery, victim = mission(target=target)
    with rolling(battle, 6, 6, *rolls):
        artillery.bombard(battle, battery, victim)
    assert not victim.alive


@pytest.mark.rule("BAT-5.2", "BAT-5.3")
def test_oracle_6_25_pounders_at_foxholes():
    def bombard(twin):
        twin.keep_journal([])
        artillery.bombard(twin, twin.allies[0], twin.germans[0])
        return [bool(events(twin, kind)) for kind in ("bombardment", "casualties", "destroyed")].count(True)

    stages = exact_on(mission(target="hmg", dug_in=True)[0], bombard)
    assert (1 - stages[0], stages[2] + stages[3], stages[3]) == (
        Fraction(91, 216),
        Fraction(71, 324),
        Fraction(71, 2916),
    )


@pytest.mark.rule("BAT-5.4")
def test_a_smoke_screen_hides_what_is_behind_it_until_the_next_turn():
    battle, battery, rifles = mission(moved=True)
    near, far = ally(battle, "hmg", "N7"), ally(battle, "hmg", "N6")
    with rolling(battle, 4):
        carry_out(battle, battery, act.SMOKE)
    assert [GRID.label(hex_) for hex_, _ in battle.smoke] == ["L12", "M12", "N12", "O12", "P12"]
    assert shooting.bursts_at(battle, near, rifles)[0].need == 6
    assert not sight.sees(battle, far, rifles)
    start_turn(battle, GERMANS)
    assert battle.smoke
    start_turn(battle, ALLIES)
    assert not battle.smoke


@pytest.mark.rule("BAT-5.4")
def test_screens_come_before_any_other_fire():
    battle, battery, _ = mission()
    hmg = ally(battle, "hmg", "N7")
    battle.step = "movement"
    end_step(battle)
    assert act.SMOKE in orders_for(battle, battery)
    with rolling(battle, *[1] * 6):
        carry_out(battle, hmg, act.FIRE)
    assert list(orders_for(battle, battery)) == [act.BOMBARD]


@pytest.mark.rule("BAT-5.5")
@pytest.mark.parametrize(("rolls", "blinded"), [([4, 4], False), ([1, 5], True)])
def test_one_hit_with_smoke_rounds_blinds_a_hex(rolls, blinded):
    battle, _, panther = mission(target="panther")
    assert act.SMOKE not in orders_for(battle, ally(battle, "plain firefly", "N5"))
    with rolling(battle, *rolls):
        carry_out(battle, ally(battle, "tank", "N4"), act.SMOKE)
    assert battle.smoke == ((panther.hex, ALLIES),) * blinded


@pytest.mark.rule("BAT-6.1", "RFR-13.2")
@pytest.mark.parametrize(
    ("cover", "chance"),
    [("sporadic", Fraction(19, 27)), ("limited", Fraction(211, 243)), ("priority", Fraction(2059, 2187))],
)
def test_oracle_7_first_turn_aircraft(cover, chance):
    def flight(twin):
        artillery.call_aircraft(twin)
        return twin.flight

    battle = field(allied_air=cover, light="day")
    with rolling(battle, 1, 1):
        encounter._roll_conditions(battle)
    assert exact_on(battle, flight) == {0: 1 - chance, 1: chance / 3, 2: chance / 2, 3: chance / 6}


@pytest.mark.rule("BAT-6.2", "RFR-13.3")
def test_oracle_7_interception():
    def outcome(twin):
        twin.keep_journal([])
        artillery.call_aircraft(twin)
        return bool(events(twin, "interception")), twin.flight > 0, twin.fighter_dice

    battle = field(allied_air="sporadic", light="day")
    with rolling(battle, 5, 1):
        encounter._roll_conditions(battle)
    came, caught = Fraction(19, 27), Fraction(91, 216)
    expected = {(False, False, 3): 1 - came, (True, False, 2): came * caught, (True, True, 2): came * (1 - caught)}
    assert exact_on(battle, outcome) == expected


@pytest.mark.rule("BAT-6.1")
def test_the_pool_loses_a_die_a_turn_but_never_its_last_and_rests_at_night():
    battle = field()
    battle.air_dice = 3
    for light, dice in (("dark", 0), ("day", 3), ("day", 2), ("day", 1), ("day", 1)):
        battle.light = light
        with rolling(battle, *[4] * dice):
            artillery.call_aircraft(battle)
    assert battle.air_dice == 1


@pytest.mark.rule("BAT-6.3")
def test_pilots_attack_only_what_is_revealed_and_well_clear_of_friends():
    battle, _ = sortie("rifles")
    german(battle, "rifles", "N6")
    german(battle, "rifles", "N7")
    german(battle, "rifles", "N16", hidden=True)
    strikes = [action - act.STRIKE for action in FLOW.legal(battle) if action >= act.STRIKE]
    assert strikes == [0, 2]


@pytest.mark.rule("BAT-6.3")
@pytest.mark.parametrize(
    ("nation", "flight", "rolls", "fate"),
    [
        ("british", 2, [3], (1, 0)),
        ("british", 2, [4, 3, 5, 3], (1, 1)),
        ("british", 2, [4, 3, 4, 3], (0, 0)),
        ("british", 1, [4, 3, 2], (1, 0)),
        ("american", 2, [4, 3], (1, 0)),
        ("american", 3, [4, 3, 4, 3, 1], (0, 0)),
    ],
)
def test_an_air_strike(nation, flight, rolls, fate):
    battle, panther = sortie("panther", flight, forces=(Contingent(0, nation, True),))
    with rolling(battle, *rolls):
        do(battle, act.STRIKE)
    assert (panther.alive, panther.bailed, battle.flight) == (*fate, 0)


@pytest.mark.rule("BAT-6.4")
@pytest.mark.parametrize(("label", "rolls", "downed"), [("N16", [3, 3, 2, 2, 5, 4], [1]), ("A16", [1], [])])
def test_flak_in_range_of_the_target_downs_aircraft(label, rolls, downed):
    battle, target = sortie("panther", flight=1)
    flak = german(battle, "flak", label, hidden=True)
    with rolling(battle, *rolls):
        artillery.air_strike(battle, target)
    assert [event.data["downed"] for event in events(battle, "flak")] == downed
    assert flak.hidden == (not downed)


@pytest.mark.rule("BAT-5.1")
@pytest.mark.parametrize(("change", "value"), [("doubled", True), ("bailed", 1)])
def test_a_spotter_that_doubled_or_is_out_of_action_cannot_spot(change, value):
    battle, battery, _ = mission()
    setattr(battle.allies[1], change, value)
    assert act.BOMBARD not in orders_for(battle, battery)


@pytest.mark.rule("BAT-5.3", "BAT-11.2")
def test_a_shell_pins_a_bunker_only_with_its_firepower():
    battle, battery, nest = mission(target="nest")
    with rolling(battle, 6, 6, 4):
        artillery.bombard(battle, battery, nest)
    assert not nest.pinned


@pytest.mark.rule("BAT-6.4")
def test_only_unpinned_flak_fires_at_aircraft():
    battle, target = sortie("mortars")
    german(battle, "flak", "N13", pinned=True)
    german(battle, "pak", "N14")
    with rolling(battle, 1):
        artillery.air_strike(battle, target)
    assert not events(battle, "flak")


@pytest.mark.rule("BAT-5.4")
def test_no_smoke_screen_follows_an_air_strike():
    battle = field(step=SHOOTING)
    battery, target = ally(battle, "battery", "N2"), german(battle, "big rifles", "N12")
    battle.smoke_first, battle.flight = True, 1
    assert act.SMOKE in orders_for(battle, battery)
    artillery.air_strike(battle, target)
    assert set(orders_for(battle, battery)) & {act.SMOKE, act.BOMBARD} == {act.BOMBARD}
