"""TOP-4 and TTR-40 to TTR-45: supply, which is traced overland to a railway, and the Allies' rail repair."""

from pathing import Flood
from scenarios.toppling.adjudicator import RailRepair, cited, total_in_words
from scenarios.toppling.data.ground import FAR, GRID, HEXES, connected_rail
from scenarios.toppling.data.rulebook import ALLIES, month_of
from scenarios.toppling.position import RAIL, RAIL_ROLL, Position
from umpire_ai.toolkit import counted


def is_open(position: Position, side: int, hex_: int) -> bool:
    """Whether supply may pass: no enemy is in the hex, and none is next to it unless a friend is there."""
    return position.stacked[side][hex_] > 0 or not (position.zones[1 - side][hex_] or position.stacked[1 - side][hex_])


def _shut(position: Position, side: int) -> list[int]:
    return [hex_ for hex_ in range(HEXES) if not is_open(position, side, hex_)]


def repaired(position: Position) -> list[int]:
    hexes: list[int] = []
    for index, line in enumerate(position.ground.lines):
        hexes += line[: position.railheads[index] + 1]
    return hexes


def working_rail(position: Position, side: int) -> list[int]:
    """The side's rail hexes that are joined to its home edge."""
    track = repaired(position) if side == ALLIES else position.ground.rail_hexes
    usable = [hex_ for hex_ in track if position.control[hex_] == side and is_open(position, side, hex_)]
    return connected_rail(position.ground, side == ALLIES, tuple(usable))


def supply_lengths(position: Position, side: int, limit: int) -> list[int]:
    """Each hex's distance from a working railway, or FAR if that is over `limit`. The last hex need not be open."""
    rails = working_rail(position, side)
    return Flood(position.ground.steps, rails, limit, stops=_shut(position, side)).whole_costs(FAR)


def supply_area(position: Position, side: int) -> list[int]:
    """By hex: FAR where a unit would be out of supply, and elsewhere its distance from a railway."""
    return supply_lengths(position, side, position.book.supply_range)


def supply_line(position: Position, side: int, hex_: int) -> list[int]:
    """The shortest path from a hex to a working railway, even if it is too long for supply."""
    flood = Flood(position.ground.steps, [hex_], barred=_shut(position, side))
    rails = [(flood.costs[rail], rail) for rail in working_rail(position, side)]
    return flood.path_to(min(rails)[1]) if rails else []


def check_supply(position: Position, side: int) -> list[int]:
    """Mark each of the side's units as in supply or out of it. Returns the `supply_area`."""
    area = supply_area(position, side)
    changed = [unit for unit in position.forces[side] if unit.hex >= 0 and unit.supplied != (area[unit.hex] < FAR)]
    for unit in changed:
        unit.supplied = not unit.supplied
    if position.journal is not None:
        for supplied, words in [(False, "Out of supply"), (True, "Back in supply")]:
            if listings := [unit.listing for unit in changed if unit.supplied == supplied]:
                text = f"{words}: {', '.join([listing.name for listing in listings])}."
                position.tell("supply", "TOP-4.1 TOP-4.2", text, supplied=supplied, counters=[x.id for x in listings])
    return area


def railhead(position: Position, line: int) -> int:
    return position.ground.lines[line][position.railheads[line]]


def next_hex(position: Position, line: int) -> int:
    """The hex that a line's railhead could advance to, or -1."""
    track, place = position.ground.lines[line], position.railheads[line] + 1
    return track[place] if place < len(track) and position.control[track[place]] == ALLIES else -1


def open_lines(position: Position) -> list[int]:
    return [line for line in range(len(position.railheads)) if next_hex(position, line) >= 0]


def manned_lines(position: Position) -> list[int]:
    """TTR-41: the lines that have an engineer on the railhead."""
    engineers = [unit.hex for unit in position.forces[ALLIES] if unit.listing.engineer]
    return [line for line in range(len(position.railheads)) if railhead(position, line) in engineers]


def may_pay_for_rail(position: Position) -> bool:
    """TTR-43: whether the Allies may spend an ASP to add 1 to the roll."""
    affordable = position.asps[ALLIES] >= position.book.base.rail_asp_cost
    return position.options.variable_rail and affordable and bool(open_lines(position))


def repair_roll(position: Position, paid: bool) -> RailRepair:
    month, engineers = month_of(position.turn), len(manned_lines(position))
    antwerp = position.control[position.ground.port] == ALLIES
    return RailRepair(month, engineers=engineers, asp=paid, antwerp=antwerp, charts=position.book.charts)


def begin_repairs(position: Position, paid: bool) -> None:
    position.ask(ALLIES, RAIL)
    position.served, position.waiting, position.points = [], [], position.book.base.fixed_repairs
    if not position.options.variable_rail:
        return
    position.asps[ALLIES] -= position.book.base.rail_asp_cost if paid else 0
    repair, roll = repair_roll(position, paid), position.dice_for(RAIL_ROLL).roll()
    position.points, position.waiting = repair.result(roll), manned_lines(position)
    rules = "TTR-45 TTR-40" + cited(repair.modifiers, "TTR-44")
    total = total_in_words(repair.total(roll), repair.modifiers)
    text = f"Rail repair: {total} allows {counted(position.points, 'hex', 'hexes')}."
    position.tell("rail_repair", rules, text, total=repair.total(roll), hexes=position.points, modifier=repair.modifier)


def repairable(position: Position) -> list[int]:
    """The lines that may advance now. TTR-42: none goes twice while one with an engineer still awaits its first hex."""
    lines = open_lines(position) if position.points else []
    if any(line in position.waiting for line in lines):
        return [line for line in lines if line not in position.served]
    return lines


def repair(position: Position, line: int) -> None:
    position.railheads[line] += 1
    position.points -= 1
    position.served.append(line)
    position.waiting = [other for other in position.waiting if other != line]
    if position.journal is not None:
        name, hex_ = position.ground.line_names[line], railhead(position, line)
        text = f"The {name} line is repaired to {position.ground.title(hex_)}."
        position.tell("railhead", "TOP-4.3", text, line=name, hex=GRID.label(hex_))
