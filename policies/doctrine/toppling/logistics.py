"""The railways, Herbstnebel and Model's emergency."""

from scenarios.toppling.actions import DECLARE, DONE, HEX, PAY, PICK
from scenarios.toppling.fox import rebuildable
from scenarios.toppling.ground import GRID
from scenarios.toppling.railways import may_pay_for_rail, next_hex, repairable
from scenarios.toppling.supply import supply_area
from scenarios.toppling.units import ALLIES
from scenarios.toppling.war import War


def _stretch(war: War) -> list[tuple[int, int]]:
    """Each Allied corps's hex, and the length of its supply line."""
    area, most = supply_area(war, ALLIES), war.book.supply_range + 1
    return [(unit.hex, min(most, area[unit.hex])) for unit in war.on_map(ALLIES) if unit.listing.corps]


def rail_payment(war: War) -> int:
    """An ASP that is left over goes to the railways while the front is near the end of its tether."""
    if not may_pay_for_rail(war) or war.turn == war.terms.turns:
        return DONE
    return PAY if sum([length >= war.book.supply_range - 1 for _, length in _stretch(war)]) >= 3 else DONE


def rail_order(war: War) -> int:
    """The hex that most shortens the longest supply lines, or else the least advanced."""
    corps, best, most = _stretch(war), DONE, -1000
    for line in repairable(war):
        hex_ = next_hex(war, line)
        relief = sum([length * length for place, length in corps if war.ground.distance(place, hex_) < length])
        if relief - GRID.column(hex_) > most:
            best, most = HEX + hex_, relief - GRID.column(hex_)
    return best


def herbstnebel_order(war: War) -> int:
    """It waits, for a month at most, for a turn when it would ground the Allies' aircraft, if the Westwall is whole."""
    patient = war.turn < min(war.book.herbstnebel_turn + 2, war.terms.turns) and not war.westwall_breached
    return DONE if patient and war.hard_winter else DECLARE


def emergency_order(war: War) -> int:
    """It fills up one unit before it raises another, since each corps may be eliminated again."""
    units = rebuildable(war) if war.points else []
    return PICK + max([(unit.steps, unit.listing.steps, unit.index) for unit in units])[2] if units else DONE
