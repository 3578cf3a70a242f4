"""Who holds what, the six levels of victory, and the end of the game."""

from math import inf
from typing import Final

from pathing import Flood
from scenarios.race_for_victory.data.ground import EAST, GRID, HEXES, RHINE, WEST, XS, YS
from scenarios.race_for_victory.data.rulebook import NATO, SEATS, SIDES, SOVIETS
from scenarios.race_for_victory.position import DAWN, DEAD, EXITED, OVER, Formation, Position
from umpire_ai.toolkit import counted

# A level is one of these for NATO, its negative for the Soviets, and 0 for a draw.
MINOR: Final = 1
MAJOR: Final = 2
DECISIVE: Final = 3
LEVEL_RULES: Final = {3: "RFV-15", 2: "RFV-16", 1: "RFV-17", 0: "RFV-14", -1: "RFV-18", -2: "RFV-19", -3: "RFV-20"}


def level_name(level: int) -> str:
    grade = ("", "minor", "major", "decisive")[abs(level)]
    return f"{'NATO' if level > 0 else 'Soviet'} {grade} victory" if level else "draw"


def on_bank(position: Position, side: int, bank: int) -> bool:
    """Whether the side has a ground unit there. A Rhine bridge is on neither bank."""
    banks = position.ground.bank
    return any(unit.side == side and unit.on_ground and banks[unit.hex] == bank for unit in position.units)


def holds(position: Position, side: int, hexes: list[int]) -> bool:
    """Whether the side was the last on the ground in each hex, and still has a unit on that bank."""
    bank = position.ground.bank[hexes[0]]
    return all(position.holders[hex_] == side + 1 for hex_ in hexes) and on_bank(position, side, bank)


def villages_held(position: Position, side: int, bank: int) -> int:
    banks = position.ground.bank
    return sum([banks[hexes[0]] == bank and holds(position, side, hexes) for hexes in position.ground.villages])


def bridgehead_is_deep(position: Position, side: int, bank: int) -> bool:
    """Whether a chain of the side's hexes leads from a standing Rhine bridge to a unit far enough inland."""
    ground, depth = position.ground, position.book.scenario.bridgehead_depth
    ashore = [unit.hex for unit in position.on_ground(side) if ground.bank[unit.hex] == bank]
    deep = [hex_ for hex_ in ashore if abs(GRID.column(hex_) - ground.rhine) >= depth]
    if not deep:
        return False
    foreign = [hex_ for hex_ in range(HEXES) if ground.bank[hex_] == RHINE or position.holders[hex_] != side + 1]
    costs = Flood(ground.in_the_air, deep, barred=foreign).costs
    standing = [bridge for bridge in ground.bridges if ground.bank[bridge] == RHINE and bridge not in position.fallen]
    return any(costs[beside] < inf for bridge in standing for beside in GRID.neighbours[bridge])


def has_exited(position: Position, formation: Formation) -> bool:
    """Whether all its survivors have left the map, and are at least half of it. The airborne do not count."""
    places = [unit.place for unit in position.members(formation)]
    gone = places.count(EXITED)
    return not formation.kind.airborne and 2 * gone >= len(places) and gone + places.count(DEAD) == len(places)


def _beyond_the_line(position: Position, hex_: int) -> bool:
    """Whether the hex is strictly east of the line through Faulbach and Bendorf, drawn right across the map."""
    north, south = sorted(position.ground.line)
    return (XS[hex_] - XS[north]) * (YS[south] - YS[north]) > (XS[south] - XS[north]) * (YS[hex_] - YS[north])


def _nato_level(position: Position) -> int:
    """RFV-15 to RFV-17: NATO's level of victory, once it has cleared the west bank."""
    every_village = all(holds(position, NATO, hexes) for hexes in position.ground.villages)
    if every_village and all(_beyond_the_line(position, unit.hex) for unit in position.on_ground(SOVIETS)):
        return DECISIVE
    return MAJOR if bridgehead_is_deep(position, NATO, EAST) else MINOR


def _soviet_level(position: Position) -> int:
    """RFV-18 to RFV-20: the Soviets' level of victory, or 0."""
    scenario, villages = position.book.scenario, villages_held(position, SOVIETS, WEST)
    if villages >= scenario.decisive_villages and any(has_exited(position, each) for each in position.formations):
        return DECISIVE
    if villages >= scenario.major_villages and not on_bank(position, NATO, EAST):
        return MAJOR
    in_bridgehead = holds(position, SOVIETS, position.ground.bridgehead)
    return MINOR if in_bridgehead or bridgehead_is_deep(position, SOVIETS, WEST) else 0


def is_spent(position: Position, side: int) -> bool:
    """Whether the side has no ground unit left, on the map or still to come."""
    for unit in position.units:
        if unit.side == side and not unit.kind.flies and unit.place != DEAD and unit.place != EXITED:
            return False
    return True


