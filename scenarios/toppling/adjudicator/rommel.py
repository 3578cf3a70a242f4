"""TTR-14 to TTR-21 and TTR-26 to TTR-36: Rommel's health, and his surrender."""

from fractions import Fraction
from typing import Final, final

from scenarios.toppling.adjudicator.charts import Charts, published
from scenarios.toppling.adjudicator.working import Modifiers, at_least, chances_of, checked, month_named, note

FIT: Final = "fit"
ILL: Final = "ill"
REMOVED: Final = "removed"


@final
class Health:
    """The two dice that open a Command Segment.

    `westwall`: the Allies have ever captured a hex of it. `east_of_rhine`: they have a unit there now.
    """

    def __init__(
        self, month: str, *, westwall: bool = False, east_of_rhine: bool = False, charts: Charts | None = None
    ) -> None:
        table, month = (charts or published()).health, month_named(month)
        self.table = table
        self.modifiers: Modifiers = []
        self.modifier = (
            note(self.modifiers, month.capitalize(), table.months.get(month, 0))
            + note(self.modifiers, "Westwall captured", table.westwall if westwall else 0)
            + note(self.modifiers, "Allies east of the Rhine", table.east_of_rhine if east_of_rhine else 0)
        )

    def total(self, roll: int) -> int:
        return checked(roll, 2) + self.modifier

    def result(self, roll: int) -> str:
        """`fit`, `ill` or `removed`."""
        total = self.total(roll)
        return REMOVED if total >= self.table.removed else ILL if total >= self.table.ill else FIT

    def chances(self) -> dict[str, Fraction]:
        return chances_of(self.result, 2)


@final
class Loyalty:
    """TTR-30, TTR-31: the die for a unit, not of the SS, that is near Rommel when he surrenders."""

    def __init__(self, factors: int, *, beside_ss: bool = False, charts: Charts | None = None) -> None:
        self.table = (charts or published()).surrender
        self.factors = at_least(0, factors, "A unit's combat factors")
        self.modifier = self.table.beside_ss if beside_ss else 0

    def total(self, roll: int) -> int:
        return checked(roll) + self.modifier

    def result(self, roll: int) -> bool:
        """Whether it surrenders too."""
        return self.total(roll) <= self.table.follows

    def chances(self) -> dict[bool, Fraction]:
        return chances_of(self.result)


@final
class Surrender:
    """The two dice for a Rommel who is out of supply as Final Reorganization closes.

    `westwall` and `east_of_rhine`: the Allies control a hex there now. `lead` is their VP less the Germans'.
    """

    def __init__(
        self, *, westwall: bool = False, east_of_rhine: bool = False, lead: int = 0, charts: Charts | None = None
    ) -> None:
        table = (charts or published()).surrender
        self.table = table
        self.modifiers: Modifiers = []
        self.modifier = (
            note(self.modifiers, "Westwall hex held", table.westwall if westwall else 0)
            + note(self.modifiers, "hex east of the Rhine held", table.east_of_rhine if east_of_rhine else 0)
            + note(self.modifiers, "Allied lead", table.allied_lead if lead > 0 else 0)
            + note(self.modifiers, "German lead", table.german_lead if lead < 0 else 0)
        )

    def total(self, roll: int) -> int:
        return checked(roll, 2) + self.modifier

    def result(self, roll: int) -> bool:
        """Whether he surrenders."""
        return self.total(roll) >= self.table.surrenders

    def chances(self) -> dict[bool, Fraction]:
        return chances_of(self.result, 2)

    def replacement_points(self, factors: int) -> int:
        """TTR-36: for the combat factors that surrendered, the SS apart."""
        return at_least(0, factors, "The combat factors") // self.table.factors_a_point

    def replacement_chances(self, stack: int, nearby: list[Loyalty]) -> dict[int, Fraction]:
        """The chance of each award, should he surrender with `stack` combat factors."""
        lost = {stack: Fraction(1)}
        for unit in nearby:
            before, lost = lost, {}
            for follows, chance in unit.chances().items():
                for factors, so_far in before.items():
                    after = factors + (unit.factors if follows else 0)
                    lost[after] = lost.get(after, Fraction(0)) + so_far * chance
        awards: dict[int, Fraction] = {}
        for factors in sorted(lost):
            points = self.replacement_points(factors)
            awards[points] = awards.get(points, Fraction(0)) + lost[factors]
        return awards
