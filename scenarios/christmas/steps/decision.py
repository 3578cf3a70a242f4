"""What all this game's decisions share."""

from typing import Final

from scenarios.christmas import actions as act
from scenarios.christmas.data.ground import POINT, label
from scenarios.christmas.data.rulebook import FIGURES
from scenarios.christmas.position import AIRMEN, Position, Unit
from scenarios.christmas.steps.facts import order_by
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Step, counted

DONE: Final = "Done"  # the group of the main button
ALL_AT_RISK: Final = "Every target puts the airmen's lives at risk"
DRAW_IF_DEAD: Final = "If they all die, the game ends in a draw."
MAY_KILL_THEM: Final = f"This may kill some of the airmen. {DRAW_IF_DEAD}"


class Decision(Step[Position]):
    def who(self, position: Position) -> int:
        return position.side

    def skips(self, position: Position) -> bool:
        return True

    def in_hand(self, known: Position) -> Unit | None:
        """The unit that the decision is about, if it is about one."""
        return None

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        return order_by(known.units[which] if verb == act.PICK else self.in_hand(known), verb, which)


def in_points(sixths: int) -> str:
    whole, part = divmod(sixths, POINT)
    return f"{whole if whole or not part else ''}{('', '⅙', '⅓', '½', '⅔', '⅚')[part]}"


def figures_of(unit: Unit) -> str:
    return ", ".join([counted(count, FIGURES[kind]) for kind, count in enumerate(unit.profile.figures) if count])


def whereabouts(known: Position, unit: Unit) -> str:
    where = f"aboard {known.units[unit.carrier].id}" if unit.carrier >= 0 else f"in {label(unit.hex)}"
    return f"{figures_of(unit)}, {where}" if unit.profile.size and unit.index != AIRMEN else where
