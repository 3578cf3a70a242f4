"""The decisions of the set-up, and those at the start and end of a turn."""

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import position as at
from scenarios.race_for_victory.data.ground import GRID
from scenarios.race_for_victory.data.rulebook import KEPT_MISSIONS, MISSIONS, NATO, SIDES, SOVIETS
from scenarios.race_for_victory.position import Formation, Position, Unit
from scenarios.race_for_victory.rules import setup
from scenarios.race_for_victory.rules.staff import staff_arming, staff_drop
from scenarios.race_for_victory.rules.support import choose_missions, in_stock, may_request, request, request_modifier
from scenarios.race_for_victory.rules.turn import fill_cup, next_sorting, to_sort
from scenarios.race_for_victory.rules.victory import answer_offer, level_name, victory_level, why
from scenarios.race_for_victory.steps.decision import DONE, Decision
from scenarios.race_for_victory.steps.facts import add_place, order_by, order_to
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order, counted


class Arming(Decision):
    """Share out the side's support weapons, one at a time."""

    def legal(self, position: Position) -> list[int]:
        return [act.DELEGATE, *[act.PICK + unit.index for unit in setup.without_support(position)]]

    def apply(self, position: Position, verb: int, which: int) -> None:
        side = position.side
        if verb == act.PICK:
            setup.arm(position, position.units[which])
        while verb == act.DELEGATE and position.step == at.ARMING and position.side == side:
            setup.arm(position, staff_arming(position))

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.DELEGATE:
            return Order("Let the staff share out the rest", DONE)
        unit = known.units[which]
        return Order(f"Give it to {unit.title} of {unit.listing.formation.name}", "Support weapon", unit.id)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        if verb == act.DELEGATE:
            return order_by(None, verb, which)
        order = order_by(known.units[which], verb, which, "arm")
        order["option"] = known.book.support[setup.next_weapon(known) - 1].name
        return order

    def prompt(self, known: Position) -> str:
        weapon = known.book.support[setup.next_weapon(known) - 1]
        return f"Share out the infantry's support weapons. Who gets the next {weapon.name}?"


class Drop(Decision):
    """Deploy the Soviet airborne, one unit at a time."""

    def legal(self, position: Position) -> list[int]:
        return [act.DELEGATE, *[act.HEX + hex_ for hex_ in setup.drop_zone(position, setup.to_drop(position)[0])]]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.HEX:
            setup.drop(position, setup.to_drop(position)[0], which)
        else:
            for unit in setup.to_drop(position):
                setup.drop(position, unit, staff_drop(position, unit))

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.DELEGATE:
            return Order("Let the staff deploy the rest", DONE)
        return Order(f"Deploy in {GRID.label(which)}", "Deploy", hex=which)

    def in_hand(self, known: Position) -> Unit | None:
        return setup.to_drop(known)[0]

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        if verb == act.DELEGATE:
            return order_by(None, verb, which)
        order = order_by(setup.to_drop(known)[0], verb, which, "deploy")
        add_place(order, known, [], which, -1)
        return order

    def prompt(self, known: Position) -> str:
        return f"Deploy {setup.to_drop(known)[0].title} near {known.ground.name_of(known.ground.bridgehead[0])}."


class Sectors(Decision):
    def legal(self, position: Position) -> list[int]:
        return list(range(act.ALLOT, act.ALLOT + len(act.ALLOTMENTS)))

    def apply(self, position: Position, verb: int, which: int) -> None:
        setup.allot(position, act.ALLOTMENTS[which])

    def describe(self, known: Position, verb: int, which: int) -> Order:
        return Order(setup.sectors_text(act.ALLOTMENTS[which]), "Sectors")

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        order = order_by(None, verb, which)
        order["option"] = ", ".join([known.ground.sector_names[sector] for sector in act.ALLOTMENTS[which]])
        return order

    def prompt(self, known: Position) -> str:
        return "Give each nation a sector. Its formations come on by that sector's road."


class Sorting(Decision):
    """Choose how many of a newly arrived formation's missions are smoke."""

    def legal(self, position: Position) -> list[int]:
        return [act.SMOKE_SHARE + smoke for smoke in range(to_sort(position)[0].unsorted + 1)]

    def apply(self, position: Position, verb: int, which: int) -> None:
        choose_missions(position, to_sort(position)[0], which)
        next_sorting(position)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        return Order(f"{to_sort(known)[0].unsorted - which} HE and {which} smoke", "Missions")

    def hint(self, known: Position, verb: int, which: int) -> str:
        return "Smoke blocks sight. You must call it yourself." if which else "The staff can call HE for you."

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        order = order_to(to_sort(known)[0], verb, which)
        order["amount"] = which
        return order

    def prompt(self, known: Position) -> str:
        formation = to_sort(known)[0]
        return f"{formation.name}: {counted(formation.unsorted, 'artillery mission')} on arrival. HE, or smoke?"


class Requests(Decision):
    """Ask Supreme HQ for missions. The Soviets ask first, and the cup is filled when NATO has finished."""

    def legal(self, position: Position) -> list[int]:
        side = position.side
        stocked = [mission for mission in range(KEPT_MISSIONS) if in_stock(position, side, mission)]
        askers = [one.kind.index for one in position.formations if one.kind.side == side and may_request(position, one)]
        return [act.DONE, *[act.REQUEST + KEPT_MISSIONS * asker + mission for asker in askers for mission in stocked]]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.REQUEST:
            request(position, position.formations[which // KEPT_MISSIONS], which % KEPT_MISSIONS)
        elif position.side == SOVIETS:
            position.side = NATO
        else:
            fill_cup(position)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.DONE:
            return Order("Ask for no more", DONE)
        formation, mission = divmod(which, KEPT_MISSIONS)
        return Order(f"One {MISSIONS[mission]} mission for {known.formations[formation].name}", "Request")

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        if verb == act.DONE:
            return order_by(None, verb, which)
        formation = known.formations[which // KEPT_MISSIONS]
        order = order_to(formation, verb, which)
        order["option"], order["odds"] = MISSIONS[which % KEPT_MISSIONS], {"success": _granted(known, formation)}
        return order

    def hint(self, known: Position, verb: int, which: int) -> str:
        if verb == act.DONE:
            return ""
        return f"{_granted(known, known.formations[which // KEPT_MISSIONS]):.0%} to be granted"

    def prompt(self, known: Position) -> str:
        return "Ask Supreme HQ for artillery missions, once for each formation."


def _granted(known: Position, formation: Formation) -> float:
    below = formation.kind.morale - request_modifier(known, formation)
    return sum(a + b < below for a in range(1, 7) for b in range(1, 7)) / 36


class Truce(Decision):
    """Answer the enemy's offer to stop."""

    def legal(self, position: Position) -> list[int]:
        return [act.DONE, act.AGREE]

    def apply(self, position: Position, verb: int, which: int) -> None:
        answer_offer(position, verb == act.AGREE)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.DONE:
            return Order("Play on", DONE)
        return Order(f"Agree to a {level_name(victory_level(known))}", "Stop")

    def warning(self, known: Position, verb: int, which: int) -> str:
        return f"The game ends now, and is scored as it stands: {why(known)}." if verb == act.AGREE else ""

    def prompt(self, known: Position) -> str:
        return f"An offer from {SIDES[1 - known.side]}: to stop now, and score the game."
