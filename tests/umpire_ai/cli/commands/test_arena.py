import json

from tests.umpire_ai.arena.helpers import ROGUES, TOY


def test_json_has_the_policies_as_typed_and_nothing_that_they_print(umpire):
    typed = ["search:playouts=4,seconds=60", f"{ROGUES}:Chatty"]
    run = umpire("arena", TOY, *typed, "--games", "4", "--json", "-o", "turns=5")
    results = json.loads(run.out)
    assert sorted(standing["policy"] for standing in results["standings"]) == typed
    assert all(0 <= s["low"] <= s["score"] <= s["high"] <= 1 and s["games"] == 4 for s in results["standings"])
    assert (results["options"]["turns"], run.status) == (5, 0)
    assert "game/s" in run.err


def test_the_table_names_a_forfeit_and_its_game_is_replayed(umpire):
    table = umpire("arena", TOY, f"{ROGUES}:Raises", "random", "--games", "2", "--out", "run").out
    assert "forfeited 2 of 2 games. In the first, it raised ValueError" in table
    assert "\x1b" not in table
    assert "The sniper hides" in umpire("replay", "run", "--row", "1", "--game", TOY).out
    assert "--row" in umpire("replay", "run").err
    assert "has no game 2" in umpire("replay", "run", "--row", "2").err


def test_simulate_keeps_each_policys_options(umpire):
    run = umpire("simulate", TOY, "--players", "search:playouts=4,seconds=60,random", "--json")
    assert json.loads(run.out)["players"] == ["search", "random"]
