"""A pointer network for the Rhine battle, which scores each legal order. It needs PyTorch.

train_pointer.py trains it. Then: umpire arena --suite rhine-battle examples/pointer.py:Pointer:weights=run/pointer.pt
"""

from functools import lru_cache
from pathlib import Path

import numpy as np
import torch
from torch import nn

import umpire_ai as ua
from pathing import CostTable, Flood, HexGrid
from umpire_ai.envs import Entities

GAME = "rhine-battle"
ENTITIES = Entities(ua.load_game(GAME))
GRID = HexGrid(28, 16)
RANGES = np.array([list(GRID.distances(hex_)) for hex_ in range(GRID.size)], np.int64)
ROWS, COLUMNS = np.divmod(np.arange(GRID.size), GRID.columns)
UNIT = {name: column for column, name in enumerate(ENTITIES.unit_columns)}
GROUND = [n for n, name in enumerate(ENTITIES.planes) if not name.startswith(("own ", "enemy ", "facts"))]
GOALS = [n for n, name in enumerate(ENTITIES.planes) if name.startswith("goal:")]
GOING, ROAD = ENTITIES.planes.index("going"), ENTITIES.planes.index("road")
MEASURES, FARTHEST = 11, 20

# What the network is given


@lru_cache(maxsize=8)
def marches(going, roads, goals):
    """By goal and hex, roughly what it costs a vehicle to get there."""
    cost = [(1, 2, 3, None)[round(3 * each)] for each in np.frombuffer(going, np.float32)]
    road = np.frombuffer(roads, np.float32).tolist()
    steps = CostTable(GRID.neighbours, lambda a, b: 0.8 if road[a] and road[b] else cost[b], backwards=True)
    return np.minimum([Flood(steps, [goal]).costs for goal in goals], 50)


def measures(planes, here, friends, foes):
    """By hex: how far it is from the goals that matter most, from the seat's platoons and from the enemy's."""
    far = np.zeros((MEASURES, GRID.size), np.float32)
    far[:2] = ROWS, abs(COLUMNS - GRID.columns / 2)
    if len(friends):
        far[2] = RANGES[friends].mean(0)
    if len(foes):
        far[3:5] = RANGES[foes].mean(0), RANGES[foes].min(0)
    if len(goals := np.flatnonzero(planes[GOALS].any(0))):
        march = marches(planes[GOING].tobytes(), planes[ROAD].tobytes(), tuple(goals.tolist()))
        ours, theirs = (march[:, side].sum(1) / max(1, len(side)) for side in (friends, foes))
        guards = (RANGES[goals][:, foes] <= 4).sum(1)
        aim, threatened = (ours + (here >= 0) * march[:, here] / 2 + guards).argmin(), theirs.argmin()
        far[5:10] = march.min(0), march[aim], RANGES[goals[aim]], march[threatened], RANGES[goals[threatened]]
        far[10] = march[aim] - ours[aim]
    return far.T


def squashed(numbers):
    return np.sign(numbers) * np.log1p(abs(numbers))


def inputs(observation):
    """The rows of an entity observation that are in use, with the geometry that a network is slow to learn."""
    present, actions = observation["units"][:, UNIT["present"]] > 0, np.flatnonzero(observation["action_mask"])
    units, hexes = observation["units"][present], observation["unit_hexes"][present]
    verbs, doers, targets, places = observation["links"][actions].T.astype(np.int64)
    friend, planes = units[:, UNIT["friend"]] > 0, observation["map"].reshape(-1, GRID.size)
    hand, foes = np.flatnonzero(units[:, UNIT["in_hand"]])[:1], np.flatnonzero(~friend & (hexes >= 0))
    here = hexes[hand[0]] if len(hand) else -1
    fighting = friend & (hexes >= 0) & (units[:, UNIT["state:fighting"]] > 0) & (units[:, UNIT["barrage_range"]] == 0)
    far = measures(planes, here, hexes[fighting & (hexes != here)], hexes[foes])
    # An order with no hex of its own takes place where its platoon stands.
    places = np.where(places >= 0, places, np.where(doers >= 0, hexes[doers], here))
    ahead = (places[:, None] < places).sum(1, keepdims=True) if not len(hand) else np.zeros((len(places), 1))
    placed, gain = (places >= 0)[:, None], (far[places] - far[here]) * (here >= 0)
    ground = (
        np.hstack([far[places] / 8, squashed(far[places]), gain / 2, ahead / 2, planes[GROUND][:, places].T]) * placed
    )
    foes = foes if len(hand) else foes[:0]
    ranges = RANGES[places[:, None], hexes[foes]]
    stance = (
        observation["seen_by"][actions[:, None], foes]
        + 2 * (ranges <= units[foes, UNIT["range"]])
        + 4 * (ranges <= units[hand, UNIT["range"]].sum())
        + 8 * (ROWS[places][:, None] > ROWS[hexes[foes]])
    )
    return {
        "situation": squashed(observation["situation"])[None],
        "units": np.hstack([squashed(units), far[hexes] / 8 * (hexes >= 0)[:, None]], dtype=np.float32),
        "group": np.where(friend, 0, 1) + 2 * (hexes < 0),
        "hand": hand if len(hand) else np.array([-1]),
        "orders": np.hstack([squashed(observation["orders"][actions]), ground], dtype=np.float32),
        "action": actions,
        "verb": verbs,
        "doer": doers,
        "target": targets,
        # A pair is an order and an enemy platoon: how the two would stand to each other after it.
        "pair": (stance * FARTHEST + np.minimum(ranges, FARTHEST - 1)).ravel(),
        "pair order": np.arange(len(actions)).repeat(len(foes)),
        "pair foe": np.tile(foes, len(actions)),
    }


