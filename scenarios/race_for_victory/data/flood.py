"""What it costs to get to each hex."""

from typing import Final, final

from scenarios.race_for_victory.data.ground import AROUND, HEXES

UNREACHED: Final = 255
_BARRED: Final = -1
_DEAREST_STEP: Final = 6


@final
class Flood:
    """The cost of getting to each hex from `starts`, which cost `first`, up to `limit`.

    `hexes` has those that were reached, the cheapest first. `going` is a table of step costs: see `Ground`.
    """

    def __init__(self, going: bytes, starts: list[int], first: int, limit: int, barred: list[int]) -> None:
        self.going, self.first = going, first
        self.costs = [UNREACHED] * HEXES
        self.hexes: list[int] = []
        for hex_ in barred:
            self.costs[hex_] = _BARRED
        self._spread([hex_ for hex_ in starts if self.costs[hex_] != _BARRED], limit)
        for hex_ in barred:
            self.costs[hex_] = UNREACHED

    def _spread(self, starts: list[int], limit: int) -> None:
        costs, going, around = self.costs, self.going, AROUND
        for hex_ in starts:
            costs[hex_] = self.first
        queues: list[list[int]] = [starts, *[[] for _ in range(_DEAREST_STEP)]]
        for cost in range(self.first, limit + 1):
            turn = cost - self.first
            queue = queues[turn % (_DEAREST_STEP + 1)]
            for here in queue:
                if costs[here] != cost:
                    continue
                self.hexes.append(here)
                for slot in range(6 * here, 6 * here + 6 if cost < limit else 0):
                    step = going[slot]
                    if step and cost + step <= limit and cost + step < costs[around[slot]]:
                        costs[around[slot]] = cost + step
                        queues[(turn + step) % (_DEAREST_STEP + 1)].append(around[slot])
            queue.clear()

    def path_to(self, goal: int) -> list[int]:
        """A cheapest path from a start to the goal, both included."""
        path, here = [goal], goal
        while self.costs[here] > self.first:
            here = self._before(here, len(path))
            path.append(here)
        path.reverse()
        return path

    def _before(self, here: int, steps: int) -> int:
        """The previous hex of the path. Trying the directions in alternate orders keeps the path straight."""
        for n in range(6):
            direction = n if steps % 2 else 5 - n
            before = AROUND[6 * here + direction]
            if before >= 0:
                step = self.going[6 * before + (direction + 3) % 6]
                if step and self.costs[before] + step == self.costs[here]:
                    return before
        raise ValueError(f"hex {here} was not reached")
