"""Whole campaigns, the board, the rules page and a kept save."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

import umpire_ai as ua
from scenarios.toppling import position as step
from scenarios.toppling.actions import PAY, PICK
from scenarios.toppling.adjudicator import Combat
from scenarios.toppling.data.ground import HEXES
from scenarios.toppling.data.rulebook import ALLIES, GERMANS
from scenarios.toppling.data.schema import TopplingOptions
from scenarios.toppling.rules.attacks import odds_in_words
from scenarios.toppling.rules.movement import rommel_accepts
from tests.scenarios.toppling.cells import ATTRITION, COMBAT
from tests.scenarios.toppling.field import Field, game
from umpire_ai.cli.drawing import board_text
from umpire_ai.cli.interactive.menu import look_at
from umpire_ai.testing import check_game
from umpire_ai.toolkit import Umpire

ROOT = Path(__file__).parents[3]
NAME = "toppling-the-reich"
RULE = r"TTR-\d\d|TOP-\d\.\d"


def board_of(field):
    return Umpire(game(), field.position, [0, 0]).view(field.position.side).board()


def test_it_conforms():
    check_game(ua.load_game(NAME, turn_limit=8), games=1, checkpoints=3, samples=1)
    short = ua.load_game(NAME, turn_limit=1, choose_losses="both")
    check_game(short, games=1, checkpoints=3, samples=1, policies=["doctrine", None])


def require_sound(position):
    for side in (ALLIES, GERMANS):
        hexes = Counter(unit.hex for unit in position.on_map(side) if unit.fights)
        assert position.stacked[side] == [hexes[hex_] for hex_ in range(HEXES)]
        assert position.battle or max(hexes.values(), default=0) <= 2
        assert not {unit.hex for unit in position.on_map(1 - side)} & set(hexes)
        assert all(position.control[hex_] == side for hex_ in hexes)
        assert min(position.asps[side], position.air[side], position.assets[side]) >= 0
    assert (
        position.step == step.LOSSES
        or position.rommel.hex < 0
        or rommel_accepts(position.troops(GERMANS, position.rommel.hex))
    )


@pytest.mark.parametrize("players", [("random", "random"), ("doctrine", "random")])
def test_a_campaign_keeps_the_rules_and_can_always_be_drawn(players):
    events, policies, seen = [], [ua.load_policy(name, seed=3) for name in players], set()
    state = ua.load_game(NAME, choose_losses="germans").new_state(3, events)
    while not state.is_over:
        view, position = state.view(state.to_move), state.position
        if (position.step, position.side, position.selected >= 0) not in seen:
            seen.add((position.step, position.side, position.selected >= 0))
            labels = [choice.label for choice in view.board().choices]
            assert len(set(labels)) == len(view.legal_actions())
        state.apply(policies[view.seat].act(view))
        if position.selected < 0:
            require_sound(position)
    assert [event.kind for event in events[-3:]] == ["debrief", "final_score", "final_score"]
    assert Counter(event.kind for event in events)["rail_repair"] == 16
    assert json.dumps([event.to_dict() for event in events])


def test_the_board_shows_the_odds_before_and_during_an_attack():
    field = Field("U5@I14 U8@I15 1US@G14 81K@J14").fighting()
    board = board_of(field)
    assert {counter.id: counter.badge for counter in board.counters if counter.badge} == {"81K": "3:1"}
    # The six results are S (Ex1), Ex1 DR1 twice, Ex2 DR1, D2 R1 and D2 R2: five retreats, and 9 steps to 5.
    plainly = "83% to drive the enemy back, who loses 1.5 steps on average to your 0.8."
    assert board.choices[-1].hint == f"At 3:1: {plainly}"
    assert "40 against 12 is 3:1. Results: S (Ex1) (1/6), Ex1 DR1 (2/6)" in " ".join(look_at(board, "81K"))
    during = board_of(field.do(board.choices[-1].action))
    hints = {choice.action: choice.hint for choice in during.choices}
    assert hints[PAY] == "It becomes 4:1, die +0 (40 against 12); 1 ASP"
    assert during.panels[0].rows[:2] == (("Odds", "40 against 12 is 3:1"), ("Die 1", "S (Ex1)"))


@pytest.mark.rule("TTR-46")
@pytest.mark.parametrize(
    ("attack", "defend", "column"),
    [(128, 8, "7:1 (the top column)"), (55, 8, "6:1"), (4, 16, "1:4"), (3, 16, "1:4 (the lowest column)")],
)
def test_odds_beyond_the_table_say_so(attack, defend, column):
    assert odds_in_words(Combat(attack, defend, declared=True)) == f"{attack} against {defend} is {column}"


def test_the_board_shows_supply_and_railheads():
    board = board_of(Field("U5@M13").moving().do((PICK, "U5")))
    marks = {look.name: {mark.hex for mark in board.marks if mark.kind == look.name} for look in board.legend}
    assert marks["railhead"] == {"I4", "I7", "I9", "I13"}
    assert (len(marks["supply line"]), {"O13", "P13"} & marks["no supply"]) == (4, {"P13"})
    assert "OUT OF SUPPLY" in next(choice.hint for choice in board.choices if choice.hex == "P13")


def test_the_railways_are_not_called_roads():
    board = ua.Board.from_dict(board_of(Field("U5@M13").moving()).to_dict())
    for text in (board_text(board), look_at(board, "B4")[0], board.to_svg()):
        assert "railway" in text and not re.search(r"\broad\b", text)


def test_the_rules_page_has_a_row_for_every_rule_and_lists_every_option_and_event():
    page, folder = game().rule_pages[0].read_text(encoding="utf-8"), ROOT / "scenarios" / "toppling"
    rows = Counter(re.findall(rf"^\| ({RULE}) \|", page, re.MULTILINE))
    tests = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.rglob("*.py"))
    code = "".join(path.read_text(encoding="utf-8") for path in folder.rglob("*.py"))
    assert set(rows.values()) == {1}
    assert set(re.findall(RULE, code)) <= set(rows) <= set(re.findall(RULE, tests))
    names = [*TopplingOptions.model_fields, *re.findall(r'\.tell(?:_about)?\([^"]*"(\w+)"', code)]
    assert [name for name in names if f"`{name}`" not in page] == []


def test_the_rules_page_has_the_published_tables_and_the_shipped_numbers():
    page, base = game().rule_pages[0].read_text(encoding="utf-8"), ua.load_game(NAME).book.base
    for table in (COMBAT, ATTRITION):
        assert all(f"| {row.replace(',', ' | ')} |" in page for row in table.splitlines()[1:])
    assert f"Allies {base.income[0]} ASPs, or {base.income[0] + base.antwerp_income} if" in page
    assert (
        f"and the Germans {base.income[1]}." in page and f"within {base.supply_range} hexes of a friendly rail" in page
    )
    assert f"restore {base.replacements[0]} steps and the Germans {base.replacements[1]}," in page
    assert f"start with {base.opening_vp[1]} VP" in page


def test_no_counters_id_can_be_taken_for_a_hex_or_a_choices_number():
    board = game().new_state(1).view(0).board()
    ids = {listing.id.upper() for listing in game().book.listings}
    assert not ids & {cell.label for cell in board.hexes} and not any(id_.isdigit() for id_ in ids)
