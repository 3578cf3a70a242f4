"""The orders that one unit might be given, each valued as a gain over staying put."""

from typing import Final

from policies.doctrine.christmas import priorities as worth
from policies.doctrine.christmas.escort import airmen_plans, driver_plans
from policies.doctrine.christmas.gunnery import best_assault_value, shot_value
from policies.doctrine.christmas.plans import Plans
from policies.doctrine.christmas.situation import NEAR, Situation
from scenarios.christmas import actions as act
from scenarios.christmas.activation import aiming_mark, firing_cost, may_assault, may_fire_and_move, may_prepare
from scenarios.christmas.concealment import may_conceal
from scenarios.christmas.ground import AROUND, FAR, GRID, distance
from scenarios.christmas.movement import HELD, Reach, access, may_board
from scenarios.christmas.obstacles import may_clear
from scenarios.christmas.profiles import MORTAR, MORTARS, SMALL_ARMS
from scenarios.christmas.shots import may_fire, may_target
from scenarios.christmas.sight import sees
from scenarios.christmas.units import AIRMEN, FRESH, Unit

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
    mission = situation.mission
    if may_prepare(unit):
        plans.offer(worth.PREPARE, act.PREPARE, "it covers the approach")
    if may_conceal(mission, unit):
        plans.offer(worth.CONCEAL, act.CONCEAL, "nobody can see it")
    if may_clear(mission, unit):
        home, away = mission.ground.exits[unit.side], mission.ground.exits[1 - unit.side]
        if distance(unit.hex, home) < distance(unit.hex, away):
            plans.offer(worth.CLEAR, act.CLEAR, "it opens the way home")


def targets_of(situation: Situation, unit: Unit) -> list[Unit]:
    """Never the side's own airmen."""
    return [each for each in situation.mission.units if may_target(unit, each) and each.side != unit.side]


def fire_plans(situation: Situation, unit: Unit, moving: bool, plans: Plans) -> None:
    if not may_fire(situation.mission, unit):
        return
    for target in targets_of(situation, unit):
        for suppressive in (False, True):
            reason = "it holds them down" if suppressive else "it is the best target"
            if (value := shot_value(situation, unit, unit.hex, target, SMALL_ARMS, suppressive, moving)) > 0:
                plans.offer(value, act.attack_action(target.index, SMALL_ARMS, suppressive), reason)
            shells = unit.profile.figures[MORTAR] and target is aiming_mark(
                situation.mission, unit, target.hex, suppressive
            )
            if shells and (value := shot_value(situation, unit, unit.hex, target, MORTARS, suppressive, moving)) > 0:
                plans.offer(value, act.attack_action(target.index, MORTARS, suppressive), reason)


def assault_plans(situation: Situation, unit: Unit, points: int, plans: Plans) -> None:
    if not unit.exposed or not may_assault(situation.mission, unit, points):
        return
    for direction in range(6):
        hex_ = AROUND[6 * unit.hex + direction]
        if hex_ != FAR and access(situation.mission, unit, hex_) == HELD:
            plans.offer(
                best_assault_value(situation, unit, hex_), act.ASSAULT + direction, _why_assault(situation, hex_)
            )


def _why_assault(situation: Situation, hex_: int) -> str:
    return "to take the airmen" if hex_ == situation.airmen.hex else "to drive the enemy off"


def move_plans(situation: Situation, unit: Unit, points: int, may_attack: bool, plans: Plans) -> None:
    if not points:
        return
    mission = situation.mission
    reach = Reach(mission, unit, points)
    if unit.index == AIRMEN:
        airmen_plans(situation, reach, plans)
        return
    if situation.ours and unit.index == situation.airmen.carrier:
        driver_plans(situation, reach, plans)
        return
    now = situation.post(unit, unit.hex) + (
        _ride_value(situation, mission.units[unit.carrier]) if unit.carrier >= 0 else 0
    )
    stops = [hex_ for hex_ in reach.hexes if reach.may_stop(hex_)]
    gains = [situation.post(unit, hex_) - now for hex_ in stops]
    for index in range(len(stops)):
        plans.offer(gains[index], act.HEX + stops[index], _why_move(situation, stops[index]))
    if may_attack:
        _moves_to_assault(situation, reach, now, plans)
        _moves_to_fire(situation, reach, stops, gains, plans)
    if not unit.profile.vehicle and situation.on_foot[unit.hex] > NEAR:
        for vehicle in mission.units:
            if vehicle.stance == FRESH and may_board(mission, reach, vehicle):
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
    mission, unit, seen = situation.mission, reach.unit, list[int]()
    if not may_assault(mission, unit, reach.points):
        return
    for enemy in mission.units:
        hex_ = enemy.hex
        if enemy.side == unit.side or not enemy.exposed or distance(hex_, unit.hex) > 9 or hex_ in seen:
            continue
        seen.append(hex_)
        starts = [h for h in GRID.neighbours[hex_] if reach.leaves(h, mission.book.assault_cost) and reach.may_stop(h)]
        starts = [h for h in starts if h not in mission.mines]
        if starts and access(mission, unit, hex_) == HELD and (value := best_assault_value(situation, unit, hex_)) > 0:
            for start in starts:
                plans.offer(situation.post(unit, start) - now + value, act.HEX + start, _why_assault(situation, hex_))


def _moves_to_fire(situation: Situation, reach: Reach, stops: list[int], gains: list[float], plans: Plans) -> None:
    mission, unit = situation.mission, reach.unit
    if not stops or not may_fire_and_move(mission, unit, reach.points):
        return
    targets, spare, floor = targets_of(situation, unit), firing_cost(mission, unit), max(gains) - NOT_WORTH_A_LOOK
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
        if sees(situation.mission, origin, target.hex):
            normal = shot_value(situation, unit, origin, target, SMALL_ARMS, False, True)
            best = max(best, max(normal, shot_value(situation, unit, origin, target, SMALL_ARMS, True, True)))
    return best
