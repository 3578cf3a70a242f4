"""`scenarios.rhine.generate_force` and `fire_odds`."""

import json
import subprocess
import sys
from fractions import Fraction

import pytest

import umpire_ai as ua
from scenarios import rhine
from scenarios.rhine import fire_odds, generate_force
from scenarios.rhine.data.rulebook import shipped
from umpire_ai.cli import main


def test_importing_the_package_loads_nothing_else():
    code = "import sys, scenarios.rhine; assert not {'umpire_ai', 'pydantic', 'numpy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
    assert not hasattr(rhine, "generate_forces")


@pytest.mark.rule("RFR-12.2")
def test_a_force_is_the_one_that_the_command_prints(capsys):
    force = generate_force(1500, "Panzergrenadier", seed=4)
    assert main(["rhine", "force", "--points", "1500", "--sector", "panzergrenadier", "--seed", "4", "--json"]) == 0
    (printed,) = json.loads(capsys.readouterr().out)
    assert [(each["name"], each["points"], sum(each["models"].values())) for each in force["platoons"]] == [
        (each["name"], each["points"], each["teams"]) for each in printed["platoons"]
    ]
    assert force["spent"] == sum(each["points"] for each in force["platoons"])
    assert json.loads(json.dumps(force)) == force != generate_force(1500, "panzergrenadier", seed=5)


def test_a_platoon_has_the_numbers_in_the_data_files():
    data = json.loads(shipped().text)["teams"]
    for platoon in generate_force(3000, "panzer", seed=1)["platoons"]:
        teams = [data["teams"][key] for key, count in platoon["models"].items() for _ in range(count)]
        fighters = [team for team in teams if "transport" not in team.get("traits", ())]
        guns = [data["weapons"][key] for team in fighters for key in team.get("weapons", []) + team.get("mgs", [])]
        assert platoon["teams"] == len(fighters)
        assert [platoon["armour"], platoon["side_armour"]] == fighters[0].get("armour", [0, 0])[:2]
        assert {(each["name"], each["range"]) for each in platoon["weapons"]} == {
            (gun["name"], round(gun["range"] / 3)) for gun in guns
        }
        assert sum(each["dice"] for each in platoon["weapons"]) == sum(gun["rof"] for gun in guns)


def test_changing_a_force_does_not_change_the_next():
    before = json.dumps(force := generate_force(1000, "panzer", seed=1))
    force["platoons"][0]["weapons"][0]["range"] = 99
    assert json.dumps(generate_force(1000, "panzer", seed=1)) == before


def test_both_calls_take_your_own_data(tmp_path):
    assert main(["data", "export", "rhine-battle", str(tmp_path / "mine")]) == 0
    file = tmp_path / "mine" / "germans.toml"
    file.write_text(file.read_text("utf-8").replace(' HQ"', ' Stab"'), "utf-8")
    name = generate_force(1000, "panzer", seed=1, data=file.parent)["platoons"][0]["name"]
    assert name.endswith(" Stab")
    assert fire_odds("tiger", name, data=file.parent).any_destroyed > 0


@pytest.mark.rule("BAT-3.2", "BAT-3.5")
def test_the_odds_of_one_team_at_another():
    """Two dice at 3+. Armour 6 against anti-tank 12 fails on 1 to 5 and equals on 6, and firepower is 3+."""
    hit, firepower, nerve = Fraction(4, 6), Fraction(4, 6), Fraction(3, 6)
    kill = hit * Fraction(5, 6) * firepower
    bail = hit * (Fraction(5, 6) * (1 - firepower) + Fraction(1, 6) * firepower)
    odds = fire_odds("PaK 40", "sherman", target_skill="trained", target_motivation="confident")
    assert odds.any_destroyed == 1 - (1 - kill) ** 2 + bail**2 * (1 - nerve)
    assert odds.outcomes[0, 0] == (1 - kill - bail) ** 2
    assert (sum(odds.outcomes.values()), odds.hexes, odds.futile) == (1, 4, None)


@pytest.mark.parametrize(
    ("by_team", "by_platoon"),
    [
        (("firefly", "panther", None, 2), ("sherman-troop", "panthers", {"firefly": 1}, 2)),
        (("stug", "cromwell", 3, 2), ("stugs", "cromwell-troop", 3, {"cromwell": 2})),
    ],
)
def test_teams_fare_as_they_do_in_their_platoon(by_team, by_platoon):
    alone, within = (fire_odds(a, b, firer_teams=m, target_teams=n, flank=True) for a, b, m, n in (by_team, by_platoon))
    assert alone == within
    assert alone.any_destroyed > 0


def test_a_transport_is_a_target_without_its_passengers():
    mounted = fire_odds("pak-40", "motor-platoon", mounted=True, target_teams=2)
    assert fire_odds("pak-40", "half-track", target_teams=2) == mounted


def test_every_team_can_fire_and_be_fired_at():
    for key in {team.key for kind in shipped().platoon_types.values() for team in kind.teams}:
        for odds in (fire_odds(key, "rifle", hexes=1), fire_odds("tiger", key, flank=True)):
            assert sum(odds.outcomes.values()) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"points": 10_001}, "1 to 10,000"),
        ({"points": 5}, "cannot buy"),
        ({"points": "1000"}, "`points` must be a whole number"),
        ({"sector": "panser"}, "Did you mean 'panzer'"),
        ({"sector": None}, "named by a string"),
        ({"seed": 1.5}, "`seed` must be a whole number"),
        ({"data": 3}, "`data` must be the path of a folder"),
    ],
)
def test_a_wrong_force_says_why(arguments, cause):
    with pytest.raises(ua.OptionError, match=cause):
        generate_force(**{"points": 1000, "sector": "panzer", **arguments})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"firer": "fireflie"}, "Did you mean 'firefly'"),
        ({"target": 3}, "named by a string"),
        ({"hexes": 2.5}, "`hexes` must be a whole number"),
        ({"inches": "12"}, "`inches` must be over 0"),
        ({"hexes": 4, "inches": 12}, "not both"),
        ({"firer_teams": 13}, "1 to 12 teams"),
        ({"firer_teams": {}}, "1 to 12 teams"),
        ({"target_teams": {"tiger": 1}}, "no stug team 'tiger'"),
        ({"mounted": True}, "stug has no transports"),
        ({"bailed": 2}, "`bailed` must be from 0 to 1"),
    ],
)
def test_wrong_odds_say_why(arguments, cause):
    with pytest.raises(ua.OptionError, match=cause):
        fire_odds(**{"firer": "sherman", "target": "stug", **arguments})
