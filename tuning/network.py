"""Fits the evaluation's network to battles. A battle is an array: a row of features a moment, and then its result."""

import numpy as np

from policies.brain.evaluation import GRAIN

HIDDEN = 64
BATCH = 256
EPOCHS = 3
RATE = 0.003
DECAY = 0.05
# A moment's target is this much the next moment's target, and for the rest the next moment's forecast: TD(lambda).
LAMBDA = 0.8


def untrained(features: int) -> np.ndarray:
    rows = np.random.default_rng(0).normal(0, 0.5 / np.sqrt(features), (HIDDEN, 1 + features))
    return np.rint(GRAIN * rows).astype(np.int64)


def forecasts(rows: np.ndarray, x: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.maximum(0, x @ rows[:, 1:].T) @ rows[:, 0]))


def brier(network: np.ndarray, battles: list[np.ndarray]) -> float:
    moments = np.vstack(battles)
    return float(np.mean((forecasts(network / GRAIN, moments[:, :-1] / GRAIN) - moments[:, -1]) ** 2))


def targets(rows: np.ndarray, x: np.ndarray, battles: list[np.ndarray]) -> np.ndarray:
    lengths = np.array([len(battle) for battle in battles])
    ends, guesses, wanted = np.cumsum(lengths) - 1, forecasts(rows, x), np.zeros(len(x), np.float32)
    wanted[ends] = [battle[0, -1] for battle in battles]
    for back in range(1, lengths.max()):
        at = ends[lengths > back] - back
        wanted[at] = LAMBDA * wanted[at + 1] + (1 - LAMBDA) * guesses[at + 1]
    return wanted


def trained(network: np.ndarray, battles: list[np.ndarray], seed: int) -> np.ndarray:
    """By AdamW on the cross-entropy, at a rate that falls to nothing."""
    rng, rows = np.random.default_rng(seed), (network / GRAIN).astype(np.float32)
    x = np.vstack(battles)[:, :-1].astype(np.float32) / GRAIN
    drift, scale, steps, step = np.zeros_like(rows), np.zeros_like(rows), EPOCHS * (len(x) // BATCH), 0
    for _ in range(EPOCHS):
        wanted = targets(rows, x, battles)
        for batch in rng.permutation(len(x))[: len(x) // BATCH * BATCH].reshape(-1, BATCH):
            inputs = x[batch]
            hidden = np.maximum(0, inputs @ rows[:, 1:].T)
            errors = (1 / (1 + np.exp(-hidden @ rows[:, 0])) - wanted[batch]) / BATCH
            slope = np.column_stack([errors @ hidden, (errors[:, None] * rows[:, 0] * (hidden > 0)).T @ inputs])
            step += 1
            drift += 0.1 * (slope - drift)
            scale += max(0.005, 1 / step) * (slope * slope - scale)
            rows -= RATE * (1 - step / steps) * (drift / (np.sqrt(scale) + 1e-6) + DECAY * rows)
    return np.rint(GRAIN * rows).astype(np.int64)
