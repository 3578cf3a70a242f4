"""Exits by road, key ground, and the missions that are made of them."""

import pytest

import umpire_ai as ua
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import knowledge
from scenarios.rhine.battle.display.board import battle_board
from scenarios.rhine.battle.display.terms import victory_of
from scenarios.rhine.battle.display.units import battle_situation
from scenarios.rhine.battle.game import FLOW
from scenarios.rhine.battle.platoon import ALLIES, EXITED, GERMANS
from scenarios.rhine.battle.position import ASSAULT, MOVEMENT
from scenarios.rhine.battle.rules.mission import goals
from scenarios.rhine.battle.steps.orders import orders_for
from scenarios.rhine.battle.table import GRID
from tests.scenarios.rhine.battle.field import ally, at, do, events, field, german, order, start_turn
from tests.scenarios.rhine.conformance import check_game
from umpire_ai.kernel.dice import Dice

VILLAGES = dict.fromkeys(("G12", "G13", "H12", "U13"), "buildings")
MISSIONS = ("breakthrough", "objectives", "strongpoint", "defence", "rearguard", "open-edge")


def labels(hexes):
    return [GRID.label(hex_) for hex_ in hexes]


def at_the_road(where="N14", **facts):
    """Two more platoons stay behind, so that one leaving wins nothing."""
    battle = field(road=True, **facts)
    tanks = ally(battle, "tanks", where)
    ally(battle, "tanks", "A1"), ally(battle, "tanks", "B1"), german(battle, "panzers", "AB9")
    return battle, tanks


def ending(battle):
    return battle.result and (battle.result.allied_win, battle.result.reason, battle.result.ending)


@pytest.mark.rule("BAT-2.8")
@pytest.mark.parametrize(("where", "leaves"), [("N14", True), ("M16", True), ("Q16", True), ("C16", False)])
def test_a_platoon_leaves_only_at_or_beside_a_roads_end(where, leaves):
    battle, tanks = at_the_road(where)
    assert labels(battle.mission.exits) == ["M16", "N16", "O16"]
    assert (act.EXIT in orders_for(battle, tanks)) == leaves


@pytest.mark.rule("BAT-2.8")
def test_the_open_edge_can_be_left_anywhere_and_past_anyone():
    battle, tanks = at_the_road("C16", mission="open-edge")
    german(battle, "pak", "D16")
    order(battle, tanks, act.EXIT)
    assert tanks.place == EXITED


@pytest.mark.rule("BAT-2.13")
@pytest.mark.parametrize(
    ("guard", "where", "state", "shut"),
    [
        ("pak", "N15", {}, True),
        ("pak", "P16", {}, True),  # 3 hexes from M16
        ("pak", "Q16", {}, False),  # 4 from M16
        ("pak", "N15", {"pinned": True}, False),
        ("panzers", "N15", {"bailed": 0b111}, False),
        ("hmg", "N15", {}, False),  # It cannot hurt a tank.
    ],
)
def test_a_known_guard_shuts_the_road(guard, where, state, shut):
    battle, tanks = at_the_road("M15")
    german(battle, guard, where, **state)
    assert (act.EXIT not in orders_for(battle, tanks)) == shut


@pytest.mark.rule("BAT-2.13")
@pytest.mark.parametrize(("ground", "fires"), [({}, True), (dict.fromkeys(("O15", "O16"), "woods"), False)])
def test_a_hidden_guard_leaves_the_order_legal_and_then_stops_the_platoon(ground, fires):
    battle, tanks = at_the_road("N16", ground=ground)
    pak = german(battle, "pak", "P16", hidden=True)
    order(battle, tanks, act.EXIT)
    assert tanks.hex == at("N16") and not pak.hidden
    assert "guarded by pak" in events(battle, "road_shut", seat=0)[0].text
    assert pak.fired == fires


@pytest.mark.rule("RFR-18.3")
@pytest.mark.parametrize(
    ("where", "panzers", "concedes"), [("N13", 0b001, True), ("N12", 0b001, False), ("N13", 0b011, False)]
)
def test_the_germans_concede_sooner_once_the_allies_are_in_the_last_four_rows(where, panzers, concedes):
    battle = field()
    ally(battle, "tanks", where), german(battle, "panzers", "AB16", alive=panzers)
    start_turn(battle, GERMANS)
    assert ending(battle) == ((True, "concession", "concession") if concedes else None)


@pytest.mark.rule("BAT-12.1")
def test_key_ground_is_the_heart_of_each_village():
    battle = field({**VILLAGES, "N12": "rise", "N3": "buildings"}, mission="objectives")
    assert labels(battle.mission.key_ground)[1:] == ["U13"] and labels(battle.mission.key_ground)[0] in VILLAGES
    board = battle_board(battle, ())
    assert {mark.hex for mark in board.marks} == set(labels(battle.mission.key_ground))


@pytest.mark.rule("BAT-12.1")
def test_with_no_village_a_bridge_beats_a_rise():
    battle = field({"N13": "stream", "E12": "rise"}, road=True, mission="strongpoint")
    assert labels(battle.mission.key_ground) == ["N13"]


