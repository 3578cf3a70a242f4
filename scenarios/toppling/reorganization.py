"""TOP-3.6 and TOP-8.1: mopping up, and replacements."""

from scenarios.toppling.ground import FAR
from scenarios.toppling.movement import settle_rommel, take_control
from scenarios.toppling.supply import check_supply
from scenarios.toppling.units import ALLIES, GERMANS, Unit
from scenarios.toppling.war import War


def mop_up(war: War) -> None:
    """Empty ground that only the enemy can supply falls to him. Cities and the Westwall must be entered."""
    ground, areas = war.ground, [check_supply(war, ALLIES), check_supply(war, GERMANS)]
    for hex_ in ground.land:
        holder = war.control[hex_]
        if areas[holder][hex_] == FAR and areas[1 - holder][hex_] < FAR:
            guarded = war.stacked[holder][hex_] or war.zones[holder][hex_]
            if not guarded and not ground.vp[hex_] and not ground.westwall[hex_]:
                take_control(war, 1 - holder, hex_)


def restorable(war: War, side: int) -> list[Unit]:
    if not war.points:
        return []
    return [unit for unit in war.forces[side] if unit.hex >= 0 and unit.supplied and unit.steps < unit.listing.steps]


def neediest(war: War, units: list[Unit]) -> Unit:
    """The usual choice: corps before divisions, the weakest first, then armour and those in contact."""
    best, most = units[0], -100
    for unit in units:
        need = (8 if unit.listing.corps else 0) - 3 * unit.steps + (2 if unit.listing.mobile else 0)
        need += 2 if war.zones[1 - unit.side][unit.hex] else 0
        if need > most:
            best, most = unit, need
    return best


def restore(war: War, unit: Unit) -> None:
    unit.steps += 1
    war.points -= 1
    if war.journal is not None:
        text = f"{unit.listing.name} takes replacements, and has {unit.factors} CF."
        war.tell("replacement", "TOP-8.1", text, counter=unit.listing.id, steps=unit.steps)
    settle_rommel(war)
