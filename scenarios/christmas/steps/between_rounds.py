"""The decisions of the set-up, the Command Phase and the Status Phase."""

from scenarios.christmas import actions as act
from scenarios.christmas.data.ground import label
from scenarios.christmas.data.rulebook import FIGURES, KINDS, SIDES
from scenarios.christmas.position import FRESH, STATUS, TRANSFER, Position, Unit
from scenarios.christmas.rules import setup
from scenarios.christmas.rules.activation import may_prepare, prepare_op_fire
from scenarios.christmas.rules.rounds import bid, end_status, pairs, squads_in, swap, swap_in_words, swaps
from scenarios.christmas.steps.decision import DONE, Decision, figures_of, whereabouts
from scenarios.christmas.steps.facts import move_facts, order_by
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order, counted


class Muster(Decision):
    """Fill each squad's base, a figure at a time."""

    def legal(self, position: Position) -> list[int]:
        figures = setup.figures_that_fit(position, setup.next_base(position))
        return [act.STANDARD, act.STANDARD_SQUADS, *[act.FIGURE + kind for kind in figures]]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.STANDARD:
            setup.standard_set_up(position)
        elif verb == act.STANDARD_SQUADS:
            setup.standard_squads(position)
        else:
            setup.add_figure(position, which)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.STANDARD:
            return Order("Use the standard set-up", DONE)
        if verb == act.STANDARD_SQUADS:
            return Order("Use the standard squads, and deploy them myself", "Set-up")
        return Order(f"Add one {FIGURES[which]}", "Build")

    def in_hand(self, known: Position) -> Unit | None:
        return setup.next_base(known)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        if verb != act.FIGURE:
            return order_by(None, verb, which)
        order = order_by(setup.next_base(known), verb, which)
        order["option"] = FIGURES[which]
        return order

    def hint(self, known: Position, verb: int, which: int) -> str:
        if verb != act.FIGURE:
            return ""
        return f"{setup.pool(known)[which]} left; fills {counted(known.book.figures[known.side][which].slots, 'slot')}"

    def prompt(self, known: Position) -> str:
        base = setup.next_base(known)
        so_far = f", which has {figures_of(base)}" if base.profile.size else ""
        return f"Take the standard set-up, or build your own squads: add a figure to {base.id}{so_far}."


class Deploy(Decision):
    """Place each unit in a hex or a vehicle."""

    def legal(self, position: Position) -> list[int]:
        return [act.STANDARD, *setup.deployments(position, setup.next_to_deploy(position))]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.STANDARD:
            setup.standard_set_up(position)
        else:
            setup.deploy(position, verb + which)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.STANDARD:
            return Order("Deploy the rest as standard", DONE)
        if verb == act.BOARD:
            return Order(f"Start aboard {known.units[which].title}", "Board", known.units[which].id)
        return Order(f"Deploy in {label(which)}", "Deploy", hex=which)

    def in_hand(self, known: Position) -> Unit | None:
        return setup.next_to_deploy(known)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        unit = setup.next_to_deploy(known)
        if verb == act.HEX:
            return move_facts(known, unit, which, "deploy")
        order = order_by(unit if verb == act.BOARD else None, verb, which)
        if verb == act.BOARD:
            order["target"] = known.units[which].id
        return order

    def prompt(self, known: Position) -> str:
        unit = setup.next_to_deploy(known)
        return f"Deploy {unit.title}{'' if unit.profile.vehicle else f' ({figures_of(unit)})'}."


class Bidding(Decision):
    """Spend command on the initiative."""

    def legal(self, position: Position) -> list[int]:
        return [act.BID + points for points in range(position.armies[position.side].command + 1)]

    def apply(self, position: Position, verb: int, which: int) -> None:
        bid(position, which)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        return Order(f"Add {which} to the bid", "Bid") if which else Order("Keep the command", DONE)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        order = order_by(None, verb, which)
        order["amount"] = which
        return order

    def hint(self, known: Position, verb: int, which: int) -> str:
        total, rival = known.armies[known.side].bid + which, known.armies[1 - known.side]
        if known.side != known.initiative:
            return "You act first" if total >= rival.bid else "They act first"
        if total > rival.bid + rival.command:
            return "You act first"
        return f"The {SIDES[1 - known.side]} act first" + f" if they add {total - rival.bid}" * (total > rival.bid)

    def prompt(self, known: Position) -> str:
        ours, theirs = known.armies[known.side].bid, known.armies[1 - known.side].bid
        outcome = self.hint(known, act.BID, 0)
        standing = f"At {ours} to {theirs}, {outcome[0].lower()}{outcome[1:]}."
        return f"Bid for the initiative, or keep command for cards. {standing}"


class Status(Decision):
    """Set units on op fire, or pick two squads to transfer figures between."""

    def legal(self, position: Position) -> list[int]:
        fresh = [unit for unit in position.units if unit.side == position.side and unit.stance == FRESH]
        ready = [act.PICK + unit.index for unit in fresh if may_prepare(unit)]
        return [act.DONE, *ready, *[act.REGROUP + pair for pair in pairs(position)]]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.PICK:
            prepare_op_fire(position, position.units[which])
        elif verb == act.REGROUP:
            position.pair, position.step = which, TRANSFER
        else:
            end_status(position)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.PICK:
            return Order(f"Set {known.units[which].title} on op fire", "Op fire", known.units[which].id)
        if verb == act.REGROUP:
            first, second = squads_in(known, which)
            return Order(f"Transfer figures between {first.id} and {second.id}", "Transfer", at=first.hex)
        return Order(f"On to round {known.round + 1}", DONE)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        if verb != act.REGROUP:
            return (
                order_by(known.units[which], verb, which, "prepare")
                if verb == act.PICK
                else order_by(None, verb, which)
            )
        first, second = squads_in(known, which)
        order = order_by(first, verb, which)
        order["target"] = second.id
        return order

    def hint(self, known: Position, verb: int, which: int) -> str:
        return whereabouts(known, known.units[which]) if verb == act.PICK else ""

    def prompt(self, known: Position) -> str:
        return "You may set units on op fire, in place of their action next round, or transfer figures within a stack."


class Transfer(Decision):
    """Choose what each of the two squads gives."""

    def legal(self, position: Position) -> list[int]:
        return [act.SWAP + which for which in swaps(position, position.pair)]

    def apply(self, position: Position, verb: int, which: int) -> None:
        swap(position, which)
        position.step = STATUS

    def describe(self, known: Position, verb: int, which: int) -> Order:
        return Order(swap_in_words(known, which), "Transfer")

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        (first, second), gifts = squads_in(known, known.pair), (*FIGURES, "nothing")
        order = order_by(first, verb, which)
        order["target"], order["option"] = second.id, f"{gifts[which // (KINDS + 1)]} for {gifts[which % (KINDS + 1)]}"
        return order

    def prompt(self, known: Position) -> str:
        first, second = squads_in(known, known.pair)
        return f"{first.id} has {figures_of(first)}. {second.id} has {figures_of(second)}."
