"""Portfolio search: a few whole orders are played out in the same sampled worlds, and the worst are dropped."""

from math import sqrt
from time import perf_counter
from typing import Any, Final, final

# The first candidate stands unless another leads it by this many standard errors.
EVIDENCE: Final = 0.5
# A rival is dropped once it would lead by only a trifle, even with the benefit of this many standard errors.
DOUBT: Final = 1.5
TRIFLE: Final = 0.005
FEWEST_WORLDS: Final = 2


@final
class Trial:
    """One candidate, and its value in each world so far."""

    def __init__(self, actions: list[int]) -> None:
        self.actions = actions
        self.values: list[float] = []

    @property
    def mean(self) -> float:
        return sum(self.values, 0.0) / max(1, len(self.values))

    def lead_over(self, rival: "Trial", errors: float) -> float:
        """Its mean lead, world for world, plus so many standard errors."""
        leads = [ours - theirs for ours, theirs in zip(self.values, rival.values, strict=True)]
        if len(leads) < FEWEST_WORLDS:
            return 0.0
        lead = sum(leads, 0.0) / len(leads)
        variance = sum([(each - lead) * (each - lead) for each in leads], 0.0) / (len(leads) - 1)
        return lead + errors * sqrt(variance / len(leads))


def best_of(view: Any, hooks: Any, trials: list[Trial], playouts: int, seed: int, deadline: float) -> Trial:
    """Sequential halving. The first trial is doctrine's choice, and is played in every world as the yardstick."""
    first, rivals, world = trials[0], trials[1:], 0
    rounds = (len(rivals) - 1).bit_length() + 1
    while rivals and rounds:
        for _ in range(max(FEWEST_WORLDS, playouts // rounds // (len(rivals) + 1))):
            if perf_counter() >= deadline:
                break
            world += 1
            play_world(view.sample(seed + world), view.seat, hooks, [first, *rivals])
            playouts -= len(rivals) + 1
        rivals = sorted([rival for rival in rivals if rival.lead_over(first, DOUBT) > TRIFLE], key=_lead_first)
        rounds -= 1
        if rounds:
            rivals = rivals[: (len(rivals) + 1) // 2]
    return rivals[0] if rivals and rivals[0].lead_over(first, -EVIDENCE) > 0 else first


def _lead_first(trial: Trial) -> float:
    return -trial.mean


def play_world(world: Any, seat: int, hooks: Any, trials: list[Trial]) -> None:
    for trial in trials:
        state = world.copy()
        state.apply(trial.actions[0])
        # Dice may have forestalled the rest of the order.
        for action in trial.actions[1:]:
            if state.to_move != seat or action not in state.legal_actions():
                break
            state.apply(action)
        hooks.playout(state)
        trial.values.append(float(hooks.evaluate(state, seat)))
