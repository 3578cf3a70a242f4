"""Losing steps, and losing units."""

from scenarios.toppling.ground import GRID
from scenarios.toppling.units import DEAD, Unit
from scenarios.toppling.war import War


def remove(war: War, unit: Unit, fate: int = DEAD) -> None:
    """TOP-9.1: a corps counts for the enemy, however it was lost."""
    war.put(unit, -1)
    unit.fate, unit.steps, unit.exploits = fate, 0, False
    if unit.listing.corps:
        war.kills[1 - unit.side] += 1


def eliminate(war: War, unit: Unit, rules: str, why: str) -> None:
    if war.journal is not None:
        war.tell("eliminated", rules, f"{unit.listing.name} {why}.", counter=unit.listing.id, hex=GRID.label(unit.hex))
    remove(war, unit)


def lose_step(war: War, unit: Unit, rules: str, why: str = "") -> None:
    if unit.steps == 1:
        eliminate(war, unit, rules, f"loses its last step{why}")
        return
    unit.steps -= 1
    if war.journal is not None:
        text = f"{unit.listing.name} loses a step{why}, and has {unit.factors} CF left."
        war.tell("step_loss", rules, text, counter=unit.listing.id, steps=unit.steps)


def least_missed(units: list[Unit]) -> Unit:
    """TOP-7.1: the usual choice. It spares the last step of a corps longest, and then armour and the weak."""
    best, least = units[0], 1000
    for unit in units:
        listing = unit.listing
        worth = unit.factors - listing.factors[unit.steps - 1] - 2 * unit.steps + (4 if listing.mobile else 0)
        if unit.steps == 1:
            worth += 40 if listing.corps else 20
        if worth < least:
            best, least = unit, worth
    return best
