"""Which counters a person may move together, and where each would go for a shared destination."""

from scenarios.toppling import actions as act
from scenarios.toppling.data.ground import FAR, GRID
from scenarios.toppling.position import MOVEMENT, Position
from scenarios.toppling.rules import movement
from scenarios.toppling.rules.supply import supply_area
from umpire_ai import Group
from umpire_ai.toolkit import SeatView


def movers(view: SeatView[Position]) -> Group | None:
    """The whole front never has one destination, so the player names those who go."""
    known = view.known
    if known.step != MOVEMENT:
        return None
    ready = [unit for unit in known.forces[known.side] if movement.may_move(known, unit)]
    ready.sort(key=lambda unit: not unit.fights)
    ids = tuple(unit.listing.id for unit in ready)
    return Group("move", ids, resting=ids)


def moves_toward(view: SeatView[Position], place: str) -> list[int] | str:
    """It keeps in supply, and out of contact except at the place itself or beside it."""
    known, goal = view.known, GRID.parse(place)
    unit, left, supply = known.picked, known.ground.mp_to(goal), supply_area(known, known.side)
    stops = movement.legal_stops(known, unit, movement.reach_of(known, unit).hexes)
    nearer = sorted([hex_ for hex_ in stops if left[hex_] < left[unit.hex]], key=lambda hex_: left[hex_])
    supplied = [hex_ for hex_ in nearer if supply[hex_] < FAR or supply[unit.hex] >= FAR]
    safe = [hex_ for hex_ in supplied if not known.zones[1 - unit.side][hex_] or GRID.distance(hex_, goal) <= 1]
    if safe:
        return [act.HEX + hex_ for hex_ in safe]
    if supplied:
        return "stays, since it would meet the enemy on the way"
    return "stays, since it would go out of supply" if nearer else "can get no nearer"
