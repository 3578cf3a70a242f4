"""What hits do to units and to their passengers."""

from scenarios.race_for_victory.command import lose_hq, test_hq, withdraw_chits
from scenarios.race_for_victory.helicopters import bring_down
from scenarios.race_for_victory.profiles import VEHICLE
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.units import DEAD, Unit


def suffer(race: Race, unit: Unit, hits: int) -> None:
    """WAW-6.1: successive hits disrupt, reduce and eliminate."""
    if hits <= 0:
        return
    if unit.kind.flies:
        bring_down(race, unit, hits)
        return
    hex_, steps_lost = unit.hex, hits - int(not unit.disrupted)
    unit.disrupted = True
    if steps_lost + int(unit.reduced) >= 2:
        _destroy(race, unit)
    else:
        _shake(race, unit, steps_lost > 0)
    test_hq(race, unit, hex_, unit.place == DEAD)
    if unit.place == DEAD:
        withdraw_chits(race, race.formation_of(unit))


def _shake(race: Race, unit: Unit, reduced: bool) -> None:
    unit.reduced = unit.reduced or reduced
    if race.narrating:
        state = "reduced and disrupted" if reduced else "disrupted"
        race.tell("casualty", "WAW-6.1", f"{unit.title} is {state}.", counter=unit.listing.id)
    if unit.rider >= 0:
        rider = race.units[unit.rider]
        rider.disrupted = True
        if reduced:
            _test_rider(race, unit, rider, 1 - race.dice.roll() % 2)


def _destroy(race: Race, unit: Unit) -> None:
    hex_ = unit.hex
    unit.place, unit.hex = DEAD, -1
    if race.narrating:
        race.tell("casualty", "WAW-6.1", f"{unit.title} is eliminated.", counter=unit.listing.id)
    if unit.kind.sort == VEHICLE and hex_ not in race.wrecks:
        race.wrecks = [*race.wrecks, hex_]
        race.redraw_clutter()
    if unit.rider >= 0:
        rider = race.units[unit.rider]
        _test_rider(race, unit, rider, 2 - race.dice.roll() % 2)
        if unit.rider >= 0:
            unit.rider, rider.disrupted, rider.done = -1, True, rider.listing.formation.index == race.active
            race.put(rider, hex_)


def _test_rider(race: Race, carrier: Unit, rider: Unit, steps_lost: int) -> None:
    """WAW-8.3."""
    killed = steps_lost + int(rider.reduced) >= 2
    if killed:
        rider.place, carrier.rider = DEAD, -1
    elif steps_lost:
        rider.reduced = True
    if race.narrating:
        fate = "eliminated" if killed else "reduced" if steps_lost else "only shaken"
        race.tell("casualty", "WAW-8.3", f"Its passengers, {rider.title}, are {fate}.")


def eliminate(race: Race, unit: Unit, rule: str, why: str) -> None:
    """With everyone who is with it, and no roll."""
    formation = race.formation_of(unit)
    if unit.rider >= 0:
        race.units[unit.rider].place = DEAD
    unit.place, unit.hex, unit.rider = DEAD, -1, -1
    if race.narrating:
        race.tell("casualty", rule, f"{unit.title} {why}, and is eliminated.", counter=unit.listing.id)
    if formation.host == unit.index:
        lose_hq(race, formation)
    withdraw_chits(race, formation)
