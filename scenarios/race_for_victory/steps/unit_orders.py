"""The orders to one unit, and the enemy's opportunity fire as it moves."""

from math import inf

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory.data.ground import GRID, ranges
from scenarios.race_for_victory.data.rulebook import WEAPONS
from scenarios.race_for_victory.position import EXITED, Position, Unit
from scenarios.race_for_victory.rules import combat, movement
from scenarios.race_for_victory.rules.bridging import bridging_sites, hits_on, work_on_bridge
from scenarios.race_for_victory.rules.command import finish_unit, may_take_hq, take_hq
from scenarios.race_for_victory.rules.march import react, start_move, watchers
from scenarios.race_for_victory.steps.decision import DONE, Decision, StaffDecision, shot_hint
from scenarios.race_for_victory.steps.facts import (
    LABELS,
    add_place,
    assault_facts,
    assault_odds,
    fire_facts,
    order_by,
    threatens,
)
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order, counted


class InHand(StaffDecision):
    """Give the selected unit its next order."""

    def legal(self, position: Position) -> list[int]:
        unit = position.in_hand
        if unit.done:
            return [act.DONE]
        enemies = position.on_map(1 - unit.side) if combat.can_fire(position, unit) else []
        legal = [act.DONE, *[act.FIRE + enemy.index for enemy in enemies if combat.shot_between(position, unit, enemy)]]
        legal += [act.LOAD + rider.index for rider in movement.loadable(position, unit)]
        legal += [act.UNLOAD] if movement.may_unload(position, unit) else []
        if unit.moved:
            return legal
        legal += [act.TAKE_HQ] if may_take_hq(position, unit) else []
        legal += [act.HEX + site for site in bridging_sites(position, unit)]
        legal += [act.EXIT] if movement.exit_hex(position, unit) >= 0 else []
        held = {enemy.hex for enemy in position.on_ground(1 - unit.side)}
        assaults = [hex_ for hex_ in held if movement.launch_hex(position, unit, hex_) >= 0]
        if combat.partner_of(position, unit) is not None:
            legal += [act.JOINT_ASSAULT + way for way in range(6) if GRID.step(unit.hex, way) in assaults]
        return legal + [act.HEX + hex_ for hex_ in movement.destinations(position, unit) + assaults]

    def apply(self, position: Position, verb: int, which: int) -> None:
        unit = position.in_hand
        if verb == act.DONE:
            finish_unit(position)
        elif verb == act.HEX and which in bridging_sites(position, unit):
            work_on_bridge(position, unit, which)
            finish_unit(position)
        elif verb == act.HEX and _is_assault(position, which):
            start_move(position, unit, movement.launch_hex(position, unit, which), which)
        elif verb == act.HEX:
            start_move(position, unit, which)
        elif verb == act.FIRE:
            combat.fire(position, unit, position.units[which], False)
            finish_unit(position)
        elif verb == act.LOAD:
            movement.load(position, unit, position.units[which])
        elif verb == act.UNLOAD:
            movement.unload(position, unit)
        elif verb == act.TAKE_HQ:
            take_hq(position, unit)
        elif verb == act.EXIT:
            start_move(position, unit, movement.exit_hex(position, unit), exits=True)
        else:
            combat.assault(position, _with_partner(position), GRID.step(unit.hex, which))

    def describe(self, known: Position, verb: int, which: int) -> Order:
        unit = known.in_hand
        if verb == act.HEX and which in bridging_sites(known, unit):
            return Order(f"Work on a pontoon at {GRID.label(which)} with {unit.title}", "Bridge", hex=which)
        if verb == act.HEX and _is_assault(known, which):
            return Order(f"Assault {GRID.label(which)} with {unit.title}", "Storm", hex=which)
        if verb == act.HEX:
            group = "Move, and may fire" if _may_fire_after(known, unit, which) else "Move"
            return Order(f"Move {unit.title} to {GRID.label(which)}", group, hex=which)
        if verb == act.FIRE:
            return Order(f"Fire {unit.title} at {known.units[which].title}", "Fire", target=known.units[which].id)
        if verb == act.LOAD:
            return Order(f"Take {known.units[which].title} aboard", "Transport", at=known.units[which].hex)
        if verb == act.UNLOAD:
            return Order(f"Unload {known.units[unit.rider].title}", "Transport")
        if verb == act.JOINT_ASSAULT:
            hex_ = GRID.step(unit.hex, which)
            label = f"Assault {GRID.label(hex_)} together with {_with_partner(known)[1].title}"
            return Order(label, "Assault", target=known.ground_units_in(hex_)[0].id)
        if verb == act.DONE:
            state = "is done" if unit.spent else "waits off the map" if unit.hex < 0 else "keeps watch"
            return Order(f"{unit.title} {state}", DONE)
        if verb == act.EXIT:
            return Order("Leave by the west edge", "Other", at=movement.exit_hex(known, unit))
        return Order("Take the HQ along", "Other")

    def in_hand(self, known: Position) -> Unit | None:
        return known.in_hand

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        unit = known.in_hand
        if verb == act.HEX and which in bridging_sites(known, unit):
            return _bridge_facts(known, unit, which)
        if verb == act.HEX and _is_assault(known, which):
            return assault_facts(known, [unit], which, verb, which)
        if verb == act.HEX:
            return _move_facts(known, unit, which)
        if verb == act.FIRE:
            return fire_facts(known, unit, known.units[which], verb, which)
        if verb == act.JOINT_ASSAULT:
            return assault_facts(known, _with_partner(known), GRID.step(unit.hex, which), verb, which)
        order = order_by(unit, verb, which)
        if verb in (act.LOAD, act.UNLOAD):
            order["target"] = known.units[which if verb == act.LOAD else unit.rider].id
        return order

    def hint(self, known: Position, verb: int, which: int) -> str:
        unit = known.in_hand
        if verb == act.FIRE:
            return _fire_hint(known, unit, known.units[which])
        if verb == act.JOINT_ASSAULT:
            return _assault_hint(known, _with_partner(known), GRID.step(unit.hex, which))
        if verb != act.HEX:
            return ""
        if which in bridging_sites(known, unit):
            return f"Lays a section on {known.book.bridging}+; {counted(hits_on(known, which), 'section')} to go"
        return _assault_hint(known, [unit], which) if _is_assault(known, which) else _move_hint(known, unit, which)

    def warning(self, known: Position, verb: int, which: int) -> str:
        if verb != act.EXIT or any(unit.place == EXITED for unit in known.members(known.acting)):
            return ""
        return "It cannot come back. Leaving counts only once all the formation's survivors, and half of it, have left."

    def prompt(self, known: Position) -> str:
        return f"{known.acting.name}: orders for {known.in_hand.title}."


