"""How a class of unit crosses a map, as a networkx graph."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, final

from pathing.errors import PathingError
from pathing.hexmap import HexMap

if TYPE_CHECKING:
    import networkx as nx


@final
class Mobility:
    """`costs` is the cost to enter each terrain; one that is absent is impassable.

    `road` is the cost of following a road, whatever the terrain and over any river (None: roads give
    nothing). `river` is the extra cost of crossing a river otherwise (None: it cannot be done).
    """

    __slots__ = ("costs", "road", "river")

    def __init__(self, costs: Mapping[str, float], road: float | None = None, river: float | None = None) -> None:
        for terrain, cost in costs.items():
            if not 0 < cost < math.inf:
                raise PathingError(f"{terrain!r} must cost more than 0, not {cost}. Omit it if impassable.")
        if road is not None and not 0 < road < math.inf:
            raise PathingError(f"A road must cost more than 0, or be None, not {road}.")
        if river is not None and not 0 <= river < math.inf:
            raise PathingError(f"A river must cost 0 or more, or be None, not {river}.")
        self.costs = dict(costs)
        self.road = road
        self.river = river

    def step_cost(self, hexmap: HexMap, a: int, b: int) -> float | None:
        """The cost of moving from `a` to its neighbour `b`, or None if that cannot be done."""
        if self.road is not None and hexmap.has_road(a, b):
            return self.road
        cost = self.costs.get(hexmap.terrain[b])
        if cost is None or not hexmap.has_river(a, b):
            return cost
        return None if self.river is None else cost + self.river

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mobility) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((frozenset(self.costs.items()), self.road, self.river))

    def __repr__(self) -> str:
        return f"Mobility({self.costs}, road={self.road}, river={self.river})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Mobility, (self.costs, self.road, self.river)


def movement_graph(hexmap: HexMap, mobility: Mobility) -> nx.DiGraph[int]:
    """Every hex as a node, and every possible step as an edge with a "cost". `graph["grid"]` is the grid."""
    import networkx as nx

    graph: nx.DiGraph[int] = nx.DiGraph(grid=hexmap.grid)
    # One object for each hex, since dicts find a key quickest by identity.
    hexes = list(range(hexmap.grid.size))
    graph.add_nodes_from(hexes)
    graph.add_edges_from(
        (a, hexes[b], {"cost": cost})
        for a, neighbours in zip(hexes, hexmap.grid.neighbours, strict=True)
        for b in neighbours
        if (cost := mobility.step_cost(hexmap, a, b)) is not None
    )
    return graph
