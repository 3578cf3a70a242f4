"""TOP-4: supply, traced overland to a railway that joins the home edge."""

from scenarios.toppling.ground import FAR, HEXES
from scenarios.toppling.units import ALLIES
from scenarios.toppling.war import War


def is_open(war: War, side: int, hex_: int) -> bool:
    """Whether supply may pass: no enemy is in the hex, and none is next to it unless a friend is there."""
    return war.stacked[side][hex_] > 0 or not (war.zones[1 - side][hex_] or war.stacked[1 - side][hex_])


def repaired(war: War) -> list[int]:
    hexes: list[int] = []
    for index, line in enumerate(war.ground.lines):
        hexes += line[: war.railheads[index] + 1]
    return hexes


def working_rail(war: War, side: int) -> list[int]:
    railway = war.book.railways[side]
    track = repaired(war) if side == ALLIES else railway.hexes
    return railway.connected([hex_ for hex_ in track if war.control[hex_] == side and is_open(war, side, hex_)])


def supply_lengths(war: War, side: int, limit: int) -> list[int]:
    """How many hexes each hex is from a working railway, or FAR if over `limit`. A line may end in any hex."""
    lengths, queue, links = [FAR] * HEXES, working_rail(war, side).copy(), war.ground.links
    for hex_ in queue:
        lengths[hex_] = 0
    for here in queue:
        length = lengths[here] + 1
        if length > limit:
            break
        for there in links[here]:
            if lengths[there] == FAR:
                lengths[there] = length
                if is_open(war, side, there):
                    queue.append(there)
    return lengths


def supply_area(war: War, side: int) -> list[int]:
    """Under FAR wherever a unit would be in supply."""
    return supply_lengths(war, side, war.book.supply_range)


def supply_line(war: War, side: int, hex_: int) -> list[int]:
    """The shortest way from a hex to a working railway, however long."""
    passable = [each for each in war.ground.land if is_open(war, side, each)]
    return war.book.roads.supply_line(hex_, working_rail(war, side), passable)


def check_supply(war: War, side: int) -> list[int]:
    """Mark each unit as in supply or out, and give the area."""
    area = supply_area(war, side)
    changed = [unit for unit in war.forces[side] if unit.hex >= 0 and unit.supplied != (area[unit.hex] < FAR)]
    for unit in changed:
        unit.supplied = not unit.supplied
    if war.journal is not None:
        for supplied, words in [(False, "Out of supply"), (True, "Back in supply")]:
            if listings := [unit.listing for unit in changed if unit.supplied == supplied]:
                text = f"{words}: {', '.join([listing.name for listing in listings])}."
                war.tell("supply", "TOP-4.1 TOP-4.2", text, supplied=supplied, counters=[x.id for x in listings])
    return area
