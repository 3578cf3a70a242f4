"""Moving, bogging, weather, transport and works."""

from fractions import Fraction

import pytest

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, EXITED, GERMANS
from scenarios.rhine.battle.position import ASSAULT, RECCE, SHOOTING
from scenarios.rhine.battle.rules import movement, reach, shooting, works
from scenarios.rhine.battle.rules.casualties import take_hits
from scenarios.rhine.battle.rules.gunnery.volley import Hit
from scenarios.rhine.battle.steps.orders import carry_out, orders_for
from scenarios.rhine.battle.table import GRID
from tests.scenarios.rhine.battle.field import ally, at, events, exact_on, field, german, rolling, start_turn

ALL_MUD = {GRID.label(hex_): "mud" for hex_ in range(GRID.size)}


def go(battle, platoon, label):
    assert act.GO + at(label) in orders_for(battle, platoon)
    carry_out(battle, platoon, act.GO + at(label))


def furthest(platoon, paths):
    return max((GRID.distance(platoon.hex, hex_) for hex_ in paths), default=0)


def fortified(work, name, found=True, **state):
    """A platoon at N8, and a work at N9."""
    battle = field()
    battle.works, battle.found = {at("N9"): work}, (at("N9"),) * found
    return battle, ally(battle, name, "N8", **state)


@pytest.mark.rule("BAT-2.1")
@pytest.mark.parametrize(
    ("name", "mounted", "hexes"),
    [
        ("tanks", False, [4, 4, 3]),
        ("scouts", False, [5, 5, 3]),
        ("half-tracked", True, [5, 4, 1]),
        ("cars", False, [5, 3, 1]),
        ("lorried", False, [2, 2, 2]),
        ("pak", False, [1, 1, 1]),
        ("nest", False, [0, 0, 0]),
    ],
)
def test_allowances_by_road_open_and_rough(name, mounted, hexes):
    reached = []
    for battle in (field(ALL_MUD, road=True), field(), field(ALL_MUD)):
        platoon = ally(battle, name, "N1", mounted=mounted)
        reached.append(furthest(platoon, reach.moves(battle, platoon)))
    assert reached == hexes


@pytest.mark.rule("BAT-2.1")
def test_ponds_stop_everyone_and_streams_stop_wheels():
    battle = field({"N2": "stream", "M1": "pond"})
    cars, tanks = (reach.moves(battle, ally(battle, name, "N1")) for name in ("cars", "tanks"))
    assert at("N2") in tanks and at("N2") not in cars and at("M1") not in tanks


@pytest.mark.rule("BAT-2.2")
def test_platoons_pass_through_friends_but_only_some_may_stop_with_them():
    battle = field()
    rifles, hq = ally(battle, "rifles", "N5"), ally(battle, "hq", "N7")
    ally(battle, "tanks", "N6")
    german(battle, "pak", "M5")
    moves = reach.moves(battle, rifles)
    assert moves[at("N7")] == (at("N6"), at("N7"))
    assert at("N6") not in moves and at("M5") not in moves
    assert at("N6") in reach.moves(battle, hq)


@pytest.mark.rule("BAT-2.3")
def test_the_double_is_twice_as_far_on_easy_ground_in_ones_own_half():
    battle = field({"P2": "mud"})
    rifles, tanks = ally(battle, "rifles", "N1"), ally(battle, "tanks", "C4")
    assert furthest(rifles, reach.doubles(battle, rifles)) == 4
    assert at("P2") not in reach.doubles(battle, rifles)
    assert max(GRID.row(hex_) + 1 for hex_ in reach.doubles(battle, tanks)) == 8
    panzers = german(battle, "panzers", "X12")
    assert min(GRID.row(hex_) + 1 for hex_ in reach.doubles(battle, panzers)) == 9


@pytest.mark.rule("BAT-2.3")
def test_a_doubling_platoon_cannot_fight_and_draws_twice_the_dice():
    battle = field()
    rifles, hmg = ally(battle, "rifles", "N4"), german(battle, "hmg", "N9")
    go(battle, rifles, "N8")
    for battle.step in (SHOOTING, ASSAULT):
        assert not list(orders_for(battle, rifles))
    assert shooting.bursts_at(battle, hmg, rifles)[0].dice == 12
    with rolling(battle, *[1] * 12):
        shooting.fire_defensively(battle, hmg, rifles, "BAT-2.9", "ambushes")


@pytest.mark.rule("BAT-2.4")
@pytest.mark.parametrize(("ground", "rolls"), [("woods", (2, 2, 1)), ("buildings", (3, 3, 2))])
def test_bogging_and_freeing(ground, rolls):
    battle = field({"N2": ground})
    tanks = ally(battle, "tanks", "N1")
    german(battle, "pak", "A16")
    with rolling(battle, *rolls):
        go(battle, tanks, "N2")
    for roll, working in ((2, 2), (3, 3)):
        with rolling(battle, roll):
            start_turn(battle, ALLIES)
        assert tanks.working.bit_count() == working


