"""The chance that the Allies win. Search's evaluation foretells the margin instead, which varies less."""

from math import atanh, tanh
from typing import Final

from policies.doctrine.toppling.evaluation import allied_chances
from policies.doctrine.weights import weighed, weights_in
from scenarios.toppling.position import Position

FEATURES: Final = ("bias_early", "bias_late", "margin_early", "margin_late")
_WEIGHTS: Final = [weights_in("toppling", "chances")[name] for name in FEATURES]
# The evaluation may round to 1, which has no log-odds.
_NEARLY: Final = 0.999999


def features(position: Position) -> list[float]:
    late = (position.turn / position.options.turn_limit) ** 2
    return [fact * share for fact in (1.0, 2 * atanh(_NEARLY * allied_chances(position))) for share in (1 - late, late)]


def allied_win(position: Position) -> float:
    return (1 + tanh(weighed(_WEIGHTS, features(position)) / 2)) / 2
