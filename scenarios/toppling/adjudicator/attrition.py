"""TTR-54: the attrition table."""

from bisect import bisect_left
from fractions import Fraction
from typing import final

from scenarios.toppling.adjudicator.charts import Charts, published
from scenarios.toppling.adjudicator.working import at_least, chances_of, checked


@final
class Attrition:
    """Attrition by an attacker with so many combat factors in contact."""

    def __init__(self, strength: int, *, charts: Charts | None = None) -> None:
        self.table = (charts or published()).attrition
        self.strength = at_least(1, strength, "The strength in contact")
        self.column_index = bisect_left(self.table.limits, strength)

    @property
    def column(self) -> str:
        limits, index = [0, *self.table.limits], self.column_index
        return f"{limits[index] + 1}-{limits[index + 1]}" if index + 1 < len(limits) else f"{limits[index] + 1}+"

    def result(self, roll: int) -> int:
        """The steps that the defender loses."""
        return self.table.rows[checked(roll) - 1][self.column_index]

    def chances(self) -> dict[int, Fraction]:
        return chances_of(self.result)
