"""Activating a formation, its HQ, and what becomes of its chits when no unit is left."""

from scenarios.race_for_victory import position as at
from scenarios.race_for_victory.data.ground import GRID, ranges
from scenarios.race_for_victory.data.rulebook import KEPT_MISSIONS
from scenarios.race_for_victory.position import Formation, Position, Unit


def activate(position: Position, formation: Formation) -> None:
    """WAW-1.3: check command, rally and reload, and then ask for orders."""
    position.active, position.may_call, position.replanned = formation.kind.index, True, False
    position.ask(formation.kind.side, at.ORDERS)
    for unit in position.members(formation):
        unit.spent = unit.done = False
    if not formation.kind.flies:
        _check_command(position, formation)
    for unit in position.units_in_play(formation):
        if unit.disrupted:
            _rally(position, formation, unit)
    for unit in position.members(formation):
        if unit.no_missiles and (unit.hex >= 0 or unit.place == at.ABOARD):
            unit.no_missiles = position.roll_2d6() > formation.kind.morale
            text = f"{unit.title} {'fails to reload' if unit.no_missiles else 'reloads'}."
            position.tell("reload", "WAW-5.5", text, counter=unit.id)


def out_of_range(position: Position, formation: Formation) -> list[int]:
    """WAW-2.2: the hexes of its units that are beyond command range. There are none until the HQ has entered."""
    if formation.host >= 0 and position.units[formation.host].place == at.ENTERING:
        return []
    hq = position.hq_hex(formation)
    hexes = dict.fromkeys([unit.hex for unit in position.members(formation) if unit.hex >= 0])
    return [hex_ for hex_ in hexes if hq < 0 or ranges(hq)[hex_] > position.book.command_range]


def _check_command(position: Position, formation: Formation) -> None:
    for hex_ in out_of_range(position, formation):
        passed = position.roll_2d6() <= formation.kind.morale
        stack = [unit for unit in position.members(formation) if unit.hex == hex_]
        for unit in stack:
            unit.done = not passed
        names = " and ".join([unit.title for unit in stack])
        text = f"Out of command, {names} {'may act even so' if passed else 'may not act'}."
        position.tell("command", "WAW-2.2", text, hex=GRID.label(hex_), passed=passed)


def _rally(position: Position, formation: Formation, unit: Unit) -> None:
    """WAW-2.3: a disrupted unit rallies on a morale check, and its passengers share the result."""
    led = unit.hex >= 0 and unit.hex == position.hq_hex(formation)
    unit.disrupted = position.roll_2d6() - position.book.leadership * int(led) > formation.kind.morale
    if unit.rider >= 0:
        position.units[unit.rider].disrupted = unit.disrupted
    if position.narrating:
        text = f"{unit.title} {'stays disrupted' if unit.disrupted else 'rallies'}."
        position.tell("rally", "WAW-2.3", text, counter=unit.id, passed=not unit.disrupted)


def ready_units(position: Position) -> list[Unit]:
    """The units of the activated formation that can still be given an order."""
    return [unit for unit in position.units_in_play(position.acting) if not unit.done]


def select_unit(position: Position, unit: Unit) -> None:
    """Select a unit for orders. WAW-11.1: it is then too late to call artillery."""
    position.selected, position.step, position.may_call, position.reach = unit.index, at.IN_HAND, False, None


def finish_unit(position: Position) -> None:
    position.in_hand.done = True
    position.selected, position.step, position.reach = -1, at.ORDERS, None


def may_take_hq(position: Position, unit: Unit) -> bool:
    """WAW-2.1: a unit may take over the HQ from another in its hex, if neither has acted."""
    formation = position.formation_of(unit)
    if unit.hex < 0 or unit.spent or formation.host == unit.index or position.hq_hex(formation) != unit.hex:
        return False
    return not position.units[formation.host].spent


def take_hq(position: Position, unit: Unit) -> None:
    position.formation_of(unit).host = unit.index
    position.tell("hq", "WAW-2.1", f"The HQ joins {unit.title}.", counter=unit.id)


def end_activation(position: Position) -> None:
    for unit in position.members(position.acting):
        unit.done, unit.moved, unit.used = False, False, 0
    position.active, position.posture, position.waypoint = -1, -1, -1
    position.step, position.may_call, position.replanned = at.DRAW, False, False


def in_play(position: Position, formation: Formation) -> bool:
    return len(position.units_in_play(formation)) > 0


def withdraw_chits(position: Position, formation: Formation) -> None:
    """RFV-40, RFV-55: with none of its units in play, a formation's chits leave the cup."""
    if in_play(position, formation):
        return
    position.cup = [chit for chit in position.cup if chit != formation.kind.index]
    rule, why = ("RFV-40", "until a helicopter returns") if formation.kind.flies else ("RFV-55", "for good")
    name = formation.name
    position.tell("chits_out", rule, f"No unit of {name} is left in play: the chits are out {why}.", formation=name)


def place_hq(position: Position, formation: Formation) -> None:
    """WAW-2.1: put the HQ with the unit that is nearest to all the others. A tie goes to the more valuable."""
    units, least = position.units_in_play(formation), 0.0
    formation.host = -1
    for unit in units if formation.hq else []:
        spread = sum([ranges(unit.hex)[other.hex] for other in units if other.hex >= 0]) if unit.hex >= 0 else 999
        if formation.host < 0 or spread - unit.kind.value / 100 < least:
            formation.host, least = unit.index, spread - unit.kind.value / 100


def check_hq(position: Position, victim: Unit, hex_: int, died: bool) -> None:
    """WAW-2.5: an HQ is at risk when a unit of its formation is hit in its hex."""
    formation, base = position.formation_of(victim), position.book.base
    if formation.host < 0 or (formation.host != victim.index and position.hq_hex(formation) != hex_):
        return
    if position.dice.roll() - base.hq_loss_modifier * int(died) <= base.hq_hit:
        formation.hq -= 1
        fate = "is reduced" if formation.hq else "is killed"
    else:
        fate = "is unhurt"
    if formation.hq and position.hq_hex(formation) < 0:
        others = [unit.index for unit in position.members(formation) if unit.hex == hex_]
        formation.host = others[0] if others else -1
        if not others:
            formation.hq, fate = 0, "is lost with its last companion"
    position.tell("hq", "WAW-2.5", f"The HQ of {formation.name} {fate}.", hex=GRID.label(hex_))
    if not formation.hq:
        lose_hq(position, formation)


def lose_hq(position: Position, formation: Formation) -> None:
    """RFV-47: under the artillery option, a killed HQ's missions go back to Supreme HQ."""
    formation.hq, formation.host = 0, -1
    if position.options.supreme_hq and any(formation.missions):
        for mission in range(KEPT_MISSIONS):
            position.stock[KEPT_MISSIONS * formation.kind.side + mission] += formation.missions[mission]
        formation.missions = [0] * KEPT_MISSIONS
        position.tell("missions_revert", "RFV-47", f"Supreme HQ takes back the missions of {formation.name}.")


def replace_hqs(position: Position) -> None:
    """WAW-2.6: a killed HQ comes back reduced."""
    for formation in position.formations:
        if not formation.hq and not formation.kind.flies and in_play(position, formation):
            formation.hq = at.REDUCED_HQ
            place_hq(position, formation)
            host = position.units[formation.host]
            text = f"A new HQ for {formation.name}, reduced, joins {host.title}."
            position.tell("hq", "WAW-2.6", text, counter=host.id)