@pytest.mark.rule("BAT-2.4", "BAT-2.2")
def test_a_platoon_halts_when_most_of_it_bogs():
    battle = field(ALL_MUD)
    tanks = ally(battle, "tanks", "N1")
    with rolling(battle, 1, 1, 6):
        go(battle, tanks, "N4")
    assert tanks.hex == at("N2") and not reach.moves(battle, tanks)


@pytest.mark.rule("BAT-2.4")
@pytest.mark.parametrize(("roll", "bogged"), [(3, 1), (4, 0)])
def test_wide_tracks_pull_free_at_once(roll, bogged):
    battle = field(ALL_MUD, side=GERMANS)
    panther = german(battle, "panther", "N12")
    with rolling(battle, 1, roll):
        go(battle, panther, "N11")
    assert panther.bogged == bogged


@pytest.mark.rule("BAT-2.4")
def test_oracle_8_five_tanks_take_a_bogging_check():
    def any_bogs(battle):
        go(battle, battle.allies[0], "N3")
        return battle.allies[0].bogged != 0

    battle = field(ALL_MUD)
    ally(battle, "five tanks", "N1")
    assert exact_on(battle, any_bogs)[True] == Fraction(4651, 7776)


@pytest.mark.rule("RFR-6.2", "RFR-6.5", "RFR-6.6")
@pytest.mark.parametrize("place", [ally, german])
@pytest.mark.parametrize(
    ("weather", "road", "name", "bogs"),
    [
        ("fair", False, "tank", False),
        ("snow", False, "tank", True),
        ("snow", True, "tank", False),
        ("rain", False, "tank", True),
        ("rain", True, "tank", True),
        ("rain", False, "rifles", False),
    ],
)
def test_weather_bogs_moving_vehicles(place, weather, road, name, bogs):
    battle = field(road=road, weather=weather)
    platoon = place(battle, name, "N8")
    with rolling(battle, *[1] * bogs):
        go(battle, platoon, "N9")
    assert platoon.bogged == bogs


@pytest.mark.rule("RFR-6.7")
@pytest.mark.parametrize(
    ("rolls", "end"),
    [((4, 1, 1, 2), "N5"), ((4, 2, 3, 4), "N6"), ((4, 5, 5, 4), "N7"), ((1, 3, 3, 3), "N4"), ((1, 6, 6, 6), "N4")],
)
def test_fog_drifts_a_platoon_by_the_mean_of_its_dice(rolls, end):
    battle = field({"N3": "pond"}, weather="fog")
    tanks = ally(battle, "tanks", "N4")
    with rolling(battle, *rolls):
        go(battle, tanks, "N5")
    assert tanks.hex == at(end)


@pytest.mark.rule("RFR-6.7", "RFR-15.3")
def test_german_drift_dice_do_not_point_to_a_hidden_friend():
    battle = field(weather="fog", side=GERMANS)
    stug = german(battle, "stug", "N10")
    german(battle, "pak", "N12", hidden=True)
    with rolling(battle, 4, 6):
        go(battle, stug, "N11")
    assert stug.hex == at("N11")
    assert not any(event.rolls for event in events(battle, seat=0))


@pytest.mark.rule("BAT-7.1", "RFR-6.4")
@pytest.mark.parametrize(("facts", "hexes", "doubles"), [({"light": "dark"}, 3, False), ({"weather": "snow"}, 4, True)])
def test_night_slows_movement_and_weather_does_not(facts, hexes, doubles):
    battle = field(**facts)
    tanks = ally(battle, "tanks", "N1")
    assert furthest(tanks, reach.moves(battle, tanks)) == hexes
    assert bool(reach.doubles(battle, tanks)) == doubles


@pytest.mark.rule("BAT-2.5")
def test_digging_in_takes_a_skill_test_and_the_move():
    battle = field()
    rifles = ally(battle, "rifles", "N1")
    assert act.DIG_IN not in orders_for(battle, ally(battle, "tanks", "A1"))
    for roll in (2, 3):
        with rolling(battle, roll):
            carry_out(battle, rifles, act.DIG_IN)
        assert (rifles.dug_in, rifles.moved, rifles.done) == (roll == 3, True, True)
    go(battle, rifles, "N2")
    assert not rifles.dug_in


