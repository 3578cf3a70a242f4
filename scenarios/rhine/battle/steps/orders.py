"""A turn's Movement, Shooting and Assault steps. In each, a side picks a platoon and then gives it an order."""

from typing import Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, WITH_OTHERS, Platoon
from scenarios.rhine.battle.position import ASSAULT, MOVEMENT, RECCE, SHOOTING, UNDER_FIRE, Battle, Question, counter_id
from scenarios.rhine.battle.rules import artillery, assault, movement, reach, shooting, support, works
from scenarios.rhine.battle.rules.mission import exits, victory
from scenarios.rhine.battle.rules.sight import reveal, sees
from scenarios.rhine.battle.rules.turn import end_step
from scenarios.rhine.battle.steps import warnings
from scenarios.rhine.battle.steps.decision import DONE, Decision
from scenarios.rhine.battle.steps.facts import LABELS, add_move, attack_facts, order_by, skill_odds
from scenarios.rhine.battle.steps.hints import attack_hint, leaving_hint, move_hint, needs
from scenarios.rhine.battle.table import GRID
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order

# By verb: the order's group, and its label.
ATTACKS: Final = {
    act.FIRE: ("Fire", "Fire at {}"),
    act.BOMBARD: ("Bombard", "Bombard {}"),
    act.SMOKE: ("Smoke", "Put smoke on {}"),
    act.SPOT: ("Eyes and ears", "Point out {}"),
    act.STRIKE: ("Air strike", "Send the aircraft against {}"),
    act.CHARGE: ("Assault", "Assault {}"),
}
_IN_PLACE: Final = {
    act.DIG_IN: "digs in",
    act.EXIT: "leaves by the German edge",
    act.MOUNT: "mounts its transports",
    act.DISMOUNT: "dismounts",
}
_PROMPTS: Final = {
    RECCE: "Recce platoons have a free move. Pick one.",
    MOVEMENT: "Pick a platoon to move.",
    SHOOTING: "Pick a platoon to fire.",
    ASSAULT: "Pick a platoon for the Assault step.",
}


class PickPlatoon(Decision):
    def is_needed(self, battle: Battle) -> bool:
        """The Germans end each step themselves: to skip one would show that nobody in hiding could act."""
        if battle.side == GERMANS or any(awaits_orders(battle, platoon) for platoon in battle.allies):
            return True
        return len(self._commanders_actions(battle)) > 0

    def legal(self, battle: Battle) -> list[int]:
        platoons = battle.platoons(battle.side)
        legal = [act.SELECT + n for n, platoon in enumerate(platoons) if awaits_orders(battle, platoon)]
        legal.insert(0, act.DONE)
        legal += self._commanders_actions(battle)
        return legal

    def _commanders_actions(self, battle: Battle) -> list[int]:
        """The overall commander directs the aircraft, and may withdraw as a turn after the first begins."""
        if battle.side != ALLIES or battle.acting:
            return []
        if battle.step == SHOOTING:
            return sorted([act.STRIKE + target.number for target in artillery.air_targets(battle)])
        return [act.WITHDRAW] if battle.step == MOVEMENT and battle.turn > 1 and not battle.begun else []

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        if verb == act.SELECT:
            battle.selected = which
        elif verb == act.DONE:
            end_step(battle)
        elif verb == act.STRIKE:
            artillery.air_strike(battle, battle.numbered(GERMANS, which))
        else:
            victory.finish(battle, victory.WITHDRAWAL)

    def describe(self, known: Battle, verb: int, which: int) -> Order:
        if verb == act.SELECT:
            platoon = known.platoons(known.side)[which]
            return Order(f"Order {platoon.name} ({counter_id(known, platoon)})", "Platoon", counter_id(known, platoon))
        if verb == act.STRIKE:
            return _attack(known, None, verb, which)
        if verb == act.DONE:
            return Order(f"End the {known.step} step", DONE)
        return Order("Withdraw, and lose the battle", "Withdraw")

    def facts(self, known: Battle, verb: int, which: int) -> OrderFacts:
        if verb == act.STRIKE:
            return attack_facts(known, None, verb, which)
        return order_by(known, known.platoons(known.side)[which] if verb == act.SELECT else None, verb, which)

    def hint(self, known: Battle, verb: int, which: int) -> str:
        return attack_hint(known, None, verb, known.numbered(GERMANS, which)) if verb == act.STRIKE else ""

    def warning(self, known: Battle, verb: int, which: int) -> str:
        if verb == act.DONE:
            return warnings.ending_the_step(known, [p for p in known.platoons(known.side) if awaits_orders(known, p)])
        return warnings.withdrawing(known) if verb == act.WITHDRAW else ""

    def prompt(self, known: Battle) -> str:
        return _PROMPTS[known.step]


