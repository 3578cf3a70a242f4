"""The battle as a stack of planes, one cell a hex. Agents are trained on it, so it must not change."""

from functools import lru_cache
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from scenarios.rhine.battle import works
from scenarios.rhine.battle.battle import OVER, STEPS, Battle
from scenarios.rhine.battle.decisions import in_hand
from scenarios.rhine.battle.platoon import ALLIES, UNPICKED, WAITING, Platoon
from scenarios.rhine.battle.table import COLUMNS, HEXES, IMPASSABLE, ROWS, Table
from scenarios.rhine.battle.victory import exits_made, exits_needed
from scenarios.rhine.profiles import teams_in

GROUND: Final = ("going", "conceals", "hides", "bulletproof", "road")
MARKS: Final = ("smoke", works.MINES, works.WIRE, works.OBSTACLE, "in hand")
PLATOON: Final = (
    "present", "address", "value", "teams", "working", "armour", "anti-tank", "range", "battery", "hq",
    "skill", "motivation", "facing", "hidden", "dug in", "pinned", "mounted", "moved", "fired", "acted",
)  # fmt: skip
PLANES: Final = (*GROUND, *MARKS, *[f"{side} {name}" for side in ("own", "enemy") for name in PLATOON], "facts")
SHAPE: Final = (len(PLANES), ROWS, COLUMNS)
OWN: Final = len(GROUND) + len(MARKS)


@lru_cache(maxsize=48)
def _ground(table: Table) -> NDArray[np.float32]:
    road = [table.map.on_road(hex_) for hex_ in range(HEXES)]
    going = [going / IMPASSABLE for going in table.going]
    return np.array([going, list(table.conceals), list(table.hides), list(table.bulletproof), road], np.float32)


def battle_planes(battle: Battle, side: int) -> NDArray[np.float32]:
    planes = np.zeros((len(PLANES), HEXES), np.float32)
    cells: Any = planes.reshape(-1).data
    planes[: len(GROUND)] = _ground(battle.table)
    for hex_, _ in battle.smoke:
        planes[PLANES.index("smoke"), hex_] = 1
    for hex_, work in battle.works.items():
        planes[PLANES.index(work), hex_] = 1
    for first, platoons in ((OWN, battle.platoons(side)), (OWN + len(PLATOON), battle.platoons(1 - side))):
        # Where two share a hex, the fighting platoon is drawn over the other.
        for following in (True, False):
            for index, platoon in enumerate(platoons):
                if platoon.on_table and platoon.kind.shares_hex == following:
                    _write(cells, first * HEXES + platoon.hex, HEXES, _features(platoon, index))
    platoon_in_hand = in_hand(battle) if battle.step != OVER else None
    if platoon_in_hand is not None and platoon_in_hand.on_table:
        planes[PLANES.index("in hand"), platoon_in_hand.hex] = 1
    _write_facts(cells, battle, side, platoon_in_hand)
    return planes.reshape(SHAPE)


def _write(cells: Any, start: int, stride: int, values: list[float]) -> None:
    """Most are 0, and need no writing."""
    for n, value in enumerate(values):
        if value:
            cells[start + n * stride] = min(1.0, value)


def _ones(flags: list[bool]) -> list[float]:
    return [1.0 if flag else 0.0 for flag in flags]


def _features(platoon: Platoon, address: int) -> list[float]:
    kind, lead, anti_tank = platoon.kind, platoon.kind.teams[0], 0
    for team, _ in kind.groups:
        for weapon in team.weapons:
            anti_tank = max(anti_tank, weapon.anti_tank)
    sizes = [(address + 1) / 48, platoon.value / 600, teams_in(platoon.fighters) / 16, teams_in(platoon.working) / 16]
    arms = [(lead.armour[0] + lead.armoured) / 12, anti_tank / 16, lead.range / 14]
    roles = _ones([kind.battery > 0, kind.role == "hq"])
    ratings = [platoon.skill / 2, platoon.motivation / 2, platoon.facing / 5]
    flags = [platoon.hidden, platoon.dug_in, platoon.pinned, platoon.mounted, platoon.moved, platoon.fired]
    return [1.0, *sizes, *arms, *roles, *ratings, *_ones([*flags, platoon.done or platoon.held])]


def _write_facts(cells: Any, battle: Battle, side: int, platoon: Platoon | None) -> None:
    """Row 1 is the situation, row 2 the platoon in hand, and rows 3 and 4 the Allies yet to deploy."""
    encounter, first = battle.encounter, (len(PLANES) - 1) * HEXES
    facts = [*_ones([side == ALLIES, battle.side == ALLIES]), battle.turn / 8, *_ones([battle.night])]
    facts += [encounter.size / 2100, *_ones([battle.step == step for step in STEPS])]
    facts += _ones([encounter.weather == weather for weather in ("snow", "rain", "fog")])
    facts += [exits_made(battle) / exits_needed(battle), battle.air_dice / 7, battle.flight / 3]
    _write(cells, first, 1, facts + _ones([len(battle.questions) > 0]))
    if platoon is not None:
        _write(cells, first + COLUMNS, 1, _features(platoon, battle.platoons(platoon.side).index(platoon)))
    for index, ally in enumerate(battle.allies):
        if ally.place in (WAITING, UNPICKED):
            cells[first + 2 * COLUMNS + index] = min(1.0, ally.value / 600) * (1 if ally.place == WAITING else -1)
