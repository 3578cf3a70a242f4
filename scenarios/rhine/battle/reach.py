"""Where a platoon may go. Only what its side knows counts: a hidden enemy never bars a move."""

from collections.abc import Collection

from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.table import COLUMNS, FAR_EDGE, GRID, HALFWAY
from scenarios.rhine.battle.works import known_works, stops

Path = tuple[int, ...]
Paths = dict[int, Path]


def allowances(battle: Battle, platoon: Platoon, cap: int = 99) -> tuple[int, int, int]:
    """BAT-2.1, 7.1: the hexes that it may move by road, in the open and over rough ground."""
    mobility = platoon.mobility
    if battle.night:
        cap = min(cap, battle.book.mechanics.movement.night_cap)
    return min(mobility.road, cap), min(mobility.open, cap), min(mobility.rough, cap)


def crowded(battle: Battle, platoon: Platoon) -> list[int]:
    """BAT-2.2: the friends' hexes where it may not stop."""
    if platoon.kind.shares_hex:
        return []
    return [f.hex for f in battle.platoons(platoon.side) if f.hex >= 0 and f is not platoon and not f.kind.shares_hex]


def moves(battle: Battle, platoon: Platoon, cap: int = 99) -> Paths:
    """Each hex where a normal move may end, with the path that the platoon would take."""
    if not platoon.can_move:
        return {}
    paths = _paths(battle, platoon, allowances(battle, platoon, cap))
    for hex_ in crowded(battle, platoon):
        paths.pop(hex_, None)
    return _retreats(battle, platoon, paths) if platoon.pinned else paths


def doubles(battle: Battle, platoon: Platoon) -> Paths:
    """BAT-2.3, 7.1: twice as far over easy ground, by day, and not into the enemy's half."""
    ours = platoon.side == ALLIES
    road, open_, _ = allowances(battle, platoon)
    if battle.night or platoon.pinned or not platoon.can_move:
        return {}
    blocked = _enemy_hexes(battle, platoon) + known_works(battle, platoon)
    paths = _flood(battle, platoon, (2 * road, 2 * open_, 0), blocked)
    taken = crowded(battle, platoon)
    return {hex_: path for hex_, path in paths.items() if (hex_ < HALFWAY) == ours and hex_ not in taken}


def way_out(battle: Battle, platoon: Platoon) -> Path | None:
    """RFR-18.4: the path to the German edge, if an Allied platoon has a hex to spare for leaving it."""
    if platoon.side != ALLIES or platoon.pinned or not platoon.can_move:
        return None
    if platoon.hex in FAR_EDGE:
        return ()
    road, open_, rough = allowances(battle, platoon)
    if platoon.hex + max(road, open_) * COLUMNS < FAR_EDGE.start:
        return None
    paths = _paths(battle, platoon, (road - 1, open_ - 1, rough - 1))
    taken = crowded(battle, platoon)
    ways = [path for hex_, path in paths.items() if hex_ in FAR_EDGE and hex_ not in taken]
    return min(ways, key=lambda path: (_trouble(battle, path), len(path), path), default=None)


def _trouble(battle: Battle, path: Path) -> int:
    return sum([battle.table.going[hex_] + 2 * (hex_ in battle.found) for hex_ in path])


def _enemy_hexes(battle: Battle, platoon: Platoon) -> list[int]:
    return [enemy.hex for enemy in battle.known_enemies(platoon.side)]


def _paths(battle: Battle, platoon: Platoon, allowed: tuple[int, int, int]) -> Paths:
    """A path goes round known works if it can, and otherwise through those that it may cross."""
    enemies, works = _enemy_hexes(battle, platoon), known_works(battle, platoon)
    paths = _flood(battle, platoon, allowed, enemies + works)
    if works:
        barred = [hex_ for hex_ in works if stops(battle.works[hex_], platoon)]
        paths = {**_flood(battle, platoon, allowed, enemies + barred), **paths}
    return paths


def _flood(battle: Battle, platoon: Platoon, allowed: tuple[int, int, int], blocked: Collection[int]) -> Paths:
    """BAT-2.1: the worst ground crossed sets the allowance. Easier going is preferred."""
    table, here = battle.table, platoon.hex
    road, open_, rough = allowed
    paths: Paths = {}
    if rough > 0:
        paths.update(table.across_country(platoon.mobility).reach(here, rough, blocked))
    if open_ > 0:
        paths.update(table.in_the_open().reach(here, open_, blocked))
    if road > 0 and table.map.on_road(here):
        paths.update(table.by_road().reach(here, road, blocked))
    return paths


def _retreats(battle: Battle, platoon: Platoon, paths: Paths) -> Paths:
    """BAT-3.7: pinned troops move neither towards the enemy's edge nor nearer to the nearest enemy."""
    enemies = [GRID.distances(hex_) for hex_ in _enemy_hexes(battle, platoon)]
    forward = 1 if platoon.side == ALLIES else -1

    def gap(hex_: int) -> int:
        return min([distances[hex_] for distances in enemies], default=0)

    row, now = GRID.row(platoon.hex), gap(platoon.hex)
    return {h: path for h, path in paths.items() if (GRID.row(h) - row) * forward <= 0 and gap(h) >= now}
