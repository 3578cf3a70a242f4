"""TTR-46 to TTR-53: the combat table."""

from fractions import Fraction
from typing import final

from scenarios.toppling.adjudicator.charts import Charts, Result, published
from scenarios.toppling.adjudicator.working import Modifiers, at_least, chances_of, checked, note
from umpire_ai.kernel.errors import OptionError


def odds_column(charts: Charts, attack: int, defend: int) -> int:
    """TTR-46: the best column that the attacker has the strength for, or -1 if the odds are too low for any."""
    column = -1
    for ours, theirs in charts.ratios:
        if attack * theirs < defend * ours:
            break
        column += 1
    return column


def _favour(value: int, what: str) -> int:
    if not -1 <= value <= 1:
        raise OptionError(f"{what} is 1 for the attacker, -1 for the defender or 0, not {value}.")
    return value


@final
class Combat:
    """An attack of so many combat factors on so many. TTR-47: every modifier given counts.

    `leader` is the attacker's rating less the defender's. `armour` (superiority), `air` and `assets` are 1 for
    the attacker, -1 for the defender, and 0 for neither or both. `drm` and `shift` are anything further. An attack that
    was `declared` before the defence grew is fought on the lowest column, and never refused.
    """

    __slots__ = ("charts", "attack", "defend", "modifiers", "shifts", "drm", "shift", "odds_index", "column_index")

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
            + note(shifts, "armour superiority", table.armour * _favour(armour, "armour"))
            + note(shifts, "close air support", table.air * _favour(air, "air"))
            + note(shifts, "armour assets", table.assets * _favour(assets, "assets"))
            + note(shifts, "other", shift)
        )
        self.column_index = max(0, min(len(table.columns) - 1, self.odds_index + self.shift))

    @property
    def odds(self) -> str:
        """Before any shift."""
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
        """By the result's code."""
        return chances_of(lambda roll: self.result(roll).code)
