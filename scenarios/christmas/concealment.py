"""Concealed squads (BASE-19). The marker is on the map for both sides to see, but cannot be attacked."""

from scenarios.christmas.ground import distance, label
from scenarios.christmas.mission import Mission
from scenarios.christmas.sight import seen_by
from scenarios.christmas.units import AIRMEN, Unit


def may_conceal(mission: Mission, unit: Unit) -> bool:
    """COR-10, 29: Camouflage."""
    if unit.index == AIRMEN or unit.profile.vehicle or unit.concealed or not mission.book.camouflage[unit.side]:
        return False
    in_cover = mission.ground.cover[unit.hex] > 0 and unit.hex != mission.airmen.hex
    return in_cover and not seen_by(mission, 1 - unit.side, unit.hex)


def conceal(mission: Mission, unit: Unit) -> None:
    unit.concealed = True
    if mission.journal is not None:
        mission.tell("conceal", "COR-10 BASE-19", f"{unit.subject} is concealed in {label(unit.hex)}.", counter=unit.id)


def reveal(mission: Mission, unit: Unit) -> None:
    if unit.concealed:
        unit.concealed = False
        if mission.journal is not None:
            mission.tell("reveal", "BASE-19", f"{unit.subject} is revealed in {label(unit.hex)}.", counter=unit.id)


def reveal_the_found(mission: Mission) -> None:
    for unit in mission.units:
        if unit.concealed and _found(mission, unit):
            reveal(mission, unit)


def _found(mission: Mission, unit: Unit) -> bool:
    enemy = 1 - unit.side
    if unit.hex == mission.airmen.hex:
        return True
    if not mission.ground.cover[unit.hex] and seen_by(mission, enemy, unit.hex):
        return True
    return any(other.side == enemy and other.exposed and distance(other.hex, unit.hex) <= 1 for other in mission.units)
