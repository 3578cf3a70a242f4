"""The terms of the hidden-placement game.

The defender picks a layout and the attacker, without seeing it, a route. The defender's payoff is the cost
of the route's steps, plus every piece's toll on each hex after the first, plus every piece's merit.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from pathing import CostTable
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import UmpireError

if TYPE_CHECKING:
    import networkx as nx
    from numpy.typing import NDArray

# A site for each piece, in the pieces' order.
Layout = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Approach:
    """One way to attack. Nodes are 0 to n - 1, and an edge's "cost" is that step's payoff.

    A CostTable will do in place of a graph, and is far quicker to make.
    """

    graph: nx.DiGraph[int] | CostTable
    starts: Sequence[int]
    goals: Sequence[int]

    def __post_init__(self) -> None:
        if not isinstance(self.graph, CostTable) and not self.graph.is_directed():
            raise UmpireError("An approach needs a directed graph: graph.to_directed() makes one.")
        if isinstance(self.graph, CostTable) and self.graph.backwards:
            raise UmpireError("An approach needs a table that is not backwards: table.reversed() makes one.")
        nodes = range(self.graph.size) if isinstance(self.graph, CostTable) else self.graph
        for h in (*self.starts, *self.goals):
            if h not in nodes:
                raise UmpireError(f"An approach starts or ends at hex {h}, which is not in its graph.")


@dataclass(frozen=True, eq=False)
class Piece:
    """Something to hide. Pieces of one kind share their arrays; pieces in one layer cannot share a site.

    `toll[a, s, h]`, 0 or more, is what the piece at `sites[s]` costs an attacker of approach a who enters h.
    `merit[s]` is the payoff for standing at `sites[s]`, whatever the route.
    """

    kind: str
    sites: Sequence[int]
    toll: NDArray[Any]
    layer: int = 0
    merit: NDArray[Any] | None = None

    def __post_init__(self) -> None:
        count = len(self.sites)
        if self.toll.ndim != 3 or self.toll.shape[1] != count:
            shape = f"(approaches, {count}, hexes), not {self.toll.shape}"
            raise UmpireError(f"The toll of {self.kind!r} must have the shape {shape}.")
        if self.merit is not None and self.merit.shape != (count,):
            raise UmpireError(f"The merit of {self.kind!r} needs the shape ({count},), not {self.merit.shape}.")


@dataclass(frozen=True)
class Route:
    """The index of an approach, and the hexes from one of its starts to one of its goals, both included."""

    approach: int
    hexes: tuple[int, ...]


@dataclass(frozen=True)
class Mix:
    """Layouts, their probabilities, and the expected payoff on the worst route that was considered."""

    layouts: tuple[Layout, ...]
    weights: tuple[float, ...]
    value: float

    def __post_init__(self) -> None:
        if len(self.weights) != len(self.layouts) or min(self.weights, default=-1) < 0:
            raise UmpireError("A mix needs at least one layout, and a weight of 0 or more for each.")
        if not abs(sum(self.weights) - 1) < 1e-6:
            raise UmpireError(f"The weights of a mix must add up to 1, not {sum(self.weights)}.")

    def draw(self, seed: int) -> Layout:
        """One layout, chosen by weight."""
        totals = list(accumulate(self.weights))
        mark = Dice.seeded(seed, "layout").below(2**30) / 2**30 * totals[-1]
        return next(layout for layout, total in zip(self.layouts, totals, strict=True) if mark < total)
