"""The published tables, loaded. The numbers that combat reads are copied out of the pydantic models, which are slow."""

import re
from functools import cache
from typing import Final, final

from scenarios.toppling.schema import ChartsFile
from umpire_ai.kernel.errors import DataError
from umpire_ai.kernel.options import validated
from umpire_ai.toolkit import counted
from umpire_ai.toolkit.data.game_data import shipped_data_file

BREAKTHROUGH: Final = "Bkth"


def _number_after(pattern: str, code: str) -> int:
    found = re.search(pattern + r"(\d)", code)
    return int(found[1]) if found else 0


@final
class Result:
    """TTR-52: a cell of the combat table. R moves the side that is named, and DR the defender.

    The table does not say what a breakthrough costs, so its losses and retreats are 0 here.
    """

    def __init__(self, code: str) -> None:
        self.code = code
        self.attacker_steps = _number_after("(?:A|Ex)", code)
        self.defender_steps = _number_after("(?:D|Ex)", code)
        self.attacker_retreat = _number_after(r"A\d R", code)
        self.defender_retreat = _number_after(r"(?:D\d |D)R", code)
        self.stalemate = code.startswith("S")
        self.breakthrough = code == BREAKTHROUGH

    @property
    def meaning(self) -> str:
        if self.breakthrough:
            return "breakthrough"
        steps = counted(max(self.attacker_steps, self.defender_steps), "step")
        retreat = counted(max(self.attacker_retreat, self.defender_retreat), "hex", "hexes")
        if not (self.attacker_steps and self.defender_steps):
            return f"the {'attacker' if self.attacker_steps else 'defender'} loses {steps} and retreats {retreat}"
        exchange = f"{'stalemate: ' if self.stalemate else ''}each side loses {steps}"
        return f"{exchange}, and the defender retreats {retreat}" if self.defender_retreat else exchange

    def __repr__(self) -> str:
        return f"Result({self.code!r})"


@final
class Charts:
    """See data/charts.toml."""

    def __init__(self, spec: ChartsFile) -> None:
        combat, modifiers, shifts = spec.combat, spec.combat.modifiers, spec.combat.shifts
        self.ratios: list[tuple[int, int]] = list(combat.columns)
        self.columns = [f"{attack}:{defend}" for attack, defend in combat.columns]
        self.lowest_roll, self.highest_roll = combat.lowest_roll, combat.highest_roll
        self.results = [[Result(code) for code in row] for row in combat.rows]
        self.floodable_river, self.minor_river = modifiers.floodable_river, modifiers.minor_river
        self.bridge, self.hard_winter, self.paratroop = modifiers.bridge, modifiers.hard_winter, modifiers.paratroop
        self.village, self.town, self.city = modifiers.village, modifiers.town, modifiers.city
        self.leader, self.oversupplied = combat.leader, shifts.oversupplied
        self.armour, self.air, self.assets = shifts.armour, shifts.air, shifts.assets
        self.attrition, self.health, self.surrender, self.rail = spec.attrition, spec.health, spec.surrender, spec.rail


@cache
def published() -> Charts:
    stored = shipped_data_file("scenarios.toppling", "charts")
    return Charts(validated(ChartsFile, stored, "charts.toml", DataError))
