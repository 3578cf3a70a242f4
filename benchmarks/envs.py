"""Steps a second of the `rhine-battle` env, beside PettingZoo's chess, with random legal actions.

Everything counts: importing the library, making the env, every reset on a new table, and choosing the actions.
Each env has a new process. They take short turns, and only processor time is counted, so other work matters little.
"""

import argparse
import multiprocessing
import sys
from collections.abc import Iterator
from itertools import count
from multiprocessing.connection import Connection
from time import process_time

import numpy as np

CHESS = "chess_v6"
# By opponent: the least ratio to chess.
TARGETS = {"random": 3.0, "doctrine": 1.5}
TURN_SECONDS = 0.25


def battle_steps(opponent: str, first_seed: int) -> Iterator[None]:
    from umpire_ai.envs import make

    env, rng = make("rhine-battle", opponent=opponent), np.random.default_rng(0)
    for seed in count(first_seed):
        (_, info), over = env.reset(seed=seed), False
        while not over:
            _, _, over, _, info = env.step(rng.choice(np.flatnonzero(info["action_mask"])))
            yield


def chess_steps() -> Iterator[None]:
    """A step is one move, and the next observation with its mask."""
    from pettingzoo.classic import chess_v6

    env, rng = chess_v6.env(), np.random.default_rng(0)
    while True:
        env.reset()
        observation, _, over, _, _ = env.last()
        while not over:
            env.step(rng.choice(np.flatnonzero(observation["action_mask"])))
            observation, _, over, _, _ = env.last()
            yield


def take_turns(name: str, first_seed: int, pipe: Connection) -> None:
    """Step until the processor time that is asked for has been used, and answer with the rate so far."""
    steps, done, start = chess_steps() if name == CHESS else battle_steps(name, first_seed), 0, process_time()
    while until := pipe.recv():
        while process_time() - start < until:
            next(steps)
            done += 1
        pipe.send(done / (process_time() - start))


def rates(seconds: float, first_seed: int) -> dict[str, float]:
    context, pipes = multiprocessing.get_context("spawn"), {}
    for name in (CHESS, *TARGETS):
        pipes[name], far_end = context.Pipe()
        context.Process(target=take_turns, args=(name, first_seed, far_end), daemon=True).start()
        far_end.close()
    found = {}
    for until in np.linspace(0, seconds, 2 + int(seconds / TURN_SECONDS))[1:]:
        for name, pipe in pipes.items():
            pipe.send(until)
            found[name] = pipe.recv()
    for pipe in pipes.values():
        pipe.send(0)
    return found


def main() -> int:
    # Not at the top, or each new process would have the library loaded before its clock starts.
    import umpire_ai as ua
    from benchmarks.common import verdict

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20.0, help="of processor time for each env")
    parser.add_argument("--first-seed", type=int, default=100_000)
    args = parser.parse_args()
    found = rates(args.seconds, args.first_seed)
    print(f"The {ua.build()} build, over each env's first {args.seconds:g} seconds.")
    print(f"{CHESS:32}{found[CHESS]:7,.0f} steps a second")
    for name in TARGETS:
        print(
            f"{'rhine-battle against ' + name:32}{found[name]:7,.0f}, or {found[name] / found[CHESS]:.2f} times as many"
        )
    return verdict([f"against {name}" for name, least in TARGETS.items() if found[name] < least * found[CHESS]])


if __name__ == "__main__":
    sys.exit(main())
