"""Hidden placement (RFR-15.1).

Each German platoon and work is scored for what it would cost an attacker, hex by hex. The optimiser then mixes layouts,
so that even the attacker's best route costs him dearly.
"""

from collections.abc import Container
from functools import cache, lru_cache, partial
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pathing import Flood
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules import works
from scenarios.rhine.battle.rules.gunnery.estimates import LEAST_WORTH, expected_loss
from scenarios.rhine.battle.rules.gunnery.volley import Shot, Troops
from scenarios.rhine.battle.rules.mission.siting import Goal, goal_hexes, posts_of
from scenarios.rhine.battle.rules.setup.deployment import deploy
from scenarios.rhine.battle.rules.setup.lanes import RANGES, Lanes
from scenarios.rhine.battle.rules.sight import guns_of
from scenarios.rhine.battle.table import (
    COLUMNS,
    GRID,
    HEXES,
    Table,
)
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.roster import VETERAN
from umpire_ai import Dice
from umpire_ai.optimise.placement import (
    Approach,
    Piece,
    attack_lanes,
    maximin_layouts,
    quick_layouts,
    random_layout,
)
from umpire_ai.optimise.solver import answered
from umpire_ai.toolkit import derive_seed

ROUNDS: Final = 20
SECTORS: Final = 4
# Guns and bunkers cover their post from up to so many hexes further off than infantry guard it.
SUPPORT_RANGE: Final = 3
SLOW: Final = ("fixed", "infantry")

Floats = NDArray[np.float32]

ATTACKERS: Final = ("sherman-troop", "rifle-platoon")


class Effort(NamedTuple):
    """What quick placement spends on a table."""

    lanes: int
    rounds: int


# A pool's table is fought over again and again, so it needs a richer mix than one that is seen once.
FOR_A_POOL: Final = Effort(24, 12)
FOR_ONE_BATTLE: Final = Effort(8, 4)


class Survey(NamedTuple):
    """What the payoffs need of a table."""

    sites: list[int]
    approaches: list[Approach]
    ranges: NDArray[np.uint8]  # by site and hex
    bearings: NDArray[np.uint8]
    cover: Floats
    depth: Floats
    centre: Floats


def hide_germans(battle: Battle, seed: int) -> None:
    """Place every platoon and work that the German seat has not placed itself."""
    method, waiting = battle.encounter.house.placement, [p for p in battle.germans if not p.on_table]
    if not waiting and not battle.unsited:
        return
    if method == "random":
        layout = random_layout(_still_to_place(battle, _unscored_pieces(battle)), seed)
    else:
        survey = survey_of(battle.table, goals_for(battle))
        effort = FOR_ONE_BATTLE if battle.encounter.house.pool is None else FOR_A_POOL
        lanes = lanes_of(battle.table, goals_for(battle), effort.lanes) if method == "quick" else None
        pieces = _still_to_place(battle, pieces_of(battle, survey, seed, lanes))
        # Quick placement uses no solver, but its sums may be rounded differently on another machine.
        solve = partial(_optimised, pieces, survey, lanes, effort.rounds, seed)
        layout = answered(battle.journal, "hiding places", solve, lambda sites, _: _is_legal(pieces, sites))
    for platoon, site in zip(waiting, layout, strict=False):
        deploy(battle, platoon, site)
    for work, site in zip(battle.unsited, layout[len(waiting) :], strict=True):
        works.build(battle, work, site)
    battle.unsited = ()


def _still_to_place(battle: Battle, pieces: list[Piece]) -> list[Piece]:
    """The pieces that are not yet on the table, without the sites that have been taken."""
    placed = {n: platoon.hex for n, platoon in enumerate(battle.germans) if platoon.on_table}
    if not placed:
        return pieces
    taken = set(placed.values()), set(battle.works)  # by layer
    return [_without(piece, taken[piece.layer]) for n, piece in enumerate(pieces) if n not in placed]


def _without(piece: Piece, taken: set[int]) -> Piece:
    kept = [n for n, site in enumerate(piece.sites) if site not in taken]
    merit = None if piece.merit is None else piece.merit[kept]
    return Piece(piece.kind, [piece.sites[n] for n in kept], piece.toll[:, kept], piece.layer, merit)


def _optimised(pieces: list[Piece], survey: Survey, lanes: Lanes | None, rounds: int, seed: int) -> list[int]:
    if lanes:
        return list(quick_layouts(pieces, lanes.approaches, lanes.routes, seed=seed, rounds=rounds).draw(seed))
    return list(maximin_layouts(pieces, survey.approaches, seed=seed, rounds=ROUNDS).draw(seed))


