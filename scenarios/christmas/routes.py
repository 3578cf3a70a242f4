"""How far each hex is from a goal in movement points, whatever units are in the way."""

from scenarios.christmas.ground import AROUND, FAR, HEXES
from scenarios.christmas.mission import Mission
from scenarios.christmas.profiles import FOOT


def costs_to(mission: Mission, mobility: int, goal: int) -> bytes:
    """In sixths of a point, or FAR. A vehicle goes round the tank traps that are left."""
    key = 0
    if mobility != FOOT:
        for hex_ in mission.ground.traps:
            key = 2 * key + int(hex_ in mission.traps)
    key = (key * 3 + mobility) * HEXES + goal
    costs = mission.book.routes.get(key)
    if costs is None:
        barred = [] if mobility == FOOT else mission.traps
        costs = mission.book.routes[key] = flood_back(mission.ground.steps[mobility], goal, barred)
    return costs


def flood_back(steps: bytes, goal: int, barred: list[int]) -> bytes:
    costs, queue = [FAR] * HEXES, [goal]
    costs[goal] = 0
    for here in queue:
        for direction in range(6):
            before = AROUND[6 * here + direction]
            if before != FAR and before not in barred:
                step = steps[6 * before + (direction + 3) % 6]
                if step and costs[here] + step < costs[before]:
                    costs[before] = costs[here] + step
                    queue.append(before)
    return bytes(costs)
