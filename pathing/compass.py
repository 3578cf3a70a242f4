"""The bearing of every offset on a grid, and the bearings that a hex there covers."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any, Final

from pathing.grid import HexGrid

if TYPE_CHECKING:
    from numpy.typing import NDArray

# From a hex's centre, in thirds of a column and half hexes.
_CORNERS: Final = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))


class Compass:
    """The bearings on which a centre can lie are numbered clockwise from 0, up to `bearings`.

    The tables are by offset. A row of `shadow` has the first bearing that passes through the inside of the hex, the
    one after the last, and the hex's distance. If the bearings wrap round, the second number is on a second turn.
    """

    def __init__(self, grid: HexGrid) -> None:
        import numpy as np

        width, left, top = 2 * grid.columns - 1, grid.columns - 1, 2 * grid.rows - 1
        y, x = np.divmod(np.arange(width * (2 * top + 1)), width)
        x, y = x - left, y - top
        self._places = np.array(grid.ys) * width + np.array(grid.xs)
        self._middle = top * width + left
        self.distance = np.maximum(abs(x), (abs(x) + abs(y)) // 2).astype(np.int16)
        centres = _angle(3 * x, y)
        angles = np.unique(centres[(x + y) % 2 == 0])
        self.bearings = len(angles)
        self.bearing = angles.searchsorted(centres)
        first, last = _edges(x, y, centres)
        ends = angles.searchsorted(last) + self.bearings * (last < first)
        self.shadow = np.column_stack([angles.searchsorted(first, "right"), ends, self.distance])
        self.shadow[self._middle] = 0

    def offsets_from(self, h: int) -> NDArray[Any]:
        """Where each hex is in the tables, as seen from `h`."""
        offsets: NDArray[Any] = self._places + (self._middle - self._places[h])
        return offsets


@lru_cache(maxsize=4)
def compass_of(grid: HexGrid) -> Compass:
    return Compass(grid)


def _angle(x: NDArray[Any], y: NDArray[Any]) -> NDArray[Any]:
    """It rises with the true angle, from 0 to 4. Made by one division, it is exactly equal along a line."""
    import numpy as np

    across = x / np.maximum(abs(x) + abs(y), 1)
    return np.asarray(np.where(y >= 0, 1 - across, 3 + across))


def _edges(x: NDArray[Any], y: NDArray[Any], centres: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The angles of each hex's two outermost corners."""
    import numpy as np

    corners = np.array([_angle(3 * x + across, y + down) for across, down in _CORNERS])
    turned, each = (corners - centres + 2) % 4, np.arange(len(x))
    return corners[turned.argmin(axis=0), each], corners[turned.argmax(axis=0), each]
