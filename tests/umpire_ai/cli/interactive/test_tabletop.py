"""The real table, umpired from the terminal."""

import json
import re

import pytest

import umpire_ai as ua
from tests.scenarios.rhine.tabletop.table import before_a_battle
from umpire_ai import defaults

BATTLE = ["rhine-battle", "-o", "tabletop=true", "-o", "placement=quick", "-o", "company=us-armored", "-o", "light=day"]
PLAY = ["play", *BATTLE, "--opponent", "regular", "--seed", "5", "--save", "table.umpire"]


def test_a_turn_is_entered_with_forms_and_the_table_is_put_back_from_the_save(umpire, monkeypatch):
    monkeypatch.setattr(defaults, "POLICY", "doctrine")
    typed = [
        "form remove_piece piece=all",
        "form add_piece ground=woods name=Big Wood left=30 near=20 wide=12",
        "done",
        "auto step",
        "form deployed left=30 near=6",
        "auto step",
        "done",
        "form moved platoon=Ta left=30 near=20 bogged=1",
        "done",
        "done",
    ]
    run = umpire(*PLAY, typed="\n".join(typed))
    assert run.status == 0 and "Orders for" in run.out and "Roll for me" in run.out
    lines = json.loads(umpire("rhine", "set-up", "table.umpire", "--json").out)
    tanks, straggler = [line for line in lines["models"] if "(Ta)" in line]
    assert "Place 4 M4A3 Shermans, in Big Wood: 30 in from the left" in tanks
    assert "1 M4A3 Sherman" in straggler and "bogged" in straggler
    assert [line.split(":")[0] for line in lines["terrain"]] == ["Big Wood"]


def test_the_terrain_can_be_put_back_while_the_force_is_still_being_chosen(umpire):
    typed = "form remove_piece piece=all\nform add_piece ground=woods name=Big Wood left=30 near=20 wide=12\ndone"
    assert "Pick the platoons to field" in umpire(*PLAY, typed=typed).out
    lines = json.loads(umpire("rhine", "set-up", "table.umpire", "--json").out)
    assert [line.split(":")[0] for line in lines["terrain"]] == ["Big Wood"] and lines["models"] == []


@pytest.mark.parametrize("before", ["", "form remove_piece piece=all\n"], ids=["as laid", "bare"])
def test_the_example_of_changing_the_plan_works_as_it_is_shown(umpire, before):
    example = re.findall(r"\((form \w+_piece .*?)\)", " ".join(umpire(*PLAY, typed=before).out.split()))[-1]
    answer = umpire(*PLAY, typed=example).out.partition(f"> {example}")[2]
    assert "centred 30 in from the left, 12 in from the far edge" in answer


def test_there_is_no_set_up_for_a_battle_on_the_screen(umpire):
    umpire("play", "rhine-battle", "-o", "placement=quick", "--save", "screen.umpire")
    run = umpire("rhine", "set-up", "screen.umpire")
    assert run.status == 2 and "no battle laid out on the table" in run.err


def test_auto_resolved_plays_that_battle_and_no_further(umpire, tmp_path):
    before_a_battle(tmp_path / "race.umpire")
    umpire("play", "--save", "race.umpire", typed="3")
    match = ua.Match.load("race.umpire")
    assert [event.kind for event in match.journal(0)].count("battle_result") == 1
    assert match.state.position.battle is None and not match.state.is_over
