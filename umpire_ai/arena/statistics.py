"""Scores with their intervals, and ratings. The unit of chance is the seed, with all the games played on it."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

Z95: Final = 1.96
RESAMPLES: Final = 400


def interval(points: Floats, games: Floats) -> tuple[float, float, float]:
    """The score and its 95% bounds, from the points won and the games played on each seed.

    About two seeds wholly won and two wholly lost are added, so that it keeps a width at 0 or 100%.
    With one game a seed, that is the Agresti-Coull interval.
    """
    points, games = points[games > 0], games[games > 0]
    if not len(games):
        return 0.5, 0.0, 1.0
    shares = np.append(points / games, [0.0, 1.0])
    weights = np.append(games / games.mean(), [Z95**2 / 2] * 2)
    middle = np.average(shares, weights=weights)
    margin = Z95 * np.sqrt(np.average((shares - middle) ** 2, weights=weights) / weights.sum())
    score = float(points.sum() / games.sum())
    return score, max(0.0, min(score, float(middle - margin))), min(1.0, max(score, float(middle + margin)))


def ratings(wins: Floats) -> Floats:
    """Bradley-Terry strengths on the Elo scale, averaging 0. `wins[a, b]` is a's points against b.

    One drawn game is added between each two, or a policy that never lost would have no finite rating.
    """
    count = len(wins)
    wins = wins + 0.5 * (1 - np.eye(count))
    games, strengths = wins + wins.T, np.zeros(count)
    for _ in range(200):
        chances = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        spread = games * chances * chances.T
        # Newton's method. The added ones fix the mean, which the likelihood leaves free.
        step = np.linalg.solve(np.diag(spread.sum(axis=1)) - spread + 1, (wins - games * chances).sum(axis=1))
        strengths += step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-10:
            break
    return np.asarray((strengths - strengths.mean()) * 400 / np.log(10))


def rating_bounds(wins_by_seed: Floats) -> Floats:
    """Each policy's 95% bounds, by a Bayesian bootstrap of the seeds."""
    seeds, count, _ = wins_by_seed.shape
    rng, apart = np.random.Generator(np.random.PCG64(0)), 1 - np.eye(count)
    samples = []
    for _ in range(RESAMPLES):
        wins = np.tensordot(rng.exponential(size=seeds), wins_by_seed, 1)
        # As for a score, about two seeds swept each way stand for what a short run has not seen. They replace the draw.
        swept = 2 * rng.gamma(Z95**2 / 2, size=(count, count))
        samples.append(ratings(wins + apart * (swept - 0.5)))
    return np.asarray(np.percentile(samples, [2.5, 97.5], axis=0).T)
