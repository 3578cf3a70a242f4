"""Whole battles: the event contract, what must hold at every decision, secrecy and repeatability."""

import json
import os
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

import umpire_ai as ua
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import knowledge
from scenarios.rhine.battle.display.board import battle_board
from scenarios.rhine.battle.game import FLOW
from scenarios.rhine.battle.platoon import ALLIES, GERMANS
from scenarios.rhine.battle.position import (
    CONTACT,
    COUNTERATTACK,
    MOVEMENT,
    OVER,
    SURPRISE,
    Contingent,
    HouseRules,
    dump_battle,
    load_battle,
)
from scenarios.rhine.battle.steps import flow
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.games.battle import RhineBattle
from tests.scenarios.rhine.battle.field import BOOK, ally, at, events, field, german, roster, set_up
from tests.scenarios.rhine.conformance import check_game
from umpire_ai.kernel.dice import Dice

FORCE = roster("hq", "troop", "lorried", "half-tracked", "mixed", "scouts", "pioneers", "battery", "medics", "arv")
WEATHERS = ("fair", "snow", "rain", "fog")


def brawler(battle, dice):
    """A player who closes in and attacks, and so reaches the rules that random play seldom does."""
    legal = [action for action in FLOW.legal(battle) if action != act.WITHDRAW]
    eager = [action for action in legal if action not in (act.DONE, act.HOLD)] or legal
    attacks = [action for action in eager if act.FIRE <= action < act.GO]
    moves = [action for action in eager if action >= act.GO]
    platoon = flow.in_hand(battle)
    if attacks or not moves or platoon is None or dice.below(6) == 0:
        return dice.pick(attacks or eager)
    enemies = [enemy.hex for enemy in battle.on_table(1 - platoon.side) if platoon.on_table] or [at("N8")]
    return min(moves, key=lambda action: min(GRID.distances(action - act.GO)[hex_] for hex_ in enemies))


