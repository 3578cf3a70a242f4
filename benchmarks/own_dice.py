"""Tabletop battles played twice: with "Roll for me", and by entering the outcomes that the umpire's dice gave.

The two must have the same position and credits at every decision, and the same score. A difference stops the run.
"""

import sys
from collections import Counter

from benchmarks.common import arguments, run_all, seeds_of, verdict
from tests.scenarios.rhine.tabletop.by_hand import TOLD_IN, compare


def main() -> int:
    args = arguments(__doc__, games=300)
    rolls = sum(run_all(compare, seeds_of(args), args.jobs), Counter())
    print(f"{args.games} battles were alike, with {rolls.total():,} rolls entered by hand:")
    print(", ".join(f"{count:,} {kind}" for kind, count in rolls.most_common()))
    return verdict([f"no roll of the kind {kind} came up" for kind in TOLD_IN if not rolls[kind]])


if __name__ == "__main__":
    sys.exit(main())
