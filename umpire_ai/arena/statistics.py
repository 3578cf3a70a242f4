"""From rows to scores, intervals and ratings. All the games on one seed count as one observation."""

from collections import Counter
from typing import Final

import numpy as np
from numpy.typing import NDArray

from umpire_ai.arena.plan import Plan, Row
from umpire_ai.arena.results import Pairing, Results, SeatScore, Standing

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


class Tally:
    """Adds up rows. It keeps a few bytes a game, and gives the same results whatever their order."""

    def __init__(self, plan: Plan, seats: tuple[str, ...]) -> None:
        self._plan = plan
        self._seats = seats
        self._pairs = plan.pairs
        # The first seat's score, by the game's number, with room for the other half of an odd last seed.
        self._scores = np.full((plan.games + plan.games % 2) * len(self._pairs), np.nan, np.float16)
        self._decisions = [0] * len(plan.names)
        self._seconds = [0.0] * len(plan.names)
        self._forfeits: Counter[int] = Counter()
        self._causes: dict[int, tuple[int, str]] = {}
        self.count = 0

    def has(self, number: int) -> bool:
        return not np.isnan(self._scores[number])

    def add(self, row: Row) -> None:
        """A row beyond the plan, or one already added, is ignored."""
        if not 0 <= row.number < self._plan.total or self.has(row.number):
            return
        self._scores[row.number] = row.scores[0]
        self.count += 1
        leg, pair = divmod(row.number, len(self._pairs))
        for seat, entrant in enumerate(self._pairs[pair][:: -1 if leg % 2 else 1]):
            self._decisions[entrant] += row.decisions[seat]
            self._seconds[entrant] += row.seconds[seat]
            if row.forfeit and row.forfeit.seat == seat:
                self._forfeits[entrant] += 1
                cause = row.number, row.forfeit.cause
                self._causes[entrant] = min(cause, self._causes.get(entrant, cause))

    def results(self, game: str, versions: dict[str, str]) -> Results:
        plan, scores = self._plan, self._by_entrant()
        wins = np.nansum(scores, axis=3)
        marks = np.column_stack([ratings(wins.sum(axis=0)), rating_bounds(wins)]).round(1).tolist()
        standings = [self._standing(n, scores[:, n], *marks[n]) for n in range(len(plan.names))]
        pairings = [
            Pairing(plan.names[a], plan.names[b], *_summed(scores[:, a, b]), self._by_seat(scores[:, a, b]))
            for a, b in self._pairs
        ]
        ranked = sorted(standings, key=lambda standing: -standing.score)
        return Results(game, plan.options, plan.seed, plan.games, versions, tuple(ranked), tuple(pairings))

    def _by_entrant(self) -> Floats:
        """Scores by seed, entrant, opponent and the entrant's seat; NaN where there was no game."""
        legs = self._scores.astype(np.float64).reshape(-1, 2, len(self._pairs))
        count = len(self._plan.names)
        scores = np.full((len(legs), count, count, 2), np.nan)
        for pair, (a, b) in enumerate(self._pairs):
            first, second = legs[:, 0, pair], legs[:, 1, pair]
            scores[:, a, b] = np.column_stack([first, 1 - second])
            scores[:, b, a] = np.column_stack([second, 1 - first])
        return scores

    def _by_seat(self, scores: Floats) -> tuple[SeatScore, ...]:
        return tuple(SeatScore(name, *_summed(scores[..., seat])) for seat, name in enumerate(self._seats))

    def _standing(self, entrant: int, scores: Floats, rating: float, least: float, most: float) -> Standing:
        score, low, high, games = _summed(scores)
        wins, draws, losses = (int((scores == value).sum()) for value in (1, 0.5, 0))
        return Standing(
            *(self._plan.names[entrant], score, low, high, games, wins, draws, losses, self._forfeits[entrant]),
            *(rating, min(rating, least), max(rating, most)),
            seats=self._by_seat(scores),
            seconds_per_decision=self._seconds[entrant] / max(1, self._decisions[entrant]),
            seconds_per_game=self._seconds[entrant] / max(1, games),
            first_forfeit=self._causes[entrant][1] if entrant in self._causes else None,
        )


def _summed(scores: Floats) -> tuple[float, float, float, int]:
    """The score, its bounds and the games, from an array whose first axis is the seed."""
    by_seed = scores.reshape(len(scores), -1)
    games = (~np.isnan(by_seed)).sum(axis=1).astype(np.float64)
    return *interval(np.nansum(by_seed, axis=1), games), int(games.sum())
