"""Who sees whom (BASE-11), and concealed squads, which both sides see but nobody may attack (BASE-19)."""

from scenarios.christmas.data.ground import GRID, HEXES, distance, label
from scenarios.christmas.position import AIRMEN, Position, Unit


def sees(position: Position, a: int, b: int) -> bool:
    if not position.ground.sight[a * HEXES + b]:
        return False
    if not position.smoke or distance(a, b) <= 1:
        return True
    return not (a in position.smoke or b in position.smoke or any(GRID.on_line(a, b, h) for h in position.smoke))


def seen_by(position: Position, side: int, hex_: int) -> bool:
    """Prisoners and passengers spot for nobody."""
    return any(
        unit.side == side and unit.exposed and unit.fights and sees(position, unit.hex, hex_) for unit in position.units
    )


def may_conceal(position: Position, unit: Unit) -> bool:
    """COR-10, 29: Camouflage."""
    if unit.index == AIRMEN or unit.profile.vehicle or unit.concealed or not position.book.camouflage[unit.side]:
        return False
    in_cover = position.ground.cover[unit.hex] > 0 and unit.hex != position.airmen.hex
    return in_cover and not seen_by(position, 1 - unit.side, unit.hex)


def conceal(position: Position, unit: Unit) -> None:
    unit.concealed = True
    if position.journal is not None:
        position.tell(
            "conceal", "COR-10 BASE-19", f"{unit.subject} is concealed in {label(unit.hex)}.", counter=unit.id
        )


def reveal(position: Position, unit: Unit) -> None:
    if unit.concealed:
        unit.concealed = False
        if position.journal is not None:
            position.tell("reveal", "BASE-19", f"{unit.subject} is revealed in {label(unit.hex)}.", counter=unit.id)


def reveal_the_found(position: Position) -> None:
    for unit in position.units:
        if unit.concealed and _found(position, unit):
            reveal(position, unit)


def _found(position: Position, unit: Unit) -> bool:
    enemy = 1 - unit.side
    if unit.hex == position.airmen.hex:
        return True
    if not position.ground.cover[unit.hex] and seen_by(position, enemy, unit.hex):
        return True
    return any(other.side == enemy and other.exposed and distance(other.hex, unit.hex) <= 1 for other in position.units)
