"""What all this game's decisions share."""

from typing import Final

from scenarios.christmas.data.ground import POINT, label
from scenarios.christmas.data.rulebook import FIGURES
from scenarios.christmas.position import AIRMEN, Position, Unit
from umpire_ai.toolkit import Step, counted

DONE: Final = "Done"  # the group of the main button
ALL_AT_RISK: Final = "Every target puts the airmen's lives at risk"


class Decision(Step[Position]):
    def who(self, position: Position) -> int:
        return position.side

    def skips(self, position: Position) -> bool:
        return True


def in_points(sixths: int) -> str:
    whole, part = divmod(sixths, POINT)
    return f"{whole if whole or not part else ''}{('', '⅙', '⅓', '½', '⅔', '⅚')[part]}"


def figures_of(unit: Unit) -> str:
    return ", ".join([counted(count, FIGURES[kind]) for kind, count in enumerate(unit.profile.figures) if count])


def whereabouts(known: Position, unit: Unit) -> str:
    where = f"aboard {known.units[unit.carrier].id}" if unit.carrier >= 0 else f"in {label(unit.hex)}"
    return f"{figures_of(unit)}, {where}" if unit.profile.size and unit.index != AIRMEN else where
