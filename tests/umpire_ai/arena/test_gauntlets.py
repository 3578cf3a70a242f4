"""Gauntlets, one-sided policies, and runs that gain policies."""

import json
from collections import Counter
from itertools import pairwise

import pytest

import umpire_ai as ua
from tests.umpire_ai.arena.helpers import FIELD, TOY, rows_of, run, untimed
from umpire_ai import arena
from umpire_ai.arena.plan import Plan, plan_of


@pytest.mark.parametrize("shape", [{}, {"opponents": 1}, {"opponents": 1, "seat": 1}])
def test_a_run_that_grows_keeps_its_numbers_and_ends_with_the_games_of_a_new_one(shape):
    def fixtures(entrants, games, earlier=()):
        names = tuple("abcde"[:entrants])
        return list(Plan("", {}, names, names, games, 0, None, 1, "", earlier=earlier, **shape).fixtures())

    stages = [fixtures(2, 3), fixtures(4, 3, ((2, 3),)), fixtures(4, 6, ((2, 3),)), fixtures(5, 7, ((2, 3), (4, 6)))]
    for before, after in pairwise(stages):
        assert after[: len(before)] == before != after
    assert sorted(each[1:] for each in stages[-1]) == sorted(each[1:] for each in fixtures(5, 7))


def test_a_policy_is_added_to_a_finished_run_without_playing_its_games_again(tmp_path):
    run(FIELD[:2], games=3, out=tmp_path)
    before = (tmp_path / "games.jsonl").read_bytes()
    grown = run(FIELD, games=4, out=tmp_path)
    assert (tmp_path / "games.jsonl").read_bytes().startswith(before)
    assert untimed(grown) == untimed(run(FIELD, games=4)) == untimed(arena.read_results(tmp_path, TOY))
    with pytest.raises(ua.OptionError, match="policies was"):
        run(FIELD[:2], games=4, out=tmp_path)


def test_in_a_gauntlet_the_policies_meet_only_the_opponents_and_keep_to_their_seat(tmp_path):
    results = run(FIELD[1:], against=["random"], seat="germans", games=5, out=tmp_path)
    rows = rows_of(tmp_path)
    assert Counter(row.players for row in rows) == {("random", policy): 5 for policy in FIELD[1:]}
    assert len({row.seed for row in rows}) == 5
    assert (results.seat, [(each.policy, each.rating) for each in results.opponents]) == ("Germans", [("random", 0)])
    assert len(results.standings) == 2
    for each in results.standings:
        own = [row for row in rows if row.players[1] == each.policy]
        assert each.score == sum(row.scores[1] for row in own) / 5
        ends = Counter((row.reason, row.scores[1]) for row in own)
        assert {e.reason: (e.wins, e.losses) for e in each.endings} == {r: (ends[r, 1], ends[r, 0]) for r, _ in ends}
    assert all(row.reason in str(results) for row in rows)
    assert "--against random --games 5 --seed 0 --seat 1" in json.loads((tmp_path / "run.json").read_bytes())["command"]
    with pytest.raises(ua.OptionError, match="another run: seat"):
        run(FIELD[1:], against=["random"], seat=0, games=5, out=tmp_path)
    settings = json.loads((tmp_path / "run.json").read_bytes())
    (tmp_path / "run.json").write_text(json.dumps(settings | {"opponents": 3}), encoding="utf-8")
    with pytest.raises(ua.DataError, match="damaged"):
        arena.read_results(tmp_path)


def test_with_a_seat_and_no_opponents_the_first_policy_meets_the_rest():
    plan = plan_of(TOY, {}, FIELD, 2, 0, None, seat=0)
    assert {tuple(plan.names[n] for n in each.entrants) for each in plan.fixtures()} == {
        (FIELD[0], n) for n in FIELD[1:]
    }
