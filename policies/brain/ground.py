"""What the brain knows of a table and a mission before anyone moves. It is worked out once, and kept."""

from functools import lru_cache
from typing import Final, final

from policies.doctrine.rhine.ground import turns_to
from scenarios.rhine.battle.platoon import ALLIES
from scenarios.rhine.battle.position import Mission
from scenarios.rhine.battle.rules.mission.siting import Goal, goals_of
from scenarios.rhine.battle.rules.reach import Allowance, ground_within
from scenarios.rhine.battle.table import GRID, HEXES, Table
from scenarios.rhine.data.profiles import Pace

NO_GOAL: Final = 255
FURTHEST: Final = 48
_RANGES: Final = [b""] * HEXES


def ranges_from(hex_: int) -> bytes:
    if not _RANGES[hex_]:
        _RANGES[hex_] = bytes(GRID.distances(hex_))
    return _RANGES[hex_]


@final
class Place:
    """A mission's `Goal`, in a form that compiled code reads quickly."""

    def __init__(self, goal: Goal) -> None:
        self.centre = goal.centre
        self.ranges = ranges_from(goal.centre)
        self.hexes = goal.hexes
        self.reach = goal.reach
        self.is_exit = goal.is_exit


@final
class Ground:
    def __init__(self, table: Table, mission: Mission) -> None:
        self.table = table
        middle = table.zones[1 - mission.attacker][len(table.zones[1 - mission.attacker]) // 2]
        self.goals = [Place(goal) for goal in goals_of(mission) or (Goal(middle, (middle,), 0, False),)]
        self.attacker = mission.attacker
        self.key_ground = len(mission.key_ground) > 0
        self.exits = any(goal.is_exit for goal in self.goals)
        self.rearguard = mission.slip_from > 0
        self.pressed_from = mission.pressed_from
        # The attacker should be there by this turn, since the battle may end then.
        self.last_turn = mission.slip_from or min(mission.turns_by_die) - (mission.attacker != ALLIES)
        # By hex: the goal that a platoon there holds or shuts.
        self.goal_at = bytes([self._goal_at(hex_) for hex_ in range(HEXES)])
        # By range: the chance of seeing so far in poor visibility.
        self.dim = [sum([limit >= n for limit in table.book.night_sight]) / 6 for n in range(FURTHEST)]
        self._lanes: dict[Pace, Lanes] = {}
        self._openness = [-1.0] * HEXES

    def _goal_at(self, hex_: int) -> int:
        near = [n for n, goal in enumerate(self.goals) if goal.reach and goal.ranges[hex_] <= goal.reach]
        return near[0] if near else NO_GOAL

    def lanes(self, pace: Pace) -> "Lanes":
        lanes = self._lanes.get(pace)
        if lanes is None:
            lanes = self._lanes[pace] = Lanes(self, pace)
        return lanes

    def openness(self, hex_: int) -> float:
        """The share of the German half that has a view of the hex."""
        if self._openness[hex_] < 0:
            half = self.table.halfway
            self._openness[hex_] = self.table.sight.row(hex_).count(1, half, 2 * half) / half
        return self._openness[hex_]


@lru_cache(maxsize=16)
def ground_of(table: Table, mission: Mission) -> Ground:
    return Ground(table, mission)


@final
class Lanes:
    """The turns to each goal at one pace, and the few moves from each hex that a playout considers."""

    def __init__(self, ground: Ground, pace: Pace) -> None:
        self.ground = ground
        self.pace = pace
        self.turns: list[list[float]] = [
            (turns_to(ground.table, pace, goal.hexes) - (not goal.is_exit) / max(1, pace.open)).tolist()
            for goal in ground.goals
        ]
        self.nearest: list[float] = [min(each) for each in zip(*self.turns, strict=True)]
        self._walks: list[list[int] | None] = [None] * (2 * HEXES)
        self._dashes: list[list[int] | None] = [None] * (2 * HEXES)

    def walks(self, here: int, night: bool, allowed: Allowance) -> list[int]:
        """The likeliest hex in each direction, and one at each goal that is in reach."""
        ground, hexes = self.ground, self._walks[here + HEXES * night]
        if hexes is None:
            within, best = ground_within(ground.table, self.pace, here, allowed, [], 0, HEXES), dict[int, int]()
            for _, hex_ in sorted([(self._merit(here, h), h) for h in within]):
                best[GRID.direction(here, hex_) if ground.goal_at[hex_] == NO_GOAL else 6 + ground.goal_at[hex_]] = hex_
            hexes = self._walks[here + HEXES * night] = sorted(best.values(), key=lambda h: self.nearest[h])
        return hexes

    def _merit(self, here: int, hex_: int) -> float:
        table = self.ground.table
        going = table.going[hex_] * (self.pace.barriers != "foot")
        return table.conceals[hex_] + (GRID.distance(here, hex_) - going) / 2 - self.nearest[hex_]

    def dashes(self, here: int, side: int) -> list[int]:
        """The best hex for each goal, of those that can be reached only at the double."""
        table, pace, hexes = self.ground.table, self.pace, self._dashes[here + HEXES * side]
        if hexes is None:
            first, end = (0, table.halfway) if side == ALLIES else (table.halfway, HEXES)
            walks = set(ground_within(table, pace, here, (pace.road, pace.open, pace.rough), [], first, end))
            runs = ground_within(table, pace, here, (2 * pace.road, 2 * pace.open, 0), [], first, end)
            best = [min([(turns[h], h) for h in runs], default=(0.0, here))[1] for turns in self.turns]
            hexes = self._dashes[here + HEXES * side] = sorted({h for h in best if h not in walks and h != here})
        return hexes