class Reacting(Decision):
    """Take opportunity fire at the enemy's moving unit, or hold it."""

    def legal(self, position: Position) -> list[int]:
        return [act.DONE, act.WAIVE, *[act.PICK + unit.index for unit in watchers(position, position.in_hand)]]

    def apply(self, position: Position, verb: int, which: int) -> None:
        react(position, position.units[which] if verb == act.PICK else None, verb == act.WAIVE)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.PICK:
            firer, mover = known.units[which], known.in_hand
            return Order(f"Fire {firer.title} at {mover.title}", "Fire", firer.id, at=mover.hex)
        if verb == act.WAIVE:
            return Order("Hold fire for all this move", "Hold")
        return Order("Hold fire at this hex", DONE)

    def in_hand(self, known: Position) -> Unit | None:
        return known.in_hand

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        if verb == act.PICK:
            return fire_facts(known, known.units[which], known.in_hand, verb, which)
        return order_by(None, verb, which)

    def hint(self, known: Position, verb: int, which: int) -> str:
        return _fire_hint(known, known.units[which], known.in_hand) if verb == act.PICK else ""

    def prompt(self, known: Position) -> str:
        return f"{known.in_hand.title} is moving. Take opportunity fire?"


def _is_assault(position: Position, hex_: int) -> bool:
    """Whether sending the selected unit to the hex is an assault. No move can end in an enemy's hex."""
    return movement.reach_of(position, position.in_hand).costs[hex_] == inf


def _with_partner(position: Position) -> list[Unit]:
    partner = combat.partner_of(position, position.in_hand)
    assert partner is not None
    return [position.in_hand, partner]


def _fire_hint(known: Position, firer: Unit, target: Unit) -> str:
    shot = combat.shot_between(known, firer, target)
    assert shot is not None and shot.weapon is not None
    return f"{shot_hint(shot, target)}; {WEAPONS[shot.weapon.sort]}: {combat.shot_dice(shot)}"


def _move_hint(known: Position, unit: Unit, goal: int) -> str:
    reach, enemies = movement.reach_of(known, unit), known.on_map(1 - unit.side)
    way = [hex_ for hex_ in movement.path_to(reach, goal) if hex_ != unit.hex]
    watching = sum(any(threatens(known, enemy, unit, hex_) for hex_ in way) for enemy in enemies if not enemy.spent)
    there = sum(threatens(known, enemy, unit, goal) for enemy in enemies)
    danger = f"enemies who can fire on it: {watching} as it moves, {there} once there"
    return f"{reach.costs[goal]:.0f} of {unit.kind.move} points; {danger if watching or there else 'out of fire'}"


def _may_fire_after(known: Position, unit: Unit, goal: int) -> bool:
    return 2 * movement.reach_of(known, unit).costs[goal] <= unit.kind.move and not unit.disrupted


def _move_facts(known: Position, unit: Unit, goal: int) -> OrderFacts:
    order, enemies = order_by(unit, act.HEX, goal), known.on_map(1 - unit.side)
    add_place(order, known, enemies, goal, known.acting.objective)
    order["cost"], order["may_fire"] = movement.reach_of(known, unit).costs[goal], _may_fire_after(known, unit, goal)
    order["seen_by"] = [enemy.id for enemy in enemies if threatens(known, enemy, unit, goal)]
    if unit.hex >= 0:
        order["distance"] = ranges(unit.hex)[goal]
    return order


def _bridge_facts(known: Position, unit: Unit, site: int) -> OrderFacts:
    order, need = order_by(unit, act.HEX, site, "bridge"), known.book.bridging
    order["hex"], order["odds"] = LABELS[site], {"need": need, "success": (7 - need) / 6}
    return order


def _assault_hint(known: Position, attackers: list[Unit], hex_: int) -> str:
    odds = assault_odds(known, attackers, hex_)
    return f"{odds['success']:.0%} to win, with {odds['dice']:.0f} dice against {odds['dice_against']:.0f}"
