"""The battle as a stack of planes, one cell a hex. Agents are trained on it, so it must not change."""

from functools import lru_cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from scenarios.rhine.battle import works
from scenarios.rhine.battle.battle import OVER, STEPS, Battle
from scenarios.rhine.battle.decisions import in_hand
from scenarios.rhine.battle.platoon import ALLIES, UNPICKED, WAITING, Platoon
from scenarios.rhine.battle.table import COLUMNS, HEXES, IMPASSABLE, ROWS, Table
from scenarios.rhine.battle.victory import exits_made, exits_needed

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
    planes[: len(GROUND)] = _ground(battle.table)
    for hex_, _ in battle.smoke:
        planes[PLANES.index("smoke"), hex_] = 1
    for hex_, work in battle.works.items():
        planes[PLANES.index(work), hex_] = 1
    for first, platoons in ((OWN, battle.platoons(side)), (OWN + len(PLATOON), battle.platoons(1 - side))):
        # Where two share a hex, the fighting platoon is drawn over the other.
        for index, platoon in sorted(enumerate(platoons), key=lambda pair: not pair[1].kind.shares_hex):
            if platoon.on_table:
                planes[first : first + len(PLATOON), platoon.hex] = _features(platoon, index)
    platoon_in_hand = in_hand(battle) if battle.step != OVER else None
    if platoon_in_hand is not None and platoon_in_hand.on_table:
        planes[PLANES.index("in hand"), platoon_in_hand.hex] = 1
    _write_facts(planes[-1].reshape(ROWS, COLUMNS), battle, side, platoon_in_hand)
    return planes.reshape(SHAPE)


def _features(platoon: Platoon, address: int) -> list[float]:
    kind, lead = platoon.kind, platoon.kind.teams[0]
    anti_tank = max([weapon.anti_tank for team, _ in kind.groups for weapon in team.weapons], default=0)
    sizes = [
        (address + 1) / 48,
        platoon.value / 600,
        platoon.fighters.bit_count() / 16,
        platoon.working.bit_count() / 16,
    ]
    arms = [(lead.armour[0] + lead.armoured) / 12, anti_tank / 16, lead.range / 14, kind.battery > 0, kind.role == "hq"]
    ratings = [platoon.skill / 2, platoon.motivation / 2, platoon.facing / 5]
    flags = [platoon.hidden, platoon.dug_in, platoon.pinned, platoon.mounted, platoon.moved, platoon.fired]
    return [min(1.0, feature) for feature in (1.0, *sizes, *arms, *ratings, *flags, platoon.done or platoon.held)]


def _write_facts(plane: NDArray[np.float32], battle: Battle, side: int, platoon: Platoon | None) -> None:
    """Row 1 is the situation, row 2 the platoon in hand, and rows 3 and 4 the Allies yet to deploy."""
    encounter = battle.encounter
    facts: list[float] = [side == ALLIES, battle.side == ALLIES, battle.turn / 8, battle.night, encounter.size / 2100]
    facts += [battle.step == step for step in STEPS]
    facts += [encounter.weather == weather for weather in ("snow", "rain", "fog")]
    facts += [
        exits_made(battle) / exits_needed(battle),
        battle.air_dice / 7,
        battle.flight / 3,
        len(battle.questions) > 0,
    ]
    plane[0, : len(facts)] = np.minimum(facts, 1)
    if platoon is not None:
        plane[1, : len(PLATOON)] = _features(platoon, battle.platoons(platoon.side).index(platoon))
    for index, ally in enumerate(battle.allies):
        sign = {WAITING: 1, UNPICKED: -1}.get(ally.place, 0)
        plane[2 + index // COLUMNS, index % COLUMNS] = sign * min(1.0, ally.value / 600)
