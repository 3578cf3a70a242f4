"""The published tables and bonus rules of Toppling the Reich, for use beside the board or in a program.

Each class is one roll, in a given situation. `result(roll)` looks up an unmodified roll, and `chances()` gives the
exact chance of each result. None of them rolls a die. For example, `Combat(37, 12, town=True).result(5).code`.
"""

from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Final, Generic, NamedTuple, TypeVar, final

from scenarios.toppling.data.rulebook import Charts, Result
from scenarios.toppling.data.schema import MONTHS, ChartsFile
from umpire_ai import OptionError
from umpire_ai.toolkit import did_you_mean
from umpire_ai.toolkit.data import shipped_data_file

T = TypeVar("T")
Modifiers = list[tuple[str, int]]

FIT: Final = "fit"
ILL: Final = "ill"
REMOVED: Final = "removed"

# The rule behind each modifier, by the modifier's name.
_RULES: Final = {
    "Westwall captured": "TTR-16", "Allies east of the Rhine": "TTR-17",
    "Westwall hex held": "TTR-27", "hex east of the Rhine held": "TTR-27",
    "Allied lead": "TTR-28", "German lead": "TTR-28",
    "engineers": "TTR-41 TTR-42", "ASP": "TTR-43", "Antwerp": "TTR-44",
    "bridge": "TTR-49", "city": "TTR-49", "leader": "TTR-49", "paratroop": "TTR-49",
    "oversupplied": "TTR-50",
}  # fmt: skip


@cache
def published() -> Charts:
    return Charts(ChartsFile.model_validate(shipped_data_file("scenarios.toppling", "charts")))


def cited(modifiers: Modifiers, otherwise: str = "") -> str:
    """The ids of the modifiers' rules, each with a space before it. `otherwise` is for one that is not in `_RULES`."""
    return "".join([f" {rule}" for rule in sorted({_RULES.get(name, otherwise) for name, _ in modifiers})])


def note(modifiers: Modifiers, name: str, value: int) -> int:
    """Add a modifier to the list unless it is 0, and return its value."""
    if value:
        modifiers.append((name, value))
    return value


def in_words(modifiers: Modifiers) -> str:
    return ", ".join([f"{name} {value:+}" for name, value in modifiers])


def total_in_words(total: int, modifiers: Modifiers) -> str:
    return f"a total of {total}" + (f" ({in_words(modifiers)})" if modifiers else "")


def checked(roll: int, dice: int = 1) -> int:
    if not dice <= roll <= 6 * dice:
        what = "One die scores" if dice == 1 else "Two dice score"
        raise OptionError(f"{what} from {dice} to {6 * dice}, not {roll}. Give the roll before any modifier.")
    return roll


def at_least(least: int, number: int, what: str) -> int:
    if number < least:
        raise OptionError(f"{what} must be {least} or more, not {number}.")
    return number


def month_named(word: str) -> str:
    """The month that a word names. Case is ignored, and three letters are enough."""
    for month in MONTHS:
        if len(word) >= 3 and month.startswith(word.lower()):
            return month
    raise OptionError(f"{word!r} is not a month of the campaign. {did_you_mean(word.lower(), MONTHS)}")


def exact_chances(read: Callable[[int], T], dice: int = 1) -> dict[T, Fraction]:
    """The chance of each result that `read(roll)` gives, in order from the lowest roll."""
    rolls = [0]
    for _ in range(dice):
        rolls = [roll + face for roll in rolls for face in range(1, 7)]
    results = [read(roll) for roll in sorted(rolls)]
    return {result: Fraction(results.count(result), len(results)) for result in results}


def odds_column(charts: Charts, attack: int, defend: int) -> int:
    """TTR-46: the best column that the attacker has the strength for, or -1 if the odds are too low for any."""
    column = -1
    for ours, theirs in charts.ratios:
        if attack * theirs < defend * ours:
            break
        column += 1
    return column


def _side_favoured(value: int, what: str) -> int:
    if not -1 <= value <= 1:
        raise OptionError(f"{what} is 1 for the attacker, -1 for the defender or 0, not {value}.")
    return value


