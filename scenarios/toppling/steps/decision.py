"""What all this game's decisions share."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, ClassVar

from scenarios.toppling import actions as act
from scenarios.toppling.position import Position, Unit
from scenarios.toppling.steps.facts import order_by
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order, Step


class Decision(Step[Position]):
    def who(self, position: Position) -> int:
        return position.side

    def skips(self, position: Position) -> bool:
        """Nothing is secret, so a lone legal action is always taken without asking."""
        return True

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        return order_by(None, verb, which)


class PickUnit(Decision):
    """A step whose actions are PICK, for some of the side's units, and DONE."""

    labels: ClassVar[tuple[str, str, str]]  # the label of DONE, and the label and group of PICK
    pick: ClassVar[str] = "select"  # the name of PICK

    def describe(self, known: Position, verb: int, which: int) -> Order:
        finish, label, group = self.labels
        return done(finish) if verb == act.DONE else unit_order(known.units[which], label, group)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        return order_by(known.units[which], verb, which, self.pick) if verb == act.PICK else order_by(None, verb, which)

    def hint(self, known: Position, verb: int, which: int) -> str:
        return self.unit_hint(known, known.units[which]) if verb == act.PICK else ""

    def unit_hint(self, known: Position, unit: Unit) -> str:
        return f"In {known.ground.title(unit.hex)}" + "; out of supply" * (not unit.supplied)


def picks(units: list[Unit]) -> list[int]:
    return [act.PICK + unit.index for unit in units]


def hex_actions(hexes: list[int]) -> list[int]:
    return [act.HEX + hex_ for hex_ in hexes]


def done(label: str) -> Order:
    return Order(label, "Done")


def unit_order(unit: Unit, label: str, group: str) -> Order:
    """`{}` in the label stands for the unit's name."""
    return Order(label.format(unit.listing.name), group, unit.listing.id)


def in_sixths(chances: dict[Any, Fraction], words: Callable[[Any], str] = str) -> str:
    return ", ".join([f"{words(result)} ({chance * 6}/6)" for result, chance in chances.items()])
