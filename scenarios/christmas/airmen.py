"""Who controls the airmen, and how they get out."""

from scenarios.christmas.ending import end_game
from scenarios.christmas.ground import label
from scenarios.christmas.mission import Mission
from scenarios.christmas.movement import Reach
from scenarios.christmas.profiles import NOBODY, SEATS, SIDES
from scenarios.christmas.units import AIRMEN


def occupier(mission: Mission, hex_: int) -> int:
    """The side that has a unit there, the airmen apart. Two sides never share a hex."""
    for unit in mission.units:
        if unit.hex == hex_ and unit.index != AIRMEN:
            return unit.side
    return NOBODY


def settle_control(mission: Mission) -> None:
    """COR-14 to 18: at a round's end, and only then, they go to whoever shares their hex."""
    airmen = mission.airmen
    before, marked = airmen.side, mission.marker
    airmen.side = occupier(mission, airmen.hex)
    mission.marker = marked and airmen.side == NOBODY
    if mission.journal is not None:
        rules, text = _control_told(mission, before, marked)
        controller = None if airmen.side == NOBODY else SEATS[airmen.side]
        mission.tell("airmen_control", rules, text, round=mission.round, controller=controller, hex=label(airmen.hex))


def _control_told(mission: Mission, before: int, marked: bool) -> tuple[str, str]:
    side, place = mission.airmen.side, label(mission.airmen.hex)
    if mission.marker:
        return "COR-13", f"Nobody has reached the airmen in {place}."
    if side == NOBODY:
        return "COR-18 COR-19", f"The airmen are alone in {place}, so nobody controls them."
    if marked:
        return "COR-14 COR-15", f"The {SIDES[side]} have found the airmen in {place}, and control them."
    return "COR-16", f"The {SIDES[side]} {'keep' if side == before else 'take'} control of the airmen in {place}."


def may_exit(mission: Mission, reach: Reach) -> bool:
    """COR-38 to 41: by their controller's own exit, with a point to spare and an escort waiting."""
    unit = reach.unit
    if unit.index != AIRMEN:
        return False
    way_out = mission.ground.exits[unit.side]
    return reach.leaves(way_out, mission.book.exit_cost) and occupier(mission, way_out) == unit.side


def leave_the_map(mission: Mission) -> None:
    airmen = mission.airmen
    if mission.journal is not None:
        text = f"The airmen leave the map from {label(airmen.hex)}, under escort."
        mission.tell("exit", f"COR-{38 + airmen.side} COR-37 COR-40 COR-41", text, hex=label(airmen.hex))
    airmen.hex = -1
    end_game(mission, airmen.side)