def _attack(known: Battle, platoon: Platoon | None, verb: int, which: int) -> Order:
    target, (group, label) = known.numbered(1 - known.side, which), ATTACKS[verb]
    # German orders are read after the battle, when it is not plain whose they were.
    return Order(label.format(target) + (f" with {platoon}" if known.side == GERMANS else ""), group, target=target.tag)


def _selected(battle: Battle) -> Platoon:
    return battle.platoons(battle.side)[battle.selected]


class GiveOrder(Decision):
    """The order for the platoon that has been picked. It may always hold."""

    def orders(self, battle: Battle, platoon: Platoon) -> list[int]:
        """A new list, in ascending order."""
        raise NotImplementedError

    def any_order(self, battle: Battle, platoon: Platoon) -> bool:
        """Whether there are any `orders`, found more cheaply."""
        raise NotImplementedError

    def carry_out(self, battle: Battle, platoon: Platoon, verb: int, which: int) -> None:
        raise NotImplementedError

    def in_hand(self, battle: Battle) -> Platoon | None:
        return _selected(battle)

    def legal(self, battle: Battle) -> list[int]:
        legal = self.orders(battle, _selected(battle))
        legal.insert(0, act.HOLD)
        return legal

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        platoon = _selected(battle)
        if verb == act.HOLD:
            platoon.held = True
        else:
            self.carry_out(battle, platoon, verb, which)
        battle.begun = battle.begun or battle.side == ALLIES
        if not awaits_orders(battle, platoon):
            battle.selected = -1

    def describe(self, known: Battle, verb: int, which: int) -> Order:
        platoon = _selected(known)
        if verb == act.HOLD:
            return Order(f"{platoon} does nothing more this step", DONE)
        return _attack(known, platoon, verb, which) if verb in ATTACKS else self.describe_move(known, verb, which)

    def describe_move(self, known: Battle, verb: int, which: int) -> Order:
        raise NotImplementedError

    def facts(self, known: Battle, verb: int, which: int) -> OrderFacts:
        platoon = _selected(known)
        if verb == act.GO:
            return self.move_facts(known, platoon, which)
        if verb in ATTACKS:
            return attack_facts(known, platoon, verb, which)
        order = order_by(known, platoon, verb, which)
        if verb == act.DIG_IN:
            order["odds"] = skill_odds(known, platoon)
        elif verb == act.ATTACH:
            order["target"] = known.numbered(ALLIES, which).tag
        elif verb == act.CLEAR:
            order["hex"] = LABELS[GRID.step(platoon.hex, which)]
        return order

    def move_facts(self, known: Battle, platoon: Platoon, hex_: int) -> OrderFacts:
        order, path = order_by(known, platoon, act.GO, hex_), reach.path_to(known, platoon, hex_)
        # A move at the double keeps to easy going and clear of works, so its path would add nothing.
        add_move(order, known, platoon, hex_, path or ())
        order["double"] = path is None
        return order

    def hint(self, known: Battle, verb: int, which: int) -> str:
        platoon = _selected(known)
        if verb in ATTACKS:
            return attack_hint(known, platoon, verb, known.numbered(1 - known.side, which))
        if verb == act.DIG_IN:
            return needs(self.facts(known, verb, which))
        if verb == act.EXIT and not exits.fit_to_leave(platoon):
            return "too weak to count towards the mission"
        if verb == act.EXIT:
            return leaving_hint(platoon)
        return move_hint(known, platoon, self.move_facts(known, platoon, which)) if verb == act.GO else ""

    def warning(self, known: Battle, verb: int, which: int) -> str:
        platoon = _selected(known)
        if verb == act.EXIT:
            return warnings.leaving(known, platoon)
        if not known.found or platoon.side != ALLIES:
            return ""
        if verb == act.CHARGE:
            path = assault.charge_path(known, platoon, known.numbered(GERMANS, which))
        else:
            path = reach.path_to(known, platoon, which) if verb == act.GO else None
        return warnings.mines_on(known, platoon, path or ())

    def prompt(self, known: Battle) -> str:
        return f"Orders for {_selected(known)}?"


