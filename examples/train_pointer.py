"""Train pointer.py's network to play both sides of each Rhine mission against doctrine. It needs PyTorch.

Each round plays some new games and learns from them. The first rounds clone doctrine: the network plays more and more
of the games, and is told what doctrine would have done. The later ones train it by PPO. Run the same command again
to go on from the last round that was finished.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch
from pointer import ENTITIES, GAME, Network, batched, inputs

import umpire_ai as ua
from umpire_ai.envs import make_aec

FIRST_SEED = 10**12  # far from the seeds that the arena plays
MISSIONS = ("breakthrough", "objectives", "strongpoint", "defence", "rearguard")
BATCH = 128
REPLAYED = 4  # the latest rounds that cloning learns from; they are not saved, so a resumed run gathers them anew
# In the rounds of PPO: how boldly it tries orders, how far a round may change their chances, and doctrine's weight.
TEMPERATURE, CLIP, ANCHOR = 0.5, 0.2, 0.3
LAMBDA = 0.95
MOVE = ENTITIES.verbs.index("move")


@cache
def tools():
    return make_aec(GAME, observation="entities", shaping=1.0), ua.load_policy("doctrine")


def play(network, seed, share, exploring):
    """One game. With a chance of `share`, the network has one side. Returns the decisions, and whether it won."""
    (env, doctrine), rng = tools(), np.random.default_rng(seed)
    learner = env.possible_agents[seed % 2] if rng.random() < share else None
    decisions, rewards = ({agent: [] for agent in env.possible_agents} for _ in range(2))
    env.reset(seed=seed, options={"mission": MISSIONS[seed % len(MISSIONS)]})
    for agent in env.agent_iter():
        _, reward, over, _, info = env.last(observe=False)
        if rewards[agent]:
            rewards[agent][-1] += reward
        if over:
            env.step(None)
            continue
        view = env.view(agent)
        legal = view.legal_actions()
        taught = chosen = legal.index(doctrine.act(view))
        if len(legal) > 1 and (agent == learner or not exploring):
            decision = inputs(ENTITIES.observe(view))
            if agent == learner:
                noise = TEMPERATURE * rng.gumbel(size=len(legal)) * exploring
                chosen = int((network.scores(batched([decision]))[0].numpy() + noise).argmax())
            decisions[agent].append(decision | {"taught": np.array([taught]), "chosen": np.array([chosen])})
            rewards[agent].append(0.0)
        env.step(legal[chosen])
    judged = [
        each for agent in decisions if decisions[agent] for each in judge(network, decisions[agent], rewards[agent])
    ]
    return judged, learner and (learner, seed % 2 in info["outcome"].winners)


@torch.inference_mode()
def judge(network, decisions, rewards):
    """Add what PPO needs: each order's chance when it was given, and its advantage by GAE."""
    batch = batched(decisions)
    scores, values = network(batch)
    chances, values, advantage = log_chance(scores, batch["chosen"]), [*values.tolist(), 0.0], 0.0
    for n in reversed(range(len(decisions))):
        advantage = rewards[n] + values[n + 1] - values[n] + LAMBDA * advantage
        decisions[n]["judged"] = np.array([[chances[n], advantage, values[n] + advantage]], np.float32)
    return decisions


def log_chance(scores, slots):
    return (scores / TEMPERATURE).log_softmax(1).gather(1, slots[:, None]).squeeze(1)


def loss_of(network, batch, exploring):
    scores, values = network(batch)
    before, advantages, returns = batch["judged"].T
    loss = torch.nn.functional.cross_entropy(scores, batch["taught"])
    if exploring:
        ratio = (log_chance(scores, batch["chosen"]) - before).exp()
        advantages = (advantages - advantages.mean()) / (advantages.std(correction=0) + 1e-6)
        gain = torch.minimum(ratio * advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * advantages)
        loss = ANCHOR * loss - gain.mean()
    return loss + 0.5 * torch.nn.functional.mse_loss(values, returns)


