"""What a choice of spots earns against a route."""

from collections.abc import Iterable, Sequence

import numpy as np

from umpire_ai.kernel.errors import UmpireError
from umpire_ai.optimise.placement_model import Approach, Route
from umpire_ai.optimise.placement_routes import best_routes, route_cost
from umpire_ai.optimise.placement_siting import Choice, Floats, Siting


class Payoffs:
    """The payoffs on a growing list of routes: `costs[r]` for the steps, `gains[r, spot]` for each spot."""

    def __init__(self, siting: Siting, approaches: Sequence[Approach]) -> None:
        if not approaches:
            raise UmpireError("Give at least one approach.")
        self.siting = siting
        self.approaches = approaches
        self.routes: list[Route] = []
        self.costs: Floats = np.zeros(0)
        self.gains: Floats = np.zeros((0, len(siting.berths)))
        self._size = max(len(approach.graph) for approach in approaches)
        self._merits = np.zeros(len(siting.berths))
        for kind, span in zip(siting.kinds, siting.spans, strict=True):
            shape = (len(approaches), len(kind.sites), self._size)
            if kind.toll.shape != shape:
                raise UmpireError(f"The toll of {kind.kind!r} needs the shape {shape}, not {kind.toll.shape}.")
            if kind.merit is not None:
                if not np.isfinite(kind.merit).all():
                    raise UmpireError(f"Every merit of {kind.kind!r} must be a finite number.")
                self._merits[span] = kind.merit

    def check_tolls(self) -> None:
        """Read every toll, since Dijkstra's search needs them all to be sound."""
        for kind in self.siting.kinds:
            if not (kind.toll.min(initial=0) >= 0 and kind.toll.max(initial=0) < np.inf):
                raise UmpireError(f"Every toll of {kind.kind!r} must be a finite number, 0 or more.")

    def add(self, routes: Sequence[Route]) -> None:
        costs = [route_cost(self.approaches, route) for route in routes]
        gains = np.tile(self._merits, (len(routes), 1))
        for row, route in zip(gains, routes, strict=True):
            entered = np.array(route.hexes[1:], dtype=np.intp)
            for kind, span in zip(self.siting.kinds, self.siting.spans, strict=True):
                row[span] += kind.toll[route.approach].T[entered].sum(axis=0, dtype=np.float64)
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
        return [(price + merit, route) for price, route in best_routes(self.approaches, tolls.tolist())]
