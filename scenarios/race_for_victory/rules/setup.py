"""Before the first turn: support weapons, the airborne drop and NATO's sectors."""

from scenarios.race_for_victory.data.ground import GRID, SECTOR_NAMES
from scenarios.race_for_victory.data.rulebook import INFANTRY, NATIONS, NATO, SOVIETS
from scenarios.race_for_victory.position import ARMING, DAWN, DROP, SECTORS, Position, Unit
from scenarios.race_for_victory.rules.command import place_hq
from scenarios.race_for_victory.rules.movement import may_stop


def open_game(position: Position) -> None:
    text = "Set-up: Soviet paratroops hold Dattenberg, and everyone else is still on the road"
    position.tell("set_up", "RFV-01 RFV-02 RFV-05", text, heading=True)
    continue_set_up(position)


def without_support(position: Position) -> list[Unit]:
    """WAW-5.8: the side's infantry that could take a support weapon."""
    infantry = [unit for unit in position.units if unit.side == position.side and unit.kind.sort == INFANTRY]
    return [unit for unit in infantry if not unit.kind.support]


def next_weapon(position: Position) -> int:
    """The support weapon to be given out next, counting from 1, or 0 if there is none."""
    given = [unit.kind.support for unit in position.units if unit.side == position.side]
    for support, spec in enumerate(position.book.support, 1):
        if given.count(support) < spec.count and without_support(position):
            return support
    return 0


def arm(position: Position, unit: Unit) -> None:
    """RFV-03: give the next support weapon to this unit."""
    support = next_weapon(position)
    text = f"{unit.title} of {unit.listing.formation.name} gets one {position.book.support[support - 1].name}."
    position.tell("support_weapon", "RFV-03", text)
    unit.kind = unit.kind.armed[support]
    continue_set_up(position)


def to_drop(position: Position) -> list[Unit]:
    return [unit for unit in position.units if unit.listing.formation.airborne and unit.hex < 0]


def drop_zone(position: Position, unit: Unit) -> list[int]:
    """RFV-04: the hexes near the bridgehead in which an airborne unit may deploy."""
    ground, radius = position.ground, position.book.scenario.drop_radius
    near = {hex_ for house in ground.bridgehead for hex_ in GRID.within(house, radius)}
    return [hex_ for hex_ in ground.land if hex_ in near and may_stop(position, unit, hex_)]


def drop(position: Position, unit: Unit, hex_: int) -> None:
    position.put(unit, hex_)
    position.formation_of(unit).arrived = True
    place_hq(position, position.formation_of(unit))
    text = f"{unit.title} deploys in {GRID.label(hex_)}."
    position.tell("deploy", "RFV-04", text, counter=unit.id, hex=GRID.label(hex_))
    continue_set_up(position)


def sectors_text(sectors: list[int]) -> str:
    """Which nation has each sector, from north to south."""
    return ", ".join([f"{NATIONS[sectors.index(n)]} in the {name}" for n, name in enumerate(SECTOR_NAMES)])


def allot(position: Position, sectors: list[int]) -> None:
    """RFV-06: give each NATO nation its sector. This ends the set-up."""
    position.sectors, position.step = sectors, DAWN
    position.tell("sectors", "RFV-06 RFV-07", f"NATO's sectors: {sectors_text(sectors)}.")


def continue_set_up(position: Position) -> None:
    """Skip finished parts of the set-up. The order is Soviet weapons, the drop, NATO's weapons and its sectors."""
    if position.step == ARMING and not next_weapon(position):
        position.step = DROP if position.side == SOVIETS else SECTORS
    if position.step == DROP and not to_drop(position):
        position.ask(NATO, ARMING)
        continue_set_up(position)
