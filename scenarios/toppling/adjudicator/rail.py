"""TTR-40 to TTR-45: variable rail repair."""

from bisect import bisect_left
from fractions import Fraction
from typing import final

from scenarios.toppling.adjudicator.charts import Charts, published
from scenarios.toppling.adjudicator.working import Modifiers, at_least, chances_of, checked, month_named, note


@final
class RailRepair:
    """A turn's roll for the Allied railways. `engineers` counts the railheads that have one."""

    def __init__(
        self, month: str, *, engineers: int = 0, asp: bool = False, antwerp: bool = False, charts: Charts | None = None
    ) -> None:
        table, month = (charts or published()).rail, month_named(month)
        self.limits = table.limits
        self.modifiers: Modifiers = []
        self.modifier = (
            note(self.modifiers, "engineers", min(at_least(0, engineers, "The engineers"), table.most_engineers))
            + note(self.modifiers, "ASP", table.asp if asp else 0)
            + note(self.modifiers, "Antwerp", table.antwerp if antwerp else 0)
            + note(self.modifiers, month.capitalize(), table.months.get(month, 0))
        )

    def total(self, roll: int) -> int:
        return checked(roll) + self.modifier

    def result(self, roll: int) -> int:
        """The hexes repaired."""
        return 1 + bisect_left(self.limits, self.total(roll))

    def chances(self) -> dict[int, Fraction]:
        return chances_of(self.result)
