"""Toppling the Reich: its rules in play, its balance, and the strength and pace of its opponents."""

import argparse
import sys
import time
from collections import Counter
from statistics import mean

import umpire_ai as ua
from benchmarks.common import play_out, run_all, share
from benchmarks.contest import beats, pace, run_parts

GAME = "toppling-the-reich"
BONUS_RULES = [f"TTR-{number:02}" for number in range(9, 46)]
PAIRINGS = [("doctrine", "doctrine"), ("doctrine", "random"), ("random", "doctrine"), ("doctrine", "random")]


def _seeds(args: argparse.Namespace) -> range:
    return range(args.first_seed, args.first_seed + (args.seeds or 200))


def rules_cited(seed: int) -> set[str]:
    """Doctrine seldom lets Rommel be cut off, so half of the games have a random German."""
    journal: list[ua.Event] = []
    play_out(GAME, {}, PAIRINGS[seed % len(PAIRINGS)], seed, journal)
    return {rule for event in journal for rule in (event.rule, *event.also) if rule}


def rules(args: argparse.Namespace) -> list[str]:
    games = run_all(rules_cited, _seeds(args), args.jobs)
    fired = Counter(rule for cited in games for rule in cited)
    print(f"All {len(games)} games ended. The games in which each bonus rule fired:")
    print("  " + ", ".join(f"{rule} {fired[rule]}" for rule in BONUS_RULES))
    return [f"{rule} never fired" for rule in BONUS_RULES if not fired[rule]]


def doctrine_game(seed: int) -> tuple[float, float]:
    """The Allies' lead, and the game's processor time."""
    start = time.process_time()
    allies, germans = play_out(GAME, {}, ["doctrine"] * 2, seed).outcome.scores
    return allies - germans, time.process_time() - start


def balance(args: argparse.Namespace) -> list[str]:
    leads, seconds = zip(*run_all(doctrine_game, _seeds(args), args.jobs), strict=True)
    allies, germans = [lead > 0 for lead in leads], [lead < 0 for lead in leads]
    print(f"Of {len(leads)} doctrine games, the Allies win {share(allies)} and the Germans {share(germans)}")
    print(f"  the Allies' mean lead is {mean(leads):+.1f} VP")
    print(f"  a game takes {mean(seconds):.2f} s in the {ua.build()} build")
    return ["a side's share of wins"] * (min(mean(allies), mean(germans)) < 0.25)


PARTS = {
    "rules": rules,
    "balance": balance,
    "doctrine": beats(GAME, "doctrine", "random", 100, 0.85),
    "search": beats(GAME, "search:playouts=24", "doctrine", 200, 0.6),
    "pace": pace(GAME, lambda position: (position.turn, position.phasing), "player turn", 2, 5.0),
}

if __name__ == "__main__":
    sys.exit(run_parts(__doc__, PARTS))
