"""Where a good defender hides each sort of platoon, before there are any clues."""

from functools import lru_cache
from typing import Any, Final

import numpy as np

from scenarios.rhine.battle.platoon import GERMANS, Platoon
from scenarios.rhine.battle.position import Battle, Mission
from scenarios.rhine.battle.rules.mission.siting import goals_of, posts_of
from scenarios.rhine.battle.rules.setup.hidden_placement import SUPPORT_RANGE, duty_of, goals_for, traffic_of
from scenarios.rhine.battle.table import COLUMNS, GRID, Table

# The share of platoons that are put anywhere at all, since not every defender thinks alike.
WHIM: Final = 0.1
# A field of fire is judged by the busiest hexes of each row: so many.
BUSIEST: Final = 4
WATCHES: Final = 16  # hexes, for a platoon with no direct fire

FEATURES: Final = (
    "conceals", "hides", "depth", "depth squared", "centre", "traffic", "field of fire",
    "at a post", "near a post", "at key ground", "from a goal",
)  # fmt: skip
# By role, the log-odds that each feature adds to a hex. `python -m benchmarks.guessing --fit` fits them to `thorough`.
TASTES: Final[dict[str, tuple[float, ...]]] = {
    "armour": (2.0, 0.1, 6.9, -6.5, 3.5, -0.2, 6.4, 0.1, 0.4, -0.9, -1.9),
    "attack": (0.6, 1.1, -2.9, -3.3, 1.2, 0.0, -0.2, 0.0, 0.0, 0.0, -6.4),
    "fixed": (0.8, -0.4, 6.4, -6.1, 1.2, -3.6, 3.6, 0.1, 5.5, -0.6, -0.2),
    "infantry": (0.4, 0.0, 9.0, -9.3, -0.1, 2.4, 1.8, 2.9, 3.8, -1.0, -0.9),
    "overwatch": (0.3, -0.5, -3.4, -3.3, 0.4, -0.2, 1.3, 0.0, 0.0, 0.0, -3.6),
    "rear": (0.9, 0.6, 4.1, -1.1, 2.1, 2.5, 3.8, 0.5, 0.4, -0.4, 0.4),
    "watch": (2.8, 1.2, -3.9, 5.3, 0.7, -2.1, 6.4, 0.2, -0.2, -0.9, 1.0),
}


def role_of(battle: Battle, platoon: Platoon) -> str:
    if battle.mission.attacker != GERMANS:
        return duty_of(battle, platoon)
    if platoon.kind.battery:
        return "rear"
    return "overwatch" if platoon.sort == "gun" or platoon.kind.role == "observer" else "attack"


def chances(battle: Battle, role: str, reach: int) -> Any:
    """For each hex of the German zone, the chance that a platoon with this role and range of fire is put there."""
    sites = len(battle.table.zones[GERMANS])
    if battle.encounter.house.placement == "random":
        return np.full(sites, 1 / sites)
    return _chances(battle.table, battle.mission, goals_for(battle), role, reach)


@lru_cache(maxsize=256)
def _chances(table: Table, mission: Mission, goals: tuple[int, ...], role: str, reach: int) -> Any:
    odds = np.exp((features(table, mission, goals, reach) * np.array(TASTES[role])).sum(axis=1))
    return (1 - WHIM) * odds / odds.sum() + WHIM / len(odds)


def distances(table: Table, hexes: list[int]) -> Any:
    """By each of `hexes`, and each hex of the German zone."""
    rows = np.frombuffer(b"".join([bytes(GRID.distances(hex_)) for hex_ in hexes]), np.uint8)
    return rows.reshape(len(hexes), GRID.size)[:, zone_of(table)]


@lru_cache(maxsize=32)
def zone_of(table: Table) -> Any:
    return np.array(table.zones[GERMANS])


def features(table: Table, mission: Mission, goals: tuple[int, ...], reach: int) -> Any:
    """By hex of the German zone, and by feature."""
    ground, seen, ranges = _survey(table, mission, goals)
    fire = (seen * (ranges <= (reach or WATCHES))).sum(axis=0)
    found = {**ground, "field of fire": fire / (fire.max() or 1.0)}
    return np.column_stack([found[name] for name in FEATURES])


@lru_cache(maxsize=32)
def _survey(table: Table, mission: Mission, goals: tuple[int, ...]) -> tuple[dict[str, Any], Any, Any]:
    """The features that no weapon changes. Then, by busy hex and site: its traffic if it is seen, and its range."""
    traffic: Any = traffic_of(table, goals, table.book.mechanics.placement.detour)
    zone, posts = zone_of(table), posts_of(mission)
    rows = zone // COLUMNS
    depth = (rows - rows[0]) / max(1, rows[-1] - rows[0])
    beyond = distances(table, [post.centre for post in posts]) - np.array([post.reach for post in posts])[:, None]
    centres = [goal.centre for goal in goals_of(mission)] or list(goals)
    ground = {
        "conceals": np.frombuffer(table.conceals, np.uint8)[zone],
        "hides": np.frombuffer(table.hides, np.uint8)[zone],
        "depth": depth,
        "depth squared": depth * depth,
        "centre": 1 - abs(2 * (zone % COLUMNS) / (table.frame.columns - 1) - 1),
        "traffic": np.sqrt(traffic[zone]),
        "at a post": (beyond <= 0).any(axis=0),
        "near a post": (beyond <= SUPPORT_RANGE).any(axis=0),
        "at key ground": (distances(table, list(mission.key_ground)) <= 1).any(axis=0),
        "from a goal": distances(table, centres).min(axis=0) / 10,
    }
    busy = list(mission.key_ground) if mission.attacker == GERMANS else []
    busy = busy or _busy_hexes(table, traffic)
    seen = np.array([np.frombuffer(table.sight.row(hex_), np.uint8)[zone] for hex_ in busy])
    return ground, seen * (1.0 if mission.attacker == GERMANS else traffic[busy][:, None]), distances(table, busy)


def _busy_hexes(table: Table, traffic: Any) -> list[int]:
    """In the German half."""
    by_row = np.argsort(-traffic.reshape(-1, COLUMNS).round(4), axis=1, kind="stable")[:, :BUSIEST].tolist()
    return [
        GRID.index(column, row) for row in range(table.halfway // COLUMNS, table.frame.rows) for column in by_row[row]
    ]
