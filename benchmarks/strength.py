"""How strong search, the levels and hidden placement are, at 1,500 points, on seeds and tables that tuning never saw.

Each trial of policies is an arena with its own folder, so an interrupted run goes on where it stopped.
"""

import argparse
import sys
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from benchmarks.common import paired, play_out, run_all, share, verdict
from umpire_ai import arena

FIRST_SEED = 100_000
POOL = 7


class Trial(NamedTuple):
    stronger: str
    weaker: str
    seeds: int
    target: float


# In a battle `regular` gives doctrine's orders and `veteran` is `search`, so the first line also compares those two.
TRIALS = {
    "search": Trial("search", "doctrine", 200, 0.65),
    "regular": Trial("regular", "recruit", 200, 0.5),
    "ismcts": Trial("search", "ismcts", 25, 0.8),
}
PLACEMENT_SEEDS = 600
PLACEMENT_TARGET = 0.08


def compare(trial: Trial, out: Path, jobs: int) -> bool:
    options = {"points": 1500, "pool": POOL}
    results = arena.run("rhine-battle", trial[:2], games=2 * trial.seeds, options=options, jobs=jobs, out=out)
    print(results)
    return results.pairings[0].score >= trial.target and results.pairings[0].score > 0.5


def allies_win(job: tuple[str, int]) -> bool:
    placement, seed = job
    return play_out("rhine-battle", {"points": 1500, "placement": placement}, ["doctrine"] * 2, seed).returns()[0] > 0


def compare_placements(count: int, jobs: int) -> bool:
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    wins = run_all(allies_win, [(placement, seed) for seed in seeds for placement in ("thorough", "random")], jobs)
    thorough, at_random = wins[::2], wins[1::2]
    gains = [theirs - ours for ours, theirs in zip(thorough, at_random, strict=True)]
    print(f"Thorough placement wins the Germans {paired(gains)} more battles in 100 than random, over {count} seeds")
    print(f"  the Allies win {share(thorough)} against {share(at_random)}")
    return mean(gains) >= PLACEMENT_TARGET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"{', '.join(TRIALS)} or placement; all if none")
    parser.add_argument("--out", type=Path, default=Path("strength"), help="delete it after any change to play")
    parser.add_argument("--seeds", type=int, help="in place of each trial's own number")
    parser.add_argument("--jobs", type=int, default=2)
    args, misses = parser.parse_args(), []
    for name in args.trials or [*TRIALS, "placement"]:
        if name == "placement":
            met = compare_placements(args.seeds or PLACEMENT_SEEDS, args.jobs)
        elif name in TRIALS:
            met = compare(TRIALS[name]._replace(seeds=args.seeds or TRIALS[name].seeds), args.out / name, args.jobs)
        else:
            parser.error(f"there is no trial {name!r}")
        misses += [name] * (not met)
    return verdict(misses)


if __name__ == "__main__":
    sys.exit(main())
