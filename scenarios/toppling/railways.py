"""TOP-4.3 and TTR-40 to TTR-45: pushing the Allied railheads forward."""

from scenarios.toppling.adjudicator.rail import RailRepair
from scenarios.toppling.adjudicator.working import spelt_out
from scenarios.toppling.citing import cited
from scenarios.toppling.ground import GRID
from scenarios.toppling.rulebook import month_of
from scenarios.toppling.units import ALLIES
from scenarios.toppling.war import RAIL, RAIL_ROLL, War
from umpire_ai.toolkit import counted


def railhead(war: War, line: int) -> int:
    return war.ground.lines[line][war.railheads[line]]


def next_hex(war: War, line: int) -> int:
    """The hex that a line's railhead could advance to, or -1."""
    track, place = war.ground.lines[line], war.railheads[line] + 1
    return track[place] if place < len(track) and war.control[track[place]] == ALLIES else -1


def open_lines(war: War) -> list[int]:
    return [line for line in range(len(war.railheads)) if next_hex(war, line) >= 0]


def manned_lines(war: War) -> list[int]:
    """TTR-41: those with an engineer on the railhead."""
    engineers = [unit.hex for unit in war.forces[ALLIES] if unit.listing.engineer]
    return [line for line in range(len(war.railheads)) if railhead(war, line) in engineers]


def may_pay_for_rail(war: War) -> bool:
    """TTR-43."""
    return war.terms.variable_rail and war.asps[ALLIES] >= war.book.base.rail_asp_cost and bool(open_lines(war))


def repair_roll(war: War, paid: bool) -> RailRepair:
    engineers, antwerp = len(manned_lines(war)), war.control[war.ground.port] == ALLIES
    return RailRepair(month_of(war.turn), engineers=engineers, asp=paid, antwerp=antwerp, charts=war.book.charts)


def begin_repairs(war: War, paid: bool) -> None:
    war.ask(ALLIES, RAIL)
    war.served, war.waiting, war.points = [], [], war.book.base.fixed_repairs
    if not war.terms.variable_rail:
        return
    war.asps[ALLIES] -= war.book.base.rail_asp_cost if paid else 0
    repair, roll = repair_roll(war, paid), war.dice_for(RAIL_ROLL).roll()
    war.points, war.waiting = repair.result(roll), manned_lines(war)
    if war.journal is not None:
        rules = "TTR-45 TTR-40" + cited(repair.modifiers, "TTR-44")
        working = f" ({spelt_out(repair.modifiers)})" if repair.modifiers else ""
        text = f"Rail repair: a total of {repair.total(roll)}{working} allows {counted(war.points, 'hex', 'hexes')}."
        war.tell("rail_repair", rules, text, total=repair.total(roll), hexes=war.points, modifier=repair.modifier)


def repairable(war: War) -> list[int]:
    """TTR-42: no line advances twice while one with an engineer could advance and has not."""
    lines = open_lines(war) if war.points else []
    if any(line in war.waiting for line in lines):
        return [line for line in lines if line not in war.served]
    return lines


def repair(war: War, line: int) -> None:
    war.railheads[line] += 1
    war.points -= 1
    war.served.append(line)
    war.waiting = [other for other in war.waiting if other != line]
    if war.journal is not None:
        name, hex_ = war.ground.line_names[line], railhead(war, line)
        text = f"The {name} line is repaired to {war.ground.title(hex_)}."
        war.tell("railhead", "TOP-4.3", text, line=name, hex=GRID.label(hex_))