def at_the_farm(attacker="tanks", where="U12", **state):
    battle = field(VILLAGES, mission="objectives", step=ASSAULT)
    ally(battle, attacker, where, **state), ally(battle, "tanks", "A1"), german(battle, "panzers", "A16")
    return battle


@pytest.mark.rule("BAT-12.2", "RFR-18.3")
def test_key_ground_must_be_held_through_the_german_turn():
    battle = at_the_farm()
    start_turn(battle, GERMANS)
    assert ending(battle) is None and events(battle, "key_ground", seat=1)[0].data == {"hex": "U13", "taken": True}
    start_turn(battle, ALLIES)
    assert ending(battle) == (True, "concession", "key_ground_taken") and battle.result.turn == 1


@pytest.mark.rule("BAT-12.2")
@pytest.mark.parametrize(
    ("attacker", "where", "state"), [("tanks", "U11", {}), ("hq", "U13", {}), ("tanks", "U12", {"bailed": 0b111})]
)
def test_only_a_working_fighting_platoon_beside_it_takes_key_ground(attacker, where, state):
    battle = at_the_farm(attacker, where, **state)
    start_turn(battle, ALLIES)
    assert ending(battle) is None


@pytest.mark.rule("BAT-12.2")
def test_a_hidden_garrison_shows_itself_and_keeps_the_ground():
    battle = at_the_farm()
    garrison, further = german(battle, "rifles", "U14", hidden=True), german(battle, "rifles", "U15", hidden=True)
    battle.dice = Dice.scripted([1] * 9)
    start_turn(battle, GERMANS)
    assert not garrison.hidden and further.hidden
    start_turn(battle, ALLIES)
    assert ending(battle) is None


@pytest.mark.rule("BAT-12.2", "RFR-20.2")
@pytest.mark.parametrize(("where", "won"), [("U12", True), ("U11", False)])
def test_ground_taken_on_the_last_turn_counts(where, won):
    battle = at_the_farm(where=where)
    battle.turn = battle.turn_limit
    start_turn(battle, ALLIES)
    assert battle.result.allied_win == won


def attacked(where):
    battle = field({"G4": "buildings", "U4": "buildings"}, mission="defence")
    ally(battle, "rifles", "G4"), german(battle, "panzers", where)
    return battle


@pytest.mark.rule("BAT-12.3", "RFR-20.3")
def test_the_allies_must_withdraw_once_the_germans_have_held_key_ground_through_their_turn():
    battle = attacked("U5")
    start_turn(battle, ALLIES)
    assert ending(battle) is None
    start_turn(battle, GERMANS)
    assert ending(battle) == (False, "withdrawal", "key_ground_lost")


@pytest.mark.rule("BAT-12.3", "RFR-18.3")
def test_the_germans_concede_an_attack_that_has_failed_when_time_runs_out():
    battle = attacked("G5")
    battle.turn = battle.turn_limit
    start_turn(battle, ALLIES)
    assert ending(battle) == (True, "concession", "attack_failed")


@pytest.mark.rule("BAT-12.3", "RFR-8.3")
@pytest.mark.parametrize("options", [{"mission": "defence"}, {"surprise": True}])
def test_attacking_germans_are_not_dug_in_and_the_allies_are(options):
    game = ua.load_game("rhine-battle", placement="quick", company="us-armored-infantry", **options)
    for seed in range(4):
        state = game.new_state(seed)
        while not state.position.turn:
            state.apply(state.legal_actions()[-1])
        battle = state.position
        assert battle.mission.attacker == GERMANS and not battle.works
        assert not any(p.dug_in for p in battle.germans)
        assert all(p.dug_in and not p.mounted for p in battle.allies if p.kind.counts)


def rearguard(turn):
    """Three platoons besides the gun, so two must get away."""
    battle = field(road=True, mission="rearguard", side=GERMANS)
    battle.turn, battle.turn_limit = turn, 7
    ally(battle, "tanks", "A1"), german(battle, "pak", "O16"), german(battle, "rifles", "A9")
    return battle, german(battle, "panzers", "N14"), german(battle, "rifles", "M16", hidden=True)


@pytest.mark.rule("BAT-12.4")
def test_a_rearguard_wins_when_half_its_platoons_have_slipped_away():
    battle, panzers, rifles = rearguard(5)
    order(battle, rifles, act.EXIT)
    assert ending(battle) is None and not rifles.hidden
    order(battle, panzers, act.EXIT)
    assert ending(battle) == (False, "time", "slipped_away")


@pytest.mark.rule("BAT-12.4")
def test_a_rearguard_cannot_leave_early_or_past_the_allies_or_with_its_guns():
    battle, panzers, _ = rearguard(4)
    assert act.EXIT not in orders_for(battle, panzers)
    battle.turn = 5
    assert act.EXIT in orders_for(battle, panzers) and act.EXIT not in orders_for(battle, battle.germans[0])
    ally(battle, "tanks", "N15")
    assert act.EXIT not in orders_for(battle, panzers)


