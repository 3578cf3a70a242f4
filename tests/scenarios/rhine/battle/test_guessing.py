"""The Allies' guesses at hidden Germans fit all that they have seen."""

import json
from statistics import mean

import pytest

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import knowledge
from scenarios.rhine.battle.position import MOVEMENT, HouseRules, dump_battle, load_battle
from scenarios.rhine.battle.rules import sight
from scenarios.rhine.battle.rules.mission.exits import guards
from scenarios.rhine.battle.rules.mission.key_ground import can_hold
from scenarios.rhine.battle.rules.turn import end_step
from scenarios.rhine.battle.table import GRID, HEXES
from scenarios.rhine.games.battle import RhineBattle
from tests.scenarios.rhine.battle.field import BOOK, ally, at, field, german, order, rolling
from umpire_ai import Dice


def guesses(battle, count=60):
    """The hidden Germans of each sample, from a view that has been through a save."""
    known = knowledge.redact(load_battle(BOOK, json.loads(json.dumps(dump_battle(battle)))), 0)
    return [sight.hiding(knowledge.sample(known, 0, Dice.seeded(seed))) for seed in range(count)]


def in_range(battle, guess, label):
    return any(GRID.distance(p.hex, at(label)) <= sight.weapon_range(battle, p) for p in guess)


def probed(**facts):
    """The platoon at C8 takes a test, and fails it. The one at Z8 takes none."""
    battle = field(**facts)
    west, east = ally(battle, "tanks", "C8"), ally(battle, "tanks", "Z8")
    german(battle, "rifles", "C12", hidden=True)
    with rolling(battle, 1):
        end_step(battle)
    return battle, west, east


@pytest.mark.rule("RFR-15.4", "RFR-15.5")
def test_guesses_account_for_the_tests_long_after_the_allies_have_moved_on():
    battle, west, east = probed()
    west.hex, east.hex, battle.step = at("A1"), at("B1"), MOVEMENT
    end_step(battle)
    assert not west.tested
    for guess in guesses(battle):
        assert in_range(battle, guess, "C8")
        assert not in_range(battle, guess, "Z8") and not in_range(battle, guess, "A1")


@pytest.mark.rule("RFR-15.4")
def test_a_platoon_that_is_found_accounts_for_the_tests_in_its_range():
    battle = field()
    ally(battle, "tanks", "C8")
    ally(battle, "tanks", "Z8")
    hider, _ = german(battle, "rifles", "C12", hidden=True), german(battle, "rifles", "Z12", hidden=True)
    with rolling(battle, 1, 1):
        end_step(battle)
    assert battle.clues.unexplained == (at("C8"), at("Z8"))
    sight.reveal(battle, hider, "RFR-17.5", "Opening fire")
    assert battle.clues.unexplained == (at("Z8"),)


@pytest.mark.rule("RFR-15.5")
def test_silent_tests_tell_nothing():
    battle, _, _ = probed(house=HouseRules(silent_detection=True))
    other = field(house=HouseRules(silent_detection=True))
    ally(other, "tanks", "C8")
    ally(other, "tanks", "Z8")
    german(other, "rifles", "N16", hidden=True)
    end_step(other)
    assert dump_battle(knowledge.redact(battle, 0)) == dump_battle(knowledge.redact(other, 0))
    assert any(in_range(battle, guess, "Z8") for guess in guesses(battle))


@pytest.mark.rule("RFR-17.3", "RFR-17.4")
def test_guessed_platoons_are_as_near_twitching_as_real_ones_and_none_has_outlasted_a_certain_twitch():
    battle = field(house=HouseRules("random"))
    ally(battle, "rifles", "N10")  # Its range is 5 hexes.
    german(battle, "rifles", "A16", hidden=True)
    for _ in range(2):
        sight.twitch(battle)
    turns = {(GRID.distance(p.hex, at("N10")) <= 5, p.turns_in_range) for guess in guesses(battle) for p in guess}
    assert turns == {(True, 2), (False, 0)}
    for _ in range(4):  # The sixth roll needs a 1.
        sight.twitch(battle)
    assert min(GRID.distance(p.hex, at("N10")) for guess in guesses(battle) for p in guess) == 6


@pytest.mark.rule("BAT-2.9")
def test_nothing_is_guessed_where_the_allies_have_driven():
    battle = field(road=True, prepared=True)
    tanks = ally(battle, "tanks", "N9")
    german(battle, "rifles", "A16", hidden=True)
    order(battle, tanks, act.GO + at("N13"))
    known, road = knowledge.redact(battle, 0), {at(f"N{row}") for row in range(10, 14)}
    for seed in range(150):
        world = knowledge.sample(known, 0, Dice.seeded(seed))
        assert road.isdisjoint([*world.works, *[platoon.hex for platoon in world.germans]])


@pytest.mark.rule("BAT-12.2")
def test_no_garrison_is_guessed_at_key_ground_that_the_allies_have_reached():
    battle = field(mission="strongpoint", house=HouseRules(silent_detection=True))
    [place] = battle.mission.key_ground
    german(battle, "rifles", "A16", hidden=True)

    def garrisons():
        return sum(can_hold(p) and GRID.distance(p.hex, place) <= 1 for guess in guesses(battle) for p in guess)

    ally(battle, "rifles", GRID.label(place))
    assert garrisons() > 0
    end_step(battle)
    assert garrisons() == 0


@pytest.mark.rule("BAT-2.13")
def test_no_guard_is_guessed_at_an_exit_that_a_platoon_has_left_by():
    battle = field(road=True, mission="breakthrough")
    leaver, stayer = ally(battle, "tanks", "N16"), ally(battle, "tanks", "A1")
    ally(battle, "tanks", "B1")
    german(battle, "rifles", "A9", hidden=True)

    def guarded():
        return sum(guards(battle, platoon, at("N16"), stayer) for guess in guesses(battle) for platoon in guess)

    assert guarded() > 0
    order(battle, leaver, act.EXIT)
    assert not leaver.on_table and guarded() == 0


def test_clues_that_rule_everything_out_still_give_a_battle_that_goes_on():
    battle, _, _ = probed()
    battle.clues = battle.clues._replace(untested=tuple(range(HEXES)))
    battle.trodden = 2**HEXES - 1
    for guess in guesses(battle, 10):
        assert len({platoon.hex for platoon in guess}) == len(guess) > 0


@pytest.mark.rule("RFR-12.2")
def test_guessed_forces_resemble_the_generators():
    def make_up(germans):
        return (
            sum(p.value for p in germans),
            sum(p.kind.counts for p in germans),
            sum(p.kind.anti_tank_guns for p in germans),
            sum(p.kind.role == "hq" for p in germans),
        )

    game = RhineBattle(placement="policy", sector="infantry", terrain="open", prepared=False)
    states = [game.new_state(seed) for seed in range(12)]
    real = [make_up(state.position.germans) for state in states]
    guessed = [make_up(state.view(0).sample(seed).position.germans) for state in states[:4] for seed in range(30)]
    for ours, theirs in zip(zip(*guessed, strict=True), zip(*real, strict=True), strict=True):
        assert mean(ours) == pytest.approx(mean(theirs), rel=0.15)
