"""Who sees whom (BASE-11)."""

from scenarios.christmas.ground import GRID, HEXES, distance
from scenarios.christmas.mission import Mission


def sees(mission: Mission, a: int, b: int) -> bool:
    if not mission.ground.sight[a * HEXES + b]:
        return False
    if not mission.smoke or distance(a, b) <= 1:
        return True
    return not (a in mission.smoke or b in mission.smoke or any(GRID.on_line(a, b, h) for h in mission.smoke))


def seen_by(mission: Mission, side: int, hex_: int) -> bool:
    """Prisoners and passengers spot for nobody."""
    return any(
        unit.side == side and unit.exposed and unit.fights and sees(mission, unit.hex, hex_) for unit in mission.units
    )
