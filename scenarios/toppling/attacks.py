"""TOP-6: who may attack, and where."""

from scenarios.toppling.odds import allowed
from scenarios.toppling.units import Unit, strength_of
from scenarios.toppling.war import Battle, War


def in_command(war: War, side: int, hex_: int) -> bool:
    """TOP-6.1."""
    for hq in war.forces[side]:
        if hq.listing.hq and hq.hex >= 0 and war.ground.distance(hq.hex, hex_) <= war.book.command_range:
            return True
    return False


def ready_to_attack(war: War) -> list[Unit]:
    side = war.phasing
    return [
        unit
        for unit in in_contact(war, side)
        if unit.supplied
        and not unit.fought
        and (unit.exploits or not war.exploiting)
        and in_command(war, side, unit.hex)
    ]


def in_contact(war: War, side: int) -> list[Unit]:
    zone = war.zones[1 - side]
    return [unit for unit in war.forces[side] if unit.fights and unit.hex >= 0 and zone[unit.hex]]


def attrition_strength(war: War) -> int:
    return strength_of([unit for unit in in_contact(war, war.phasing) if unit.supplied])


def possible_attacks(war: War) -> list[Battle]:
    """Each with every unit that could join it, in the order of their hexes."""
    if war.asps[war.phasing] < war.book.attack_cost:
        return []
    enemies = war.stacked[1 - war.phasing]
    able: dict[int, list[Unit]] = {}
    for unit in ready_to_attack(war):
        for target in war.ground.links[unit.hex]:
            if enemies[target] and target not in war.attacked:
                able.setdefault(target, []).append(unit)
    return [
        Battle(target, [unit.index for unit in able[target]])
        for target in sorted(able)
        if allowed(war, strength_of(able[target]), target)
    ]