def learn(network, optimiser, recent, exploring, rng):
    """Two passes over the `recent` rounds. Returns how it had agreed with doctrine in the newest, before seeing it."""
    tally, batches = Counter(), [batch for each in recent for batch in each]
    for batch in recent[-1]:
        right = network.scores(batch).argmax(1) == batch["taught"]
        moves = batch["verb"][batch["slot"] == batch["taught"][batch["order's decision"]]] == MOVE
        tally.update(orders=len(right), right=int(right.sum()), moves=int(moves.sum()), moved=int(right[moves].sum()))
    for n in rng.permutation(2 * len(batches)):
        optimiser.zero_grad()
        loss_of(network, batches[n // 2], exploring).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
    return tally


def play_some(weights, share, exploring, seeds):
    torch.set_num_threads(1)
    network = Network()
    network.load_state_dict({key: torch.from_numpy(array) for key, array in weights.items()})
    return [play(network, seed, share, exploring) for seed in seeds]


def train_round(args, number, network, optimiser, recent, pool):
    exploring, progress = number >= args.clone, min(1.0, number / max(1, args.clone))
    optimiser.param_groups[0]["lr"] = 2e-4 if exploring else 3e-3 * (1 - progress) + 2e-4
    first = FIRST_SEED * (1 + args.seed) + number * args.games
    weights = {key: tensor.numpy() for key, tensor in network.state_dict().items()}
    lots = [range(seed, min(seed + 4, first + args.games)) for seed in range(first, first + args.games, 4)]
    played = (pool.map if pool else map)(partial(play_some, weights, min(1.0, 2 * progress), exploring), lots)
    games = [game for lot in played for game in lot]
    torch.set_num_threads(args.jobs)
    decisions, results = [each for game, _ in games for each in game], Counter(result for _, result in games)
    rng = np.random.default_rng(first)
    parts = np.array_split(rng.permutation(len(decisions)), max(1, len(decisions) // (BATCH * (1 + exploring))))
    recent.append([batched([decisions[n] for n in part]) for part in parts])
    del recent[: -1 if exploring else -REPLAYED]
    tally = learn(network, optimiser, recent, exploring, rng)
    won = [f"{results[s, True]} of {results[s, True] + results[s, False]} as the {s}" for s in ("allies", "germans")]
    print(
        f"{'PPO' if exploring else 'Cloning'} round {number + 1}: won {' and '.join(won)}; agreed with doctrine on "
        f"{tally['right'] / tally['orders']:.0%} of orders and {tally['moved'] / max(1, tally['moves']):.0%} of moves",
        flush=True,
    )


def save(file, **parts):
    """The old file stays whole until the new one is."""
    torch.save(parts, file.with_suffix(".part"))
    file.with_suffix(".part").replace(file)


def count(text):
    if int(text) < 0:
        raise ValueError(text)
    return int(text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("run"), help="the folder for pointer.pt and cloned.pt")
    parser.add_argument("--clone", type=count, default=36, help="rounds of cloning")
    parser.add_argument("--improve", type=count, default=20, help="rounds of PPO after those")
    parser.add_argument("--games", type=count, default=32, help="in each round")
    parser.add_argument("--jobs", type=count, default=2, help="how many cores to use")
    parser.add_argument("--seed", type=count, default=0)
    args = parser.parse_args()
    if not (args.games and args.jobs):
        parser.error("--games and --jobs must be 1 or more")
    torch.manual_seed(args.seed)
    network, file, done, recent = Network(), args.out / "pointer.pt", 0, []
    optimiser, plan = torch.optim.AdamW(network.parameters(), fused=True), [args.clone, args.games, args.seed]
    args.out.mkdir(parents=True, exist_ok=True)
    if file.exists():
        saved = torch.load(file, weights_only=True)
        if saved["plan"] != plan:
            parser.error("{} was begun with --clone {} --games {} --seed {}".format(file, *saved["plan"]))
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["rounds"]
    with ProcessPoolExecutor(args.jobs, get_context("spawn")) as pool:
        for number in range(done, args.clone + args.improve):
            train_round(args, number, network, optimiser, recent, pool if args.jobs > 1 else None)
            if number + 1 == args.clone:
                save(args.out / "cloned.pt", network=network.state_dict())
            save(file, network=network.state_dict(), optimiser=optimiser.state_dict(), rounds=number + 1, plan=plan)
    print(f"To try it: umpire arena --suite {GAME} {Path(__file__).with_name('pointer.py')}:Pointer:weights={file}")


if __name__ == "__main__":
    main()
