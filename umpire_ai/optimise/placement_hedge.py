"""Layouts with no solver, by multiplicative weights over a few routes."""

from typing import Final

import numpy as np

from umpire_ai.optimise.placement_payoffs import Payoffs
from umpire_ai.optimise.placement_siting import Choice, Floats

_LEARNING_RATE: Final = 2.0


def hedge(payoffs: Payoffs, jitter: Floats, rounds: int) -> list[Choice]:
    """A choice for each round. Every piece leans towards the routes that have paid least so far.

    Weighing the routes again after each piece, not each round, spreads every single layout over the front.
    """
    siting = payoffs.siting
    sway = payoffs.gains.std(axis=0)
    scale = sum(n * sway[span].max(initial=0) for n, span in zip(siting.counts, siting.spans, strict=True))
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
            best_first = (span.start + int(s) for s in np.argsort(-scores))
            spot = next((s for s in best_first if siting.berths[s] not in taken), None)
            if spot is None:
                return None
            taken[siting.berths[spot]] = spot
            totals = totals + payoffs.gains[:, spot]
    return tuple(sorted(taken.values()))
