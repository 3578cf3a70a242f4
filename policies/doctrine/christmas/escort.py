"""Getting the airmen out: orders for them, and for the vehicle that carries them."""

from typing import Final

from policies.doctrine.christmas import priorities as worth
from policies.doctrine.christmas.plans import Plans
from policies.doctrine.christmas.situation import Situation, can_get_to, carrier_of, rounds_out, threat_to
from scenarios.christmas import actions as act
from scenarios.christmas.position import AIRMEN, FRESH, Unit
from scenarios.christmas.rules.airmen import occupier
from scenarios.christmas.rules.movement import Reach, may_board, may_exit

VICTORY: Final = 1000.0


def escort_can_reach(situation: Situation, hex_: int) -> bool:
    position = situation.position
    for unit in position.units:
        able = unit.side == situation.side and unit.stance == FRESH and unit.hex >= 0 and unit.index != AIRMEN
        if able and unit.movement and can_get_to(position, unit, hex_, 0):
            return True
    return False


def halt_value(situation: Situation, mover: Unit, hex_: int, carrier: Unit | None) -> float:
    """Of having the airmen end their move in a hex."""
    position, side = situation.position, situation.side
    value = -worth.ROUND_SAVED * rounds_out(position, side, hex_, carrier) - situation.hazard(mover, hex_)
    value += worth.COVER * position.ground.cover[hex_] - worth.THREAT * threat_to(position, side, hex_)
    if hex_ != mover.hex and hex_ in position.mines:
        value -= worth.KILLED
    guard = occupier(position, hex_)
    if carrier is None and guard != side:
        value -= worth.ESCORT_TO_COME if guard < 0 and escort_can_reach(situation, hex_) else worth.UNESCORTED
    return value


def airmen_plans(situation: Situation, reach: Reach, plans: Plans) -> None:
    """Values are gains over staying as they are."""
    position, airmen = situation.position, situation.airmen
    if may_exit(position, reach):
        plans.offer(VICTORY, act.EXIT, "that wins the game")
        return
    now = halt_value(situation, airmen, airmen.hex, carrier_of(position, airmen))
    for hex_ in reach.hexes:
        if reach.may_stop(hex_):
            reason = "an escort is there" if occupier(position, hex_) == airmen.side else "it is on the way out"
            plans.offer(halt_value(situation, airmen, hex_, None) - now, act.HEX + hex_, reason)
    for vehicle in position.units:
        if may_board(position, reach, vehicle):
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
