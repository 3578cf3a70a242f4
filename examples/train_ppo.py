"""Train MaskablePPO as the Allies in a Rhine battle, and print its learning curve. It needs `pip install sb3-contrib`.

The curve is measured on a pool of tables and forces that training never sees.
"""

import argparse
import time
from statistics import mean

import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import DummyVecEnv
from torch import nn

from umpire_ai.envs import make

ENVS, STEPS = 8, 256


class Planes(BaseFeaturesExtractor):
    """Four mixtures of the planes at each hex, and the first rows of the last plane, which holds the facts."""

    def __init__(self, space):
        planes, rows, columns = space.shape
        super().__init__(space, 64 + 4 * columns)
        self.mix = nn.Linear(planes, 4)
        self.table = nn.Sequential(nn.ReLU(), nn.Flatten(), nn.Linear(4 * rows * columns, 64), nn.ReLU())

    def forward(self, planes):
        mixed = self.mix.weight @ planes.flatten(2) + self.mix.bias[:, None]
        return torch.cat([self.table(mixed), planes[:, -1, :4].flatten(1)], dim=1)


def win_rate(model, env, games):
    wins = []
    for seed in range(games):
        observation, _ = env.reset(seed=seed)
        over = False
        while not over:
            action, _ = model.predict(observation, action_masks=env.action_masks())
            observation, reward, over, _, _ = env.step(int(action))
        wins.append(reward > 0)
    return mean(wins)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--opponent", default="random")
    parser.add_argument("--rounds", type=int, default=5, help="points on the curve, after the first")
    parser.add_argument("--steps", type=int, default=20 * ENVS * STEPS, help="in each round")
    parser.add_argument("--games", type=int, default=100, help="for each point")
    parser.add_argument("--seed", type=int, default=0)
    args, start = parser.parse_args(), time.perf_counter()
    torch.set_num_threads(1)
    training = DummyVecEnv([lambda: make("rhine-battle", opponent=args.opponent, shaping=2.0)] * ENVS)
    testing = make("rhine-battle", opponent=args.opponent, pool=7)
    settings = {"n_steps": STEPS, "batch_size": 256, "n_epochs": 3, "learning_rate": 1e-3, "seed": args.seed}
    network = {"features_extractor_class": Planes, "net_arch": [128]}
    model = MaskablePPO(MaskableActorCriticPolicy, training, policy_kwargs=network, **settings)
    for round_ in range(args.rounds + 1):
        if round_:
            model.learn(args.steps, reset_num_timesteps=False)
        rate, minutes = win_rate(model, testing, args.games), (time.perf_counter() - start) / 60
        print(f"{model.num_timesteps:9,} steps, {minutes:4.1f} minutes: wins {rate:.0%} of {args.games}", flush=True)


if __name__ == "__main__":
    main()
