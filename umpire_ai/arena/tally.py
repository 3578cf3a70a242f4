"""Adding up rows. It keeps a few bytes a game, and gives the same results whatever their order."""

from collections import Counter

import numpy as np

from umpire_ai.arena.records import Plan, Row
from umpire_ai.arena.results import Pairing, Results, SeatScore, Standing
from umpire_ai.arena.statistics import Floats, interval, rating_bounds, ratings


class Tally:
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
        """A row beyond the plan, or one that it has, is passed over."""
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
