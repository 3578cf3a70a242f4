"""What a layout earns against each route, and a quick way to find good layouts with no solver."""

from collections.abc import Iterable, Sequence
from typing import Final

import numpy as np

from umpire_ai.kernel.errors import UmpireError
from umpire_ai.optimise.placement.model import Approach, Route
from umpire_ai.optimise.placement.routes import best_routes, cost_tables, route_cost
from umpire_ai.optimise.placement.siting import Choice, Floats, Siting


class Payoffs:
    """The payoffs on a growing list of routes: `costs[r]` for the steps, `gains[r, spot]` for each spot."""

    def __init__(self, siting: Siting, approaches: Sequence[Approach]) -> None:
        if not approaches:
            raise UmpireError("Give at least one approach.")
        self.siting = siting
        self.approaches = approaches
        self.routes: list[Route] = []
        self.costs: Floats = np.zeros(0)
        self.gains: Floats = np.zeros((0, len(siting.places)))
        self._tables = cost_tables(approaches)
        self._size = max(table.size for table in self._tables)
        self._merits = np.zeros(len(siting.places))
        for kind, span in zip(siting.kinds, siting.spans, strict=True):
            shape = (len(approaches), len(kind.sites), self._size)
            if kind.toll.shape != shape:
                raise UmpireError(f"The toll of {kind.kind!r} needs the shape {shape}, not {kind.toll.shape}.")
            if kind.merit is not None:
                if not np.isfinite(kind.merit).all():
                    raise UmpireError(f"Every merit of {kind.kind!r} must be a finite number.")
                self._merits[span] = kind.merit

    def check_tolls(self) -> None:
        """Read every toll, since the search for routes needs them all to be sound."""
        for kind in self.siting.kinds:
            if not (kind.toll.min(initial=0) >= 0 and kind.toll.max(initial=0) < np.inf):
                raise UmpireError(f"Every toll of {kind.kind!r} must be a finite number, 0 or more.")

    def add(self, routes: Sequence[Route]) -> None:
        if not routes:
            return
        costs = [route_cost(self._tables, route) for route in routes]
        gains = np.tile(self._merits, (len(routes), 1))
        approaches, hexes = np.array([(route.approach, h) for route in routes for h in route.hexes], np.intp).T
        firsts = np.cumsum([0] + [len(route.hexes) for route in routes[:-1]])
        for kind, span in zip(self.siting.kinds, self.siting.spans, strict=True):
            paid = kind.toll[approaches, :, hexes].astype(np.float64)
            paid[firsts] = 0
            gains[:, span] += np.add.reduceat(paid, firsts)
        if not np.isfinite(gains).all():
            raise UmpireError("Every toll must be a finite number.")
        self.routes += routes
        self.costs = np.concatenate([self.costs, costs])
        self.gains = np.concatenate([self.gains, gains])

    def of(self, choice: Choice) -> Floats:
        """The choice's payoff on each route."""
        return np.asarray(self.costs + self.gains[:, list(choice)].sum(axis=1))

    def scores(self, weights: Floats, span: slice = slice(None)) -> Floats:
        """Each spot's expected gain when the routes have these probabilities."""
        # Not a matrix product: BLAS rounds differently with the number of threads.
        return np.asarray(np.einsum("r,rs->s", weights, self.gains[:, span]))

    def replies(self, choices: Iterable[Choice], weights: Iterable[float]) -> list[tuple[float, Route]]:
        """The attacker's best routes of all against a mix, each with its expected payoff, lowest first."""
        chances: Floats = np.zeros(len(self._merits))
        for choice, weight in zip(choices, weights, strict=True):
            np.add.at(chances, list(choice), weight)
        tolls = np.zeros((len(self.approaches), self._size))
        for kind, span in zip(self.siting.kinds, self.siting.spans, strict=True):
            used = np.flatnonzero(chances[span])
            tolls += (kind.toll[:, used] * chances[span][used, None]).sum(axis=1)
        merit = float((chances * self._merits).sum())
        return [(price + merit, route) for price, route in best_routes(self.approaches, self._tables, tolls.tolist())]


_LEARNING_RATE: Final = 2.0


def hedge(payoffs: Payoffs, jitter: Floats, rounds: int) -> list[Choice]:
    """A layout for each round, by multiplicative weights: each piece favours the routes that have paid least so far.

    Weighing the routes again after each piece, not each round, spreads every single layout over the front.
    """
    siting = payoffs.siting
    spread = payoffs.gains.std(axis=0)
    scale = sum(n * spread[span].max(initial=0) for n, span in zip(siting.counts, siting.spans, strict=True))
    rate = _LEARNING_RATE / max(float(scale), 1e-12)
    totals = np.zeros(len(payoffs.routes))
    choices = []
    for _ in range(rounds):
        choice = _one_by_one(payoffs, jitter, totals + payoffs.costs, rate)
        if choice is None:
            choice = siting.greedy(payoffs.scores(_weights(totals + payoffs.costs, rate)) + jitter)
        choices.append(choice)
        totals = totals + payoffs.of(choice)
    return choices


def _weights(totals: Floats, rate: float) -> Floats:
    weights = np.exp(rate * (totals.min() - totals))
    return np.asarray(weights / weights.sum())


def _one_by_one(payoffs: Payoffs, jitter: Floats, totals: Floats, rate: float) -> Choice | None:
    """Each piece takes its best free spot; None if that leaves a later piece with none."""
    siting = payoffs.siting
    taken: dict[tuple[int, int], int] = {}
    for k in siting.picking_order(payoffs.scores(_weights(totals, rate))):
        span = siting.spans[k]
        for _ in range(siting.counts[k]):
            scores = payoffs.scores(_weights(totals, rate), span) + jitter[span]
            for _ in range(len(scores)):
                spot = span.start + (best := int(scores.argmax()))
                if siting.places[spot] not in taken:
                    break
                scores[best] = -np.inf
            else:
                return None
            taken[siting.places[spot]] = spot
            totals = totals + payoffs.gains[:, spot]
    return tuple(sorted(taken.values()))
