"""`umpire toppling`."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.scenarios.toppling.cells import COMBAT, cells
from umpire_ai.cli import main

MANUAL = (Path(__file__).parents[3] / "docs" / "toppling-aids.md").read_text(encoding="utf-8")


@pytest.fixture
def toppling(capsys, monkeypatch):
    """Runs a command, checks its status, and gives its JSON, its text or else its complaint."""
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(words, status=0):
        assert main(["toppling", *shlex.split(words)]) == status
        out, err = capsys.readouterr()
        assert not (status and out)
        return err if status else json.loads(out) if "--json" in words else out

    return run


def test_importing_the_commands_loads_no_rules():
    heavy = "{'scenarios.toppling.adjudicator', 'numpy', 'networkx'}"
    code = f"import sys, scenarios.toppling.commands; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_combat_with_the_players_roll(toppling):
    found = toppling("combat --attack 37 --defend 12 --drm -1 --shift 1 --roll 5 --json")
    assert [found[key] for key in ("odds", "column", "roll", "total", "result")] == ["3:1", "4:1", 5, 4, "D2 R1"]
    assert (found["effects"]["defender_steps"], found["effects"]["defender_retreat"]) == (2, 1)
    assert found["chances"][1] == {"result": "Ex1 DR1", "fraction": "1/3", "chance": 1 / 3}


@pytest.mark.parametrize(
    ("flag", "drm", "shift"),
    [("floodable-river", -1, 0), ("minor-river", -1, 0), ("bridge", -2, 0), ("village", -1, 0), ("town", -1, 0),
     ("city", -2, 0), ("hard-winter", -1, 0), ("paratroop", 1, 0), ("attacker-leader 2 --defender-leader 1", 1, 0),
     ("oversupplied", 0, 1), ("attacker-armour", 0, 1), ("defender-armor", 0, -1), ("attacker-air", 0, 1),
     ("defender-air", 0, -1), ("attacker-assets", 0, 1), ("defender-assets", 0, -1),
     ("attacker-air --defender-air", 0, 0)],
)  # fmt: skip
def test_each_flag(toppling, flag, drm, shift):
    found = toppling(f"combat --attack 3 --defend 1 --{flag} --odds-only --json")
    assert (found["drm"], found["column"], found["result"]) == (drm, f"{3 + shift}:1", None)


def test_our_die_follows_the_seed_and_reads_the_table(toppling):
    found = [toppling(f"combat --attack 2 --defend 1 --seed {seed % 6} --json") for seed in range(8)]
    assert found[:2] == found[6:]
    assert len({each["roll"] for each in found}) > 1
    assert {(each["roll"], "2:1", each["result"]) for each in found} <= set(cells(COMBAT))


def test_attrition_and_rail(toppling):
    assert toppling("attrition --strength 301 --roll 5 --json")["steps"] == 3
    found = toppling("rail --month Jan --engineers 3 --asp --antwerp --roll 3 --json")
    assert (found["total"], found["hexes"]) == (7, 3)


@pytest.mark.rule("TTR-18")
def test_health(toppling):
    found = toppling("rommel-health --month october --westwall --east-of-rhine --roll 8 --json")
    assert (found["modifier"], found["total"], found["result"]) == (5, 13, "removed")
    found = toppling("rommel-health --month march --east-of-rhine --herbstnebel --json")
    assert (found["roll"], found["result"]) == (None, "fit")


@pytest.mark.rule("TTR-18")
def test_no_month_is_needed_after_herbstnebel(toppling):
    found = toppling("rommel-health --herbstnebel --json")
    assert (found["roll"], found["result"]) == (None, "fit")


def test_a_surrender_with_the_nearby_units(toppling):
    words = "rommel-surrender --allied-vp 9 --german-vp 8 --stack 12 --stack 6 --nearby A=9:3 --nearby 4:4"
    found = toppling(f"{words} --beside-ss B=12:3 --beside-ss 2:2 --roll 8 --json")
    assert [unit["surrenders"] for unit in found["nearby"]] == [True, False, False, True]
    assert (found["surrenders"], found["factors"], found["replacement_points"]) == (True, 29, 9)
    found = toppling(f"{words} --roll 7 --json")
    assert (found["surrenders"], found["replacement_points"], found["nearby"][0]["roll"]) == (False, 0, None)


@pytest.mark.rule("TTR-01", "TTR-02", "TTR-03", "TTR-04", "TTR-05", "TTR-06", "TTR-07", "TTR-08")
def test_the_errata(toppling):
    expected = [
        r"Four 4.4/2.4 .*steps 2 \(front\) and 1", "9th .*division$", r"LXXVIII and XC .*steps 4 \(front\) and 3",
        "Black Balck", "Simpson .*Army rank$", "1st LW 1st FJ", "OB West .*Front level$", "a Rommel counter.*Crerar",
    ]  # fmt: skip
    for entry, pattern in zip(toppling("errata --json")["errata"], expected, strict=True):
        assert re.search(pattern, f"{entry['counter']} {entry['printed']} {entry['correct']}")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("combat --attack 2 --defend 9", "2 against 9 is below 1:4"),
        ("combat --attack 2 --defend 0", "The defence must be 1 or more"),
        ("combat --attack 2 --defend 1 --roll 7", "One die scores from 1 to 6"),
        ("combat --attack 2 --defend 1 --attacker-armour --defender-armour", "Only one side"),
        ("combat --attack 2 --defend 1 --attacker-leader 3", "--attacker-leader"),
        ("attrition --strength 0", "must be 1 or more"),
        ("attrition --strength 9 --roll 2 --odds-only", "drop either"),
        ("rail --engineers -1", "must be 0 or more"),
        ("rail --month setpember", "Did you mean 'september'"),
        ("rommel-health --month may --roll 1", "Two dice score from 2 to 12"),
        ("rommel-health --roll 7", "--month october"),
        ("rommel-health --month setpember --herbstnebel", "Did you mean 'september'"),
        ("rommel-surrender --nearby lots", "'lots' is not a unit"),
        ("rommel-surrender --nearby 9:0", "One die scores"),
    ],
)
def test_a_mistake_is_named(toppling, words, complaint):
    assert complaint in toppling(words, status=2)


def test_the_manuals_examples_print_what_it_shows(toppling, capsys):
    examples = re.findall(r"(?s)```console\n\$ umpire toppling (.*?)\n(.*?)```", MANUAL)
    assert len(examples) >= 3
    for words, shown in examples:
        assert toppling(words) == shown
    exec(re.search(r"(?s)```python\n(.*?)```", MANUAL)[1], {})
    assert capsys.readouterr().out.startswith("4:1 -1 D2 R1")
