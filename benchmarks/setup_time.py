"""The mean time to set a battle up, each mode in a fresh process, with imports and empty caches included."""

import sys
import time
from statistics import mean

import umpire_ai as ua
from benchmarks.common import arguments, run_all, verdict

TARGETS = {"thorough": 1.0, "quick": 0.05}


def time_set_ups(job: tuple[str, int, range]) -> list[float]:
    placement, points, seeds = job
    times, start = [], time.perf_counter()
    game = ua.load_game("rhine-battle", placement=placement, points=points)
    for seed in seeds:
        game.new_state(seed)
        times.append(time.perf_counter() - start)
        start = time.perf_counter()
    return times


def main() -> int:
    args, misses = arguments(__doc__, 200), []
    for placement, target in TARGETS.items():
        for points in (1500, 2100):
            [times] = run_all(time_set_ups, [(placement, points, range(args.games))], 1)
            print(f"{placement}, {points} points: mean {1000 * mean(times):.0f} ms, first {1000 * times[0]:.0f} ms")
            misses += [f"{placement} at {points} points"] * (mean(times) > target)
    return verdict(misses)


if __name__ == "__main__":
    sys.exit(main())
