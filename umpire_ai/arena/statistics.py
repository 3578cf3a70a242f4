"""From rows to scores, intervals and ratings. All the games on one seed count as one observation."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from umpire_ai.arena.plan import Plan, Row, Scale
from umpire_ai.arena.results import Ending, Pairing, Results, SeatScore, Standing

Floats = NDArray[np.float64]

Z95: Final = 1.96
RESAMPLES: Final = 400
_RESULTS: Final = (1.0, 0.5, 0.0)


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


def ratings(wins: Floats, met: Floats | None = None, opponents: int = 0) -> Floats:
    """Bradley-Terry strengths on the Elo scale, averaging 0. `wins[a, b]` is a's points against b.

    One drawn game is added between each two that have `met`, or a policy that never lost would have no finite rating.
    If the first few are a gauntlet's `opponents`, it is they who average 0.
    """
    count = len(wins)
    wins = wins + 0.5 * (1 - np.eye(count) if met is None else met)
    games, strengths = wins + wins.T, np.zeros(count)
    for _ in range(200):
        chances = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        spread = games * chances * chances.T
        # Newton's method. The added ones fix the mean, which the likelihood leaves free.
        step = np.linalg.solve(np.diag(spread.sum(axis=1)) - spread + 1, (wins - games * chances).sum(axis=1))
        strengths += step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-10:
            break
    return np.asarray((strengths - strengths[: opponents or count].mean()) * 400 / np.log(10))


def rating_bounds(wins_by_seed: Floats, met: Floats | None = None, opponents: int = 0) -> Floats:
    """Each policy's 95% bounds, by a Bayesian bootstrap of the seeds."""
    seeds, count, _ = wins_by_seed.shape
    rng, apart = np.random.Generator(np.random.PCG64(0)), 1 - np.eye(count) if met is None else met
    samples = []
    for _ in range(RESAMPLES):
        wins = np.tensordot(rng.exponential(size=seeds), wins_by_seed, 1)
        # As for a score, about two seeds swept each way stand for what a short run has not seen. They replace the draw.
        swept = 2 * rng.gamma(Z95**2 / 2, size=(count, count))
        samples.append(ratings(wins + apart * (swept - 0.5), apart, opponents))
    return np.asarray(np.percentile(samples, [2.5, 97.5], axis=0).T)


def anchored(score: float, anchors: Sequence[tuple[float, float]]) -> float:
    """A suite's rating: the score, rescaled so that random has 0 and doctrine 100. `anchors` are by seat played."""
    random, doctrine = np.mean(anchors, axis=0)
    return round(float(100 * (score - random) / (doctrine - random)), 1) + 0.0  # Never -0.0.


