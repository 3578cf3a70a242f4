"""The sieve and the proof, with a judge whose true costs are known."""

from random import Random
from statistics import fmean
from types import SimpleNamespace

import pytest

from umpire_ai.match.review.judge import Budget
from umpire_ai.match.review.mistakes import Played, proved

PLAYED, RIVALS = 0, [(1,), (2,)]


class Noisy:
    """Only the first rival is ever better, by `costs`. Short playouts also see the `illusions`."""

    budget = Budget(sieve=3000, proof=200)

    def __init__(self, seed, costs=(), illusions=()):
        self.seed, self.costs, self.illusions = seed, dict(costs), dict(illusions)

    def rivals(self, view, action):
        return RIVALS

    def playout(self, view, long):
        lead = self.costs.get(view.decision, 0) + (0 if long else self.illusions.get(view.decision, 0))
        worth = {(1,): lead, (PLAYED, 7): lead}

        def chances(world, orders):
            noise = Random(self.seed + 1000 * world)
            luck = [noise.gauss(0, 0.15) for _ in range(3)]
            return [0.4 + worth.get(order, 0) + luck[order[0]] for order in orders]

        return chances


def found(judge, sequel=()):
    decisions = [Played(SimpleNamespace(decision=number), PLAYED, sequel) for number in range(40)]
    return {proof.played.view.decision: proof for proof in proved(judge, decisions, 1.0)}


def test_noise_alone_is_hardly_ever_reported():
    # Six finalists, each with a chance of 1 in 200, give 0.6 in twenty reviews.
    assert sum(len(found(Noisy(seed))) for seed in range(20)) <= 2


def test_only_the_real_mistakes_are_reported_and_the_costliest_is_first():
    proofs = found(Noisy(1, {30: 0.1, 5: 0.25}))
    assert list(proofs) == [5, 30]
    assert [proof.rival for proof in proofs.values()] == [(1,), (1,)]


def test_a_cost_is_not_flattered_by_having_been_chosen():
    costs = [proof.lead for seed in range(8) for proof in found(Noisy(seed, dict.fromkeys(range(40), 0.1))).values()]
    assert fmean(costs) == pytest.approx(0.1, abs=0.007)


def test_what_only_short_playouts_see_is_not_reported():
    assert found(Noisy(1, illusions={5: 0.3})) == {}


def test_an_order_is_not_blamed_if_the_seat_followed_it_up_better_than_the_computer_would():
    assert 5 in found(Noisy(1, {5: 0.25}), sequel=(6,))
    assert 5 not in found(Noisy(1, {5: 0.25}), sequel=(7,))
