import json
import shlex
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from scenarios.rhine.data.rulebook import shipped
from umpire_ai.cli import main

EXAMPLES = Path(__file__).parents[4] / "examples"
FIREFLY = "odds sherman-troop --firer-teams firefly=1"
PAK = "odds pak-40s sherman-troop --firer-teams 1 --target-teams 1 --target-skill trained --target-motivation confident"
RIFLES = "odds rifle-platoon panzergrenadiers --firer-teams 6"


@pytest.fixture
def rhine(capsys, monkeypatch):
    """Runs `umpire rhine`, checks its status, and gives its JSON, its text or else its complaint."""
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(words, *more, status=0):
        assert main(["rhine", *shlex.split(words), *map(str, more)]) == status
        out, err = capsys.readouterr()
        assert not (status and out)
        return err if status else json.loads(out) if "--json" in words else out

    return run


def dice(odds):
    return [(burst["dice"], burst["need"]) for burst in odds["dice"]]


def exactly(chance):
    return Fraction(chance["fraction"])


def test_importing_the_commands_loads_no_rules():
    heavy = "{'scenarios.rhine.data.rulebook', 'ortools', 'openpyxl', 'numpy', 'networkx'}"
    code = f"import sys, scenarios.rhine.commands; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.rule("RFR-12.2")
def test_force_prints_forces_that_a_seed_fixes(rhine):
    command = "force --points 1000 --sector Panzer --seed 1"
    forces = rhine(f"{command} --count 3 --json")
    assert len({json.dumps(force) for force in forces}) == 3
    assert rhine(f"{command} --json") == forces[:1]
    for force in forces:
        assert (force["budget"], force["archetype"] in ("armoured", "infantry")) == (1000, True)
        assert 950 <= force["spent"] == sum(platoon["points"] for platoon in force["platoons"]) <= 1000
        assert all(platoon["teams"] > 0 for platoon in force["platoons"])
    text = rhine(command)
    assert all(platoon["name"] in text for platoon in forces[0]["platoons"])


def test_odds_of_a_gun_at_a_tank_count_double_bails(rhine):
    odds = rhine(f"{PAK} --json")
    assert (dice(odds), exactly(odds["any_destroyed"])) == ([(2, 3)], Fraction(929, 1458))
    assert sum(map(exactly, odds["outcomes"])) == 1
    assert "63.72% (929/1458)" in rhine(PAK)


@pytest.mark.parametrize(("flag", "fails"), [("", Fraction(1, 2)), ("--led", Fraction(1, 4))])
def test_odds_at_a_tank_that_is_already_bailed(rhine, flag, fails):
    a_die = Fraction(10, 27) + Fraction(7, 27) * fails
    assert exactly(rhine(f"{PAK} --bailed 1 {flag} --json")["any_destroyed"]) == 1 - (1 - a_die) ** 2


def test_odds_of_rifles_at_dug_in_veterans(rhine):
    odds = rhine(f"{RIFLES} --dug-in --gone-to-ground --json")
    assert (dice(odds), exactly(odds["pinned"])) == ([(12, 6)], Fraction(13187681, 362797056))
    assert rhine(f"{RIFLES} --concealed --bulletproof --gone-to-ground --json") == odds


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (RIFLES, (12, 4)),
        (f"{RIFLES} --moving", (6, 4)),
        (f"{RIFLES} --pinned", (6, 4)),
        (f"{RIFLES} --doubled", (24, 4)),
        (f"{RIFLES} --night", (12, 5)),
        (f"{RIFLES} --gone-to-ground", (12, 4)),
        (f"{RIFLES} --target-skill Conscript", (12, 2)),
        (f"{FIREFLY} Panthers --range 16", (2, 4)),
        (f"{FIREFLY} Panthers --range 17", (2, 5)),
        (f"{FIREFLY} Panthers --hexes 6 --pinned", (2, 5)),
        (f"{FIREFLY} pillbox --firer-skill conscript --hexes 6", (2, 5)),
        ("odds 'Stuart Patrol' panthers --firer-teams 1 --flank", (2, 4)),
        ("odds motor-platoon grenadiers --firer-mounted --firer-teams 2", (6, 3)),
    ],
)
def test_each_circumstance_changes_the_dice_as_the_rules_say(rhine, words, expected):
    assert dice(rhine(f"{words} --json")) == [expected]


