"""Portfolio search: a few whole orders are played out in the same sampled worlds, and the worst are dropped."""

from math import sqrt
from time import perf_counter
from typing import Final

from policies.adviser import Adviser
from umpire_ai import State, View

# The first candidate stands unless another leads it by this many standard errors.
EVIDENCE: Final = 0.5
# A rival is dropped early if its lead, even with DOUBT standard errors added, is no more than TRIFLE.
DOUBT: Final = 1.5
TRIFLE: Final = 0.005
FEWEST_WORLDS: Final = 2


class Trial:
    """One candidate, and its value in each world so far."""

    def __init__(self, actions: list[int]) -> None:
        self.actions = actions
        self.values: list[float] = []

    @property
    def mean(self) -> float:
        return sum(self.values, 0.0) / max(1, len(self.values))

    def lead_over(self, rival: "Trial", errors: float) -> float:
        """The mean by which it beats `rival` in the same worlds, plus `errors` standard errors."""
        leads = [ours - theirs for ours, theirs in zip(self.values, rival.values, strict=True)]
        if len(leads) < FEWEST_WORLDS:
            return 0.0
        lead = sum(leads, 0.0) / len(leads)
        variance = sum([(each - lead) * (each - lead) for each in leads], 0.0) / (len(leads) - 1)
        return lead + errors * sqrt(variance / len(leads))


def best_of(view: View, adviser: Adviser, trials: list[Trial], playouts: int, seed: int, deadline: float) -> Trial:
    """Sequential halving: each round drops the worse half of the rivals to the first trial, doctrine's choice."""
    first, rivals, worlds = trials[0], trials[1:], 0
    play_on = adviser.playout_from(view)
    rounds = (len(rivals) - 1).bit_length() + 1
    while rivals and rounds:
        for _ in range(max(FEWEST_WORLDS, playouts // rounds // (len(rivals) + 1))):
            if perf_counter() >= deadline:
                break
            worlds += 1
            world = view.sample(seed + worlds)
            for trial in (first, *rivals):
                state = world.copy()
                _give(trial.actions, view.seat, state)
                play_on(state)
                trial.values.append(adviser.evaluate(state, view.seat))
            playouts -= len(rivals) + 1
        rivals = [rival for rival in rivals if rival.lead_over(first, DOUBT) > TRIFLE]
        rivals.sort(key=lambda rival: -rival.mean)
        rounds -= 1
        if rounds:
            rivals = rivals[: (len(rivals) + 1) // 2]
    return rivals[0] if rivals and rivals[0].lead_over(first, -EVIDENCE) > 0 else first


def _give(actions: list[int], seat: int, state: State) -> None:
    """Give an order's actions, for as long as the dice leave the next one legal."""
    state.apply(actions[0])
    for action in actions[1:]:
        if state.to_move != seat or action not in state.legal_actions():
            break
        state.apply(action)
