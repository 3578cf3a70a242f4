"""A formation's route along the roads, found by networkx, and the going to each of its waypoints."""

from functools import lru_cache
from typing import Final

from scenarios.race_for_victory.flood import UNREACHED, Flood
from scenarios.race_for_victory.ground import NOTHING, Ground, ranges
from scenarios.race_for_victory.movement import entry_hexes
from scenarios.race_for_victory.profiles import NATO
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.rulebook import Rulebook
from scenarios.race_for_victory.units import Formation

_MOST_FIELDS: Final = 8192


def field_to(race: Race, goal: int, on_foot: bool = False) -> bytes:
    """The movement points between each hex and the goal, over the bridges that stand. 255 if there is no way."""
    key, fields = 2 * goal + int(on_foot), race.book.fields
    for bridge in race.ground.bridges if race.fallen else []:
        key += 4096 << race.ground.bridges.index(bridge) if bridge in race.fallen else 0
    field = fields.get(key)
    if field is None:
        if len(fields) >= _MOST_FIELDS:
            fields.clear()
        going = race.ground.on_foot if on_foot else race.ground.on_tracks
        field = fields[key] = bytes(Flood(going, [goal], 0, UNREACHED - 1, race.fallen).costs)
    return field


def position_of(race: Race, formation: Formation) -> int:
    """Where its HQ is, or else one of its units, or else where it will come on."""
    if race.hq_hex(formation) >= 0:
        return race.hq_hex(formation)
    members = race.members(formation)
    for unit in members:
        if unit.hex >= 0:
            return unit.hex
    edge = entry_hexes(race, members[0])
    return edge[len(edge) // 2]


def _nearest_place(race: Race, hex_: int) -> int:
    best, least = -1, UNREACHED
    for place in race.ground.places:
        cost = field_to(race, place)[hex_]
        if cost < least:
            best, least = place, cost
    return best


def _held_roads(race: Race, side: int) -> int:
    """A bit for each road that has the enemy on it. One in a place is on all the roads that meet there."""
    ground, held = race.ground, 0
    for enemy in race.on_ground(1 - side):
        if ground.road_at[enemy.hex] != NOTHING:
            held |= 1 << ground.road_at[enemy.hex]
        elif enemy.hex in ground.places:
            for index, road in enumerate(ground.roads):
                held |= int(enemy.hex == road[0] or enemy.hex == road[-1]) << index
    return held


def _price(book: Rulebook, ground: Ground, index: int, sector: int, held: int) -> float:
    road, routes = ground.roads[index], book.staff.routes
    outside = len([hex_ for hex_ in road[1:] if sector >= 0 and ground.sector_at[hex_] != sector])
    return len(road) - 1 + routes.outside * outside + routes.held * (held >> index & 1)


@lru_cache(maxsize=16384)
def _by_road(book: Rulebook, start: int, end: int, sector: int, held: int, fallen: tuple[int, ...]) -> list[int]:
    import networkx as nx

    net: nx.Graph[int] = nx.Graph()
    for index, road in enumerate(book.ground.roads):
        net.add_edge(road[0], road[-1], weight=_price(book, book.ground, index, sector, held))
    net.remove_nodes_from(fallen)
    try:
        return list(nx.dijkstra_path(net, start, end))
    except (nx.NetworkXNoPath, nx.NodeNotFound):
        return []


def route(race: Race, formation: Formation, goal: int) -> list[int]:
    """The places to go by, and then the goal. WAW-13.2: it avoids held roads, and NATO's keeps to its sector."""
    here, kind, near = position_of(race, formation), formation.kind, race.book.near
    to_goal = field_to(race, goal)
    if kind.flies or to_goal[here] <= near or to_goal[here] == UNREACHED:
        return [goal]
    sector = race.sectors[kind.nation] if kind.side == NATO else -1
    ends = _nearest_place(race, here), _nearest_place(race, goal)
    places = _by_road(race.book, ends[0], ends[1], sector, _held_roads(race, kind.side), tuple(race.fallen))
    # The first is only where it joins the roads, and the last where it leaves them.
    ahead = [place for place in places[1:-1] if to_goal[place] > 1]
    while ahead and field_to(race, ahead[0])[here] < near:
        ahead.pop(0)
    return [*ahead, goal]


def guide(race: Race, goal: int, here: int, on_foot: bool, flies: bool) -> bytes:
    """How far each hex is from the goal. One that cannot be reached is approached as the crow flies."""
    field = ranges(goal) if flies else field_to(race, goal, on_foot)
    return field if field[here] != UNREACHED else ranges(goal)
