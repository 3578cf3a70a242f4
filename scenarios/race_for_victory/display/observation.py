"""The position as a stack of planes, one cell a hex. Agents are trained on it, so it must not change."""

from functools import lru_cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from scenarios.race_for_victory.data.ground import HEXES, NOWHERE, Ground
from scenarios.race_for_victory.data.rulebook import MOST_UNITS
from scenarios.race_for_victory.data.schema import COLUMNS
from scenarios.race_for_victory.position import AIR, CHAOS, DESIGNATED, END_TURN, EXITED, TRUCE, Position, Unit
from umpire_ai.toolkit import Planes

GROUND: Final = ("land", "cover", "obstacle", "hill", "road", "village")
MARKS: Final = ("clutter", "held", "bridge hits", "objective", "in hand")
UNITS: Final = (
    "vehicles", "infantry", "helicopters", "value", "reduced", "disrupted", "spent", "hq", "loaded", "active",
    "address", "last address",
)  # fmt: skip
PLANES: Final = (*GROUND, *MARKS, *[f"{side} {name}" for side in ("own", "enemy") for name in UNITS], "facts")


@lru_cache(maxsize=8)
def _ground(ground: Ground) -> NDArray[np.float32]:
    land = np.isin(np.arange(HEXES), ground.land)
    halves = [[value / 2 for value in table] for table in (ground.cover, ground.obstacle)]
    road, village = [ground.map.on_road(h) for h in range(HEXES)], [at != NOWHERE for at in ground.village_at]
    return np.array([land, *halves, list(ground.level), road, village], np.float32)


def observe(known: Position, seat: int, planes: Planes) -> None:
    planes.block("land", len(GROUND))[:] = _ground(known.ground)
    planes["land"][known.fallen] = 0
    planes["clutter"][:] = np.frombuffer(known.clutter, np.uint8) / 2
    planes["held"][:] = np.array([0, 1, -1] if seat == 0 else [0, -1, 1])[np.frombuffer(known.holders, np.uint8)]
    planes["bridge hits"][known.ground.bridges] = np.array(known.bridge_hits) / 13
    if known.active >= 0 and known.acting.objective >= 0:
        planes["objective"][known.acting.objective] = 1
    if known.selected >= 0 and known.in_hand.hex >= 0:
        planes["in hand"][known.in_hand.hex] = 1
    own, enemy = planes.block("own vehicles", len(UNITS)), planes.block("enemy vehicles", len(UNITS))
    for unit in known.units:
        if unit.hex >= 0:
            _write_unit((own if unit.side == seat else enemy)[:, unit.hex], known, unit)
    _write_facts(planes["facts"], known, seat)


def _write_unit(cells: NDArray[np.float32], known: Position, unit: Unit) -> None:
    """Units in one hex add up, and each counts a half."""
    formation, sort = known.formation_of(unit), unit.kind.sort
    halves = [sort == 0, sort == 1, sort == 2, unit.kind.value / 16, unit.reduced, unit.disrupted, unit.spent]
    halves += [formation.hq * (formation.host == unit.index), unit.rider >= 0]
    halves += [formation.kind.index == known.active and not unit.done]
    cells[: len(halves)] += np.array(halves) / 2
    address = (unit.index + 1) / MOST_UNITS
    cells[len(halves)] = cells[len(halves)] or address
    cells[len(halves) + 1] = address


def _write_facts(cells: NDArray[np.float32], known: Position, seat: int) -> None:
    spells = [max(0, until + 1 - known.turn) / 12 * (until > 0) for until in (known.fog_until, known.rain_until)]
    facts = [seat, known.turn / known.options.turn_limit, *spells, known.end_chits / 6]
    facts += [known.cup.count(chit) / 6 for chit in (END_TURN, CHAOS, DESIGNATED, AIR, AIR + 1)]
    facts += [known.step == step for step in range(TRUCE + 1)] + [known.mission == mission for mission in range(4)]
    facts += [count / 8 for count in known.stock] + [(sector + 1) / 3 for sector in known.sectors]
    cells[: len(facts)] = facts
    for index, formation in enumerate(known.formations):
        column = [formation.arrived, known.cup.count(index) / 2, formation.activations / 7, index == known.active]
        column += [count / 8 for count in formation.missions]
        cells[COLUMNS + index : 8 * COLUMNS : COLUMNS] = column
    places = [(unit.place + 1) / (EXITED + 1) for unit in known.units]
    cells[8 * COLUMNS : 8 * COLUMNS + len(places)] = places
    cells[11 * COLUMNS : 11 * COLUMNS + len(places)] = [unit.kind.support / 4 for unit in known.units]
