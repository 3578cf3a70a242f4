"""Carriers and their passengers."""

from scenarios.race_for_victory.ground import GRID
from scenarios.race_for_victory.movement import may_stop
from scenarios.race_for_victory.profiles import INFANTRY
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.units import ABOARD, Unit


def _has_time(carrier: Unit) -> bool:
    """WAW-8.1: loading or unloading costs half its movement."""
    return carrier.hex >= 0 and carrier.used + carrier.kind.move // 2 <= carrier.kind.move


def _spend_half(race: Race, unit: Unit) -> None:
    unit.used += unit.kind.move // 2
    unit.spent, race.reach = True, None


def loadable(race: Race, carrier: Unit) -> list[Unit]:
    if not carrier.kind.carries or carrier.rider >= 0 or carrier.disrupted or not _has_time(carrier):
        return []
    stacked = [unit for unit in race.members(race.formation_of(carrier)) if unit.hex == carrier.hex]
    return [unit for unit in stacked if unit.kind.sort == INFANTRY and not (unit.done or unit.disrupted or unit.used)]


def load(race: Race, carrier: Unit, rider: Unit) -> None:
    _spend_half(race, carrier)
    carrier.rider, rider.place, rider.hex, rider.spent, rider.done = rider.index, ABOARD, -1, True, True
    formation = race.formation_of(carrier)
    if formation.host == rider.index:
        formation.host = carrier.index
    if race.narrating:
        race.tell("load", "WAW-8.1", f"{carrier.title} takes {rider.title} aboard.", counter=carrier.listing.id)


def may_unload(race: Race, carrier: Unit) -> bool:
    return carrier.rider >= 0 and _has_time(carrier) and may_stop(race, race.units[carrier.rider], carrier.hex)


def unload(race: Race, carrier: Unit) -> None:
    """Those who began the activation aboard have half their own movement left."""
    rider, carrier.rider = race.units[carrier.rider], -1
    race.put(rider, carrier.hex)
    _spend_half(race, carrier)
    _spend_half(race, rider)
    if race.narrating:
        text = f"{rider.title} gets down from {carrier.title}."
        race.tell("unload", "WAW-8.1", text, counter=rider.listing.id, hex=GRID.label(carrier.hex))
