"""TOP-2: setting up, and Herbstnebel's reinforcements."""

from scenarios.toppling.ground import GRID
from scenarios.toppling.movement import occupy, places_for, settle_rommel
from scenarios.toppling.units import GERMANS, SIDES, WAITING, Unit
from scenarios.toppling.war import War


def lay_out(war: War) -> None:
    """TTR-13: Rommel starts with OB West, and Model waits. Without the option, Model starts there."""
    war.railheads = [war.book.base.railhead] * len(war.ground.lines)
    for unit in war.units:
        if unit.listing.start >= 0:
            war.put(unit, unit.listing.start)
    war.put(_commander(war), war.units[war.book.ob_west].hex)


def _commander(war: War) -> Unit:
    return war.rommel if war.terms.rommel else war.model


def may_deploy(war: War, unit: Unit) -> bool:
    """The commander goes where OB West does."""
    return unit.hex >= 0 and not unit.moved and unit is not _commander(war)


def deployment_hexes(war: War, unit: Unit) -> list[int]:
    hexes = places_for(war, unit, [hex_ for hex_ in war.ground.land if war.control[hex_] == unit.side])
    return places_for(war, _commander(war), hexes) if unit.index == war.book.ob_west else hexes


def deploy(war: War, unit: Unit, hex_: int) -> None:
    unit.moved, war.selected = True, -1
    if hex_ != unit.hex:
        war.put(unit, hex_)
        if unit.index == war.book.ob_west:
            war.put(_commander(war), hex_)
        text = f"{unit.listing.name} deploys in {war.ground.title(hex_)}."
        war.tell("deploy", "TOP-2.1", text, counter=unit.listing.id, hex=GRID.label(hex_))
        settle_rommel(war)
        # If the SS have driven Rommel out, OB West goes with him.
        war.put(war.units[war.book.ob_west], _commander(war).hex)


def may_declare_herbstnebel(war: War) -> bool:
    return not war.herbstnebel and war.turn >= war.book.herbstnebel_turn


def declare_herbstnebel(war: War) -> None:
    """TOP-8.2."""
    asps = war.book.base.herbstnebel_asps
    war.herbstnebel, war.air[1 - GERMANS] = war.turn, 0
    war.asps[GERMANS] += asps
    text = f"The {SIDES[GERMANS]} declare Herbstnebel: they gain {asps} ASPs, and Allied aircraft are grounded."
    war.tell("herbstnebel", "TOP-8.2 TTR-18" if war.rommel.hex >= 0 else "TOP-8.2", text)
    bring_reinforcements(war)


def bring_reinforcements(war: War) -> None:
    """TOP-8.2: a corps that finds no room tries again in each Command Segment."""
    for unit in war.forces[GERMANS]:
        if unit.listing.herbstnebel and unit.fate == WAITING:
            _enter(war, unit)


def _enter(war: War, unit: Unit) -> None:
    held = [hex_ for hex_ in war.ground.entries + war.ground.east_edge if war.control[hex_] == GERMANS]
    hexes = places_for(war, unit, held)
    if not hexes:
        text = f"{unit.listing.name} finds no room on the east edge, and waits until there is some."
        war.tell("delayed", "TOP-8.2", text, counter=unit.listing.id)
        return
    empty = [hex_ for hex_ in hexes if not war.stacked[GERMANS][hex_]]
    entry = (empty or hexes)[0]
    war.put(unit, entry)
    occupy(war, GERMANS, entry)
    text = f"{unit.listing.name} arrives at {war.ground.title(entry)}."
    war.tell("arrival", "TOP-8.2", text, counter=unit.listing.id, hex=GRID.label(entry))