def batched(decisions):
    """Several decisions' inputs end to end, as tensors, with their links renumbered to suit."""
    batch = {key: np.concatenate([each[key] for each in decisions]) for key in decisions[0]}

    def owners(key):
        return np.arange(len(decisions)).repeat([len(each[key]) for each in decisions])

    def firsts(key):
        return np.cumsum([0] + [len(each[key]) for each in decisions])

    units, orders = firsts("units"), firsts("orders")
    for key in ("hand", "doer", "target", "pair foe"):  # A missing link leads to a blank unit after the last.
        batch[key] = np.where(batch[key] >= 0, batch[key] + units[owners(key)], units[-1])
    batch["pair order"] += orders[owners("pair order")]
    batch["unit's decision"], batch["order's decision"] = owners("units"), owners("orders")
    batch["slot"] = np.arange(orders[-1]) - orders[batch["order's decision"]]
    return {key: torch.from_numpy(array) for key, array in batch.items()}


# The network


def layers(first, middle, last):
    return nn.Sequential(nn.Linear(first, middle), nn.ReLU(), nn.Linear(middle, last))


class Network(nn.Module):
    def __init__(self, width=64, pairs=16):
        super().__init__()
        self.unit = layers(len(UNIT) + MEASURES, width, width)
        self.context = layers(len(ENTITIES.situation_columns) + 5 * width, 2 * width, 2 * width)
        self.matchup = layers(2 * width, width, pairs)
        self.stance = nn.Embedding(16 * FARTHEST, pairs)
        self.order = nn.Linear(len(ENTITIES.order_columns) + 3 * MEASURES + 1 + len(GROUND) + 2 * pairs, width)
        self.verb = nn.Embedding(len(ENTITIES.verbs), width)
        self.doer, self.target = nn.Linear(width, width), nn.Linear(width, width)
        self.score = layers(width, width, 1)
        self.value = layers(2 * width, width, 1)
        nn.init.normal_(self.stance.weight, std=0.1)
        nn.init.normal_(self.verb.weight, std=0.3)

    def forward(self, batch):
        """By decision: the scores of its legal orders, padded with hopeless ones, and the value of its position."""
        count, owner = len(batch["situation"]), batch["order's decision"]
        units = self.unit(batch["units"]).relu()
        groups = 4 * batch["unit's decision"] + batch["group"]
        forces = units.new_zeros(4 * count, units.shape[1]).index_add(0, groups, units).view(count, -1) / 4
        units = nn.functional.pad(units, (0, 0, 0, 1))
        hand = units[batch["hand"]]
        context = self.context(torch.cat([batch["situation"], forces, hand], 1))

        matchups = self.matchup(torch.cat([units[:-1], hand[batch["unit's decision"]]], 1))
        pairs = ((1 + matchups).index_select(0, batch["pair foe"]) * self.stance(batch["pair"])).relu()
        blank = pairs.new_zeros(len(owner), pairs.shape[1])
        in_all = blank.index_add(0, batch["pair order"], pairs)
        at_most = (blank.index_add(0, batch["pair order"], pairs * pairs) + 1e-4).sqrt()

        shift, gate = context.index_select(0, owner).chunk(2, 1)
        orders = self.order(torch.cat([batch["orders"], in_all, at_most], 1)) + self.verb(batch["verb"]) + shift
        orders = orders + self.doer(units).index_select(0, batch["doer"])
        orders = orders + self.target(units).index_select(0, batch["target"])
        scores = 4 * self.score(orders.relu() * (1 + gate)).squeeze(1)
        padded = scores.new_full((count, int(batch["slot"].max()) + 1), -1e4).index_put((owner, batch["slot"]), scores)
        return padded, self.value(context.relu()).squeeze(1)

    @torch.inference_mode()
    def scores(self, batch):
        return self(batch)[0]


@lru_cache(maxsize=4)
def trained(file, _modified):
    network = Network()
    network.load_state_dict(torch.load(file, weights_only=True)["network"])
    return network


class Pointer:
    """A policy that gives the order which a trained network scores highest."""

    def __init__(self, weights="run/pointer.pt"):
        file = Path(weights)
        if not file.is_file():
            raise ua.OptionError(f"There is no file {weights}. Run train_pointer.py, or give weights=FILE.")
        torch.set_num_threads(1)
        self.network = trained(file.resolve(), file.stat().st_mtime_ns)

    def can_play(self, game):
        return game.name == GAME

    def act(self, view):
        legal = view.legal_actions()
        if len(legal) == 1:
            return legal[0]
        return legal[self.network.scores(batched([inputs(ENTITIES.observe(view))])).argmax()]
