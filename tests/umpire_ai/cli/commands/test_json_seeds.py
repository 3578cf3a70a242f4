"""Every seed in our JSON survives a reader that holds numbers as doubles, as jq and JavaScript do."""

import json
from pathlib import Path

GAME = ("christmas-on-the-rhine", "--players", "random")
LONG = str(2**127 + 1)


def as_javascript_reads(text):
    def double(digits):
        assert float(digits) == int(digits), f"{digits} would be rounded"
        return float(digits)

    return json.loads(text, parse_int=double)


def test_a_printed_seed_plays_the_same_game_again(umpire):
    first = as_javascript_reads(umpire("simulate", *GAME, "--save", "game.umpire", "--json").out)
    replayed = as_javascript_reads(umpire("replay", "game.umpire", "--json").out)
    again = umpire("simulate", *GAME, "--seed", first["seed"], "--save", "again.umpire", "--json")
    assert first["seed"] == replayed["seed"] == replayed["events"][-1]["data"]["seed"] == json.loads(again.out)["seed"]
    # The first and last events hold the salt, which only a chosen seed fixes.
    assert json.loads(umpire("replay", "again.umpire", "--json").out)["events"][1:-1] == replayed["events"][1:-1]


def test_the_seeds_of_many_games_are_text(umpire):
    summary = as_javascript_reads(umpire("simulate", *GAME, "--seed", LONG, "--games", "2", "--json").out)
    assert [summary["seed"], *[each["seed"] for each in summary["results"]]] == [LONG, LONG, str(2**127 + 2)]
    assert f"seeds {LONG} to {2**127 + 2}" in umpire("simulate", *GAME, "--seed", LONG, "--games", "2").out


def test_an_arenas_seeds_are_text_and_it_resumes_from_them(umpire):
    words = ("arena", GAME[0], "random", "doctrine", "--seed", LONG, "--out", "run", "--json", "--games")
    assert umpire(*words, "1").status == 0
    texts = [umpire(*words, "2").out, *[Path("run", name).read_text("utf-8") for name in ("run.json", "results.json")]]
    assert [as_javascript_reads(text)["seed"] for text in texts] == [LONG] * 3
    rows = [as_javascript_reads(line) for line in Path("run/games.jsonl").read_text("utf-8").splitlines()]
    replayed = as_javascript_reads(umpire("replay", "run", "--row", "1", "--json").out)
    assert [row["seed"] for row in rows] == [replayed["seed"]] * 2


def test_a_seed_stays_a_number_for_as_long_as_that_is_exact(umpire):
    summary = json.loads(umpire("simulate", *GAME, "--seed", str(2**53 - 1), "--games", "2", "--json").out)
    assert [each["seed"] for each in summary["results"]] == [2**53 - 1, str(2**53)]