def rare_battle(seed):
    """Two forces, chosen casualties and German deployment, in each weather and kind of battle."""
    forces = (Contingent(0, "british", False, hot_meal=True), Contingent(1, "american", True))[: 1 + seed % 2]
    return set_up(
        *[FORCE] * len(forces),
        seed=seed,
        forces=forces,
        german_seat=2,
        sector=("infantry", "panzergrenadier")[seed // 2 % 2],
        landscape="farm",
        weather=WEATHERS[seed // 2 % 4],
        first_hex=False,
        prepared=seed % 3 == 0,
        cause={4: SURPRISE, 8: COUNTERATTACK}.get(seed % 10, CONTACT),
        house=HouseRules("policy", choose_casualties=True),
    )


def check_position(battle):
    assert battle.dice.tray == []
    for side in (ALLIES, GERMANS):
        stands = [platoon.hex for platoon in battle.on_table(side) if not platoon.kind.shares_hex]
        assert len(stands) == len(set(stands))
    assert not {p.hex for p in battle.on_table(ALLIES)} & {p.hex for p in battle.on_table(GERMANS)}
    for platoon in battle.allies + battle.germans:
        assert not platoon.alive & ~platoon.fielded and not (platoon.bailed | platoon.bogged) & ~platoon.alive
        assert not platoon.alive & (platoon.captured | platoon.patched)
        assert platoon.body or not platoon.on_table


def check_secrecy(battle, fresh):
    """A hidden platoon has no tag yet, so its bare name would show in the text."""
    shown = {platoon.name for platoon in battle.germans if not platoon.hidden}
    secret = {p.name for p in battle.germans if p.hidden} - shown - {p.name for p in battle.allies}
    for event in fresh:
        if 0 in event.seen_by and event.kind != "debrief":
            assert "" not in (event.data.get("platoon"), event.data.get("target"))
            assert not [name for name in secret if event.text.startswith(name + " ") and " (g" not in event.text]
            assert not {"budget", "spent", "turn_limit", "prepared", "archetype"} & set(event.data)
            assert not (event.rolls and event.kind in ("reveal", "detection_test", "turn", "works_found"))


def check_view(battle):
    """The seat to move can read its choices, and a guess at the rest offers the same ones."""
    seat, legal = FLOW.to_move(battle), FLOW.legal(battle)
    known = knowledge.redact(load_battle(BOOK, json.loads(json.dumps(dump_battle(battle)))), seat)
    choices = battle_board(known, FLOW.choices(known, legal, GRID, False)).choices
    assert len({choice.label for choice in choices}) == len(legal)
    assert FLOW.legal(knowledge.sample(known, seat, Dice.seeded("guess"))) == legal


def points_lost(platoons, won):
    lost = [(p, p.fielded & ~p.alive & ~(p.patched * won)) for p in platoons]
    return sum(price for p, teams in lost for n, price in enumerate(p.kind.prices) if teams >> n & 1)


@pytest.mark.rule("RFR-15.1", "RFR-18.6", "RFR-21.1", "RFR-25.5")
@pytest.mark.parametrize("seed", range(12))
def test_a_hard_fought_battle_keeps_its_secrets_and_its_accounts(seed):
    battle, dice, turns = rare_battle(seed), Dice.seeded("brawl", seed), 0
    while battle.step != OVER:
        told, turns = len(battle.journal), turns + 1
        if battle.questions or turns % 40 == 0:
            check_view(battle)
        FLOW.advance(battle, brawler(battle, dice))
        check_position(battle)
        check_secrecy(battle, battle.journal[told:])
    result, [debrief] = battle.result, events(battle, "debrief")
    assert result.allied_losses == pytest.approx(points_lost(battle.allies, result.allied_win), abs=0.501)
    assert result.german_losses == pytest.approx(points_lost(battle.germans, False), abs=0.501)
    assert result.victory_points == sum(item["points"] for item in debrief.data["items"])


def allied_story(battle):
    """Everything that the Allies see and may do, while the Germans only end their steps."""
    dice, story = Dice.seeded("story"), []
    while (
        battle.turn <= 5 and battle.step != OVER and (battle.turn, battle.side, battle.step) != (5, GERMANS, MOVEMENT)
    ):
        known = knowledge.redact(battle, 0)
        legal = FLOW.legal(battle) if FLOW.to_move(battle) == 0 else []
        story.append((dump_battle(known), legal))
        near = [a for a in legal if a != act.WITHDRAW and (a < act.GO or GRID.column(a - act.GO) < 6)]
        FLOW.advance(battle, dice.pick(near[1:] or near) if legal else act.DONE)
    return story, events(battle, seat=0)


@pytest.mark.rule("RFR-11.2", "RFR-12.3", "RFR-12.8", "RFR-15.1", "RFR-15.5")
def test_the_allies_cannot_tell_two_battles_apart_by_what_is_hidden():
    def skirmish(limit, budget, far_off):
        battle = field(weather="rain")
        battle.turn_limit, battle.purse = limit, battle.purse._replace(budget=budget, reduction=budget // 100)
        for n, name in enumerate(far_off):
            german(battle, name, f"AB{16 - n}", hidden=True)
        battle.works = {at("AB9"): "mines"} if len(far_off) > 1 else {}
        ally(battle, "tanks", "B4")
        ally(battle, "rifles", "D4")
        german(battle, "rifles", "C9", hidden=True)
        german(battle, "stug", "E10", hidden=True)
        return allied_story(battle)

    story, told = skirmish(5, 900, ["panzers"])
    assert {"reveal", "fire", "detection_test"} <= {event.kind for event in told}
    assert skirmish(8, 1100, ["hq", "pak", "panzers"]) == (story, told)


def played(seed, **options):
    state, dice = RhineBattle(**options).new_state(seed, []), Dice.seeded("player", seed)
    while not state.is_over:
        state.apply(brawler(state.position, dice))
    return state


def test_the_events_that_front_ends_rely_on():
    state = played(3, placement="quick", points=2100, weather="rain", light="dusk", allied_air="limited")
    [setup], [briefing], [result], [debrief] = (
        [event for event in state.journal if event.kind == kind]
        for kind in ("battle_setup", "briefing", "battle_result", "debrief")
    )
    public = {"size": 2100, "surprise": False, "weather": "rain", "light": "dusk", "allied_air": "limited"}
    secret = {"base_points", "prepared", "budget", "spent", "archetype", "turn_limit"}
    assert setup.seen_by == () and set(setup.data) == {*public, "german_fighters", *secret}
    assert public.items() <= setup.data.items() and public.items() <= briefing.data.items()
    assert not secret & set(briefing.data) and all(debrief.data[key] == setup.data[key] for key in secret)
    assert set(result.data) == {
        "allied_win", "reason", "ending", "turn", "surprise", "german_losses", "allied_losses", "victory_points",
    }  # fmt: skip
    assert briefing.seen_by == result.seen_by == debrief.seen_by == (0, 1)
    assert state.returns() == ([1, -1] if result.data["allied_win"] else [-1, 1])
    assert state.outcome.reason == result.data["reason"]
    json.dumps([event.to_dict() for event in state.journal])


@pytest.mark.rule("RFR-8.3")
def test_a_surprise_attack_meets_the_whole_roster_with_equal_points():
    battle = RhineBattle(surprise=True, placement="policy", terrain="urban").new_state(1, []).position
    facts = events(battle, "battle_setup")[0].data
    assert facts["budget"] == facts["size"] == round(sum(platoon.value for platoon in battle.allies))
    assert facts["surprise"] and not facts["prepared"] and facts["light"] in ("pre-dawn", "day")


@pytest.mark.rule("RFR-15.1")
def test_a_seed_gives_one_force_and_table_under_thorough_and_random_placement():
    one, other = (RhineBattle(placement=mode).new_state(5).position for mode in ("thorough", "random"))
    assert one.table.to_dict() == other.table.to_dict() and one.purse == other.purse
    assert [(p.kind, p.teams) for p in one.germans] == [(p.kind, p.teams) for p in other.germans]
    assert [p.hex for p in one.germans] != [p.hex for p in other.germans]
    assert all(p.hidden and GRID.row(p.hex) >= 8 for p in one.germans + other.germans)


def fingerprint():
    state = played(2, placement="quick", prepared=True)
    return sha256(json.dumps([state.to_dict(), [event.to_dict() for event in state.journal]]).encode()).hexdigest()


def test_a_seed_gives_the_same_battle_in_another_process():
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    program = "from tests.scenarios.rhine.battle.test_whole_battles import fingerprint; print(fingerprint())"
    other = subprocess.run(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[4],
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        capture_output=True,
        text=True,
        check=True,
    )
    assert other.stdout.strip() == fingerprint()


@pytest.mark.parametrize("options", [{"placement": "quick"}, {"placement": "policy", "choose_losses": "allies"}])
def test_the_game_conforms(options):
    assert check_game(RhineBattle(**options), games=1, checkpoints=4, samples=1) is None


def test_a_surprise_attack_on_a_prepared_position_is_refused():
    with pytest.raises(ua.UmpireError, match="drop surprise or prepared"):
        ua.load_game("rhine-battle", surprise=True, prepared=True)


@pytest.mark.parametrize("name", ["rhine-battle", "race-for-the-rhine"])
@pytest.mark.parametrize("attribute", ["name", "seats", "book"])
def test_a_game_cannot_be_changed(name, attribute):
    with pytest.raises(AttributeError, match="never changes"):
        setattr(ua.load_game(name), attribute, "x")
