"""Try a player against others on paired seeds, until it is clear whether it is better. See docs/trials.md."""

import argparse
import re
import sys
from pathlib import Path

from benchmarks.trials.league import HELD_OUT, STYLES, TRAINING
from benchmarks.trials.report import report
from benchmarks.trials.setups import BATTLE, FIRST_SEED, digest, game_of
from benchmarks.trials.statistics import SequentialTest
from benchmarks.trials.trial import Trial, estimate_of, run
from umpire_ai import OptionError, UmpireError
from umpire_ai.cli.arguments import options_for, seat_named

GROUPS = {"league": tuple(TRAINING), "held-out": tuple(HELD_OUT)}


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m benchmarks.trials", description=__doc__)
    add = parser.add_argument
    add("player", help=f"a policy, POLICY@INSTALL, or a style: {', '.join(STYLES)}")
    add("opponents", nargs="+", help="the same, or league or held-out for those styles; they take the seeds in turn")
    add("--game", default=BATTLE)
    add("-o", "--option", action="append", metavar="KEY=VALUE", help="an option of the game")
    add("--baseline", metavar="PLAYER", help="it plays the same games, and the difference is tested")
    add("-b", "--baseline-option", action="append", metavar="KEY=VALUE", help="an option for the baseline's games")
    add("--hiding", metavar="PLACEMENT", help="the placement in the games where the player has the Germans")
    add("--seat", help="play only this seat")
    add("--pairs", type=int, default=1000, help="the most seeds to play (1000)")
    add("--fixed", action="store_true", help="play them all, and test nothing")
    add(
        "--gain",
        type=float,
        nargs=2,
        default=(0, 5),
        metavar=("LOW", "HIGH"),
        help="the wins in 100, over an even score or the baseline's, that should fail and pass (0 5)",
    )
    add("--first-seed", type=int, default=FIRST_SEED)
    add("--root", type=Path, default=Path("strength"), help="the folder for all trials and their set-ups (strength)")
    add("--name", help="this trial's folder in it; by default it is named after the trial and the code")
    add("--jobs", type=int, default=2)
    return parser


def trial_of(args: argparse.Namespace) -> Trial:
    options, others = options_for(args.game, args.option), options_for(args.game, args.baseline_option)
    opponents = tuple(name for word in args.opponents for name in GROUPS.get(word, [word]))
    baseline = args.baseline or (args.player if others else None)
    seats = (seat_named(args.seat, game_of(args.game, options).seats),) if args.seat else (0, 1)
    return Trial(args.player, opponents, args.game, options, baseline, others, seats, args.first_seed, args.hiding)


def conduct(args: argparse.Namespace) -> bool:
    """Whether the trial passed. One that tests nothing passes."""
    low, high = args.gain
    if min(args.pairs, args.jobs) < 1 or not low < high:
        raise OptionError("--pairs and --jobs must be 1 or more, and the first figure of --gain below the second.")
    trial = trial_of(args)
    even = 0.0 if trial.baseline else 0.5
    test = None if args.fixed else SequentialTest(even + low / 100, even + high / 100)
    title = re.sub(r"\W+", "-", f"{args.player} v {args.opponents[0]}")[:60]
    folder = args.root / (args.name or f"{title}-{digest(trial.identity())}")
    print(f"The results go in {folder}", file=sys.stderr)
    pairs = run(trial, folder, args.pairs, test, args.jobs)
    print(*report(trial, pairs, test), sep="\n")
    return test is None or bool(test.passed(estimate_of(pairs), len(pairs)))


def main(words: list[str] | None = None) -> int:
    try:
        return 0 if conduct(parser().parse_args(words)) else 1
    except (UmpireError, OSError) as fault:
        print(fault, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        return 130


if __name__ == "__main__":
    sys.exit(main())