def in_place(battle: Battle, platoon: Platoon) -> list[int]:
    """Its orders in the Movement step, other than holding and going to a hex."""
    if platoon.place == WITH_OTHERS:
        return [act.ATTACH + patient.number for patient in support.patients(battle, platoon)]
    orders: list[int] = []
    if platoon.on_table and not platoon.changes:
        if platoon.mounted:
            orders.append(act.DISMOUNT)
        if movement.can_mount(platoon):
            orders.append(act.MOUNT)
        if movement.can_dig_in(platoon):
            orders.append(act.DIG_IN)
        orders += [act.CLEAR + direction for direction in works.clearable(battle, platoon)]
    if platoon.on_table and exits.way_out(battle, platoon) is not None:
        orders.append(act.EXIT)
    return orders


class Move(GiveOrder):
    """Mounting, dismounting and sending a medic leave the platoon awaiting a further order."""

    def orders(self, battle: Battle, platoon: Platoon) -> list[int]:
        orders = in_place(battle, platoon)
        orders.sort()
        if platoon.on_table:
            orders += act.going_to(reach.destinations_and_doubles(battle, platoon))
        return orders

    def any_order(self, battle: Battle, platoon: Platoon) -> bool:
        if (platoon.on_table and reach.can_go(battle, platoon, reach.NO_CAP)) or in_place(battle, platoon):
            return True
        return platoon.on_table and len(reach.doubles(battle, platoon)) > 0

    def carry_out(self, battle: Battle, platoon: Platoon, verb: int, which: int) -> None:
        if verb == act.MOUNT:
            movement.mount(battle, platoon)
        elif verb == act.DISMOUNT:
            movement.get_down(battle, platoon)
        elif verb == act.ATTACH:
            support.attach_medic(battle, platoon, battle.numbered(ALLIES, which))
        else:
            platoon.done = True
            self._spend_move(battle, platoon, verb, which)

    def _spend_move(self, battle: Battle, platoon: Platoon, verb: int, which: int) -> None:
        if verb == act.DIG_IN:
            movement.dig_in(battle, platoon)
        elif verb == act.CLEAR:
            works.clear(battle, platoon, which)
        elif verb == act.EXIT:
            exits.leave_table(battle, platoon, exits.way_out(battle, platoon) or ())
        elif path := reach.path_to(battle, platoon, which):
            movement.move(battle, platoon, path)
        else:
            movement.move(battle, platoon, reach.double_to(battle, platoon, which) or (), doubled=True)

    def describe_move(self, known: Battle, verb: int, which: int) -> Order:
        platoon = _selected(known)
        if verb == act.GO:
            pace = "" if reach.path_to(known, platoon, which) else " at the double"
            return Order(f"Move {platoon} to {GRID.label(which)}{pace}", f"Move{pace}", hex=which)
        if verb == act.ATTACH:
            patient = known.numbered(ALLIES, which)
            return Order(f"Send a medic to {patient}", "Medic", patient.tag)
        if verb == act.CLEAR:
            hex_ = GRID.step(platoon.hex, which)
            return Order(f"{platoon} clears {works.NAMES[known.works[hex_]]} at {GRID.label(hex_)}", "Order", at=hex_)
        if verb == act.EXIT:
            way = (platoon.hex, *(exits.way_out(known, platoon) or ()))
            return Order(f"{platoon} {_IN_PLACE[verb]}", "Order", at=way[-1])
        return Order(f"{platoon} {_IN_PLACE[verb]}", "Order")


class RecceMove(Move):
    """BAT-8.1: one normal move before turn 1."""

    def orders(self, battle: Battle, platoon: Platoon) -> list[int]:
        return act.going_to(reach.destinations(battle, platoon)) if platoon.on_table and platoon.kind.recce else []

    def any_order(self, battle: Battle, platoon: Platoon) -> bool:
        return platoon.on_table and platoon.kind.recce and reach.can_go(battle, platoon, reach.NO_CAP)


class Shoot(GiveOrder):
    def orders(self, battle: Battle, platoon: Platoon) -> list[int]:
        if not platoon.on_table or not shooting.may_shoot(platoon):
            return []
        orders = [order for enemy in battle.known_enemies(platoon.side) for order in _against(battle, platoon, enemy)]
        orders.sort()
        return orders

    def any_order(self, battle: Battle, platoon: Platoon) -> bool:
        if not platoon.on_table or not shooting.may_shoot(platoon):
            return False
        return any(
            enemy.known and len(_against(battle, platoon, enemy)) > 0 for enemy in battle.platoons(1 - platoon.side)
        )

    def carry_out(self, battle: Battle, platoon: Platoon, verb: int, which: int) -> None:
        platoon.done, target = True, battle.numbered(1 - platoon.side, which)
        if verb == act.SMOKE and platoon.kind.battery:
            artillery.lay_smoke(battle, platoon, target)
            return
        battle.smoke_first = False
        if verb == act.SMOKE:
            shooting.fire_smoke(battle, platoon, target)
        elif verb == act.BOMBARD:
            artillery.bombard(battle, platoon, target)
        elif verb == act.SPOT:
            shooting.expose(battle, platoon, target)
        elif movement.can_disengage(battle, target, platoon):
            reveal(battle, platoon, "RFR-17.5", "Taking aim")
            battle.questions += (Question(UNDER_FIRE, target.side, target.number, platoon.number),)
        else:
            shooting.fire(battle, platoon, target)


