"""The attacker's ways across a table, as hidden placement prices them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Final, final

import numpy as np
from numpy.typing import NDArray

from pathing import CostTable
from umpire_ai.optimise.placement import Approach, Route

# A bearing is 0 for a hex that is not seen. Otherwise it is the range, plus RANGES if the hex is in cover.
RANGES: Final = 40
BEARINGS: Final = 2 * RANGES


@final
class Lanes:
    """The smaller game that quick placement plays: the attacker picks a lane, and pays for all of it at once.

    Its one approach leads from node 0 to a node for each lane, so a toll is by lane instead of by hex.
    `weights` scales the fire into each hex, and `traffic` is how much each matters whichever lane is taken.
    """

    def __init__(
        self,
        approaches: Sequence[Approach],
        lanes: Sequence[Route],
        bearings: NDArray[np.uint8],
        weights: NDArray[np.float32],
        traffic: NDArray[np.float32],
    ) -> None:
        costs = [_cost_of(approaches[lane.approach].graph, lane.hexes) for lane in lanes]
        ends = list(range(1, len(lanes) + 1))
        fan = CostTable([ends, *[[] for _ in ends]], lambda _, end: costs[end - 1])
        self.approaches = [Approach(fan, [0], ends)]
        self.routes = [Route(0, (0, end)) for end in ends]
        # The hexes of every lane, one lane after another. Nothing is paid in a lane's first.
        self.hexes = np.array([hex_ for lane in lanes for hex_ in lane.hexes], np.intp)
        self._attackers = np.array([lane.approach for lane in lanes for _ in lane.hexes], np.intp)
        self._firsts = np.cumsum([0] + [len(lane.hexes) for lane in lanes[:-1]])
        self._weights = weights[self.hexes, None]
        self._bearings = self.places(bearings[:, self.hexes])
        sites = len(bearings)
        cells = (bearings + BEARINGS * np.arange(sites)[:, None]).ravel()
        watched = np.bincount(cells, np.tile((weights * traffic).astype(np.float64), sites), sites * BEARINGS)
        self._watched = watched.reshape(sites, BEARINGS)

    def places(self, bearings: NDArray[np.uint8]) -> NDArray[np.intp]:
        """For bearings by site and each of `hexes`: where to look in tolls that are by attacker and bearing."""
        places: NDArray[np.intp] = np.ascontiguousarray(bearings.T) + BEARINGS * self._attackers[:, None]
        return places

    def fire(self, tolls: NDArray[np.float32]) -> NDArray[np.float32]:
        """By each of `hexes` and site."""
        fire: NDArray[np.float32] = tolls.take(self._bearings) * self._weights
        return fire

    def field_of_fire(self, tolls: NDArray[np.float32]) -> NDArray[np.float32]:
        """By site: the mean toll on all the traffic."""
        return np.asarray(np.einsum("sb,b->s", self._watched, tolls.mean(axis=0, dtype=np.float64)), np.float32)

    def summed(self, paid: NDArray[np.float32]) -> NDArray[np.float32]:
        """A piece's toll, from what is `paid` by each of `hexes` and site. That is overwritten."""
        paid[self._firsts] = 0
        toll = np.zeros((len(self.routes) + 1, paid.shape[1]), np.float32)
        toll[1:] = np.add.reduceat(paid, self._firsts)
        return toll.T[None]

    def along(self, toll: NDArray[np.float32]) -> NDArray[np.float32]:
        """A piece's toll, from one that is by attacker, site and hex."""
        return self.summed(toll[self._attackers, :, self.hexes])


def _cost_of(table: Any, hexes: tuple[int, ...]) -> float:
    return float(sum([table.cost(here, there) for here, there in pairwise(hexes)]))
