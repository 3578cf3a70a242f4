"""The position as a stack of planes, one cell a hex. Agents are trained on it, so it must not change."""

from functools import lru_cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from scenarios.toppling.ground import CITY, FAR, HEXES, RHINE, Ground
from scenarios.toppling.rulebook import MOST_UNITS
from scenarios.toppling.schema import COLUMNS, ROWS
from scenarios.toppling.supply import repaired, supply_area
from scenarios.toppling.units import ALLIES, SURRENDERED, Unit
from scenarios.toppling.victory import victory_points
from scenarios.toppling.war import OVER, War

GROUND: Final = ("terrain", "vp", "westwall", "east of the rhine", "river", "bridge", "rail")
MARKS: Final = ("control", "repaired", "in hand", "battle")
UNITS: Final = (
    "strength",
    "steps",
    "armour",
    "ss",
    "hq",
    "leader",
    "engineer",
    "unsupplied",
    "unmoved",
    "supply",
    "zone",
)
PLANES: Final = (*GROUND, *MARKS, *[f"{side} {name}" for side in ("own", "enemy") for name in UNITS], "facts")
SHAPE: Final = (len(PLANES), ROWS, COLUMNS)
_OWN: Final = len(GROUND) + len(MARKS)
_SCALES: Final = np.array([48, 8, 8, 2, 2, 2, 4, 2, 4], np.float32)


@lru_cache(maxsize=8)
def _ground(ground: Ground) -> NDArray[np.float32]:
    planes = np.zeros((len(GROUND), HEXES), np.float32)
    planes[:4] = [np.array(ground.terrain) / CITY, np.array(ground.vp) / 8, ground.westwall, ground.beyond]
    for west, east in ground.rivers:
        planes[4, east] = max(planes[4, east], min(RHINE, ground.crossing(west, east)) / RHINE)
    planes[5, [hex_ for bridge in ground.bridges for hex_ in bridge]] = 1
    planes[6, [hex_ for line in ground.lines + ground.laterals for hex_ in line]] = 1
    return planes


def war_planes(war: War, seat: int) -> NDArray[np.float32]:
    planes, first = np.zeros((len(PLANES), HEXES), np.float32), len(GROUND)
    planes[:first] = _ground(war.ground)
    planes[first] = np.where(np.array(war.control) == seat, 1, -1) * (planes[0] > 0)
    planes[first + 1, repaired(war)] = 1
    if war.selected >= 0 and war.units[war.selected].hex >= 0:
        planes[first + 2, war.units[war.selected].hex] = 1
    if war.battle and war.battle.target >= 0:
        planes[first + 3, [war.units[index].hex for index in war.battle.attackers if war.units[index].hex >= 0]] = 0.5
        planes[first + 3, war.battle.target] = 1
    _write_side(planes[_OWN:], war, seat)
    _write_side(planes[_OWN + len(UNITS) :], war, 1 - seat)
    _write_facts(planes[-1], war, seat)
    return np.clip(planes, -1, 1, out=planes).reshape(SHAPE)


def _counts(unit: Unit) -> tuple[int, ...]:
    kind = unit.listing
    printed = unit.steps * kind.armoured_corps, kind.ss, kind.hq, kind.rating, kind.engineer
    return unit.strength, unit.steps, *printed, not unit.supplied, not unit.moved


def _write_side(planes: NDArray[np.float32], war: War, side: int) -> None:
    if units := war.on_map(side):
        np.add.at(planes[: len(_SCALES)].T, [unit.hex for unit in units], np.array([*map(_counts, units)]) / _SCALES)
    planes[len(_SCALES)] = np.array(supply_area(war, side)) < FAR
    planes[len(_SCALES) + 1] = np.array(war.zones[side]) > 0


def _write_facts(cells: NDArray[np.float32], war: War, seat: int) -> None:
    """Two rows of facts, and then each unit's column and row, by its number in the actions."""
    facts: list[float] = [seat, war.turn / war.terms.turns, war.phasing == ALLIES, war.exploiting, war.hard_winter]
    facts += [war.herbstnebel > 0, war.rommel.hex >= 0, war.rommel_ill, war.westwall_breached, war.points / 16]
    facts += [war.step == step for step in range(OVER + 1)]
    battle = war.battle
    for side in (seat, 1 - seat):
        facts += [war.asps[side] / 32, war.air[side] / 4, war.assets[side] / 4, victory_points(war, side) / 48]
        facts += [battle.air[side], battle.assets[side], battle.owed[side] / 5] if battle else [0, 0, 0]
    facts += [bool(battle and battle.oversupplied), (war.selected + 1) / MOST_UNITS]
    cells[: len(facts)] = facts
    hexes, first = np.array([unit.hex for unit in war.units]), 2 * COLUMNS
    fates = [-(unit.fate + 1) / (SURRENDERED + 1) for unit in war.units]
    cells[first : first + len(hexes)] = np.where(hexes < 0, fates, hexes % COLUMNS / COLUMNS)
    cells[first + MOST_UNITS :][: len(hexes)] = np.where(hexes < 0, fates, hexes // COLUMNS / ROWS)
