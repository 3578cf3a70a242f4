"""Assaults."""

from scenarios.race_for_victory.casualties import eliminate, suffer
from scenarios.race_for_victory.ground import GRID
from scenarios.race_for_victory.movement import going_of, may_stop
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.shots import extra_dice
from scenarios.race_for_victory.units import Unit
from umpire_ai.toolkit import counted


def assault_dice(race: Race, unit: Unit) -> int:
    return max(0, unit.kind.assault + extra_dice(race, unit))


def assault_need(race: Race, unit: Unit) -> int:
    return race.book.disrupted_assault_hit if unit.disrupted else race.book.assault_hit


def partner_of(race: Race, unit: Unit) -> Unit | None:
    """WAW-9.2: a unit of its formation in its hex that can join an assault from there."""
    if unit.on_ground and not unit.used and not unit.disrupted:
        for other in race.members(race.formation_of(unit)):
            if other.hex == unit.hex and other is not unit and not (other.done or other.disrupted or other.used):
                return other
    return None


def _roll_hits(race: Race, units: list[Unit]) -> int:
    return sum([race.dice.successes(assault_dice(race, unit), assault_need(race, unit)) for unit in units])


def _share_hits(race: Race, units: list[Unit], hits: int) -> None:
    """WAW-9.3: evenly, with any odd one on the least valuable."""
    units = sorted(units, key=_value)
    for n, unit in enumerate(units):
        suffer(race, unit, hits // len(units) + int(n < hits % len(units)))


def _value(unit: Unit) -> float:
    return unit.kind.value


def assault(race: Race, attackers: list[Unit], objective: int) -> None:
    """From the attackers' hex, which is next to it."""
    direction, defenders = GRID.direction(attackers[0].hex, objective), race.ground_units_in(objective)
    dealt, taken = _roll_hits(race, attackers), _roll_hits(race, defenders)
    for unit in attackers:
        unit.spent = unit.done = True
    if race.narrating:
        ours, theirs = (" and ".join([unit.title for unit in units]) for units in (attackers, defenders))
        text = f"Assault by {ours} on {theirs} in {GRID.label(objective)}: {counted(dealt, 'hit')} against {taken}."
        race.tell("assault", "WAW-9.3", text, counter=attackers[0].listing.id, target=defenders[0].listing.id)
    _share_hits(race, defenders, dealt)
    _share_hits(race, attackers, taken)
    attackers = [unit for unit in attackers if unit.hex >= 0]
    if dealt > taken:
        _retreat(race, race.ground_units_in(objective), direction)
        _advance(race, attackers, objective)
    elif race.narrating and attackers:
        race.tell("assault_result", "WAW-9.4", "The attackers fall back.")


def _retreat(race: Race, defenders: list[Unit], direction: int) -> None:
    """WAW-9.4: straight back, or not at all. Passengers who have got out of a wreck go too."""
    for unit in defenders:
        origin, behind = unit.hex, GRID.step(unit.hex, direction)
        if (
            not going_of(race, unit)[6 * origin + direction]
            or behind in race.fallen
            or not may_stop(race, unit, behind)
        ):
            eliminate(race, unit, "WAW-9.4", "has nowhere to retreat to")
        else:
            _shift(race, unit, behind, "retreats to")


def _advance(race: Race, attackers: list[Unit], objective: int) -> None:
    for unit in attackers:
        if may_stop(race, unit, objective):
            _shift(race, unit, objective, "takes")


def _shift(race: Race, unit: Unit, hex_: int, verb: str) -> None:
    if race.narrating:
        path = [GRID.label(unit.hex), GRID.label(hex_)]
        race.tell("assault_result", "WAW-9.4", f"{unit.title} {verb} {path[1]}.", counter=unit.listing.id, path=path)
    race.put(unit, hex_)