def _is_legal(pieces: list[Piece], sites: list[int]) -> bool:
    """Each piece has one of its own sites, which no other piece of its layer has."""
    pairs = list(zip(pieces, sites, strict=True))
    apart = len({(piece.layer, site) for piece, site in pairs}) == len(pairs)
    return apart and all(type(site) is int and site in piece.sites for piece, site in pairs)


def _unscored_pieces(battle: Battle) -> list[Piece]:
    """A random layout asks only where each piece may stand, so the table is not surveyed."""
    anywhere, for_works = battle.table.zones[GERMANS], _work_sites(battle)
    pieces = [(_name(platoon), anywhere, 0) for platoon in battle.germans] + [(w, for_works, 1) for w in battle.unsited]
    no_tolls = {layer: np.zeros((0, len(sites), 0)) for _, sites, layer in pieces}
    return [Piece(name, sites, no_tolls[layer], layer) for name, sites, layer in pieces]


def _name(platoon: Platoon) -> str:
    """Platoons with the same name are interchangeable."""
    return f"{platoon.kind.key}/{platoon.alive}"


def _work_sites(battle: Battle) -> list[int]:
    """Spaced out, unless a scenario's zone is too small for that."""
    zone, end = battle.table.zones[GERMANS], battle.table.far_edge[0] - COLUMNS
    spaced = [site for site in zone if site < end and site % COLUMNS % 3 == 1]
    return spaced if len(set(spaced) - set(battle.works)) >= len(battle.unsited) else zone


def goals_for(battle: Battle) -> tuple[int, ...]:
    """Where the Allies will make for. When they are attacked, that is taken to be the German edge."""
    attacking = battle.mission.attacker == ALLIES
    if not attacking and battle.script is not None:  # A scenario's German edge may be out of their reach.
        return tuple(battle.table.zones[GERMANS])
    return (goal_hexes(battle.mission) if attacking else ()) or tuple(battle.table.far_edge)


def pieces_of(battle: Battle, survey: Survey, seed: int, lanes: Lanes | None = None) -> list[Piece]:
    """The platoons, and then the works. Those too slow to meet an attack share out the front; armour is the reserve.

    Payoffs add up, so without stations each layout would stake every gun on one route, and be scouted and passed by.
    """
    alike = {(platoon.kind, platoon.alive): platoon for platoon in battle.germans}
    kinds = {key: platoon_piece(battle, survey, platoon, seed, lanes) for key, platoon in alike.items()}
    barriers = {work: work_piece(battle, work, lanes) for work in dict.fromkeys(battle.unsited)}
    pieces = [kinds[p.kind, p.alive] for p in battle.germans] + [barriers[work] for work in battle.unsited]
    posts = Dice.seeded(seed, "posts").shuffled(posts_of(battle.mission))
    if battle.mission.attacker == GERMANS and posts:
        attackers = [_attacking(battle, survey, p, pieces[n], posts[0].centre) for n, p in enumerate(battle.germans)]
        return attackers + pieces[len(attackers) :]
    stationed = [{platoon.hex} for platoon in battle.on_table(GERMANS)]
    for n, (station, hexes) in _stations(battle, posts, Dice.seeded(seed, "stations")).items():
        room = {site for site in survey.sites if site in hexes}
        # A scenario's zone may leave a station too little room for all who are sent there.
        if battle.script is None or len(room) > sum(not room.isdisjoint(other) for other in stationed):
            pieces[n] = _confined(pieces[n], station, hexes, len(battle.germans))
            stationed.append(room)
    return pieces


def _attacking(battle: Battle, survey: Survey, platoon: Platoon, piece: Piece, objective: int) -> Piece:
    """An attack forms up as near its objective as it may. Guns and observers look for a view of it."""
    if platoon.kind.battery:
        return piece
    around = GRID.within(objective, SUPPORT_RANGE)
    ranges = survey.ranges[:, objective].astype(np.float32)
    sees = (survey.bearings[:, around] > 0) & (survey.ranges[:, around] <= (platoon.kind.range or RANGES))
    watching = platoon.sort == "gun" or platoon.kind.role == "observer"
    liking = survey.cover / 2 - ranges / 2 + (6 * sees.mean(axis=1) if watching else 0)
    merit = np.asarray(max(platoon.value, LEAST_WORTH) * liking, np.float32)
    return Piece(piece.kind, piece.sites, np.zeros_like(piece.toll), 0, merit)


