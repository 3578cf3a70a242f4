"""A Gymnasium step of `rhine-battle`, with its tensor, its mask and a random opponent, beside PettingZoo's chess."""

import argparse
import sys
from statistics import median
from time import perf_counter

import numpy as np
from pettingzoo.classic import chess_v6

import umpire_ai as ua
from benchmarks.common import verdict
from umpire_ai.envs import make

TARGET = 10
# Seconds. The quick tables work out their sight and movement when first played on.
WARM_UP = {"rhine-battle": 20.0, "chess_v6": 3.0}


class Battles:
    def __init__(self) -> None:
        self.env, self.rng, self.seed = make("rhine-battle", opponent="random"), np.random.default_rng(0), 100_000

    def episode(self) -> tuple[int, float]:
        """Its steps, and the seconds spent in them. Choosing an action is not counted."""
        self.seed += 1
        (_, info), over, steps, seconds = self.env.reset(seed=self.seed), False, 0, 0.0
        while not over:
            action, start = self.rng.choice(np.flatnonzero(info["action_mask"])), perf_counter()
            _, _, over, _, info = self.env.step(action)
            steps, seconds = steps + 1, seconds + perf_counter() - start
        return steps, seconds


class Chess:
    def __init__(self) -> None:
        self.env, self.rng = chess_v6.env(), np.random.default_rng(0)

    def episode(self) -> tuple[int, float]:
        """A step is one move, and the next observation with its mask."""
        self.env.reset()
        (observation, _, over, _, _), steps, seconds = self.env.last(), 0, 0.0
        while not over:
            action, start = self.rng.choice(np.flatnonzero(observation["action_mask"])), perf_counter()
            self.env.step(action)
            observation, _, over, _, _ = self.env.last()
            steps, seconds = steps + 1, seconds + perf_counter() - start
        return steps, seconds


def rates(player: Battles | Chess, seconds: float) -> tuple[float, float]:
    """Steps a second without resets, and episodes a second with everything."""
    episodes, start = [], perf_counter()
    while perf_counter() - start < seconds:
        episodes.append(player.episode())
    steps, stepping = np.sum(episodes, axis=0)
    return float(steps / stepping), len(episodes) / (perf_counter() - start)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3.0, help="for each env in each of five rounds")
    seconds, players = parser.parse_args().seconds, {"rhine-battle": Battles(), "chess_v6": Chess()}
    cold = {name: rates(player, WARM_UP[name])[0] for name, player in players.items()}
    rounds = [{name: rates(player, seconds) for name, player in players.items()} for _ in range(5)]
    steps = {name: median(each[name][0] for each in rounds) for name in players}
    print(f"The {ua.build()} build; the median of five rounds.")
    for name in players:
        episodes = median(each[name][1] for each in rounds)
        print(f"{name:13}{steps[name]:9,.0f} steps a second, {episodes:6.1f} episodes; warming up, {cold[name]:,.0f}")
    print(f"A step is {(ratio := steps['rhine-battle'] / steps['chess_v6']):.1f} times as fast.")
    return verdict(["a step's speed"] * (ratio < TARGET))


if __name__ == "__main__":
    sys.exit(main())
