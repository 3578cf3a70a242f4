"""A move, hex by hex, under the enemy's opportunity fire."""

from scenarios.race_for_victory.assault import assault
from scenarios.race_for_victory.command import post_hq, withdraw_chits
from scenarios.race_for_victory.fire import fire
from scenarios.race_for_victory.ground import GRID
from scenarios.race_for_victory.movement import may_stop, reach_of
from scenarios.race_for_victory.race import IN_HAND, MARCHING, REACTING, March, Race
from scenarios.race_for_victory.shots import can_fire, shot_between
from scenarios.race_for_victory.units import ENTERING, EXITED, Unit


def set_out(race: Race, unit: Unit, goal: int, assault_hex: int = -1, exits: bool = False) -> None:
    reach = reach_of(race, unit)
    path = reach.path_to(goal)
    race.march = March(path if unit.hex < 0 else path[1:], unit.hex, assault_hex, exits)
    unit.used, unit.moved, unit.spent = reach.costs[goal], True, True
    race.step, race.reach = MARCHING, None


def watchers(race: Race, mover: Unit) -> list[Unit]:
    """WAW-7.1: the enemies that could fire at it where it is."""
    return [
        unit
        for unit in race.units
        if unit.side != mover.side and not unit.spent and can_fire(race, unit) and _chance(race, unit, mover) > 0
    ]


def _chance(race: Race, firer: Unit, mover: Unit) -> float:
    shot = shot_between(race, firer, mover)
    return 0.0 if shot is None else shot.odds.one


def standing_shot(race: Race, mover: Unit) -> Unit | None:
    """WAW-7.3: who fires at it under standing orders."""
    best: Unit | None = None
    most = 0.0
    for unit in watchers(race, mover):
        chance = _chance(race, unit, mover)
        if chance >= race.book.opportunity and chance > most:
            best, most = unit, chance
    return best


def march_on(race: Race) -> None:
    """Enter the next hex, or let the enemy react at this one, or arrive."""
    march, mover = race.march, race.units[race.selected]
    assert march is not None
    if march.exposed:
        _draw_fire(race, march, mover)
    elif march.path:
        race.put(mover, march.path.pop(0))
        march.trail.append(mover.hex)
        march.exposed = not march.waived
        if may_stop(race, mover, mover.hex):
            march.haven = mover.hex
    else:
        _arrive(race, march, mover)


def _draw_fire(race: Race, march: March, mover: Unit) -> None:
    if race.terms.asks >> (1 - mover.side) & 1:
        march.exposed = False
        if watchers(race, mover):
            _tell_trail(race, march, mover)
            race.ask(1 - mover.side, REACTING)
    elif (firer := standing_shot(race, mover)) is not None:
        react(race, firer)
    else:
        march.exposed = False


def react(race: Race, firer: Unit | None, waive: bool = False) -> None:
    """Fire at the mover, or let it go on. WAW-7.2: any hit halts it."""
    march, mover = race.march, race.units[race.selected]
    assert march is not None
    race.ask(mover.side, MARCHING)
    march.exposed, march.waived = firer is not None, waive
    if firer is not None:
        _tell_trail(race, march, mover)
        was, rider = (mover.disrupted, mover.reduced), mover.rider
        fire(race, firer, mover, True)
        if mover.hex < 0 or was != (mover.disrupted, mover.reduced):
            _fall_back(race, march, mover)
            if rider >= 0:
                _fall_back(race, march, race.units[rider])
            race.march, race.step, mover.done = None, IN_HAND, True


def _fall_back(race: Race, march: March, unit: Unit) -> None:
    """WAW-7.2: one that is halted where it may not stop goes back to the last hex where it could have."""
    if unit.hex < 0 or unit.hex == march.haven:
        return
    unit.hex = march.haven
    if march.haven < 0:
        unit.place = ENTERING
    if race.narrating:
        where = GRID.label(march.haven) if march.haven >= 0 else "off the map"
        race.tell("halt", "WAW-7.2", f"{unit.title} cannot stop there, and backs to {where}.", counter=unit.listing.id)


def _tell_trail(race: Race, march: March, mover: Unit) -> None:
    if race.narrating and len(march.trail) > 1:
        path = [GRID.label(hex_) for hex_ in march.trail if hex_ >= 0]
        race.tell("move", "WAW-3.1", f"{mover.title} moves to {path[-1]}.", counter=mover.listing.id, path=path)
    march.trail = march.trail[-1:]


def _arrive(race: Race, march: March, mover: Unit) -> None:
    _tell_trail(race, march, mover)
    race.march, race.step = None, IN_HAND
    if march.assault >= 0:
        assault(race, [mover], march.assault)
    elif march.exits:
        _leave(race, mover)


def _leave(race: Race, unit: Unit) -> None:
    formation = race.formation_of(unit)
    if unit.rider >= 0:
        race.units[unit.rider].place = EXITED
    unit.place, unit.hex, unit.rider, unit.done = EXITED, -1, -1, True
    if race.narrating:
        race.tell("exit", "RFV-20", f"{unit.title} leaves by the west edge.", counter=unit.listing.id)
    if formation.host == unit.index:
        post_hq(race, formation)
    withdraw_chits(race, formation)