def conceder(position: Position) -> int:
    """WAW-14.1: the side whose army is spent while the enemy has a ground unit on the map, or -1."""
    for side in (NATO, SOVIETS):
        if position.book.walkover and is_spent(position, side) and position.on_ground(1 - side):
            return side
    return -1


def is_battleworthy(position: Position, formation: Formation) -> bool:
    """Whether it is a ground formation that has arrived and kept at least half its units. The airborne do not count."""
    kind, places = formation.kind, [unit.place for unit in position.members(formation)]
    return formation.arrived and not (kind.airborne or kind.flies) and 2 * places.count(DEAD) <= len(places)


def _walkover_level(position: Position, winner: int) -> int:
    """WAW-14.1: decisive if the winner has a formation that is fit to drive on, and otherwise major."""
    fit = any(each.kind.side == winner and is_battleworthy(position, each) for each in position.formations)
    return DECISIVE if fit else MAJOR


def is_settled(position: Position) -> bool:
    """RFV-14, WAW-14.1: whether the game ends now, with turns in hand."""
    nobody_left = position.book.walkover and is_spent(position, NATO) and is_spent(position, SOVIETS)
    return nobody_left or conceder(position) >= 0 or abs(victory_level(position)) == DECISIVE


def victory_level(position: Position) -> int:
    """The result if play stopped now: from 3 for a NATO decisive victory to -3 for a Soviet one."""
    beaten = conceder(position)
    if beaten == SOVIETS:
        return max(_nato_level(position), _walkover_level(position, NATO))
    if beaten == NATO:
        return -_walkover_level(position, SOVIETS)
    return -_soviet_level(position) if on_bank(position, SOVIETS, WEST) else _nato_level(position)


def losses(position: Position, side: int) -> float:
    """The share of the side's ground units that it has lost, by value. A reduced unit counts half."""
    lost = total = 0.0
    for unit in position.units:
        if unit.side == side and not unit.kind.flies:
            total += unit.kind.value
            lost += unit.kind.value * (1.0 if unit.place == DEAD else 0.5 if unit.reduced else 0.0)
    return lost / total


def platoons_lost(position: Position, side: int) -> int:
    return len([unit for unit in position.units if unit.side == side and unit.place == DEAD])


def may_offer(position: Position) -> bool:
    return position.turn > 0 and position.offer < 0 and position.step != OVER


def offer_to_stop(position: Position, side: int) -> None:
    position.offer = side
    text = f"An offer from {SIDES[side]}: to stop at the end of this turn, and score the game."
    position.tell("offer", "RFV-14", text)


def answer_offer(position: Position, agreed: bool) -> None:
    position.offer, position.agreed, position.step = -1, agreed, DAWN
    position.tell("offer", "RFV-14", f"The offer to stop is {'accepted' if agreed else 'refused'}.")
    if agreed:
        end_game(position)


def ending(position: Position) -> str:
    return f"{level_name(victory_level(position))} {'by agreement ' * position.agreed}after turn {position.turn}"


def why(position: Position) -> str:
    """What makes the level of victory what it is, as a clause."""
    level, beaten = victory_level(position), conceder(position)
    if beaten >= 0:
        return f"nothing is left on the ground for {SIDES[beaten]}"
    bridgehead = position.ground.name_of(position.ground.bridgehead[0])
    western = f"the Soviets hold {counted(villages_held(position, SOVIETS, WEST), 'village')} west of the Rhine"
    in_bridgehead = holds(position, SOVIETS, position.ground.bridgehead)
    return {
        DECISIVE: "NATO holds every village, and has driven the Soviets back behind their last line",
        MAJOR: "the west bank is clear of Soviets, and NATO has a deep bridgehead on the east bank",
        MINOR: "the west bank is clear of Soviets, but NATO has no deep bridgehead of its own",
        0: f"the Soviets are on the west bank, but have neither all of {bridgehead} nor a deep bridgehead",
        -MINOR: f"the Soviets have {f'all of {bridgehead}' if in_bridgehead else 'a deep bridgehead'} on the west bank",
        -MAJOR: f"{western}, and NATO has nothing east of it",
        -DECISIVE: f"{western}, and one of their formations has driven off the west edge",
    }[level]


def verdict(position: Position) -> str:
    return f"A {ending(position)}: {why(position)}"


def end_game(position: Position) -> None:
    position.step, position.offer = OVER, -1
    level, lost = victory_level(position), [platoons_lost(position, side) for side in (NATO, SOVIETS)]
    if (beaten := conceder(position)) >= 0:
        text = f"Nothing is left on the ground for {SIDES[beaten]}, so the whole field goes to {SIDES[1 - beaten]}."
        position.tell("walkover", "WAW-14.1", text, side=SEATS[beaten])
    position.tell("victory", LEVEL_RULES[level], f"{verdict(position)}.", level=level_name(level), heading=True)
    position.tell("final_score", "", f"NATO lost {counted(lost[NATO], 'platoon')}, and the Soviets {lost[SOVIETS]}.")
    position.tell("debrief", "", "The game is over, and the umpire has no secrets left.")
