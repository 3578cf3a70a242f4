"""The orders that one unit might be given, each valued as a gain over staying put."""

from typing import Final

from policies.doctrine.christmas import priorities as worth
from policies.doctrine.christmas.escort import airmen_plans, driver_plans
from policies.doctrine.christmas.gunnery import best_assault_value, shot_value
from policies.doctrine.christmas.plans import Plans
from policies.doctrine.christmas.situation import NEAR, Situation
from scenarios.christmas import actions as act
from scenarios.christmas.data.ground import AROUND, FAR, GRID, distance
from scenarios.christmas.data.rulebook import MORTAR, MORTARS, SMALL_ARMS
from scenarios.christmas.position import AIRMEN, FRESH, Unit
from scenarios.christmas.rules.activation import aiming_mark, firing_cost, may_assault, may_fire_and_move, may_prepare
from scenarios.christmas.rules.fire import may_fire, may_target
from scenarios.christmas.rules.movement import HELD, Reach, access, may_board, may_clear
from scenarios.christmas.rules.sight import may_conceal, sees

# No shot is looked for from a hex that is this much worse than the best.
NOT_WORTH_A_LOOK: Final = 4.0


def unit_plans(situation: Situation, unit: Unit, plans: Plans) -> None:
    """For a unit that has yet to do anything."""
    plans.offer(0.0, act.DONE, "it is well placed")
    if unit.exposed and not unit.shaken:
        _standing_plans(situation, unit, plans)
    fire_plans(situation, unit, False, plans)
    assault_plans(situation, unit, unit.movement, plans)
    move_plans(situation, unit, unit.movement, True, plans)


def _standing_plans(situation: Situation, unit: Unit, plans: Plans) -> None:
    position = situation.position
    if may_prepare(unit):
        plans.offer(worth.PREPARE, act.PREPARE, "it covers the approach")
    if may_conceal(position, unit):
        plans.offer(worth.CONCEAL, act.CONCEAL, "nobody can see it")
    if may_clear(position, unit):
        home, away = position.ground.exits[unit.side], position.ground.exits[1 - unit.side]
        if distance(unit.hex, home) < distance(unit.hex, away):
            plans.offer(worth.CLEAR, act.CLEAR, "it opens the way home")


def targets_of(situation: Situation, unit: Unit) -> list[Unit]:
    """Never the side's own airmen."""
    return [each for each in situation.position.units if may_target(unit, each) and each.side != unit.side]


def fire_plans(situation: Situation, unit: Unit, moving: bool, plans: Plans) -> None:
    if not may_fire(situation.position, unit):
        return
    for target in targets_of(situation, unit):
        for suppressive in (False, True):
            reason = "it holds them down" if suppressive else "it is the best target"
            if (value := shot_value(situation, unit, unit.hex, target, SMALL_ARMS, suppressive, moving)) > 0:
                plans.offer(value, act.attack_action(target.index, SMALL_ARMS, suppressive), reason)
            shells = unit.profile.figures[MORTAR] and target is aiming_mark(
                situation.position, unit, target.hex, suppressive
            )
            if shells and (value := shot_value(situation, unit, unit.hex, target, MORTARS, suppressive, moving)) > 0:
                plans.offer(value, act.attack_action(target.index, MORTARS, suppressive), reason)


def assault_plans(situation: Situation, unit: Unit, points: int, plans: Plans) -> None:
    if not unit.exposed or not may_assault(situation.position, unit, points):
        return
    for direction in range(6):
        hex_ = AROUND[6 * unit.hex + direction]
        if hex_ != FAR and access(situation.position, unit, hex_) == HELD:
            plans.offer(
                best_assault_value(situation, unit, hex_), act.ASSAULT + direction, _why_assault(situation, hex_)
            )


def _why_assault(situation: Situation, hex_: int) -> str:
    return "to take the airmen" if hex_ == situation.airmen.hex else "to drive the enemy off"


