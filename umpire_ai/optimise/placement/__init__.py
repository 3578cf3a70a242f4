"""Hidden placement as a mixed strategy, so that a repeat attacker has no one layout to learn."""

from collections.abc import Iterable, Sequence
from typing import Final

import numpy as np

from umpire_ai.kernel.errors import UmpireError
from umpire_ai.optimise.placement.model import Approach, Layout, Mix, Piece, Route
from umpire_ai.optimise.placement.payoffs import Payoffs, hedge
from umpire_ai.optimise.placement.routes import attack_lanes
from umpire_ai.optimise.placement.siting import Choice, Floats, Siting
from umpire_ai.optimise.solver import UndecidedError, solve_matrix_game

__all__ = [
    "Approach",
    "Layout",
    "Mix",
    "Piece",
    "Route",
    "attack_lanes",
    "maximin_layouts",
    "quick_layouts",
    "random_layout",
    "worst_route_value",
]

_QUICK_ROUNDS: Final = 12
_ROUTES_PER_ROUND: Final = 3


def maximin_layouts(
    pieces: Sequence[Piece], approaches: Sequence[Approach], *, seed: int, rounds: int = 40, gap: float = 0.01
) -> Mix:
    """The mix whose worst route pays the most, by double oracle. Its `value` is that route's exact payoff.

    Each round GLOP solves the game of the layouts and routes known so far, a flood adds the best routes
    against it, and CP-SAT the best layout. It ends early once `value` is within the share `gap` of the best.
    """
    _check_rounds(rounds)
    siting = Siting(pieces)
    payoffs = Payoffs(siting, approaches)
    payoffs.check_tolls()
    payoffs.add(attack_lanes(approaches))
    jitter = _jitter(payoffs, seed)
    choices = list(dict.fromkeys(hedge(payoffs, jitter, _QUICK_ROUNDS)))
    mixes, ceiling = [], np.inf
    for _ in range(rounds):
        weights, route_weights = _solve_known_game(payoffs, choices)
        replies = payoffs.replies(choices, weights)
        mixes.append(_mix(siting, choices, weights, replies[0][0]))
        answer = siting.best(payoffs.scores(route_weights) + jitter, seed)
        ceiling = min(ceiling, float((payoffs.of(answer) * route_weights).sum()))
        if ceiling - max(mix.value for mix in mixes) <= (gap + 1e-7) * abs(ceiling):
            break
        if answer not in choices:
            choices.append(answer)
        payoffs.add(_new_routes([route for _, route in replies], payoffs.routes))
    return max(mixes, key=lambda mix: mix.value)


def quick_layouts(
    pieces: Sequence[Piece],
    approaches: Sequence[Approach],
    lanes: Sequence[Route],
    *,
    seed: int,
    rounds: int = _QUICK_ROUNDS,
) -> Mix:
    """A fair mix with no solver, against `lanes` alone. Its `value` is the payoff on the worst of them."""
    _check_rounds(rounds)
    if not lanes:
        raise UmpireError("Give at least one lane: attack_lanes() makes them.")
    siting = Siting(pieces)
    payoffs = Payoffs(siting, approaches)
    payoffs.add(lanes)
    choices = hedge(payoffs, _jitter(payoffs, seed), rounds)
    value = np.mean([payoffs.of(choice) for choice in choices], axis=0).min()
    return _mix(siting, choices, [1 / rounds] * rounds, float(value))


def random_layout(pieces: Sequence[Piece], seed: int) -> Layout:
    """A legal layout that ignores every payoff: a baseline."""
    siting = Siting(pieces)
    return siting.layout(siting.greedy(siting.noise(seed)))


def worst_route_value(mix: Mix, pieces: Sequence[Piece], approaches: Sequence[Approach]) -> float:
    """The expected payoff against an attacker who knows the mix, but not the layout drawn from it."""
    siting = Siting(pieces)
    payoffs = Payoffs(siting, approaches)
    payoffs.check_tolls()
    return payoffs.replies([siting.choice(layout) for layout in mix.layouts], mix.weights)[0][0]


def _check_rounds(rounds: int) -> None:
    if rounds < 1:
        raise UmpireError(f"Allow at least one round, not {rounds}.")


def _jitter(payoffs: Payoffs, seed: int) -> Floats:
    """A score for each spot, so small that it only breaks ties."""
    return payoffs.siting.noise(seed) * 1e-9 * (float(np.abs(payoffs.gains).max(initial=0)) or 1.0)


def _solve_known_game(payoffs: Payoffs, choices: Sequence[Choice]) -> tuple[Floats, Floats]:
    """Weights for the choices and the routes. Should GLOP give up, even weights still make a sound round."""
    try:
        return solve_matrix_game(np.array([payoffs.of(choice) for choice in choices]))
    except UndecidedError:
        return np.full(len(choices), 1 / len(choices)), np.full(len(payoffs.routes), 1 / len(payoffs.routes))


def _new_routes(best_first: Iterable[Route], known: Sequence[Route]) -> list[Route]:
    """The best route from each of the few best starts, unless it is known."""
    by_start: dict[tuple[int, int], Route] = {}
    for route in best_first:
        by_start.setdefault((route.approach, route.hexes[0]), route)
    return [route for route in list(by_start.values())[:_ROUTES_PER_ROUND] if route not in known]


def _mix(siting: Siting, choices: Iterable[Choice], weights: Iterable[float], value: float) -> Mix:
    """The choices as a Mix. Repeats are merged, and those with no weight dropped."""
    merged: dict[Choice, float] = {}
    for choice, weight in zip(choices, weights, strict=True):
        if weight > 0:
            merged[choice] = merged.get(choice, 0.0) + float(weight)
    return Mix(tuple(siting.layout(choice) for choice in merged), tuple(merged.values()), value)
