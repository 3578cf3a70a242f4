"""Who may share a hex."""

from scenarios.toppling.units import GERMANS, Unit
from scenarios.toppling.war import War


def suits_rommel(stack: list[Unit]) -> bool:
    """TTR-22: the SS have no more combat factors than the rest."""
    balance = 0
    for unit in stack:
        balance += -unit.factors if unit.listing.ss else unit.factors
    return balance >= 0


def rommel_allows(war: War, unit: Unit, hex_: int) -> bool:
    """Whether TTR-22 lets the unit join a hex."""
    if unit.index == war.book.rommel:
        return not war.stacked[GERMANS][hex_] or suits_rommel(war.troops(GERMANS, hex_))
    return not unit.listing.ss or war.rommel.hex != hex_ or suits_rommel([unit, *war.troops(GERMANS, hex_)])


def has_room(war: War, unit: Unit, hex_: int) -> bool:
    """TOP-3.3: whether the unit may stop in a hex that it is not in."""
    if unit.fights and war.stacked[unit.side][hex_] >= war.book.stacking:
        return False
    return rommel_allows(war, unit, hex_)
