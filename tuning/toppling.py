"""Tunes the doctrine of Toppling the Reich against itself, and fits two forecasts to its games."""

from functools import cache
from math import tanh
from typing import Any

import numpy as np

import umpire_ai as ua
from benchmarks.common import run_all
from policies.doctrine.toppling import chances, evaluation
from policies.doctrine.toppling.plans import Commander, player_turn
from policies.doctrine.toppling.weights import WEIGHTS, Weights
from scenarios.toppling.data.rulebook import SEATS
from scenarios.toppling.data.schema import TURNS
from scenarios.toppling.position import OVER
from scenarios.toppling.rules.victory import allied_lead
from tuning.evolution import Schedule, evolve
from tuning.files import Numbers, starting
from tuning.fitting import fitted, regress, regress_upwards

SCHEDULE = Schedule(generations=14, pairs=80, nudge=0.3, rate=0.7)
SEEDS = range(30_000, 30_600)
CHANCE_SEEDS = range(31_000, 31_400)
HELD_OUT = 120
# A lead of this many VP counts as three-quarters of a sure win. The margin says more about play than who won.
MARGIN = 8


@cache
def game() -> Any:
    return ua.load_game("toppling-the-reich")


def play(trial: tuple[Numbers, int]) -> float:
    numbers, seed = trial
    position = game().new_state(seed).position
    Commander(position, [Weights(numbers[seat]) for seat in SEATS]).play_until(2 * TURNS + 2)
    return tanh(allied_lead(position) / (2 * MARGIN))


def tune(jobs: int) -> dict[str, Numbers]:
    return {"toppling/weights.toml": evolve(starting("toppling"), play, SCHEDULE, jobs)}


def record(seed: int) -> list[tuple[int, list[float], float]]:
    """The start of each player turn: whose it is, its features, and the game's worth to the Allies from 0 to 1."""
    position, positions = game().new_state(seed).position, []
    commander = Commander(position, WEIGHTS)
    commander.play_until(2)
    while position.step != OVER:
        positions.append((position.phasing, evaluation.features(position)))
        commander.play_until(player_turn(position) + 1)
    return [(side, features, (1 + tanh(allied_lead(position) / MARGIN)) / 2) for side, features in positions]


def sign_of(feature: str) -> int:
    """1 if more of it should favour the Allies."""
    harms = feature.startswith(("westwall", "bridges", "ground", "rommel")) or "last" in feature or "unsup" in feature
    return -1 if harms != feature.startswith("germans") else 1


def regress_signed(rows: list[tuple[list[float], float]]) -> np.ndarray:
    signs = np.array([sign_of(name) for name in evaluation.FEATURES])
    free = [place for place, name in enumerate(evaluation.FEATURES) if name.startswith("bias")]
    return signs * regress_upwards([(signs * features, worth) for features, worth in rows], free) + 0.0


def fit(jobs: int) -> dict[str, Numbers]:
    records, weights = run_all(record, SEEDS, jobs), {}
    for side, seat in enumerate(SEATS):
        games = [[(features, worth) for mover, features, worth in rows if mover == side] for rows in records]
        title = f"Toppling the Reich, {seat} to move"
        weights[seat] = fitted(title, evaluation.FEATURES, games, regress_signed, HELD_OUT)
    return {"toppling/evaluation.toml": weights}


def record_chances(seed: int) -> list[tuple[list[float], float]]:
    """The start of each player turn, and the Allies' score."""
    position, rows = game().new_state(seed).position, []
    commander = Commander(position, WEIGHTS)
    commander.play_until(2)
    while position.step != OVER:
        rows.append(chances.features(position))
        commander.play_until(player_turn(position) + 1)
    return [(row, (1 + np.sign(allied_lead(position))) / 2) for row in rows]


def fit_chances(jobs: int) -> dict[str, Numbers]:
    games = run_all(record_chances, CHANCE_SEEDS, jobs)
    return {"toppling/chances.toml": {"": fitted("Who wins Toppling", chances.FEATURES, games, regress, HELD_OUT)}}
