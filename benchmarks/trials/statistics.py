"""A mean with its luck taken out, and the sequential test of it."""

from collections.abc import Sequence
from math import inf, log, sqrt
from typing import Final, NamedTuple

import numpy as np

from benchmarks.common import Z95

# The scatter is taken to include one more pair that is half a point from the mean. A run of like results would
# otherwise pass for certainty.
DOUBT: Final = 0.25
# With fewer pairs, the luck's coefficient would fit the noise.
LEAST_TO_FIT: Final = 10


class Estimate(NamedTuple):
    mean: float
    error: float  # its standard error

    @property
    def margin(self) -> float:
        """Half of the 95% interval."""
        return Z95 * self.error


def plain_mean(scores: Sequence[float]) -> Estimate:
    count, mean = len(scores), float(np.mean(scores))
    scatter = DOUBT + sum((score - mean) ** 2 for score in scores)
    return Estimate(mean, sqrt(scatter / (count - 1) / count) if count > 1 else inf)


def mean_without_luck(scores: Sequence[float], lucks: Sequence[float]) -> Estimate:
    """The score at no luck, on the line that best fits the pairs. Luck that explains nothing thus does no harm."""
    count, luck = len(scores), float(np.mean(lucks))
    across, up = np.array(lucks) - luck, np.array(scores) - np.mean(scores)
    spread = float(across @ across)
    if count < LEAST_TO_FIT or spread < 1e-9:
        return plain_mean(scores)
    slope = float(across @ up) / spread
    variance = (DOUBT + float(np.sum((up - slope * across) ** 2))) / (count - 2)
    return Estimate(float(np.mean(scores)) - slope * luck, sqrt(variance * (1 / count + luck**2 / spread)))


class SequentialTest(NamedTuple):
    """The generalised sequential probability ratio test, in its normal approximation, of a mean `low` against `high`.

    It passes a true `low`, or fails a true `high`, in about a share `risk` of trials.
    """

    low: float
    high: float
    risk: float = 0.05
    least_pairs: int = 26

    @property
    def bound(self) -> float:
        return log((1 - self.risk) / self.risk)

    def evidence(self, estimate: Estimate) -> float:
        """The log of the likelihood ratio."""
        return (self.high - self.low) * (2 * estimate.mean - self.low - self.high) / (2 * estimate.error**2)

    def passed(self, estimate: Estimate, pairs: int) -> bool | None:
        """None while it is undecided."""
        evidence = self.evidence(estimate)
        return None if pairs < self.least_pairs or abs(evidence) < self.bound else evidence > 0
