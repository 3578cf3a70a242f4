from math import log, sqrt

import choix
import numpy as np
import pytest

from umpire_ai.arena.plan import Plan, Row
from umpire_ai.arena.statistics import Tally, interval, rating_bounds, ratings


def of_pairs(points):
    return interval(np.array(points, float), np.full(len(points), 2.0))


def test_with_one_game_a_seed_it_is_the_agresti_coull_interval():
    n = 50 + 1.96**2
    p = (30 + 1.96**2 / 2) / n
    margin = 1.96 * sqrt(p * (1 - p) / n)
    assert interval(np.array([1.0] * 30 + [0.0] * 20), np.ones(50)) == pytest.approx((0.6, p - margin, p + margin))


@pytest.mark.parametrize("points", [0, 1, 2])
def test_it_keeps_a_width_when_every_seed_goes_alike(points):
    score, low, high = of_pairs([points] * 50)
    assert 0 <= low <= score == points / 2 <= high <= 1
    assert high - low > 0.05


def test_it_is_narrower_when_the_seat_decides_each_seed_than_when_the_seed_favours_a_policy():
    split, swept = of_pairs([1] * 100), of_pairs([0, 2] * 50)
    assert split[2] - split[1] < (swept[2] - swept[1]) / 4


@pytest.mark.parametrize("chances", [(0.25, 0.5, 0.25), (0.45, 0.0, 0.55), (0.02, 0.9, 0.08), (0.0, 0.06, 0.94)])
@pytest.mark.parametrize("seeds", [10, 100])
def test_it_covers_the_true_score(chances, seeds):
    rng, truth = np.random.default_rng(1), chances[1] / 2 + chances[2]
    bounds = [of_pairs(rng.choice(3, seeds, p=chances))[1:] for _ in range(500)]
    assert np.mean([low <= truth <= high for low, high in bounds]) >= 0.93


def test_ratings_agree_with_choix():
    wins = np.array([[0, 30, 40], [10, 0, 22.5], [0, 17.5, 0]])
    expected = choix.ilsr_pairwise_dense(wins + 0.5 * (1 - np.eye(3)), tol=1e-12, max_iter=1000)
    assert ratings(wins) == pytest.approx(expected * 400 / log(10), abs=0.01)


def test_a_clean_sweep_has_a_finite_rating_with_a_width():
    by_seed = np.tile([[0.0, 2.0], [0.0, 0.0]], (500, 1, 1))
    low, high = rating_bounds(by_seed)[0]
    assert low < ratings(by_seed.sum(axis=0))[0] == pytest.approx(200 * np.log10(1000.5 / 0.5))
    assert high - low > 100


@pytest.mark.parametrize(("swept", "shown"), [(3, False), (12, True)])
def test_a_few_swept_seeds_among_split_ones_do_not_show_a_better_rating(swept, shown):
    """By a sign test, three sweeps happen one time in four between equals, and twelve one time in 2,048."""
    by_seed = np.array([[[0.0, 2], [0, 0]]] * swept + [[[0, 1], [1, 0]]] * 47)
    assert (rating_bounds(by_seed)[0][0] > 0) == shown


def test_a_draw_is_worth_half_and_an_odd_game_counts_once():
    tally = Tally(Plan("", {}, ("a", "b"), ("a", "b"), 3, 0, None, 1, ""), ("first", "second"))
    for number, score in [(0, 0.5), (1, 0), (2, 1), (2, 1)]:
        tally.add(Row(number, 0, ("", ""), (score, 1 - score), (0, 0), "", None, (1, 1), (0, 0), ()))
    best = tally.results("", {}).standings[0]
    assert (best.policy, best.score, best.games, best.wins, best.draws, best.losses) == ("a", 2.5 / 3, 3, 2, 1, 0)
