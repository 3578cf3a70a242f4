"""Minefields and tank traps (BASE-22, COR-11)."""

from scenarios.christmas.casualties import suffer
from scenarios.christmas.ground import label
from scenarios.christmas.mission import Mission
from scenarios.christmas.units import AIRMEN, Unit
from umpire_ai.toolkit import counted


def set_off_mines(mission: Mission, unit: Unit) -> None:
    mission.take_dice(unit)
    hits = mission.roll(1 - unit.side, mission.book.mine_dice, mission.book.mine_hit)
    if mission.journal is not None:
        text = f"{unit.does('enter')} the minefield in {label(unit.hex)}: {counted(hits, 'hit')}."
        mission.tell("mines", "BASE-22", text, target=unit.id)
    suffer(mission, unit, hits, False)


def may_clear(mission: Mission, unit: Unit) -> bool:
    if unit.index == AIRMEN or unit.profile.vehicle or unit.profile.crewed:
        return False
    return unit.hex in mission.mines or unit.hex in mission.traps


def obstacle_in(mission: Mission, hex_: int) -> str:
    return "minefield" if hex_ in mission.mines else "tank traps"


def clear(mission: Mission, unit: Unit) -> None:
    if mission.journal is not None:
        text = f"{unit.subject} clears the {obstacle_in(mission, unit.hex)} in {label(unit.hex)}."
        mission.tell("clear", "COR-11 BASE-22", text, counter=unit.id)
    if unit.hex in mission.mines:
        mission.mines = [hex_ for hex_ in mission.mines if hex_ != unit.hex]
    else:
        mission.traps = [hex_ for hex_ in mission.traps if hex_ != unit.hex]
