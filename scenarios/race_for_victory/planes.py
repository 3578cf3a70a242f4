"""The position as a stack of planes, one cell a hex. Agents are trained on it, so it must not change."""

from functools import lru_cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from scenarios.race_for_victory.ground import HEXES, NOTHING, Ground
from scenarios.race_for_victory.race import AIR, CHAOS, DESIGNATED, END_TURN, TRUCE, Race
from scenarios.race_for_victory.rulebook import MOST_UNITS
from scenarios.race_for_victory.schema import COLUMNS, ROWS
from scenarios.race_for_victory.units import EXITED, Unit

GROUND: Final = ("land", "cover", "obstacle", "hill", "road", "village")
MARKS: Final = ("clutter", "held", "bridge hits", "objective", "in hand")
UNITS: Final = (
    "vehicles", "infantry", "helicopters", "value", "reduced", "disrupted", "spent", "hq", "loaded", "active",
    "address", "last address",
)  # fmt: skip
PLANES: Final = (*GROUND, *MARKS, *[f"{side} {name}" for side in ("own", "enemy") for name in UNITS], "facts")
SHAPE: Final = (len(PLANES), ROWS, COLUMNS)
_OWN: Final = len(GROUND) + len(MARKS)


@lru_cache(maxsize=8)
def _ground(ground: Ground) -> NDArray[np.float32]:
    land = np.isin(np.arange(HEXES), ground.land)
    halves = [[value / 2 for value in table] for table in (ground.cover, ground.obstacle)]
    road, village = [ground.map.on_road(h) for h in range(HEXES)], [at != NOTHING for at in ground.village_at]
    return np.array([land, *halves, list(ground.level), road, village], np.float32)


def race_planes(race: Race, seat: int) -> NDArray[np.float32]:
    planes, first = np.zeros((len(PLANES), HEXES), np.float32), len(GROUND)
    planes[:first] = _ground(race.ground)
    planes[0, race.fallen] = 0
    planes[first] = np.frombuffer(race.clutter, np.uint8) / 2
    planes[first + 1] = np.array([0, 1, -1] if seat == 0 else [0, -1, 1])[np.frombuffer(race.holders, np.uint8)]
    planes[first + 2, race.ground.bridges] = np.array(race.bridge_hits) / 13
    if race.active >= 0 and race.formations[race.active].objective >= 0:
        planes[first + 3, race.formations[race.active].objective] = 1
    for unit in race.units:
        if unit.hex >= 0:
            _write_unit(planes[_OWN + len(UNITS) * (unit.side != seat) :, unit.hex], race, unit)
            planes[first + 4, unit.hex] += unit.index == race.selected
    _write_facts(planes[-1], race, seat)
    return np.clip(planes, -1, 1, out=planes).reshape(SHAPE)


def _write_unit(cells: NDArray[np.float32], race: Race, unit: Unit) -> None:
    """Those in one hex add up, a half each."""
    formation, sort = race.formation_of(unit), unit.kind.sort
    halves = [sort == 0, sort == 1, sort == 2, unit.kind.value / 16, unit.reduced, unit.disrupted, unit.spent]
    halves += [formation.hq * (formation.host == unit.index), unit.rider >= 0]
    halves += [formation.kind.index == race.active and not unit.done]
    cells[: len(halves)] += np.array(halves) / 2
    address = (unit.index + 1) / MOST_UNITS
    cells[len(halves)] = cells[len(halves)] or address
    cells[len(halves) + 1] = address


def _write_facts(cells: NDArray[np.float32], race: Race, seat: int) -> None:
    spells = [max(0, until + 1 - race.turn) / 12 * (until > 0) for until in (race.fog_until, race.rain_until)]
    facts = [seat, race.turn / race.terms.turn_limit, *spells, race.end_chits / 6]
    facts += [race.cup.count(chit) / 6 for chit in (END_TURN, CHAOS, DESIGNATED, AIR, AIR + 1)]
    facts += [race.step == step for step in range(TRUCE + 1)] + [race.mission == mission for mission in range(4)]
    facts += [count / 8 for count in race.stock] + [(sector + 1) / 3 for sector in race.sectors]
    cells[: len(facts)] = facts
    for index, formation in enumerate(race.formations):
        column = [formation.arrived, race.cup.count(index) / 2, formation.activations / 7, index == race.active]
        column += [count / 8 for count in formation.missions]
        cells[COLUMNS + index : 8 * COLUMNS : COLUMNS] = column
    places = [(unit.place + 1) / (EXITED + 1) for unit in race.units]
    cells[8 * COLUMNS : 8 * COLUMNS + len(places)] = places
    cells[11 * COLUMNS : 11 * COLUMNS + len(places)] = [unit.kind.support / 4 for unit in race.units]
