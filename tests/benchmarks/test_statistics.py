"""The intervals and the sequential test keep their promises, on made-up pairs whose true mean is known."""

from statistics import fmean

import numpy as np
import pytest

from benchmarks.trials.statistics import SequentialTest, mean_without_luck, plain_mean


def pairs(rng, mean, count):
    """The luck is overstated by half, as a poor valuation might have it."""
    luck = rng.normal(0, 0.25, count)
    return mean + luck + rng.normal(0, 0.15, count), 1.5 * luck


def test_the_interval_without_luck_is_narrower_and_holds_the_truth_19_times_in_20():
    rng = np.random.default_rng(1)
    estimates = [mean_without_luck(*pairs(rng, 0.6, 100)) for _ in range(600)]
    assert fmean(abs(each.mean - 0.6) < each.margin for each in estimates) == pytest.approx(0.95, abs=0.025)
    assert fmean(each.error for each in estimates) == pytest.approx(0.15 / 10, rel=0.1)


def test_luck_that_explains_nothing_does_no_harm():
    rng = np.random.default_rng(2)
    scores = rng.integers(0, 3, 400) / 2
    assert mean_without_luck(scores, rng.normal(0, 5, 400)) == pytest.approx(plain_mean(scores), rel=0.02)


def verdict(test, scores, lucks):
    verdicts = (test.passed(mean_without_luck(scores[:n], lucks[:n]), n) for n in range(20, len(scores), 2))
    return next(each for each in verdicts if each is not None)


@pytest.mark.parametrize(("mean", "passes"), [(0.5, 0.05), (0.55, 0.95)])
def test_the_sequential_test_errs_about_once_in_20(mean, passes):
    rng, test = np.random.default_rng(3), SequentialTest(0.5, 0.55)
    share = fmean(verdict(test, *pairs(rng, mean, 1000)) for _ in range(300))
    assert share == pytest.approx(passes, abs=0.035)


def test_even_a_clean_sweep_needs_the_least_number_of_pairs():
    test = SequentialTest(0.5, 0.55, least_pairs=10)
    assert [test.passed(plain_mean([1.0] * n), n) for n in (9, 10)] == [None, True]
