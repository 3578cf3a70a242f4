"""A race between orders in the same sampled worlds. It ends once one is clearly best, which suits slow playouts."""

from time import perf_counter
from typing import Any, Final

from policies.search.portfolio import EVIDENCE, FEWEST_WORLDS, TRIFLE, Trial, play_world

# Orders are first compared after this many worlds, and then after each lap.
START: Final = 12
LAP: Final = 4
# An order is dropped once it would beat the leader by only a trifle, even with the benefit of this many errors.
DOUBT: Final = 1.7


def winner_of(view: Any, hooks: Any, trials: list[Trial], playouts: int, seed: int, deadline: float) -> Trial:
    """The first trial stands unless it is beaten, and is played in every world as the yardstick."""
    first, field, world = trials[0], trials, 0
    while len(field) > 1 and perf_counter() < deadline:
        running = field if first in field else [first, *field]
        playouts -= len(running)
        if playouts < 0 and world >= FEWEST_WORLDS:
            break
        world += 1
        play_world(view.sample(seed + world), view.seat, hooks, running)
        if world >= START and world % LAP == 0:
            leader = _leader(first, field)
            field = [leader, *[trial for trial in field if trial.lead_over(leader, DOUBT) > TRIFLE]]
    return _leader(first, field)


def _leader(first: Trial, field: list[Trial]) -> Trial:
    best = max(field, key=lambda trial: trial.mean)
    return best if best.lead_over(first, -EVIDENCE) > 0 else first