@pytest.mark.rule("BAT-12.4")
def test_a_rearguard_that_is_still_there_when_time_runs_out_is_cut_off():
    battle, _, _ = rearguard(7)
    start_turn(battle, ALLIES)
    assert ending(battle) == (True, "concession", "cut_off")


def test_the_allies_learn_nothing_of_how_many_must_slip_away_and_never_guess_that_they_have():
    battle, panzers, _ = rearguard(5)
    order(battle, panzers, act.EXIT)
    start_turn(battle, ALLIES)
    known = knowledge.redact(battle, 0)
    assert "; 1 German platoon away;" in victory_of(known, ALLIES).standing
    for seed in range(30):
        guess = knowledge.sample(known, 0, Dice.seeded(seed))
        do(guess, act.DONE)
        assert guess.result is None and guess.step != MOVEMENT


@pytest.mark.rule("BAT-12.4")
def test_the_facts_give_a_rearguards_progress_and_each_sides_losses():
    battle, panzers, _ = rearguard(5)
    order(battle, panzers, act.EXIT)
    tanks = battle.allies[0]
    worth, tanks.alive = tanks.value, 0
    allied, own = (battle_situation(knowledge.redact(battle, side), side)["numbers"] for side in (ALLIES, GERMANS))
    assert (own["slips_made"], own["slips_needed"]) == (1, 2)
    assert (allied["slips_made"], allied["slips_needed"]) == (1, 0)
    assert (allied["losses"], allied["enemy_losses"]) == (own["enemy_losses"], own["losses"]) == (round(worth), 0)


def test_in_other_missions_the_germans_have_no_exit():
    battle = field(road=True, side=GERMANS)
    battle.turn = 8
    ally(battle, "tanks", "A1")
    do(battle, act.SELECT + battle.germans.index(german(battle, "panzers", "N16")))
    assert act.EXIT not in FLOW.legal(battle)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"mission": "raid"}, "no mission called 'raid'. Choose from breakthrough, objectives"),
        ({"mission": "rearguard", "surprise": True}, "surprise attack's mission is defence"),
        ({"mission": "defence", "prepared": True}, "has no prepared position"),
    ],
)
def test_a_mission_that_cannot_be_played_is_refused(options, words):
    with pytest.raises(ua.OptionError, match=words):
        ua.load_game("rhine-battle", **options)


@pytest.mark.parametrize("mission", MISSIONS[1:5])
def test_each_mission_passes_the_conformance_checks(mission):
    game = ua.load_game("rhine-battle", mission=mission, placement="quick")
    assert check_game(game, games=1, checkpoints=3, samples=1) is None


def test_a_player_can_add_a_mission(tmp_path):
    ua.load_game("rhine-battle").data_files.export(tmp_path)
    path = tmp_path / "missions.toml"
    extra = '[missions.raid]\nname = "Raid"\nexits = "none"\nkey_ground = 3\nto_take = {}\nturns_by_die = [4]\n'
    shipped = path.read_text("utf-8")
    path.write_text(shipped + extra.format(2), "utf-8")
    battle = ua.load_game("rhine-battle", data=tmp_path, mission="raid", placement="random").new_state(1).position
    assert (len(battle.mission.key_ground), battle.mission.to_take, battle.turn_limit) == (3, 2, 4)
    path.write_text(shipped + extra.format(4), "utf-8")
    with pytest.raises(ua.DataError, match="no more than key_ground, which is 3"):
        ua.load_game("rhine-battle", data=tmp_path)


@pytest.mark.rule("BAT-2.13")
@pytest.mark.parametrize(("mission", "scouts"), [("breakthrough", True), ("open-edge", False)])
def test_leaving_from_the_exit_itself_shows_that_no_guard_hides_there(mission, scouts):
    battle, tanks = at_the_road("N16", mission=mission)
    order(battle, tanks, act.EXIT)
    assert tanks.place == EXITED
    assert any(event.reveals for event in events(battle, seat=0)) == scouts


def test_each_side_is_told_its_own_goal_before_it_chooses_and_again_in_full():
    game = ua.load_game("rhine-battle", mission="rearguard", placement="policy")
    match, shown = ua.Match(game, 1, ["doctrine"] * 2), {}
    while match.state.position.step in ("hiding", "muster", "supply"):
        seat = match.state.to_move
        shown.setdefault(seat, match.state.view(seat).board().victory.aim)
        match.step()
    for seat, goal in enumerate(["break the Germans; or get", "break the Allies; or delay them until turn 5"]):
        (told,) = [event.text for event in match.journal(seat) if event.kind == "mission"]
        assert goal in told
    assert shown == {
        0: "Get half the platoons off the German edge by road, or stop the Germans getting away",
        1: "Delay the Allies, then from turn 5 get half your platoons away",
    }


def test_the_open_edge_of_an_old_save_names_no_roads_though_a_pond_lies_on_it():
    battle = field({"C16": "pond"}, road=True, mission="open-edge")
    battle.mission = battle.mission._replace(exits=tuple(range(420, 448)))
    assert goals.exit_roads(battle) == []
