"""The cheapest way from some hexes to all the others. Every game's movement, supply and distances use it."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Final, final

from pathing.errors import PathingError

_NEVER: Final = math.inf
# While a flood spreads, a barred hex has this cost, which no step can better.
_BARRED: Final = -1.0


@final
class CostTable:
    """What it costs to step from each hex to each of its `neighbours`: `cost(here, there)`, or None if impossible.

    With no `cost`, every step costs 1. A flood over a table that is made `backwards` gives the costs of going to its
    sources, instead of from them.
    """

    __slots__ = ("size", "backwards", "_first", "_ends", "_prices", "_least")

    def __init__(
        self,
        neighbours: Sequence[Iterable[int]],
        cost: Callable[[int, int], float | None] | None = None,
        backwards: bool = False,
    ) -> None:
        self.size = len(neighbours)
        self.backwards = backwards
        # The steps from hex h are numbered from first[h] up to first[h + 1]. Each has an end and a price.
        self._first = [0]
        self._ends: list[int] = []
        self._prices: list[float] = []
        for here in range(self.size):
            for there in neighbours[here]:
                self._check(there)
                price = 1.0 if cost is None else cost(there, here) if backwards else cost(here, there)
                if price is not None:
                    if not price >= 0:
                        raise PathingError(f"A step between hexes {here} and {there} must cost 0 or more, not {price}.")
                    self._ends.append(there)
                    self._prices.append(price)
            self._first.append(len(self._ends))
        self._least = min(self._prices, default=0.0)

    def _check(self, h: int) -> None:
        if not 0 <= h < self.size:
            raise PathingError(f"There is no hex {h}: hexes run from 0 to {self.size - 1}.")

    def cost(self, here: int, there: int) -> float:
        """The cost of one step, or inf if it is impossible."""
        step = self._step(here, there)
        return _NEVER if step < 0 else self._prices[step]

    def _step(self, here: int, there: int) -> int:
        start, end = (there, here) if self.backwards else (here, there)
        self._check(start)
        for step in range(self._first[start], self._first[start + 1]):
            if self._ends[step] == end:
                return step
        return -1

    def step_costs(self) -> list[float]:
        """The cost of every step that is possible."""
        return [price for price in self._prices if price < _NEVER]

    def repriced(self, entering: Sequence[float], steps: Mapping[tuple[int, int], float] | None = None) -> "CostTable":
        """The same steps, each at the cost of `entering` its hex unless it is among the `steps`. This is quick.

        A cost of inf makes a step impossible.
        """
        table, first, ends = CostTable([], None, self.backwards), self._first, self._ends
        costs: list[Any] = _checked(self, entering)  # As objects, which the steps then share.
        prices: list[Any] = []
        for h in range(self.size):
            for step in range(first[h], first[h + 1]):
                prices.append(costs[h if self.backwards else ends[step]])
        table.size, table._first, table._ends, table._prices = self.size, first, ends, prices
        table._least = min(costs, default=0.0)
        for (here, there), price in (steps or {}).items():
            step = self._step(here, there)
            if step < 0 or not price >= 0:
                raise PathingError(f"Hexes {here} and {there} need a step between them that costs 0 or more.")
            prices[step], table._least = float(price), min(table._least, float(price))
        return table

    def reversed(self) -> "CostTable":
        """The same costs, in a table that is `backwards` if this one is not."""
        table = CostTable([], None, not self.backwards)
        table.size, table._least = self.size, self._least
        first = [0] * (self.size + 1)
        for end in self._ends:
            first[end + 1] += 1
        for h in range(self.size):
            first[h + 1] += first[h]
        old: list[Any] = self._prices  # As objects, which the two tables then share.
        ends, prices = self._ends.copy(), old.copy()
        table._first, table._ends, table._prices = first.copy(), ends, prices
        for here in range(self.size):
            for step in range(self._first[here], self._first[here + 1]):
                place = first[self._ends[step]]
                ends[place] = here
                prices[place] = old[step]
                first[self._ends[step]] = place + 1
        return table

    def __reduce__(self) -> tuple[Any, ...]:
        neighbours = [self._ends[self._first[h] : self._first[h + 1]] for h in range(self.size)]
        pairs = [(b, a) if self.backwards else (a, b) for a in range(self.size) for b in neighbours[a]]
        costs = dict(zip(pairs, self._prices, strict=True))
        return CostTable, (neighbours, partial(_look_up, costs), self.backwards)


def _look_up(costs: dict[tuple[int, int], float], here: int, there: int) -> float:
    return costs[here, there]


@final
class Flood:
    """Spreads from the `sources`, where `spent` is already paid, as far as `limit`.

    It never enters a `barred` hex, and does not go on from one of the `stops`. Neither applies to a source.
    `tolls` has an extra cost for entering each hex. With `goals`, it goes no farther than the nearest of them.

    `costs` is by hex, with inf for those not reached. `hexes` lists those reached in the order found, or by cost if
    `cheapest_first`. Of equally cheap paths, the first found is kept.
    """

    __slots__ = ("table", "costs", "hexes", "_before")

    def __init__(
        self,
        table: CostTable,
        sources: Iterable[int],
        limit: float = math.inf,
        barred: Sequence[int] = (),
        stops: Sequence[int] = (),
        *,
        spent: float = 0.0,
        tolls: Sequence[float] | None = None,
        goals: Sequence[int] = (),
        cheapest_first: bool = False,
    ) -> None:
        if not spent >= 0 or math.isnan(limit):
            raise PathingError(f"A flood needs a number as its limit and 0 or more spent, not {limit} and {spent}.")
        self.table = table
        self.costs = [_NEVER] * table.size
        self.hexes: list[int] = []
        self._before = [-1] * table.size
        for h in barred:
            table._check(h)
            self.costs[h] = _BARRED
        for h in sources:
            table._check(h)
            if spent <= limit and self.costs[h] != spent:
                self.costs[h] = spent
                self.hexes.append(h)
        self._spread(limit, _marked(table, stops), _marked(table, goals), _checked(table, tolls), cheapest_first)
        for h in barred:
            if self.costs[h] == _BARRED:
                self.costs[h] = _NEVER

    def _spread(
        self, limit: float, stops: list[bool], goals: list[bool], tolls: list[float], cheapest_first: bool
    ) -> None:
        """A hex joins the queue again whenever a cheaper way to it is found. On a game's map that beats a heap."""
        table, costs, before = self.table, self.costs, self._before
        first, ends, prices = table._first, table._ends, table._prices
        queue = self.hexes if cheapest_first else self.hexes.copy()
        for here in queue:
            spent = costs[here]
            if spent + table._least > limit or (stops and stops[here] and before[here] >= 0):
                continue
            for step in range(first[here], first[here + 1]):
                there = ends[step]
                best = costs[there]
                if best <= spent + table._least:
                    continue
                cost = spent + (prices[step] + tolls[here if table.backwards else there] if tolls else prices[step])
                if cost > limit or cost >= best:
                    continue
                if cheapest_first:
                    self._place_by_cost(there, cost)
                else:
                    if before[there] < 0:
                        self.hexes.append(there)
                    queue.append(there)
                costs[there], before[there] = cost, here
                if goals and goals[there]:
                    limit = cost

    def _place_by_cost(self, h: int, cost: float) -> None:
        """Put it after every hex that costs no more. With `hexes` as the queue, this is Dijkstra's search."""
        hexes, costs = self.hexes, self.costs
        if self._before[h] >= 0:
            hexes.remove(h)
        place = len(hexes)
        while costs[hexes[place - 1]] > cost:
            place -= 1
        hexes.insert(place, h)

    def path_to(self, h: int) -> list[int]:
        """A cheapest way from a source to `h`, with both ends. It is empty if `h` was not reached."""
        self.table._check(h)
        path = []
        while h >= 0 and self.costs[h] < _NEVER:
            path.append(h)
            h = self._before[h]
        path.reverse()
        return path

    def whole_costs(self, far: int) -> list[int]:
        """`costs` rounded down, with `far` for every hex that costs as much or was not reached."""
        whole = [far] * self.table.size
        for h in self.hexes:
            cost = self.costs[h]
            whole[h] = int(cost) if cost < far else far
        return whole


def _marked(table: CostTable, hexes: Sequence[int]) -> list[bool]:
    """By hex, whether it is one of these. With none the list is empty, which is quicker."""
    marks = [False] * (table.size if len(hexes) else 0)
    for h in hexes:
        table._check(h)
        marks[h] = True
    return marks


def _checked(table: CostTable, tolls: Sequence[float] | None) -> list[float]:
    if tolls is None:
        return []
    if len(tolls) != table.size:
        raise PathingError(f"The table has {table.size} hexes but {len(tolls)} tolls: give one a hex.")
    for toll in tolls:
        if not toll >= 0:
            raise PathingError(f"A toll must be 0 or more, not {toll}.")
    return list(tolls)
