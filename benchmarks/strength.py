"""How strong search, the levels and hidden placement are, at 1,500 points, on seeds and tables that tuning never saw.

Each battle is a line of the log as it ends, so an interrupted run goes on where it stopped.
"""

import argparse
import json
import multiprocessing
import sys
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from tqdm import tqdm

from benchmarks.common import paired, play_out, share, verdict

FIRST_SEED = 100_000
POOL = 7


class Battle(NamedTuple):
    allies: str
    germans: str
    placement: str
    seed: int


class Trial(NamedTuple):
    stronger: str
    weaker: str
    seeds: int
    target: float


# In a battle `regular` gives doctrine's orders and `veteran` is `search`, so the first line also compares those two.
TRIALS = {
    "search": Trial("search", "doctrine", 200, 0.65),
    "regular": Trial("regular", "recruit", 200, 0.5),
    "elite": Trial("elite", "veteran", 200, 0.5),
}
PLACEMENT_SEEDS = 500
PLACEMENT_TARGET = 0.08


def fight(battle: Battle) -> tuple[Battle, bool]:
    options = {"points": 1500, "placement": battle.placement, "pool": POOL}
    return battle, play_out("rhine-battle", options, battle[:2], battle.seed).returns()[0] > 0


def allied_wins(pairs: list[tuple[Battle, Battle]], log: Path, jobs: int) -> list[tuple[bool, bool]]:
    lines = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
    # A line cut short by an interruption is played again.
    known = {Battle(*row[:-1]): row[-1] for row in [json.loads(line) for line in lines if line.endswith("]")]}
    wanted = [battle for pair in pairs for battle in pair if battle not in known]
    with multiprocessing.get_context("spawn").Pool(jobs) as pool, log.open("a", encoding="utf-8") as file:
        for battle, won in tqdm(pool.imap_unordered(fight, wanted), total=len(wanted), leave=False, disable=None):
            known[battle] = won
            print("\n" + json.dumps([*battle, won]), end="", file=file, flush=True)
    return [(known[first], known[second]) for first, second in pairs]


def compare(trial: Trial, log: Path, jobs: int) -> bool:
    stronger, weaker = trial[:2]
    seeds = range(FIRST_SEED, FIRST_SEED + trial.seeds)
    pairs = [(Battle(stronger, weaker, "quick", seed), Battle(weaker, stronger, "quick", seed)) for seed in seeds]
    wins = [(attack, not defence) for attack, defence in allied_wins(pairs, log, jobs)]
    scores = [mean(pair) for pair in wins]
    print(f"{stronger} against {weaker} scores {paired(scores)}% over {trial.seeds} paired seeds")
    print(f"  {share([pair[0] for pair in wins])} as the Allies, {share([pair[1] for pair in wins])} as the Germans")
    return mean(scores) >= trial.target and mean(scores) > 0.5


def compare_placements(count: int, log: Path, jobs: int) -> bool:
    pairs = [
        (Battle("doctrine", "doctrine", "thorough", seed), Battle("doctrine", "doctrine", "random", seed))
        for seed in range(FIRST_SEED, FIRST_SEED + count)
    ]
    wins = allied_wins(pairs, log, jobs)
    gains = [at_random - thorough for thorough, at_random in wins]
    print(f"Thorough placement wins the Germans {paired(gains)} more battles in 100 than random, over {count} seeds")
    print(f"  the Allies win {share([pair[0] for pair in wins])} against {share([pair[1] for pair in wins])}")
    return mean(gains) >= PLACEMENT_TARGET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"{', '.join(TRIALS)} or placement; all if none")
    parser.add_argument("--log", type=Path, default=Path("strength.log"), help="delete it after any change to play")
    parser.add_argument("--seeds", type=int, help="in place of each trial's own number")
    parser.add_argument("--jobs", type=int, default=2)
    args, misses = parser.parse_args(), []
    for name in args.trials or [*TRIALS, "placement"]:
        if name == "placement":
            met = compare_placements(args.seeds or PLACEMENT_SEEDS, args.log, args.jobs)
        elif name in TRIALS:
            met = compare(TRIALS[name]._replace(seeds=args.seeds or TRIALS[name].seeds), args.log, args.jobs)
        else:
            parser.error(f"there is no trial {name!r}")
        misses += [name] * (not met)
    return verdict(misses)


if __name__ == "__main__":
    sys.exit(main())
