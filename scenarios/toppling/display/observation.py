"""The position as a stack of planes, with one cell a hex. Agents are trained on it, so it must not change."""

from functools import lru_cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from scenarios.toppling.data.ground import CITY, FAR, HEXES, RHINE, Ground
from scenarios.toppling.data.rulebook import ALLIES, MOST_UNITS
from scenarios.toppling.data.schema import COLUMNS, ROWS
from scenarios.toppling.position import OVER, SURRENDERED, Position, Unit
from scenarios.toppling.rules.attacks import attackers_of
from scenarios.toppling.rules.supply import repaired, supply_area
from scenarios.toppling.rules.victory import victory_points
from umpire_ai.toolkit import Planes

GROUND: Final = ("terrain", "vp", "westwall", "east of the rhine", "river", "bridge", "rail")
MARKS: Final = ("control", "repaired", "in hand", "battle")
# Each side has a plane for each of these. It holds the total for the counters in a hex, divided by the scale.
COUNTS: Final = ("strength", "steps", "armour", "ss", "hq", "leader", "engineer", "unsupplied", "unmoved")
_SCALES: Final = np.array([48, 8, 8, 2, 2, 2, 4, 2, 4], np.float32)
_SIDES: Final = [f"{side} {name}" for side in ("own", "enemy") for name in (*COUNTS, "supply", "zone")]
PLANES: Final = (*GROUND, *MARKS, *_SIDES, "facts")


@lru_cache(maxsize=8)
def _ground(ground: Ground) -> NDArray[np.float32]:
    planes = np.zeros((len(GROUND), HEXES), np.float32)
    planes[:4] = [np.array(ground.terrain) / CITY, np.array(ground.vp) / 8, ground.westwall, ground.east_of_rhine]
    for west, east in ground.rivers:
        planes[4, east] = max(planes[4, east], min(RHINE, ground.crossing(west, east)) / RHINE)
    planes[5, [hex_ for bridge in ground.bridges for hex_ in bridge]] = 1
    planes[6, [hex_ for line in ground.lines + ground.laterals for hex_ in line]] = 1
    return planes


def observe(known: Position, seat: int, planes: Planes) -> None:
    planes.block("terrain", len(GROUND))[:] = _ground(known.ground)
    planes["control"][:] = np.where(np.array(known.control) == seat, 1, -1) * (planes["terrain"] > 0)
    planes["repaired"][repaired(known)] = 1
    if known.selected >= 0 and known.picked.hex >= 0:
        planes["in hand"][known.picked.hex] = 1
    if known.battle and known.battle.target >= 0:
        planes["battle"][[unit.hex for unit in attackers_of(known, known.battle)]] = 0.5
        planes["battle"][known.battle.target] = 1
    for whose, side in [("own", seat), ("enemy", 1 - seat)]:
        if units := known.on_map(side):
            counts = np.array([_counts(unit) for unit in units]) / _SCALES
            np.add.at(planes.block(f"{whose} strength", len(COUNTS)).T, [unit.hex for unit in units], counts)
        planes[f"{whose} supply"][:] = np.array(supply_area(known, side)) < FAR
        planes[f"{whose} zone"][:] = np.array(known.zones[side]) > 0
    _write_facts(planes["facts"], known, seat)


def _counts(unit: Unit) -> tuple[int, ...]:
    kind = unit.listing
    printed = unit.steps * kind.armoured_corps, kind.ss, kind.hq, kind.rating, kind.engineer
    return unit.strength, unit.steps, *printed, not unit.supplied, not unit.moved


def _write_facts(cells: NDArray[np.float32], known: Position, seat: int) -> None:
    """The first two rows hold general facts. Each unit's column follows, by its index, and then each unit's row."""
    facts: list[float] = [seat, known.turn / known.options.turn_limit, known.phasing == ALLIES, known.exploiting]
    facts += [known.hard_winter, known.herbstnebel > 0, known.rommel.hex >= 0, known.rommel_ill]
    facts += [known.westwall_breached, known.points / 16]
    facts += [known.step == step for step in range(OVER + 1)]
    battle = known.battle
    for side in (seat, 1 - seat):
        facts += [known.asps[side] / 32, known.air[side] / 4, known.assets[side] / 4, victory_points(known, side) / 48]
        facts += [battle.air[side], battle.assets[side], battle.owed[side] / 5] if battle else [0, 0, 0]
    facts += [bool(battle and battle.oversupplied), (known.selected + 1) / MOST_UNITS]
    cells[: len(facts)] = facts
    hexes, first = np.array([unit.hex for unit in known.units]), 2 * COLUMNS
    fates = [-(unit.fate + 1) / (SURRENDERED + 1) for unit in known.units]
    cells[first : first + len(hexes)] = np.where(hexes < 0, fates, hexes % COLUMNS / COLUMNS)
    cells[first + MOST_UNITS :][: len(hexes)] = np.where(hexes < 0, fates, hexes // COLUMNS / ROWS)