def move_plans(situation: Situation, unit: Unit, points: int, may_attack: bool, plans: Plans) -> None:
    if not points:
        return
    position = situation.position
    reach = Reach(position, unit, points)
    if unit.index == AIRMEN:
        airmen_plans(situation, reach, plans)
        return
    if situation.ours and unit.index == situation.airmen.carrier:
        driver_plans(situation, reach, plans)
        return
    now = situation.post(unit, unit.hex) + (
        _ride_value(situation, position.units[unit.carrier]) if unit.carrier >= 0 else 0
    )
    stops = [hex_ for hex_ in reach.hexes if reach.may_stop(hex_)]
    gains = [situation.post(unit, hex_) - now for hex_ in stops]
    for index in range(len(stops)):
        plans.offer(gains[index], act.HEX + stops[index], _why_move(situation, stops[index]))
    if may_attack:
        _moves_to_assault(situation, reach, now, plans)
        _moves_to_fire(situation, reach, stops, gains, plans)
    if not unit.profile.vehicle and situation.on_foot[unit.hex] > NEAR:
        for vehicle in position.units:
            if vehicle.stance == FRESH and may_board(position, reach, vehicle):
                value = situation.post(unit, vehicle.hex) + _ride_value(situation, vehicle) - now
                plans.offer(value, act.BOARD + vehicle.index, "riding is quicker")


def _ride_value(situation: Situation, vehicle: Unit) -> float:
    """A seat is worth keeping while the vehicle is well short of the goal."""
    return worth.RIDE if vehicle.movement and situation.on_foot[vehicle.hex] > NEAR else 0.0


def _why_move(situation: Situation, hex_: int) -> str:
    if hex_ == situation.airmen.hex:
        return "to stand guard over the airmen"
    if hex_ == situation.exit:
        return "to see the airmen off the map" if situation.ours else "to bar the exit"
    return (
        "to screen the airmen"
        if situation.ours
        else "to cut the airmen off"
        if situation.theirs
        else "to reach the airmen"
    )


def _moves_to_assault(situation: Situation, reach: Reach, now: float, plans: Plans) -> None:
    position, unit, seen = situation.position, reach.unit, list[int]()
    if not may_assault(position, unit, reach.points):
        return
    for enemy in position.units:
        hex_ = enemy.hex
        if enemy.side == unit.side or not enemy.exposed or distance(hex_, unit.hex) > 9 or hex_ in seen:
            continue
        seen.append(hex_)
        starts = [h for h in GRID.neighbours[hex_] if reach.leaves(h, position.book.assault_cost) and reach.may_stop(h)]
        starts = [h for h in starts if h not in position.mines]
        if starts and access(position, unit, hex_) == HELD and (value := best_assault_value(situation, unit, hex_)) > 0:
            for start in starts:
                plans.offer(situation.post(unit, start) - now + value, act.HEX + start, _why_assault(situation, hex_))


def _moves_to_fire(situation: Situation, reach: Reach, stops: list[int], gains: list[float], plans: Plans) -> None:
    position, unit = situation.position, reach.unit
    if not stops or not may_fire_and_move(position, unit, reach.points):
        return
    targets, spare, floor = targets_of(situation, unit), firing_cost(position, unit), max(gains) - NOT_WORTH_A_LOOK
    best_gain = -1e9
    for index in range(len(stops)):
        hex_ = stops[index]
        if gains[index] >= floor and reach.leaves(hex_, spare):
            best_gain = max(best_gain, gains[index])
            if (value := _best_shot(situation, unit, hex_, targets)) > 0:
                plans.offer(gains[index] + value, act.HEX + hex_, "to fire on the move")
    if unit.exposed and best_gain > 0 and (value := _best_shot(situation, unit, unit.hex, targets)) > 0:
        plans.offer(best_gain + value, act.FIRE_FIRST, "it has a shot before it goes")


def _best_shot(situation: Situation, unit: Unit, origin: int, targets: list[Unit]) -> float:
    best = 0.0
    for target in targets:
        if sees(situation.position, origin, target.hex):
            normal = shot_value(situation, unit, origin, target, SMALL_ARMS, False, True)
            best = max(best, max(normal, shot_value(situation, unit, origin, target, SMALL_ARMS, True, True)))
    return best
