"""Christmas on the Rhine: its balance, and the pace of its veteran."""

import argparse
import sys
from collections import Counter
from statistics import mean

from benchmarks.common import play_out, run_all, share
from benchmarks.contest import pace, run_parts

GAME = "christmas-on-the-rhine"


def doctrine_game(seed: int) -> tuple[str, bool, int]:
    """How it ended, whether both sides had the airmen, and its rounds. It fails if the game does not end."""
    journal = []
    state = play_out(GAME, {}, ["doctrine"] * 2, seed, journal)
    holders = {event.data["controller"] for event in journal if event.kind == "airmen_control"} - {None}
    debrief = journal[-1]
    return debrief.data["winner"] or debrief.rule, len(holders) == 2, state.position.round


def balance(args: argparse.Namespace) -> list[str]:
    seeds = range(args.first_seed, args.first_seed + (args.seeds or 1000))
    endings, passed, rounds = zip(*run_all(doctrine_game, seeds, args.jobs), strict=True)
    names = {"americans": "Americans win", "germans": "Germans win", "COR-36": "airmen die", "COR-42": "time runs out"}
    print(f"All {len(endings)} doctrine games ended, after {mean(rounds):.1f} rounds on average")
    for ending, name in names.items():
        print(f"  {name}: {share([each == ending for each in endings])}")
    drawn = [each not in ("americans", "germans") for each in endings]
    print(f"  draws of both kinds: {share(drawn)}")
    print(f"  the airmen pass from one side to the other: {share(passed)}")
    fewest = min(Counter(endings)[seat] for seat in ("americans", "germans"))
    misses = ["a side's share of wins"] * (fewest < 0.2 * len(endings)) + ["draws"] * (mean(drawn) > 0.1)
    return misses + ["changes of hands"] * (mean(passed) < 0.1)


PARTS = {
    "balance": balance,
    "pace": pace(GAME, lambda position: (position.round, position.turn), "action turn", 10, 2.0),
}

if __name__ == "__main__":
    sys.exit(run_parts(__doc__, PARTS))
