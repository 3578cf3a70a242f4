"""Counting forces."""

from scenarios.race_for_victory.ground import ranges
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.staff.appraisal import health
from scenarios.race_for_victory.units import ABSENT, ENTERING, Unit


def strength(race: Race, unit: Unit) -> float:
    return race.value_of(unit) * health(unit)


def total(race: Race, units: list[Unit]) -> float:
    amount = 0.0
    for unit in units:
        amount += strength(race, unit)
    return amount


def near(race: Race, side: int, hex_: int, radius: int) -> list[Unit]:
    """The side's ground units within it."""
    distances = ranges(hex_)
    return [unit for unit in race.on_ground(side) if distances[unit.hex] <= radius]


def is_coming(race: Race, unit: Unit) -> bool:
    """A ground unit that has yet to enter. Passengers are counted with their carriers."""
    riding = unit.index > 0 and race.units[unit.index - 1].rider == unit.index
    return (unit.place == ABSENT or unit.place == ENTERING) and not unit.kind.flies and not riding


def army(race: Race, side: int) -> list[Unit]:
    """Its ground units, on the map or coming."""
    return [unit for unit in race.units if unit.side == side and (unit.on_ground or is_coming(race, unit))]
