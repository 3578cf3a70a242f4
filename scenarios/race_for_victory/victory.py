"""Who holds what, and the six levels of victory."""

from typing import Final

from scenarios.race_for_victory.ground import EAST, GRID, RHINE, WEST
from scenarios.race_for_victory.profiles import NATO, SOVIETS
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.units import DEAD, EXITED, Formation

# A level is one of these for NATO, its negative for the Soviets, and 0 for a draw.
MINOR: Final = 1
MAJOR: Final = 2
DECISIVE: Final = 3
RULES: Final = {3: "RFV-15", 2: "RFV-16", 1: "RFV-17", 0: "RFV-14", -1: "RFV-18", -2: "RFV-19", -3: "RFV-20"}


def level_name(level: int) -> str:
    grade = ("", "minor", "major", "decisive")[abs(level)]
    return f"{'NATO' if level > 0 else 'Soviet'} {grade} victory" if level else "draw"


def on_bank(race: Race, side: int, bank: int) -> bool:
    """Whether the side has a ground unit there. A Rhine bridge is on neither bank."""
    banks = race.ground.bank
    return any(unit.side == side and unit.on_ground and banks[unit.hex] == bank for unit in race.units)


def holds(race: Race, side: int, hexes: list[int]) -> bool:
    """It was the last on the ground in each, and still has a unit on that bank."""
    return all(race.holders[hex_] == side + 1 for hex_ in hexes) and on_bank(race, side, race.ground.bank[hexes[0]])


def villages_held(race: Race, side: int, bank: int) -> int:
    banks = race.ground.bank
    return len([hexes for hexes in race.ground.villages if banks[hexes[0]] == bank and holds(race, side, hexes)])


def bridgehead_is_deep(race: Race, side: int, bank: int) -> bool:
    """Whether hexes that it holds lead from a standing Rhine bridge to a unit far enough from the river."""
    ground, depth = race.ground, race.book.scenario.bridgehead_depth
    deep = [
        unit.hex
        for unit in race.on_ground(side)
        if ground.bank[unit.hex] == bank and abs(GRID.column(unit.hex) - ground.rhine) >= depth
    ]
    seen = set(deep)
    while deep:
        for beside in GRID.neighbours[deep.pop()]:
            if ground.bank[beside] == RHINE:
                if beside in ground.bridges and beside not in race.fallen:
                    return True
            elif beside not in seen and race.holders[beside] == side + 1:
                seen.add(beside)
                deep.append(beside)
    return False


def has_exited(race: Race, formation: Formation) -> bool:
    """All its survivors, and they are at least half of it. The airborne do not count."""
    places = [unit.place for unit in race.members(formation)]
    gone = places.count(EXITED)
    return not formation.kind.airborne and 2 * gone >= len(places) and gone + places.count(DEAD) == len(places)


def _beyond_the_line(race: Race, hex_: int) -> bool:
    """Strictly east of the line through Faulbach and Bendorf, however far it is drawn."""
    north, south = sorted(race.ground.line)
    xs, ys = GRID.xs, GRID.ys
    return (xs[hex_] - xs[north]) * (ys[south] - ys[north]) > (xs[south] - xs[north]) * (ys[hex_] - ys[north])


def _nato_level(race: Race) -> int:
    """RFV-15 to RFV-17, once the west bank is cleared."""
    every_village = all(holds(race, NATO, hexes) for hexes in race.ground.villages)
    if every_village and all(_beyond_the_line(race, unit.hex) for unit in race.on_ground(SOVIETS)):
        return DECISIVE
    return MAJOR if bridgehead_is_deep(race, NATO, EAST) else MINOR


def _soviet_level(race: Race) -> int:
    """RFV-18 to RFV-20."""
    scenario, villages = race.book.scenario, villages_held(race, SOVIETS, WEST)
    if villages >= scenario.decisive_villages and any(has_exited(race, each) for each in race.formations):
        return DECISIVE
    if villages >= scenario.major_villages and not on_bank(race, NATO, EAST):
        return MAJOR
    return MINOR if holds(race, SOVIETS, race.ground.bridgehead) or bridgehead_is_deep(race, SOVIETS, WEST) else 0


def standing(race: Race) -> int:
    """The level if play stopped now."""
    return -_soviet_level(race) if on_bank(race, SOVIETS, WEST) else _nato_level(race)


def losses(race: Race, side: int) -> float:
    """The share of its ground units' value that is gone. A reduced unit counts half."""
    lost = total = 0.0
    for unit in race.units:
        if unit.side == side and not unit.kind.flies:
            total += unit.kind.value
            lost += unit.kind.value * (1.0 if unit.place == DEAD else 0.5 if unit.reduced else 0.0)
    return lost / total
