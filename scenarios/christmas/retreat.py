"""What follows a lost assault (BASE-18, COR-35)."""

from scenarios.christmas.casualties import destroy, suffer
from scenarios.christmas.concealment import reveal_the_found
from scenarios.christmas.ground import AROUND, distance, label
from scenarios.christmas.mission import OVER, Mission
from scenarios.christmas.movement import OPEN, access, place, trapped
from scenarios.christmas.obstacles import set_off_mines
from scenarios.christmas.units import AIRMEN, DISRUPTED, FATIGUED, Unit


def drive_out(mission: Mission, held_by: list[Unit]) -> None:
    """The airmen stay, even if they were in a vehicle that goes."""
    airmen = mission.airmen
    for unit in held_by:
        if unit.hex >= 0 and unit.index != AIRMEN:
            unit.retreating = True
    if airmen.hex == mission.attack.hex:
        airmen.carrier = -1
        mission.tell("airmen_stay", "COR-35", "The airmen stay where they are.", counter=airmen.id)


def next_to_retreat(mission: Mission) -> Unit | None:
    for unit in mission.units:
        if unit.retreating:
            return unit
    return None


def ways_back(mission: Mission, unit: Unit) -> list[int]:
    """None for a disrupted squad or an immobile vehicle."""
    if unit.harm == DISRUPTED:
        return []
    steps = mission.ground.steps[unit.profile.mobility]
    hexes = [AROUND[way] for way in range(6 * unit.hex, 6 * unit.hex + 6) if steps[way]]
    return sorted([hex_ for hex_ in hexes if access(mission, unit, hex_) == OPEN and not trapped(mission, unit, hex_)])


def best_way_back(mission: Mission, unit: Unit, hexes: list[int]) -> int:
    """Clear of mines, then away from the attacker, then in cover, then towards home."""
    attacker, home = mission.in_hand.hex, mission.ground.exits[unit.side]
    best, most = -1, -1000
    for hex_ in hexes:
        merit = 4 * mission.ground.cover[hex_] - distance(hex_, home) - 100 * int(hex_ in mission.mines)
        if attacker >= 0:
            merit += 20 * distance(hex_, attacker)
        if merit > most:
            best, most = hex_, merit
    return best


def retreat(mission: Mission, unit: Unit, hex_: int) -> None:
    """With nowhere to go, `hex_` is -1."""
    if hex_ < 0:
        destroy(mission, unit, "unable to retreat, and is lost", "BASE-18")
        return
    if mission.journal is not None:
        text, path = f"{unit.subject} retreats to {label(hex_)}.", [label(unit.hex), label(hex_)]
        mission.tell("retreat", "BASE-18", text, counter=unit.id, path=path)
    unit.retreating, unit.stance = False, FATIGUED
    place(mission, unit, hex_)
    if unit.shaken:
        suffer(mission, unit, 1, True)
    if hex_ in mission.mines:
        set_off_mines(mission, unit)
    if mission.step != OVER:
        reveal_the_found(mission)