@pytest.mark.rule("BAT-2.6")
def test_passengers_get_on_or_off_once_before_moving_and_cannot_return_to_transports_left_behind():
    battle = field()
    riders = ally(battle, "lorried", "N1", mounted=True)
    carry_out(battle, riders, act.DISMOUNT)
    assert (riders.sort, riders.done) == ("infantry", False)
    assert act.MOUNT not in orders_for(battle, riders)
    riders.begin_turn()
    assert act.MOUNT in orders_for(battle, riders)
    go(battle, riders, "N3")
    assert act.MOUNT not in orders_for(battle, riders)


@pytest.mark.rule("BAT-2.7")
@pytest.mark.parametrize(("name", "rolls"), [("lorried", (4, 5, 4)), ("half-tracked", (1, 6, 3, 2))])
def test_the_passengers_of_a_wreck_save_and_are_pinned(name, rolls):
    battle = field()
    riders = ally(battle, name, "N1", mounted=True)
    with rolling(battle, *rolls):
        take_hits(battle, riders, [Hit(12, 3)], None)
    assert (riders.fighters.bit_count(), riders.alive.bit_count()) == (3, 4)
    assert riders.pinned and not riders.mounted


@pytest.mark.rule("BAT-2.8", "RFR-18.4")
def test_leaving_costs_one_hex_beyond_the_last_row():
    battle = field()
    near, far = ally(battle, "tanks", "N13"), ally(battle, "tanks", "C12")
    assert act.EXIT in orders_for(battle, near)
    for stays in (far, ally(battle, "hq", "A16"), german(battle, "panzers", "X16")):
        assert act.EXIT not in orders_for(battle, stays)
    carry_out(battle, near, act.EXIT)
    assert (near.place, near.on_table) == (EXITED, False)


@pytest.mark.rule("BAT-3.7")
def test_pinned_troops_cannot_advance():
    battle = field()
    rifles = ally(battle, "rifles", "N8", pinned=True)
    german(battle, "pak", "R8")
    moves = reach.moves(battle, rifles)
    assert at("L8") in moves and at("L9") not in moves and at("P8") not in moves
    assert not reach.doubles(battle, rifles)


@pytest.mark.rule("BAT-8.1", "RFR-17.1")
def test_only_recce_moves_before_the_first_turn():
    battle = field(step=RECCE)
    scouts, tanks = ally(battle, "scouts", "N1"), ally(battle, "tanks", "A1")
    assert furthest(scouts, [action - act.GO for action in orders_for(battle, scouts)]) == 5
    assert not list(orders_for(battle, tanks))


@pytest.mark.rule("BAT-10.1")
def test_stormtroopers_move_one_hex_on_a_skill_test():
    battle = field(step=ASSAULT, side=GERMANS)
    panzers = german(battle, "panzers", "N12", fired=True)
    assert furthest(panzers, [action - act.GO for action in orders_for(battle, panzers)]) == 1
    for roll, end in ((2, "N12"), (3, "N13")):
        with rolling(battle, roll):
            go(battle, panzers, "N13")
        assert panzers.hex == at(end)
    assert not list(orders_for(battle, ally(battle, "tanks", "A1")))


@pytest.mark.rule("BAT-10.1")
@pytest.mark.parametrize(
    ("name", "state"),
    [
        ("rifles", {"alive": 0b111110}),
        ("rifles", {"pinned": True}),
        ("rifles", {"doubled": True}),
        ("mortars", {"bombarded": True}),
        ("pak", {"fired": True}),
        ("stug", {"bailed": 1}),
    ],
)
def test_who_cannot_make_a_stormtrooper_move(name, state):
    battle = field(step=ASSAULT, side=GERMANS)
    assert list(orders_for(battle, german(battle, name, "C12")))
    assert not list(orders_for(battle, german(battle, name, "N12", **state)))


@pytest.mark.rule("BAT-11.3")
@pytest.mark.parametrize(
    ("work", "name", "row", "seen"),
    [
        ("wire", "tanks", 4, True),
        ("obstacle", "tanks", 3, False),
        ("mines", "rifles", 8, False),
        ("mines", "pioneers", 8, True),
        ("mines", "pioneers", 7, False),
    ],
)
def test_noticing_works(work, name, row, seen):
    battle, _ = fortified(work, name, found=False, hex=at(f"N{row}"))
    works.notice_works(battle)
    assert bool(battle.found) == bool(battle.journal) == seen


@pytest.mark.rule("BAT-11.4")
@pytest.mark.parametrize(
    ("work", "name", "rolls", "end"),
    [
        ("wire", "rifles", [2], "N8"),
        ("wire", "rifles", [3], "N10"),
        ("wire", "tank", [1], "N9"),
        ("wire", "tank", [2], "N10"),
        ("wire", "cars", [], "N8"),
        ("obstacle", "rifles", [], "N10"),
        ("obstacle", "tank", [2], "N8"),
        ("obstacle", "tank", [3], "N10"),
        ("obstacle", "cars", [], "N8"),
    ],
)
def test_crossing_wire_and_obstacles(work, name, rolls, end):
    battle, platoon = fortified(work, name, found=False)
    with rolling(battle, *rolls):
        go(battle, platoon, "N10")
    assert platoon.hex == at(end)


