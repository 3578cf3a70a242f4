"""A Race for Victory: its balance, and the pace of its veteran."""

import argparse
import sys
import time
from collections import Counter
from statistics import mean

import umpire_ai as ua
from benchmarks.common import play_out, run_all, share
from benchmarks.contest import pace, run_parts
from scenarios.race_for_victory.rules.victory import level_name

GAME = "race-for-victory"
FIGHTING, SUPPORT = {"fire", "assault"}, {"bombardment"}


def doctrine_game(seed: int) -> tuple[int, float, list[set[str]]]:
    """Its level, its processor time, and the kinds of event in each turn."""
    start, journal, turns = time.process_time(), [], []
    level = play_out(GAME, {}, ["doctrine"] * 2, seed, journal).outcome.scores[0]
    for event in journal:
        if event.kind == "turn":
            turns.append(set())
        elif turns:
            turns[-1].add(event.kind)
    return level, time.process_time() - start, turns


def balance(args: argparse.Namespace) -> list[str]:
    seeds = range(args.first_seed, args.first_seed + (args.seeds or 200))
    levels, seconds, games = zip(*run_all(doctrine_game, seeds, args.jobs), strict=True)
    nato, soviets = [level > 0 for level in levels], [level < 0 for level in levels]
    print(f"Of {len(levels)} doctrine games, NATO wins {share(nato)} and the Soviets {share(soviets)}")
    print("  " + ", ".join(f"{level_name(level)} {count}" for level, count in sorted(Counter(levels).items())))
    turns = [kinds for game in games for kinds in game]
    quiet, silent = (mean(kinds.isdisjoint(each) for kinds in turns) for each in (FIGHTING, FIGHTING | SUPPORT))
    print(f"  a game lasts {len(turns) / len(games):.1f} turns, and in {quiet:.1%} of them no unit fires or assaults")
    print(f"  in {silent:.1%}, no artillery or aircraft attacks a unit either")
    print(
        f"  a narrated game takes {mean(seconds):.2f} s in the {ua.build()} build, and the longest {max(seconds):.2f} s"
    )
    misses = ["a side's share of wins"] * (min(mean(nato), mean(soviets)) < 0.2) + ["quiet turns"] * (quiet > 0.1)
    return misses + ["the levels that occur"] * (len(set(levels) - {0}) < 4) + ["a game's time"] * (mean(seconds) > 2)


PARTS = {
    "balance": balance,
    "pace": pace(GAME, lambda position: position.clock, "activation", 2, 2.0),
}

if __name__ == "__main__":
    sys.exit(run_parts(__doc__, PARTS))
