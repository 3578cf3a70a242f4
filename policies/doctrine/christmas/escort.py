"""Getting the airmen out: orders for them, and for the vehicle that carries them."""

from typing import Final

from policies.doctrine.christmas import priorities as worth
from policies.doctrine.christmas.plans import Plans
from policies.doctrine.christmas.situation import Situation, can_get_to, carrier_of, rounds_out, threat_to
from scenarios.christmas import actions as act
from scenarios.christmas.airmen import may_exit, occupier
from scenarios.christmas.movement import Reach, may_board
from scenarios.christmas.units import AIRMEN, FRESH, Unit

VICTORY: Final = 1000.0


def escort_can_reach(situation: Situation, hex_: int) -> bool:
    mission = situation.mission
    for unit in mission.units:
        able = unit.side == situation.side and unit.stance == FRESH and unit.hex >= 0 and unit.index != AIRMEN
        if able and unit.movement and can_get_to(mission, unit, hex_, 0):
            return True
    return False


def halt_value(situation: Situation, mover: Unit, hex_: int, carrier: Unit | None) -> float:
    """Of having the airmen end their move in a hex."""
    mission, side = situation.mission, situation.side
    value = -worth.ROUND_SAVED * rounds_out(mission, side, hex_, carrier) - situation.hazard(mover, hex_)
    value += worth.COVER * mission.ground.cover[hex_] - worth.THREAT * threat_to(mission, side, hex_)
    if hex_ != mover.hex and hex_ in mission.mines:
        value -= worth.KILLED
    guard = occupier(mission, hex_)
    if carrier is None and guard != side:
        value -= worth.ESCORT_TO_COME if guard < 0 and escort_can_reach(situation, hex_) else worth.UNESCORTED
    return value


def airmen_plans(situation: Situation, reach: Reach, plans: Plans) -> None:
    """Values are gains over staying as they are."""
    mission, airmen = situation.mission, situation.airmen
    if may_exit(mission, reach):
        plans.offer(VICTORY, act.EXIT, "that wins the game")
        return
    now = halt_value(situation, airmen, airmen.hex, carrier_of(mission, airmen))
    for hex_ in reach.hexes:
        if reach.may_stop(hex_):
            reason = "an escort is there" if occupier(mission, hex_) == airmen.side else "it is on the way out"
            plans.offer(halt_value(situation, airmen, hex_, None) - now, act.HEX + hex_, reason)
    for vehicle in mission.units:
        if may_board(mission, reach, vehicle):
            value = halt_value(situation, airmen, vehicle.hex, vehicle) - now
            drives = vehicle.stance == FRESH and vehicle.movement > 0
            plans.offer(value + worth.ROUND_SAVED * int(drives), act.BOARD + vehicle.index, "riding is quicker")


def driver_plans(situation: Situation, reach: Reach, plans: Plans) -> None:
    vehicle = reach.unit
    now = halt_value(situation, vehicle, vehicle.hex, vehicle)
    for hex_ in reach.hexes:
        if reach.may_stop(hex_):
            value = halt_value(situation, vehicle, hex_, vehicle) - now
            plans.offer(
                value + worth.EXIT_ESCORT * int(hex_ == situation.exit), act.HEX + hex_, "it carries the airmen out"
            )