@pytest.mark.rule("BAT-11.5")
@pytest.mark.parametrize(
    ("name", "rolls", "after"),
    [
        ("tank", [3], (1, 0, False, "N10")),
        ("tank", [2, 5], (1, 0, False, "N9")),
        ("tank", [2, 4, 1], (1, 1, False, "N9")),
        ("pioneers", [3, 2, 3, 2], (2, 0, True, "N9")),
    ],
)
def test_minefields(name, rolls, after):
    battle, platoon = fortified("mines", name, found=False)
    with rolling(battle, *rolls):
        go(battle, platoon, "N10")
    assert (platoon.alive.bit_count(), platoon.bailed, platoon.pinned, GRID.label(platoon.hex)) == after
    assert battle.found == (at("N9"),)


@pytest.mark.rule("BAT-11.5", "RFR-6.7", "BAT-2.8")
def test_a_platoon_destroyed_on_its_way_neither_drifts_nor_leaves():
    for action in (act.GO + at("N16"), act.EXIT):
        battle = field(weather="fog")
        battle.works = {at(label): "mines" for label in ("M15", "N15", "O15")}
        tank = ally(battle, "tank", "N14")
        with rolling(battle, 1, 1, 1):
            carry_out(battle, tank, action)
        assert tank.place == "destroyed"


@pytest.mark.rule("BAT-11.5")
def test_germans_know_the_gaps_in_their_own_mines():
    battle, _ = fortified("mines", "rifles", hex=at("A1"))
    stug = german(battle, "stug", "N10")
    with rolling(battle):
        movement.move(battle, stug, (at("N9"), at("N8")))
    assert stug.hex == at("N8")


@pytest.mark.rule("BAT-11.6")
def test_pioneers_clear_a_work_on_one_passed_skill_test():
    south = act.CLEAR + 3
    assert south not in orders_for(*fortified("mines", "rifles"))
    assert south not in orders_for(*fortified("mines", "pioneers", pinned=True))
    battle, pioneers = fortified("mines", "pioneers")
    for rolls, left in (((2, 2, 2), 1), ((1, 3, 1), 0)):
        assert south in orders_for(battle, pioneers)
        with rolling(battle, *rolls):
            carry_out(battle, pioneers, south)
        assert len(battle.works) == len(battle.found) == left


@pytest.mark.rule("BAT-2.1", "BAT-11.4", "BAT-11.5")
def test_a_path_goes_round_known_works_and_wheels_may_brave_only_mines():
    battle, tank = fortified("mines", "tank")
    assert at("N9") not in reach.moves(battle, tank)[at("N10")]
    assert at("N9") in reach.moves(*fortified("mines", "cars"))
    assert at("N9") not in reach.moves(*fortified("wire", "cars"))


@pytest.mark.rule("BAT-2.2", "BAT-2.3")
def test_the_double_cannot_end_on_a_friend():
    battle = field()
    ally(battle, "tanks", "A1")
    assert at("A1") not in reach.doubles(battle, ally(battle, "rifles", "A4"))


@pytest.mark.rule("RFR-6.6", "BAT-2.4")
def test_very_difficult_going_still_takes_a_skill_test_in_the_rain():
    battle = field({"N2": "stream"}, weather="rain")
    tank = ally(battle, "tank", "N1")
    with rolling(battle, 2):
        go(battle, tank, "N2")
    assert tank.bogged


@pytest.mark.rule("BAT-3.7", "BAT-2.6", "BAT-2.8")
@pytest.mark.parametrize("pinned", [False, True])
def test_pinned_troops_neither_mount_nor_leave(pinned):
    battle = field()
    orders = list(orders_for(battle, ally(battle, "lorried", "N16", pinned=pinned)))
    assert (act.MOUNT in orders) == (act.EXIT in orders) == (not pinned)


@pytest.mark.rule("BAT-2.7")
def test_passengers_stay_aboard_a_transport_that_survives():
    battle = field()
    riders = ally(battle, "lorried", "N1", mounted=True)
    with rolling(battle, 5):
        take_hits(battle, riders, [Hit(12, 3)], None)
    assert riders.mounted and not riders.pinned


@pytest.mark.rule("RFR-6.6", "BAT-2.8")
def test_rain_can_bog_a_tank_on_its_last_step_off_the_table():
    battle = field(weather="rain")
    tank = ally(battle, "tank", "C16")
    with rolling(battle, 1):
        carry_out(battle, tank, act.EXIT)
    assert (tank.bogged, tank.on_table) == (1, True)