@final
class Combat:
    """TTR-46 to TTR-53: an attack on the combat table. `attack` and `defend` are combat factors.

    `leader` is the attacker's rating less the defender's. `armour` (superiority), `air` and `assets` are 1 for the
    attacker, -1 for the defender, and 0 for neither or both. `drm` and `shift` add any other modifier or shift. Odds
    below the table are refused, unless the attack was `declared` before reserves arrived: it then counts as 1:4.
    """

    def __init__(
        self, attack: int, defend: int, *, drm: int = 0, shift: int = 0,
        floodable_river: bool = False, minor_river: bool = False, bridge: bool = False, hard_winter: bool = False,
        village: bool = False, town: bool = False, city: bool = False, paratroop: bool = False, leader: int = 0,
        oversupplied: bool = False, armour: int = 0, air: int = 0, assets: int = 0, declared: bool = False,
        charts: Charts | None = None,
    ) -> None:  # fmt: skip
        table: Charts = published() if charts is None else charts
        self.charts = table
        self.attack, self.defend = at_least(1, attack, "The attack"), at_least(1, defend, "The defence")
        self.odds_index = max(odds_column(table, attack, defend), 0 if declared else -1)
        if self.odds_index < 0:
            raise OptionError(f"{attack} against {defend} is below {table.columns[0]}, so the attack is not allowed.")
        if abs(leader) > table.leader:
            raise OptionError(f"Leaders modify the die by {table.leader} at most, not by {leader:+}.")
        modifiers: Modifiers = []
        shifts: Modifiers = []
        self.modifiers, self.shifts = modifiers, shifts
        self.drm = (
            note(modifiers, "floodable river", table.floodable_river if floodable_river else 0)
            + note(modifiers, "minor river", table.minor_river if minor_river else 0)
            + note(modifiers, "bridge", table.bridge if bridge else 0)
            + note(modifiers, "hard winter", table.hard_winter if hard_winter else 0)
            + note(modifiers, "village", table.village if village else 0)
            + note(modifiers, "town", table.town if town else 0)
            + note(modifiers, "city", table.city if city else 0)
            + note(modifiers, "leader", leader)
            + note(modifiers, "paratroop", table.paratroop if paratroop else 0)
            + note(modifiers, "other", drm)
        )
        self.shift = (
            note(shifts, "oversupplied", table.oversupplied if oversupplied else 0)
            + note(shifts, "armour superiority", table.armour * _side_favoured(armour, "armour"))
            + note(shifts, "close air support", table.air * _side_favoured(air, "air"))
            + note(shifts, "armour assets", table.assets * _side_favoured(assets, "assets"))
            + note(shifts, "other", shift)
        )
        self.column_index = max(0, min(len(table.columns) - 1, self.odds_index + self.shift))

    @property
    def odds(self) -> str:
        """The column before any shift."""
        return self.charts.columns[self.odds_index]

    @property
    def column(self) -> str:
        return self.charts.columns[self.column_index]

    def total(self, roll: int) -> int:
        """The modified roll, kept within the table."""
        return max(self.charts.lowest_roll, min(self.charts.highest_roll, checked(roll) + self.drm))

    def result(self, roll: int) -> Result:
        return self.charts.results[self.total(roll) - self.charts.lowest_roll][self.column_index]

    def chances(self) -> dict[str, Fraction]:
        """The chance of each result, by its code."""
        return exact_chances(lambda roll: self.result(roll).code)


@final
class Attrition:
    """TTR-54: a roll on the attrition table. `strength` is the attacker's combat factors that are next to the enemy."""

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
        return exact_chances(self.result)


class Roll(Generic[T]):
    """One die or two, plus named modifiers. Those of 0 are left out of `modifiers`, and `modifier` is their sum."""

    def __init__(self, dice: int, modifiers: dict[str, int]) -> None:
        self._dice = dice
        self.modifiers: Modifiers = [(name, value) for name, value in modifiers.items() if value]
        self.modifier = sum(modifiers.values())

    def total(self, roll: int) -> int:
        return checked(roll, self._dice) + self.modifier

    def result(self, roll: int) -> T:
        raise NotImplementedError

    def chances(self) -> dict[T, Fraction]:
        return exact_chances(self.result, self._dice)


@final
class RailRepair(Roll[int]):
    """TTR-40 to TTR-45: the Allies' roll for rail repair. `engineers` counts the railheads that have one."""

    def __init__(
        self, month: str, *, engineers: int = 0, asp: bool = False, antwerp: bool = False, charts: Charts | None = None
    ) -> None:
        table, month = (charts or published()).rail, month_named(month)
        self.limits = table.limits
        modifiers = {
            "engineers": min(at_least(0, engineers, "The engineers"), table.most_engineers),
            "ASP": table.asp if asp else 0,
            "Antwerp": table.antwerp if antwerp else 0,
            month.capitalize(): table.months.get(month, 0),
        }
        super().__init__(1, modifiers)

    def result(self, roll: int) -> int:
        """The hexes repaired."""
        return 1 + bisect_left(self.limits, self.total(roll))