def _against(battle: Battle, platoon: Platoon, target: Platoon) -> list[int]:
    orders = []
    if platoon.kind.battery and artillery.can_bombard(battle, platoon, target):
        orders.append(act.BOMBARD + target.number)
        if battle.smoke_first:
            orders.append(act.SMOKE + target.number)
    in_range = platoon.kind.recce or GRID.distance(platoon.hex, target.hex) <= platoon.kind.range
    if not in_range or not sees(battle, platoon, target):
        return orders
    if shooting.bursts_at(battle, platoon, target):
        orders.append(act.FIRE + target.number)
    if not platoon.kind.battery and shooting.smoke_rounds(battle, platoon, target):
        orders.append(act.SMOKE + target.number)
    if shooting.can_expose(battle, platoon, target):
        orders.append(act.SPOT + target.number)
    return orders


def charges(battle: Battle, platoon: Platoon) -> list[int]:
    if not platoon.on_table or not assault.may_assault(platoon):
        return []
    targets = battle.known_enemies(platoon.side)
    return [act.CHARGE + t.number for t in targets if assault.charge_path(battle, platoon, t) is not None]


class Assault(GiveOrder):
    """A charge, or a German platoon's stormtrooper move."""

    def orders(self, battle: Battle, platoon: Platoon) -> list[int]:
        orders = charges(battle, platoon)
        orders.sort()
        if not platoon.on_table or not movement.may_stormtroop(platoon):
            return orders
        return orders + act.going_to(reach.destinations(battle, platoon, battle.book.stormtrooper))

    def any_order(self, battle: Battle, platoon: Platoon) -> bool:
        slips = platoon.on_table and movement.may_stormtroop(platoon)
        return (slips and reach.can_go(battle, platoon, battle.book.stormtrooper)) or len(charges(battle, platoon)) > 0

    def carry_out(self, battle: Battle, platoon: Platoon, verb: int, which: int) -> None:
        platoon.done = True
        if verb == act.CHARGE:
            assault.charge(battle, platoon, battle.numbered(1 - platoon.side, which))
        else:
            movement.stormtroop(battle, platoon, reach.path_to(battle, platoon, which, battle.book.stormtrooper) or ())

    def describe_move(self, known: Battle, verb: int, which: int) -> Order:
        label = f"{_selected(known)} tries a stormtrooper move to {GRID.label(which)}"
        return Order(label, "Stormtrooper move", hex=which)

    def move_facts(self, known: Battle, platoon: Platoon, hex_: int) -> OrderFacts:
        order = order_by(known, platoon, act.GO, hex_, "stormtroop")
        add_move(order, known, platoon, hex_, reach.path_to(known, platoon, hex_, known.book.stormtrooper) or ())
        order["odds"] = skill_odds(known, platoon)
        return order


_MOVE: Final = Move()
_SHOOT: Final = Shoot()
_ASSAULT: Final = Assault()
_RECCE_MOVE: Final = RecceMove()


def orders_step(battle: Battle) -> GiveOrder:
    step = battle.step
    return _MOVE if step == MOVEMENT else _SHOOT if step == SHOOTING else _ASSAULT if step == ASSAULT else _RECCE_MOVE


def orders_for(battle: Battle, platoon: Platoon) -> list[int]:
    """Any platoon's legal orders in this step, apart from holding, in ascending order."""
    return orders_step(battle).orders(battle, platoon)


def awaits_orders(battle: Battle, platoon: Platoon) -> bool:
    if platoon.done or platoon.held or platoon.seat != battle.acting_seat:
        return False
    return orders_step(battle).any_order(battle, platoon)


def carry_out(battle: Battle, platoon: Platoon, action: int) -> None:
    """Give a platoon one of its `orders_for`, without picking it first."""
    verb, which = act.VERBS.split(action)
    orders_step(battle).carry_out(battle, platoon, verb, which)