def _stations(battle: Battle, posts: list[Goal], dice: Dice) -> dict[int, tuple[int, Container[int]]]:
    """By a platoon's index: the number of its station, and the hexes that belong to it."""
    posts, germans = sorted(posts, key=lambda post: post.is_exit), list(enumerate(battle.germans))
    stations: dict[int, tuple[int, Container[int]]] = {}
    for sort in ("infantry", "gun", "bunker"):
        slow = dice.shuffled([n for n, p in germans if p.sort == sort and duty_of(battle, p) in SLOW])
        for rank, n in enumerate(slow):
            if not posts:
                stations[n] = _sector(rank % SECTORS, min(len(slow), SECTORS), battle.table.frame.columns)
                continue
            post = posts[len(stations) % len(posts)]
            slack = rank // len(posts) if sort == "infantry" else SUPPORT_RANGE
            stations[n] = post.centre, GRID.within(post.centre, post.reach + slack)
    return stations


def _sector(sector: int, sectors: int, columns: int) -> tuple[int, Container[int]]:
    return sector, {hex_ for hex_ in range(HEXES) if GRID.column(hex_) * sectors // columns == sector}


def _confined(piece: Piece, station: int, hexes: Container[int], rivals: int) -> Piece:
    """The piece, kept to those hexes. It is left free if they have too little room."""
    assert piece.merit is not None
    kept = [n for n, site in enumerate(piece.sites) if site in hexes]
    if len(kept) < min(rivals, 4):
        return piece
    name = f"{piece.kind}/{station}/{len(kept)}"
    return Piece(name, [piece.sites[n] for n in kept], piece.toll[:, kept], 0, piece.merit[kept])


@lru_cache(maxsize=32)
def survey_of(table: Table, goals: tuple[int, ...]) -> Survey:
    sites = table.zones[GERMANS]
    approaches = [_approach(table, goals, rough) for rough in (1.5, 1.0)]
    conceals = np.frombuffer(table.conceals, dtype=np.uint8)
    seen, ranges = table.sight.matrix()[sites], _all_ranges()[sites]
    bearings = (seen * (ranges + RANGES * conceals)).astype(np.uint8)
    cover = [(table.conceals[h] + table.hides[h] + table.bulletproof[h] / 2) / 2 for h in sites]
    rows, columns = np.divmod(sites, COLUMNS)
    depth = (rows - rows[0]) / max(1, rows[-1] - rows[0])
    centre = 1 - abs(2 * columns / (table.frame.columns - 1) - 1)
    ground = np.array([cover, depth, centre], np.float32)
    return Survey(sites, approaches, ranges, bearings, *ground)


@cache
def _all_ranges() -> NDArray[np.uint8]:
    return np.array([list(GRID.distances(hex_)) for hex_ in range(HEXES)], np.uint8)


def _approach(table: Table, goals: tuple[int, ...], rough: float) -> Approach:
    """The ways to the goals, where a step into bad going costs `rough` times as much."""
    step, pace = table.book.mechanics.placement.step, table.book.platoon_types[ATTACKERS[0]].on_foot
    return Approach(table.costs(pace, [step, *[step * rough] * 3], None), table.front(ALLIES), table.passable(goals))


@lru_cache(maxsize=32)
def lanes_of(table: Table, goals: tuple[int, ...], count: int) -> Lanes:
    survey, weights = survey_of(table, goals), table.book.mechanics.placement
    by_hex = np.where(np.arange(HEXES) < table.halfway, weights.early, 1).astype(np.float32)
    routes = attack_lanes(survey.approaches, count)
    return Lanes(survey.approaches, routes, survey.bearings, by_hex, traffic_of(table, goals, weights.detour))


def platoon_piece(battle: Battle, survey: Survey, platoon: Platoon, seed: int, lanes: Lanes | None = None) -> Piece:
    kind, weights = platoon.kind, battle.book.mechanics.placement
    if kind.role == "observer":
        tolls = np.full((len(ATTACKERS), 2 * RANGES), weights.watch, np.float32)
        tolls[:, [0, RANGES]] = 0
    else:
        tolls = _tolls(battle.book, guns_of(platoon), battle.poor_visibility)
    # A reserve also takes a toll where it could go to meet the attack.
    in_reserve = kind.teams[0].kind in ("infantry", "armour") and kind.counts and not kind.battery
    pace = kind.riding.rough if in_reserve else None
    toll, field = _by_lane(battle, survey, lanes, tolls, pace) if lanes else _by_hex(battle, survey, tolls, pace)
    taste = weights.ground[duty_of(battle, platoon)]
    liking = taste.cover * survey.cover + taste.depth * survey.depth + taste.centre * survey.centre
    liking = liking + _whims(battle, survey, platoon, seed)
    merit = weights.field_of_fire * field + max(platoon.value, LEAST_WORTH) * liking
    return Piece(_name(platoon), survey.sites, toll, 0, merit)


def _by_hex(battle: Battle, survey: Survey, tolls: Floats, pace: int | None) -> tuple[Floats, Floats]:
    """A platoon's toll, and its field of fire from each site."""
    table, weights = battle.table, battle.book.mechanics.placement
    toll = tolls.take(survey.bearings, axis=1)
    toll[:, :, : table.halfway] *= weights.early
    field = (toll * traffic_of(table, goals_for(battle), weights.detour)).sum(axis=2).mean(axis=0)
    if pace is not None:
        toll += (weights.reserve * tolls).take(_ranges_after_moving(table, survey, np.arange(HEXES), pace), axis=1)
    return toll, field


def _by_lane(battle: Battle, survey: Survey, lanes: Lanes, tolls: Floats, pace: int | None) -> tuple[Floats, Floats]:
    """As `_by_hex`, but only for the hexes of the lanes."""
    paid = lanes.fire(tolls)
    if pace is not None:
        ranges = _ranges_after_moving(battle.table, survey, lanes.hexes, pace)
        paid += (battle.book.mechanics.placement.reserve * tolls).take(lanes.places(ranges))
    return lanes.summed(paid), lanes.field_of_fire(tolls)


def _whims(battle: Battle, survey: Survey, platoon: Platoon, seed: int) -> Floats:
    """A random liking for each site. A scenario's table and force are always the same, and its layout must not be."""
    if battle.script is None:
        return np.zeros(len(survey.sites), np.float32)
    whim = battle.book.mechanics.placement.whim
    return whim * np.random.default_rng(derive_seed(seed, _name(platoon))).random(len(survey.sites), np.float32)


@lru_cache(maxsize=32)
def traffic_of(table: Table, goals: tuple[int, ...], detour: float) -> Floats:
    """Each hex's share of the tanks that cross its row. It falls by e for every `detour` turns that it costs them."""
    pace = table.book.platoon_types[ATTACKERS[0]].on_foot
    by_going = [1 / pace.open, *[1 / pace.rough] * 3]
    ahead, behind = [
        Flood(table.costs(pace, by_going, 1 / pace.road, backwards), table.passable(edge)).costs
        for edge, backwards in ((goals, True), (table.front(ALLIES), False))
    ]
    turns = np.add(ahead, behind).reshape(-1, COLUMNS)
    shares = np.exp((turns.min() - turns) / detour) + 1e-9
    return np.asarray((shares / shares.sum(axis=1, keepdims=True)).ravel(), np.float32)


def duty_of(battle: Battle, platoon: Platoon) -> str:
    if platoon.kind.battery or platoon.kind.role == "hq":
        return "rear"
    if platoon.kind.role == "observer":
        return "watch"
    if not battle.germans_in_position:
        return "attack"
    return platoon.sort if platoon.sort in ("armour", "infantry") else "fixed"


def _ranges_after_moving(table: Table, survey: Survey, hexes: NDArray[np.intp], pace: int) -> NDArray[np.uint8]:
    """By site and hex: how near a platoon could get to the hex before a tank troop reaches it."""
    speed = table.book.platoon_types[ATTACKERS[0]].on_foot.rough
    turns = np.maximum(0, hexes // COLUMNS - GRID.row(table.front(ALLIES)[0])) / speed
    # By hex and the range before moving. A look-up in that is quicker than working out every site's.
    after = np.asarray(np.maximum(1, np.arange(RANGES) - pace * np.maximum(0, turns - 1)[:, None]), np.uint8)
    return after.take(survey.ranges[:, hexes] + RANGES * np.arange(len(hexes)))


@lru_cache(maxsize=512)
def _tolls(book: Rulebook, guns: Troops, murk: bool) -> Floats:
    """By attacker and bearing: his expected loss for the share of a turn that he spends in a hex."""
    tolls, weights = np.zeros((len(ATTACKERS), 2 * RANGES), np.float32), book.mechanics.placement
    for row, key in enumerate(ATTACKERS):
        kind = book.platoon_types[key]
        target = Troops(kind, kind.fighters, VETERAN)
        weight = (1.0 if kind.armoured else weights.on_foot) / kind.on_foot.open
        for distance in range(1, guns.kind.range + 1):
            seen = sum(limit >= distance for limit in book.night_sight) / 6 if murk else 1.0
            bonus = weights.ambush if distance <= book.long_range else 1.0
            for covered in (False, True):
                loss = expected_loss(book, guns, target, Shot(distance, concealed=covered or murk))
                tolls[row, distance + RANGES * covered] = loss * weight * seen * bonus
    return tolls


def work_piece(battle: Battle, work: str, lanes: Lanes | None = None) -> Piece:
    sites = _work_sites(battle)
    toll = np.zeros((len(ATTACKERS), len(sites), HEXES), np.float32)
    for index, site in enumerate(sites):
        toll[:, index, works.strip(battle, site)] = np.array(battle.book.mechanics.placement.works[work])[:, None]
    return Piece(work, sites, lanes.along(toll) if lanes else toll, 1)