def test_a_mounted_target_is_its_transports_and_night_limits_sight(rhine):
    odds = rhine("odds pak-40s motor-platoon --mounted --night --range 12 --json")
    assert odds["target"]["make_up"].endswith(" half-track")
    assert exactly(odds["seen"]) == Fraction(4, 6)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("odds mortars rifle-platoon", "no weapon for direct fire"),
        (f"{RIFLES} --range 24", "out of range"),
        (f"{FIREFLY} panthers --range 24 --concealed --gone-to-ground", "7 or more"),
        ("odds stuart-patrol tigers", "front armour"),
        (f"{FIREFLY} grenadiers --range 24", "infantry or guns"),
    ],
)
def test_fire_that_can_do_nothing_says_why(rhine, words, why):
    assert why in rhine(words).partition("The fire can do nothing")[2]
    assert rhine(f"{words} --json")["outcomes"] == [{"destroyed": 0, "bailed": 0, "fraction": "1", "chance": 1}]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("force --points 1000 --sector panser", "Did you mean 'panzer'"),
        ("force --points 10001 --sector panzer", "10,000"),
        ("force --points 1000 --sector panzer --count 0", "--count"),
        ("odds tigres stugs", "Did you mean 'tigers'"),
        ("odds tigers stugs --range 12 --hexes 4", "not both"),
        ("odds tigers stugs --range nan", "--range"),
        ("odds tigers stugs --hexes 0", "--hexes"),
        ("odds tigers stugs --firer-teams 99", "not '99'"),
        ("odds tigers stugs --firer-teams tiger=1,tiger=1", "twice"),
        ("odds tigers stugs --target-teams stog=1", "Did you mean 'stug'"),
        ("odds tigers stugs --target-skill elite", "conscript, trained, veteran"),
        ("odds tigers stugs --mounted", "no transports"),
        ("odds tigers stugs --bailed 99", "--bailed"),
        ("odds tigers grenadiers --bailed 1", "Only armoured"),
        ("list us-armoured", "Did you mean 'us-armored'"),
        ("roster none.csv --json", "no file none.csv"),
    ],
)
def test_a_mistake_gets_one_message_and_status_2(rhine, words, cause):
    (message,) = rhine(words, status=2).splitlines()
    assert cause in message


def test_list_shows_every_type_with_its_points_and_limits(rhine):
    book, lists = shipped(), rhine("list --json")
    assert [each["key"] for each in lists] == [*book.companies, "germans"]
    for each in lists:
        text = rhine("list", each["key"])
        for entry in each["platoons"]:
            assert entry["points"] == book.platoon_types[entry["type"]].points
            assert entry["type"] in text and entry["make_up"] in text
    (squadron,) = rhine("list 'British Armoured Squadron' --json")
    troop = next(entry for entry in squadron["platoons"] if entry["type"] == "sherman-troop")
    assert (troop["compulsory"], troop["least_teams"], troop["teams"]) == (5, 2, 3)


def test_both_example_rosters_give_the_same_json(rhine):
    roster = rhine("roster --json", EXAMPLES / "roster.csv")
    assert roster == rhine("roster --json", EXAMPLES / "roster.toml")
    assert roster["points"] == pytest.approx(sum(platoon["points"] for platoon in roster["platoons"]), abs=1)
    assert [platoon["compulsory"] for platoon in roster["platoons"]] == [True] * 6 + [False] * 5


def test_names_stay_text_in_the_terminal(rhine, tmp_path):
    text, file = (EXAMPLES / "roster.csv").read_text(encoding="utf-8"), tmp_path / "r.csv"
    file.write_text(text.replace("A Troop", "[/bold]{0} :smile:"), encoding="utf-8")
    assert "[/bold]{0} :smile:" in rhine("roster", file)
    file.write_text(text.replace("A Troop", "\x1b[2J"), encoding="utf-8")
    complaint = rhine("roster", file, status=2)
    assert "line 3" in complaint and "\x1b" not in complaint


def test_a_collection_is_described_alike_from_either_example(rhine):
    described = rhine("collection --json", EXAMPLES / "collection.csv")
    assert described == rhine("collection --json", EXAMPLES / "collection.toml")
    assert {"team": "panzer-iv", "name": "Panzer IV", "count": 5} in described["models"]
    assert {"ground": "woods", "count": 2, "inches": [12, 8]} in described["terrain"]
    # A panzer force may need every one of these tanks as itself, but the infantry sector has no Tigers.
    stand_ins = {each["sector"]: each["stand_ins"] for each in described["sectors"]}
    assert ("jagdpanther" in stand_ins["panzer"], stand_ins["infantry"]["jagdpanther"]) == (False, "tiger")


def test_a_collection_says_what_it_fills_and_what_it_leaves_free(rhine, tmp_path):
    file = tmp_path / "box.csv"
    file.write_text("item,count\nPanther,4\n", encoding="utf-8")
    text = rhine("collection", file)
    # An HQ of 140 and a platoon of 430 are 85% of 670.
    assert "Panzer sector: 670 points" in text
    assert "Infantry sector: 0 points" in text
    assert "the table may have any" in text
    file.write_text("item,count\nwoods,4\n", encoding="utf-8")
    assert "the Germans may field any" in rhine("collection", file)
    file.write_text("item,count\nPanter,4\n", encoding="utf-8")
    assert "line 2" in rhine("collection", file, status=2)