class Tally:
    """Adds up rows. It keeps a few bytes a game, and gives the same results whatever their order."""

    def __init__(self, plan: Plan, seats: tuple[str, ...]) -> None:
        self._plan = plan
        self._seats = seats
        self._pairs = {pair: place for place, pair in enumerate(plan.pairs)}
        # The score of the first of a pair: by seed, pair and its seat.
        self._scores = np.full((plan.seeds, len(self._pairs), 2), np.nan, np.float16)
        self._decisions = [0] * len(plan.names)
        self._seconds = [0.0] * len(plan.names)
        self._forfeits: Counter[int] = Counter()
        self._causes: dict[int, tuple[int, str]] = {}
        self._endings: list[Counter[tuple[str, float]]] = [Counter() for _ in plan.names]
        self.count = 0

    def has(self, number: int) -> bool:
        index, pair, seat = self._plan.place_of(number)
        return not np.isnan(self._scores[index, self._pairs[pair], seat])

    def add(self, row: Row) -> None:
        """A row beyond the plan, or one already added, is ignored."""
        if not 0 <= row.number < self._plan.total or self.has(row.number):
            return
        index, pair, first_seat = self._plan.place_of(row.number)
        self._scores[index, self._pairs[pair], first_seat] = row.scores[first_seat]
        self.count += 1
        for seat, entrant in enumerate(pair[:: -1 if first_seat else 1]):
            self._decisions[entrant] += row.decisions[seat]
            self._seconds[entrant] += row.seconds[seat]
            self._endings[entrant][row.reason, row.scores[seat]] += 1
            if row.forfeit and row.forfeit.seat == seat:
                self._forfeits[entrant] += 1
                cause = row.number, row.forfeit.cause
                self._causes[entrant] = min(cause, self._causes.get(entrant, cause))

    def results(self, game: str, versions: dict[str, str]) -> Results:
        plan, scores = self._plan, self._by_entrant()
        marks = self._ratings(scores)
        standings = [self._standing(n, scores[:, n], *marks[n]) for n in range(len(plan.names))]
        pairings = [
            Pairing(plan.names[a], plan.names[b], *_summed(scores[:, a, b]), self._by_seat(scores[:, a, b], None))
            for a, b in self._pairs
        ]
        ranked = sorted(standings[plan.opponents :], key=lambda standing: -standing.score)
        return Results(
            *(game, plan.options, plan.seed, plan.games, versions, tuple(ranked), tuple(pairings)),
            planned=plan.total,
            opponents=tuple(standings[: plan.opponents]),
            seat=None if plan.seat is None else self._seats[plan.seat],
            suite=plan.scale and plan.scale.suite,
            comparable=plan.scale and plan.scale.faithful and self.count == plan.total,
        )

    def _ratings(self, scores: Floats) -> list[list[float]]:
        """Each entrant's rating and its bounds."""
        plan = self._plan
        if plan.scale:
            anchors = plan.scale.anchors if plan.seat is None else [plan.scale.anchors[plan.seat]]
            own = [_summed(scores[:, n])[:3] for n in range(plan.opponents, len(plan.names))]
            return [[0.0] * 3, [100.0] * 3] + [[anchored(score, anchors) for score in three] for three in own]
        met, wins = np.zeros((len(plan.names),) * 2), np.nansum(scores, axis=3)
        for a, b in self._pairs:
            met[a, b] = met[b, a] = 1
        marks = [ratings(wins.sum(axis=0), met, plan.opponents), rating_bounds(wins, met, plan.opponents)]
        return list(np.column_stack(marks).round(1).tolist())

    def _by_entrant(self) -> Floats:
        """Scores by seed, entrant, opponent and the entrant's seat; NaN where there was no game."""
        count = len(self._plan.names)
        scores = np.full((len(self._scores), count, count, 2), np.nan)
        for (a, b), place in self._pairs.items():
            scores[:, a, b], scores[:, b, a] = self._scores[:, place], 1 - self._scores[:, place, ::-1]
        return scores

    def _by_seat(self, scores: Floats, scale: Scale | None) -> tuple[SeatScore, ...]:
        seats = []
        for seat, name in enumerate(self._seats):
            score, low, high, games = _summed(scores[..., seat])
            marks = [anchored(each, [scale.anchors[seat]]) for each in (score, low, high)] if scale and games else []
            seats.append(SeatScore(name, score, low, high, games, *marks))
        return tuple(seats)

    def _standing(self, entrant: int, scores: Floats, rating: float, least: float, most: float) -> Standing:
        score, low, high, games = _summed(scores)
        wins, draws, losses = (int((scores == value).sum()) for value in _RESULTS)
        counts = self._endings[entrant]
        endings = [Ending(why, *[counts[why, value] for value in _RESULTS]) for why in sorted({r for r, _ in counts})]
        return Standing(
            *(self._plan.names[entrant], score, low, high, games, wins, draws, losses, self._forfeits[entrant]),
            *(rating, min(rating, least), max(rating, most)),
            seats=self._by_seat(scores, self._plan.scale if entrant >= self._plan.opponents else None),
            seconds_per_decision=self._seconds[entrant] / max(1, self._decisions[entrant]),
            seconds_per_game=self._seconds[entrant] / max(1, games),
            first_forfeit=self._causes[entrant][1] if entrant in self._causes else None,
            endings=tuple(endings),
        )


def _summed(scores: Floats) -> tuple[float, float, float, int]:
    """The score, its bounds and the games, from an array whose first axis is the seed."""
    by_seed = scores.reshape(len(scores), -1)
    games = (~np.isnan(by_seed)).sum(axis=1).astype(np.float64)
    return *interval(np.nansum(by_seed, axis=1), games), int(games.sum())
