"""Toppling the Reich: its rules in play, its balance and tempo, and the pace of its veteran."""

import argparse
import sys
import time
from collections import Counter
from statistics import mean
from typing import NamedTuple

import umpire_ai as ua
from benchmarks.common import play_out, run_all, share
from benchmarks.contest import pace, run_parts
from scenarios.toppling.data.rulebook import Result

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


class Played(NamedTuple):
    lead: float  # the Allies', in VP
    seconds: float
    quiet: list[bool]  # by turn, whether neither side attacked. Attrition is no attack.
    german_results: list[str]


def doctrine_game(seed: int) -> Played:
    journal: list[ua.Event] = []
    start, quiet, results = time.process_time(), [], []
    allies, germans = play_out(GAME, {}, ["doctrine"] * 2, seed, journal).outcome.scores
    for event in journal:
        if event.kind == "turn":
            quiet.append(True)
        elif event.kind == "combat":
            quiet[-1] = False
            results += [event.data["result"]] * (event.data["side"] == "germans")
    return Played(allies - germans, time.process_time() - start, quiet, results)


def balance(args: argparse.Namespace) -> list[str]:
    games = run_all(doctrine_game, _seeds(args), args.jobs)
    allies, germans = [game.lead > 0 for game in games], [game.lead < 0 for game in games]
    quiet = mean(turn for game in games for turn in game.quiet)
    attacks = [Result(code) for game in games for code in game.german_results]
    print(f"Of {len(games)} doctrine games, the Allies win {share(allies)} and the Germans {share(germans)}")
    print(f"  the Allies' mean lead is {mean(game.lead for game in games):+.1f} VP")
    print(f"  {quiet:.1%} of turns have no attack by either side")
    print(f"  the Germans attack {len(attacks) / len(games):.1f} times a game")
    if attacks:
        won = mean(result.breakthrough or result.defender_retreat > 0 for result in attacks)
        lost = mean(result.attacker_retreat > 0 for result in attacks)
        print(f"  {won:.1%} of their attacks drive the Allies back, and {lost:.1%} are thrown back")
    print(f"  a game takes {mean(game.seconds for game in games):.2f} s in the {ua.build()} build")
    missed = {
        "a side's share of wins": min(mean(allies), mean(germans)) < 0.25,
        "quiet turns": quiet > 0.1,
        "German attacks": len(attacks) < 6 * len(games),
    }
    return [target for target in missed if missed[target]]


PARTS = {
    "rules": rules,
    "balance": balance,
    "pace": pace(GAME, lambda position: (position.turn, position.phasing), "player turn", 2, 5.0),
}

if __name__ == "__main__":
    sys.exit(run_parts(__doc__, PARTS))
