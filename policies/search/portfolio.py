"""Portfolio search: a few whole orders are played out in the same sampled worlds, and the worst are dropped."""

from math import inf, sqrt
from statistics import NormalDist
from time import perf_counter
from typing import Final

from policies.adviser import Adviser, Candidate
from umpire_ai import State, View

# The first candidate stands unless another is believed to lead it by this many standard errors.
EVIDENCE: Final = 0.5
# A playout must be expected to gain PRICE. A budget above AMPLE lowers that, and so looks into smaller doubts.
PRICE: Final = 0.00025
AMPLE: Final = 800
# The scatter that the adviser expects counts for so many worlds.
SCATTER_WORLDS: Final = 3
# With no hunch, a rival is dropped as a round ends if its lead, even with HOPE standard errors added, is a TRIFLE.
HOPE: Final = 1.5
TRIFLE: Final = 0.005
FEWEST_WORLDS: Final = 2
# An action that wins at once in so many worlds is taken to be a sure win.
SURE: Final = 30


class Trial:
    """One candidate, and its lead over the first in each world so far."""

    def __init__(self, candidate: Candidate, wins: bool = False) -> None:
        self.wins = wins  # at once
        self.actions = [int(action) for action in candidate.actions]
        self.hunch, self.doubt, self.usual_scatter = candidate.lead, candidate.doubt, candidate.scatter
        self.worlds, self.total, self.leads, self.squares = 0, 0.0, 0.0, 0.0

    def record(self, value: float, lead: float) -> None:
        self.worlds += 1
        self.total += value
        self.leads += lead
        self.squares += lead * lead

    def belief(self) -> NormalDist:
        """Its lead, by the playouts and the adviser's hunch. The worse it looks, the more evidence it needs."""
        if self.doubt == inf and self.worlds < FEWEST_WORLDS:
            return NormalDist(0.0, 0.0)
        if self.doubt == inf:
            return NormalDist(self.leads / self.worlds, sqrt(self._scatter() / (self.worlds - 1) / self.worlds))
        weight = self._variance() / self.doubt**2  # the worlds that the hunch counts for
        mean = (weight * self.hunch + self.leads) / (weight + self.worlds)
        return NormalDist(mean, sqrt(self._variance() / (weight + self.worlds)))

    def _scatter(self) -> float:
        return max(0.0, self.squares - self.leads * self.leads / max(1, self.worlds))

    def _variance(self) -> float:
        return (self._scatter() + SCATTER_WORLDS * self.usual_scatter**2) / (self.worlds + SCATTER_WORLDS)

    def worth_a_playout(self, rival_lead: float, price: float) -> bool:
        """Whether it may yet change places with an order that has that lead, by enough to pay for finding out."""
        if self.doubt == inf:
            return True
        belief = self.belief()
        gap = abs(belief.mean - rival_lead) / belief.stdev
        regret = belief.stdev * (NormalDist().pdf(gap) - gap * NormalDist().cdf(-gap))
        return regret * belief.variance / self._variance() > price


def best_of(view: View, adviser: Adviser, trials: list[Trial], playouts: int, seed: int, deadline: float) -> Trial:
    """Sequential halving: each round drops the worse half of the rivals to the first trial."""
    first, rivals, price = trials[0], trials[1:], PRICE * min(1, AMPLE / playouts)
    play_on, rounds = adviser.playout_from(view), (len(rivals) - 1).bit_length() + 1
    while rivals and rounds:
        for _ in range(max(FEWEST_WORLDS, playouts // rounds // (len(rivals) + 1))):
            rivals = _open(rivals, price)
            if perf_counter() >= deadline or (len(rivals) == 1 and not rivals[0].worth_a_playout(0.0, price)):
                break
            world, values = view.sample(seed + first.worlds + 1), []
            world.legal_actions()  # Its copies share the list.
            for trial in (first, *rivals):
                state = world.copy()
                give(trial.actions, view.seat, state)
                play_on(state)
                values.append(adviser.evaluate(state, view.seat))
                trial.record(values[-1], values[-1] - values[0])
            playouts -= len(values)
        rounds -= 1
        rivals = [rival for rival in _open(rivals, price) if _lead(rival, HOPE) > TRIFLE]
        rivals = rivals[: (len(rivals) + 1) // 2]
    return rivals[0] if rivals and _lead(rivals[0], -EVIDENCE) > 0 else first


def _lead(trial: Trial, errors: float = 0.0) -> float:
    belief = trial.belief()
    return belief.mean + errors * belief.stdev


def _open(rivals: list[Trial], price: float) -> list[Trial]:
    """The best rival, and then those that may yet prove the best of all."""
    best, *others = sorted(rivals, key=_lead, reverse=True)
    return [best, *[rival for rival in others if rival.worth_a_playout(max(0.0, _lead(best)), price)]]


def give(actions: list[int], seat: int, state: State) -> None:
    """Give an order's actions, for as long as the dice leave the next one legal."""
    state.apply(actions[0])
    for action in actions[1:]:
        if state.to_move != seat or action not in state.legal_actions():
            break
        state.apply(action)


def wins_in_one(view: View, seed: int, deadline: float) -> tuple[list[int], bool, int]:
    """The actions that won at once in the most worlds; whether that was every world tried; and the actions tried."""
    actions, winners, tried = view.legal_actions(), list[int](), 0
    for number in range(SURE):
        if perf_counter() >= deadline or not actions:
            return winners, number > 0 and len(actions) > 0, tried
        world, tried = view.sample(seed + 2**60 + number), tried + len(actions)
        actions = [action for action in actions if _wins(world.copy(), view.seat, action)]
        winners = actions or winners
    return winners, len(actions) > 0, tried


def _wins(state: State, seat: int, action: int) -> bool:
    state.apply(action)
    returns = list(state.returns()) if state.is_over else [0.0] * (seat + 1)
    return returns.pop(seat) > max([0.0, *returns])
