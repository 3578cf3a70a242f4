"""Deployment, the Command Segment and movement. A side picks a counter, and then a hex for it."""

from functools import lru_cache

from scenarios.toppling import actions as act
from scenarios.toppling.data.ground import FAR
from scenarios.toppling.data.rulebook import ALLIES, GERMANS
from scenarios.toppling.position import Position
from scenarios.toppling.rules import attacks, movement, turn
from scenarios.toppling.rules.supply import supply_area
from scenarios.toppling.steps.decision import Decision, PickUnit, done, hex_actions, picks
from scenarios.toppling.steps.facts import add_place, order_by
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order


class Deployment(PickUnit):
    """Pick a counter to set up somewhere else."""

    labels = ("Finish deploying", "Deploy {}", "Counters")

    def legal(self, position: Position) -> list[int]:
        return [act.DONE, *picks([unit for unit in position.forces[position.side] if turn.may_deploy(position, unit)])]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.PICK:
            position.selected = which
        elif position.side == GERMANS:
            position.side = position.phasing = ALLIES
        else:
            turn.begin_turn(position)

    def prompt(self, known: Position) -> str:
        return "Deployment: move any counter within your own ground, or keep this set-up."


class Herbstnebel(Decision):
    """The Germans may declare their winter offensive."""

    def legal(self, position: Position) -> list[int]:
        return [act.DONE, act.DECLARE]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.DECLARE:
            turn.declare_herbstnebel(position)
        turn.begin_movement(position, ALLIES)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        return done("Not this turn") if verb == act.DONE else Order("Declare Herbstnebel", "Herbstnebel")

    def hint(self, known: Position, verb: int, which: int) -> str:
        asps, corps = known.book.base.herbstnebel_asps, sum(unit.listing.herbstnebel for unit in known.units)
        return f"{asps} ASPs and {corps} armoured corps; Allied aircraft are grounded" if verb == act.DECLARE else ""

    def prompt(self, known: Position) -> str:
        return "Will you declare Herbstnebel? It can be done once."


class Movement(PickUnit):
    """Pick a counter to move."""

    labels = ("End movement", "Move {}", "Counters")

    def legal(self, position: Position) -> list[int]:
        units = [unit for unit in position.forces[position.side] if movement.may_move(position, unit)]
        return [act.DONE, *picks(units)]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.PICK:
            position.selected = which
        else:
            turn.begin_combat(position)

    def warning(self, known: Position, verb: int, which: int) -> str:
        """The Germans may well stand still."""
        if verb != act.DONE or known.side != ALLIES or known.exploiting:
            return ""
        if any(unit.moved for unit in known.forces[ALLIES]) or attacks.possible_attacks(known):
            return ""
        return "None of your counters has moved, and there is no attack that you can make from where they stand."

    def prompt(self, known: Position) -> str:
        return f"{'Exploitation' if known.exploiting else 'Movement'}: pick a counter to move."


class DeployTo(Decision):
    """Give the picked counter a hex. DONE leaves it where it is."""

    def legal(self, position: Position) -> list[int]:
        return [act.DONE, *hex_actions(turn.deployment_hexes(position, position.picked))]

    def apply(self, position: Position, verb: int, which: int) -> None:
        turn.deploy(position, position.picked, which if verb == act.HEX else position.picked.hex)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.DONE:
            return done(f"Stay in {known.ground.title(known.picked.hex)}")
        return Order(f"Deploy in {known.ground.title(which)}", "Deploy", hex=which)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        unit = known.picked
        order, hex_ = order_by(unit, verb, which, "deploy" * (verb == act.HEX)), which if verb == act.HEX else unit.hex
        add_place(order, known, unit.side, hex_)
        order["supplied"] = _supply_area(known)[hex_] < FAR
        if unit.hex >= 0:
            order["distance"] = known.ground.distance(unit.hex, hex_)
        return order

    def hint(self, known: Position, verb: int, which: int) -> str:
        unit, hex_ = known.picked, which if verb == act.HEX else known.picked.hex
        supply = "in supply" if _supply_area(known)[hex_] < FAR else "OUT OF SUPPLY"
        idle = unit.fights and known.zones[1 - unit.side][hex_] and not attacks.in_command(known, unit.side, hex_)
        return f"{supply}; too far from an HQ to attack" if idle else supply

    def warning(self, known: Position, verb: int, which: int) -> str:
        unit, area = known.picked, _supply_area(known)
        if verb != act.HEX or area[which] < FAR or not unit.fights or (unit.hex >= 0 and area[unit.hex] == FAR):
            return ""
        return f"{unit.listing.name} will be out of supply there: at half strength and speed, and unable to attack."

    def prompt(self, known: Position) -> str:
        return f"Where does {known.picked.listing.name} go?"


class MoveTo(DeployTo):
    def legal(self, position: Position) -> list[int]:
        reach = movement.reach_of(position, position.picked)
        return [act.DONE, *hex_actions(movement.legal_stops(position, position.picked, reach.hexes))]

    def apply(self, position: Position, verb: int, which: int) -> None:
        path = movement.path_to(movement.reach_of(position, position.picked), which) if verb == act.HEX else []
        movement.move(position, position.picked, path)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.DONE:
            return super().describe(known, verb, which)
        group = "Move to contact" if known.zones[1 - known.side][which] else "Move"
        return Order(f"Move to {known.ground.title(which)}", group, hex=which)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        order = super().facts(known, verb, which)
        if verb == act.HEX:
            order["verb"], order["cost"] = "move", _move_costs(known)[which]
        return order

    def hint(self, known: Position, verb: int, which: int) -> str:
        cost = f"{_move_costs(known)[which]} MP; " if verb == act.HEX else ""
        contact = verb == act.HEX and known.zones[1 - known.side][which]
        return cost + super().hint(known, verb, which) + ("; in contact" if contact else "")


# The hint or the facts of every hex are asked for in turn, so these are worked out once for all of them.
@lru_cache(maxsize=1)
def _supply_area(known: Position) -> list[int]:
    return supply_area(known, known.side)


@lru_cache(maxsize=1)
def _move_costs(known: Position) -> list[int]:
    return movement.reach_of(known, known.picked).whole_costs(FAR)
