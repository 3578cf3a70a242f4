"""What the benchmarks of the single scenarios share: running their parts, and timing a veteran."""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Hashable
from statistics import median, quantiles
from typing import Any

import umpire_ai as ua
from benchmarks.common import verdict

FIRST_SEED = 100_000
Part = Callable[[argparse.Namespace], list[str]]
"""A part of a benchmark. It prints its figures, and returns the targets that it missed."""


def pace(game: str, stretch: Callable[[Any], Hashable], name: str, seeds: int, target: float) -> Part:
    """How long a veteran in the last seat takes over a stretch of play, which `stretch(position)` names."""

    def part(args: argparse.Namespace) -> list[str]:
        times: Counter[Hashable] = Counter()
        for seed in range(args.first_seed, args.first_seed + (args.seeds or seeds)):
            players = [ua.load_policy("doctrine", seed), ua.load_policy("veteran", seed)]
            state = ua.load_game(game).new_state(seed)
            while not state.is_over:
                seat, key, start = state.to_move, (seed, stretch(state.position)), time.process_time()
                state.apply(players[seat].act(state.view(seat)))
                if seat == 1:
                    times[key] += time.process_time() - start
        middle, slow = median(times.values()), quantiles(times.values(), n=10)[-1]
        print(f"A veteran's {name}, in the {ua.build()} build with no cap: median {middle:.2f} CPU seconds,")
        print(f"nine in ten within {slow:.2f} s, and the longest of {len(times)} took {max(times.values()):.1f} s")
        return [f"a veteran's {name}"] * (slow > target)

    return part


def run_parts(description: str | None, parts: dict[str, Part]) -> int:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)}; all if none")
    parser.add_argument("--seeds", type=int, help="in place of each part's own number")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED, help="tuning used seeds below 100,000")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()!r}")
    return verdict([miss for name in args.parts or parts for miss in parts[name](args)])
