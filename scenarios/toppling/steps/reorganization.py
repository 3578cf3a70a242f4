"""Final Reorganization: rail repair, replacements, and what follows the loss of Rommel."""

from scenarios.toppling import actions as act
from scenarios.toppling.data.rulebook import ALLIES, GERMANS
from scenarios.toppling.position import EMERGENCY, Position, Unit
from scenarios.toppling.rules import rommel, supply, turn
from scenarios.toppling.steps.decision import Decision, PickUnit, done, hex_actions, in_sixths, picks
from scenarios.toppling.steps.facts import LABELS, add_place, order_by
from scenarios.toppling.steps.movement import DeployTo
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order, counted


class PayForRail(Decision):
    """The Allies may spend an ASP to improve their roll for rail repair."""

    def legal(self, position: Position) -> list[int]:
        return [act.DONE, act.PAY] if supply.may_pay_for_rail(position) else [act.DONE]

    def apply(self, position: Position, verb: int, which: int) -> None:
        supply.begin_repairs(position, verb == act.PAY)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        return done("Roll without it") if verb == act.DONE else Order("Spend an ASP on the railways", "Railways")

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        order = order_by(None, verb, which, "pay_for_rail" if verb == act.PAY else "")
        chances = supply.repair_roll(known, verb == act.PAY).chances()
        order["odds"] = {"hexes": sum([hexes * float(chance) for hexes, chance in chances.items()], 0.0)}
        return order

    def hint(self, known: Position, verb: int, which: int) -> str:
        return in_sixths(supply.repair_roll(known, verb == act.PAY).chances(), lambda n: counted(n, "hex", "hexes"))

    def prompt(self, known: Position) -> str:
        return f"Will you spend an ASP on rail repair? You have {counted(known.asps[ALLIES], 'ASP')}."


class RepairRail(Decision):
    """Pick the next hex to repair. DONE is legal only when there is none, so it is never shown."""

    def legal(self, position: Position) -> list[int]:
        return hex_actions([supply.next_hex(position, line) for line in supply.repairable(position)]) or [act.DONE]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.HEX:
            supply.repair(position, _line_to(position, which))
        else:
            turn.begin_replacements(position, ALLIES)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        name = known.ground.line_names[_line_to(known, which)]
        return Order(f"Repair the {name} line to {known.ground.title(which)}", "Repair", hex=which)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        order = order_by(None, verb, which, "repair")
        order["hex"], order["option"] = LABELS[which], known.ground.line_names[_line_to(known, which)]
        return order

    def prompt(self, known: Position) -> str:
        return f"Advance a railhead: {counted(known.points, 'hex', 'hexes')} to go."


def _line_to(position: Position, hex_: int) -> int:
    return next(line for line in supply.repairable(position) if supply.next_hex(position, line) == hex_)


class Replacements(PickUnit):
    """Pick a unit to regain a step. After DONE, the umpire shares out the steps that are left."""

    labels = ("Let the staff share out the rest", "Restore a step to {}", "Replacements")
    pick = "restore"

    def legal(self, position: Position) -> list[int]:
        return [act.DONE, *picks(turn.restorable(position, position.side))]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.PICK:
            turn.restore(position, position.units[which])
        else:
            turn.end_replacements(position)

    def unit_hint(self, known: Position, unit: Unit) -> str:
        return _step_gained(unit)

    def prompt(self, known: Position) -> str:
        return f"Replacements: {counted(known.points, 'step')} to restore."


def _step_gained(unit: Unit) -> str:
    return f"{unit.factors} CF to {unit.listing.factors[unit.steps + 1]}"


class PlaceModel(Decision):
    """Pick the hex in which Model takes over from Rommel."""

    def legal(self, position: Position) -> list[int]:
        return hex_actions(rommel.hexes_for_model(position))

    def apply(self, position: Position, verb: int, which: int) -> None:
        rommel.place_model(position, which)
        position.ask(GERMANS, EMERGENCY)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        return Order(f"Model and OB West go to {known.ground.title(which)}", "Deploy", hex=which)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        order = order_by(None, verb, which, "deploy")
        add_place(order, known, GERMANS, which)
        return order

    def prompt(self, known: Position) -> str:
        return "Where does Model take command?"


class Rebuild(PickUnit):
    """Spend the replacement points from Rommel's surrender on eliminated units, a step at a time."""

    labels = ("Let the rest lapse", "Rebuild a step of {}", "Rebuild")
    pick = "rebuild"

    def legal(self, position: Position) -> list[int]:
        return [act.DONE, *picks(rommel.rebuildable(position))]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.DONE:
            turn.end_turn(position)
        elif (unit := position.units[which]).hex >= 0:
            rommel.rebuild(position, unit, unit.hex)
        else:
            position.selected = which

    def unit_hint(self, known: Position, unit: Unit) -> str:
        return f"{_step_gained(unit)}, for {counted(rommel.rebuild_cost(unit), 'point')}"

    def warning(self, known: Position, verb: int, which: int) -> str:
        return f"You lose the {counted(known.points, 'point')} that you have not spent." if verb == act.DONE else ""

    def prompt(self, known: Position) -> str:
        return f"Rebuild eliminated units: {counted(known.points, 'point')} to spend."


class RebuildAt(DeployTo):
    """Pick the hex in which the picked unit comes back."""

    def legal(self, position: Position) -> list[int]:
        return hex_actions(rommel.rebuild_hexes(position, position.picked))

    def apply(self, position: Position, verb: int, which: int) -> None:
        rommel.rebuild(position, position.picked, which)
