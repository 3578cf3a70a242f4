"""How long a whole German turn takes at 1,500 points, and how much memory the process needs."""

import argparse
import sys
import time
from collections import Counter
from statistics import median

import psutil

import umpire_ai as ua
from benchmarks.common import verdict


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--level", default="veteran")
    parser.add_argument("--seconds", type=float, help="the cap on each decision; none if not given")
    args, game = parser.parse_args(), ua.load_game("rhine-battle", points=1500)
    turns: Counter[tuple[int, int]] = Counter()
    megabytes = 0.0
    for seed in range(100_000, 100_000 + args.games):
        players = [ua.load_policy("doctrine", seed), ua.load_policy(args.level, seed, seconds=args.seconds)]
        state = game.new_state(seed)
        while not state.is_over:
            seat, turn, start = state.to_move, state.position.turn, time.perf_counter()
            state.apply(players[seat].act(state.view(seat)))
            if seat == 1:
                turns[seed, turn] += time.perf_counter() - start
            megabytes = max(megabytes, psutil.Process().memory_info().rss / 1e6)
    middle = median(turns.values())
    print(f"The {ua.build()} build, {args.level}: median {middle:.2f} s, longest {max(turns.values()):.1f} s,")
    print(f"over {len(turns)} German turns of {args.games} battles in one process, which reached {megabytes:.0f} MB.")
    return verdict(["the time of a turn"] * (middle > 2) + ["memory"] * (megabytes > 400))


if __name__ == "__main__":
    sys.exit(main())
