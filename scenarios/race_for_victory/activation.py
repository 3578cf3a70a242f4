"""A formation's activation: command, rallying and reloading, and then its orders."""

from scenarios.race_for_victory.ground import GRID, ranges
from scenarios.race_for_victory.race import DRAW, IN_HAND, ORDERS, Race
from scenarios.race_for_victory.units import ABOARD, ENTERING, Formation, Unit


def activate(race: Race, formation: Formation) -> None:
    """WAW-1.3."""
    race.active, race.may_call, race.replanned = formation.kind.index, True, False
    race.ask(formation.kind.side, ORDERS)
    for unit in race.members(formation):
        unit.spent = unit.done = False
    if not formation.kind.flies:
        _check_command(race, formation)
    for unit in race.fielded(formation):
        if unit.disrupted:
            _rally(race, formation, unit)
    for unit in race.members(formation):
        if unit.empty and (unit.hex >= 0 or unit.place == ABOARD):
            unit.empty = race.roll_2d6() > formation.kind.morale
            if race.narrating:
                text = f"{unit.title} {'fails to reload' if unit.empty else 'reloads'}."
                race.tell("reload", "WAW-5.5", text, counter=unit.listing.id)


def out_of_range(race: Race, formation: Formation) -> list[int]:
    """WAW-2.2: the hexes of its units that are beyond the HQ's range. There are none until the HQ has entered."""
    if formation.host >= 0 and race.units[formation.host].place == ENTERING:
        return []
    hq = race.hq_hex(formation)
    hexes = dict.fromkeys([unit.hex for unit in race.members(formation) if unit.hex >= 0])
    return [hex_ for hex_ in hexes if hq < 0 or ranges(hq)[hex_] > race.book.command_range]


def _check_command(race: Race, formation: Formation) -> None:
    for hex_ in out_of_range(race, formation):
        passed = race.roll_2d6() <= formation.kind.morale
        stack = [unit for unit in race.members(formation) if unit.hex == hex_]
        for unit in stack:
            unit.done = not passed
        if race.narrating:
            names = " and ".join([unit.title for unit in stack])
            text = f"Out of command, {names} {'may act even so' if passed else 'may not act'}."
            race.tell("command", "WAW-2.2", text, hex=GRID.label(hex_), passed=passed)


def _rally(race: Race, formation: Formation, unit: Unit) -> None:
    """WAW-2.3. Passengers share the result."""
    led = unit.hex >= 0 and unit.hex == race.hq_hex(formation)
    unit.disrupted = race.roll_2d6() - race.book.leadership * int(led) > formation.kind.morale
    if unit.rider >= 0:
        race.units[unit.rider].disrupted = unit.disrupted
    if race.narrating:
        text = f"{unit.title} {'stays disrupted' if unit.disrupted else 'rallies'}."
        race.tell("rally", "WAW-2.3", text, counter=unit.listing.id, passed=not unit.disrupted)


def ready(race: Race) -> list[Unit]:
    """The units of the activated formation that can still be given an order."""
    return [unit for unit in race.fielded(race.formations[race.active]) if not unit.done]


def pick_up(race: Race, unit: Unit) -> None:
    """WAW-11.1: it is then too late to call artillery."""
    race.selected, race.step, race.may_call, race.reach = unit.index, IN_HAND, False, None


def put_down(race: Race) -> None:
    race.units[race.selected].done = True
    race.selected, race.step, race.reach = -1, ORDERS, None


def may_take_hq(race: Race, unit: Unit) -> bool:
    """WAW-2.1: from a companion, when neither has yet acted."""
    formation = race.formation_of(unit)
    if unit.hex < 0 or unit.spent or formation.host == unit.index or race.hq_hex(formation) != unit.hex:
        return False
    return not race.units[formation.host].spent


def take_hq(race: Race, unit: Unit) -> None:
    race.formation_of(unit).host = unit.index
    race.tell("hq", "WAW-2.1", f"The HQ joins {unit.title}.", counter=unit.listing.id)


def end_activation(race: Race) -> None:
    for unit in race.members(race.formations[race.active]):
        unit.done, unit.moved, unit.used = False, False, 0
    race.active, race.posture, race.waypoint = -1, -1, -1
    race.step, race.may_call, race.replanned = DRAW, False, False
