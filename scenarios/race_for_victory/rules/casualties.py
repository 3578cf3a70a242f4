"""What hits do to units and their passengers, and how helicopters leave the map and return."""

from scenarios.race_for_victory.data.rulebook import VEHICLE
from scenarios.race_for_victory.position import AWAY, DEAD, ENTERING, Position, Unit
from scenarios.race_for_victory.rules.command import check_hq, lose_hq, place_hq, withdraw_chits


def take_hits(position: Position, unit: Unit, hits: int) -> None:
    """WAW-6.1: successive hits disrupt, reduce and eliminate."""
    if hits <= 0:
        return
    if unit.kind.flies:
        hit_helicopter(position, unit, hits)
        return
    hex_, steps_lost = unit.hex, hits - int(not unit.disrupted)
    unit.disrupted = True
    if steps_lost + int(unit.reduced) >= 2:
        _destroy(position, unit)
    else:
        _disrupt(position, unit, steps_lost > 0)
    check_hq(position, unit, hex_, unit.place == DEAD)
    if unit.place == DEAD:
        withdraw_chits(position, position.formation_of(unit))


def _disrupt(position: Position, unit: Unit, reduced: bool) -> None:
    unit.reduced = unit.reduced or reduced
    if position.narrating:
        state = "reduced and disrupted" if reduced else "disrupted"
        position.tell("casualty", "WAW-6.1", f"{unit.title} is {state}.", counter=unit.id, result=state)
    if unit.rider >= 0:
        rider = position.units[unit.rider]
        rider.disrupted = True
        if reduced:
            _test_rider(position, unit, rider, 1 - position.dice.roll() % 2)


def _destroy(position: Position, unit: Unit) -> None:
    hex_ = unit.hex
    unit.place, unit.hex = DEAD, -1
    if position.narrating:
        position.tell("casualty", "WAW-6.1", f"{unit.title} is eliminated.", counter=unit.id, result="eliminated")
    if unit.kind.sort == VEHICLE and hex_ not in position.wrecks:
        position.wrecks = [*position.wrecks, hex_]
        position.redraw_clutter()
    if unit.rider >= 0:
        rider = position.units[unit.rider]
        _test_rider(position, unit, rider, 2 - position.dice.roll() % 2)
        if unit.rider >= 0:
            unit.rider, rider.disrupted, rider.done = -1, True, rider.listing.formation.index == position.active
            position.put(rider, hex_)


def _test_rider(position: Position, carrier: Unit, rider: Unit, steps_lost: int) -> None:
    """WAW-8.3: passengers lose steps when their carrier is reduced or destroyed."""
    killed = steps_lost + int(rider.reduced) >= 2
    if killed:
        rider.place, carrier.rider = DEAD, -1
    elif steps_lost:
        rider.reduced = True
    fate = "eliminated" if killed else "reduced" if steps_lost else "only shaken"
    position.tell("casualty", "WAW-8.3", f"Its passengers, {rider.title}, are {fate}.", result=f"passengers {fate}")


def eliminate(position: Position, unit: Unit, rule: str, why: str) -> None:
    """Destroy a unit without a roll, along with its passengers and any HQ."""
    position.tell("casualty", rule, f"{unit.title} {why}, and is eliminated.", counter=unit.id, result="eliminated")
    take_off_map(position, unit, DEAD)


def take_off_map(position: Position, unit: Unit, place: int) -> None:
    """It and its passengers are DEAD or EXITED. An HQ dies with it, but stays behind if it exits."""
    formation = position.formation_of(unit)
    if unit.rider >= 0:
        position.units[unit.rider].place = place
    unit.place, unit.hex, unit.rider = place, -1, -1
    if formation.host == unit.index:
        (lose_hq if place == DEAD else place_hq)(position, formation)
    withdraw_chits(position, formation)


def _send_away(position: Position, helicopter: Unit, turns: int) -> None:
    helicopter.place, helicopter.hex, helicopter.due = AWAY, -1, position.turn + turns
    helicopter.tally = 0


def count_attack(position: Position, helicopter: Unit) -> None:
    """RFV-37, RFV-38: after each AP attack, it is withdrawn if a D6 is less than its tally."""
    helicopter.tally += 1
    attacks, withdrawn = helicopter.tally, position.dice.roll() < helicopter.tally
    fate = "it flies off to rearm until next turn" if withdrawn else "it has missiles left"
    text = f"That is attack {attacks} for {helicopter.title}: {fate}."
    position.tell("helicopter_ammo", "RFV-38 RFV-37", text, attacks=attacks, withdrawn=withdrawn, counter=helicopter.id)
    if withdrawn:
        _send_away(position, helicopter, 1)
        withdraw_chits(position, position.formation_of(helicopter))


def hit_helicopter(position: Position, helicopter: Unit, hits: int) -> None:
    """WAW-10.3, RFV-39: one hit damages it and two shoot it down."""
    _send_away(position, helicopter, max(1, position.roll_as(position.book.rolls.helicopter[min(hits, 2)])))
    fate = "damaged" if hits == 1 else "shot down"
    text = f"{helicopter.title} is {fate}, and out until turn {helicopter.due}."
    position.tell("helicopter_hit", "RFV-39 WAW-10.3", text, counter=helicopter.id, due=helicopter.due, result=fate)
    withdraw_chits(position, position.formation_of(helicopter))


def recall_helicopters(position: Position) -> None:
    for unit in position.units:
        if unit.place == AWAY and unit.due <= position.turn:
            unit.place, unit.due = ENTERING, 0
            position.tell("helicopter_back", "RFV-38 RFV-39", f"{unit.title} is ready again, at its own edge.")
