"""The questions that networkx answers: which railways are open, and the ways across country.

A query is too slow for a playout, so the answers are kept.
"""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, Final, final

from scenarios.toppling.ground import FAR, HEXES, Ground

if TYPE_CHECKING:
    import networkx as nx

MOST_KEPT: Final = 20_000
_HOME: Final = -1


@final
class Railway:
    """One side's track, which supplies it wherever it joins the home edge."""

    def __init__(self, tracks: list[list[int]], home: list[int]) -> None:
        self.hexes = sorted({hex_ for track in tracks for hex_ in track})
        self._rails = [pair for track in tracks for pair in pairwise(track)] + [(_HOME, hex_) for hex_ in home]
        self._kept: dict[tuple[int, ...], list[int]] = {}

    def connected(self, usable: list[int]) -> list[int]:
        """Those of the `usable` hexes that join the home edge through others. Do not change the list."""
        key = tuple(usable)
        hexes = self._kept.get(key)
        if hexes is None:
            if len(self._kept) >= MOST_KEPT:
                self._kept.clear()
            hexes = self._kept[key] = self._trace({_HOME, *usable})
        return hexes

    def _trace(self, usable: set[int]) -> list[int]:
        import networkx

        graph: nx.Graph[int] = networkx.Graph()
        graph.add_node(_HOME)
        graph.add_edges_from([(here, there) for here, there in self._rails if here in usable and there in usable])
        return sorted(set(networkx.node_connected_component(graph, _HOME)) - {_HOME})


@final
class Roads:
    """The ways between hexes."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._graph: nx.DiGraph[int] | None = None
        self._marches: list[list[int] | None] = [None] * HEXES

    def _whole(self) -> nx.DiGraph[int]:
        if self._graph is None:
            import networkx

            ground = self._ground
            graph: nx.DiGraph[int] = networkx.DiGraph()
            for here in ground.land:
                for there, cost in zip(ground.links[here], ground.costs[here], strict=True):
                    graph.add_edge(there, here, weight=cost)  # Reversed, since searches begin at the goal.
            self._graph = graph
        return self._graph

    def marches_to(self, goal: int) -> list[int]:
        """The MP from each hex, on an empty map."""
        marches = self._marches[goal]
        if marches is None:
            import networkx

            lengths = networkx.single_source_dijkstra_path_length(self._whole(), goal)
            marches = self._marches[goal] = [int(lengths.get(hex_, FAR)) for hex_ in range(HEXES)]
        return marches

    def supply_line(self, start: int, rails: list[int], passable: list[int]) -> list[int]:
        """The fewest hexes from `start` to any of `rails`, both included. Empty if there is no way."""
        import networkx

        graph = self._whole().subgraph([start, *passable])
        paths = networkx.single_source_shortest_path(graph, start)
        ends = sorted([(len(paths[rail]), rail) for rail in rails if rail in paths])
        return list(paths[ends[0][1]]) if ends else []