@final
class Health(Roll[str]):
    """TTR-14 to TTR-21: the roll of two dice for Rommel's health, at the start of a Command Segment.

    `westwall`: the Allies have ever captured a hex of it. `east_of_rhine`: they have a unit there now.
    """

    def __init__(
        self, month: str, *, westwall: bool = False, east_of_rhine: bool = False, charts: Charts | None = None
    ) -> None:
        table, month = (charts or published()).health, month_named(month)
        self.table = table
        modifiers = {
            month.capitalize(): table.months.get(month, 0),
            "Westwall captured": table.westwall if westwall else 0,
            "Allies east of the Rhine": table.east_of_rhine if east_of_rhine else 0,
        }
        super().__init__(2, modifiers)

    def result(self, roll: int) -> str:
        """`fit`, `ill` or `removed`."""
        total = self.total(roll)
        return REMOVED if total >= self.table.removed else ILL if total >= self.table.ill else FIT


@final
class Loyalty(Roll[bool]):
    """TTR-30, TTR-31: the roll for a non-SS unit that is near Rommel when he surrenders."""

    def __init__(self, factors: int, *, beside_ss: bool = False, charts: Charts | None = None) -> None:
        self.table = (charts or published()).surrender
        self.factors = at_least(0, factors, "A unit's combat factors")
        super().__init__(1, {"beside the SS": self.table.beside_ss if beside_ss else 0})

    def result(self, roll: int) -> bool:
        """Whether it surrenders too."""
        return self.total(roll) <= self.table.follows


@final
class Surrender(Roll[bool]):
    """TTR-26 to TTR-29: the roll of two dice if Rommel is out of supply at the end of Final Reorganization.

    `westwall` and `east_of_rhine`: the Allies control a hex there now. `lead` is their VP less the Germans'.
    """

    def __init__(
        self, *, westwall: bool = False, east_of_rhine: bool = False, lead: int = 0, charts: Charts | None = None
    ) -> None:
        self.table = table = (charts or published()).surrender
        modifiers = {
            "Westwall hex held": table.westwall if westwall else 0,
            "hex east of the Rhine held": table.east_of_rhine if east_of_rhine else 0,
            "Allied lead": table.allied_lead if lead > 0 else 0,
            "German lead": table.german_lead if lead < 0 else 0,
        }
        super().__init__(2, modifiers)

    def result(self, roll: int) -> bool:
        """Whether he surrenders."""
        return self.total(roll) >= self.table.surrenders

    def replacement_points(self, factors: int) -> int:
        """TTR-36: the points that the Germans get for the non-SS combat factors that surrendered."""
        return at_least(0, factors, "The combat factors") // self.table.factors_a_point

    def replacement_chances(self, stack: int, nearby: list[Loyalty]) -> dict[int, Fraction]:
        """The chance of each number of points, if he surrenders with `stack` combat factors."""
        lost = {stack: Fraction(1)}
        for unit in nearby:
            outcomes = [(unit.factors * follows, chance) for follows, chance in unit.chances().items()]
            lost = _summed([(cf + more, so_far * chance) for cf, so_far in lost.items() for more, chance in outcomes])
        return _summed([(self.replacement_points(factors), chance) for factors, chance in lost.items()])


def _summed(outcomes: list[tuple[int, Fraction]]) -> dict[int, Fraction]:
    """The total chance of each number, from the lowest up."""
    chances: dict[int, Fraction] = {}
    for number, chance in sorted(outcomes):
        chances[number] = chances.get(number, Fraction(0)) + chance
    return chances


class Erratum(NamedTuple):
    rule: str
    counter: str
    printed: str
    correct: str


def errata() -> list[Erratum]:
    """TTR-01 to TTR-08: the corrections to the counters."""
    return [Erratum(**entry) for entry in shipped_data_file("scenarios.toppling", "errata")["errata"]]


__all__ = [
    "Attrition", "Charts", "Combat", "Erratum", "Health", "Loyalty", "RailRepair", "Result", "Surrender", "errata",
]  # fmt: skip
