"""Who sees whom."""

from typing import Final, final

from pathing.geometry import trace
from scenarios.race_for_victory.ground import GRID, HEXES, Ground, ranges

WRECK: Final = 1
SMOKE: Final = 2
NO_CLUTTER: Final = bytes(HEXES)
_BLOCKED: Final = 2


def _strides(x: int, y: int, odd: int) -> list[int]:
    """From a hex's number to those on a line from it, in pairs: a hexside's two hexes, or else one hex twice."""
    cells = [(level + odd) // 2 * GRID.columns + column for column, level in trace(x, y)]
    if y and abs(y) != 3 * abs(x):
        return [cell for cell in cells for _ in range(2)]
    return [cell for n, cell in enumerate(cells) for _ in range(2 if n % 3 == 2 else 1)]


@final
class Sight:
    def __init__(self, ground: Ground, horizon: int) -> None:
        self.level, self.obstacle, self.horizon = ground.level, ground.obstacle, horizon
        self._lines: dict[int, list[int]] = {}
        self._rows: list[bytes | None] = [None] * (4 * HEXES)

    def clear(self, a: int, a_aloft: bool, b: int, b_aloft: bool, clutter: bytes) -> bool:
        """WAW-4.1 to WAW-4.4. `clutter` has each hex's smoke or wreck."""
        if ranges(a)[b] > self.horizon:
            return False
        a_level, b_level = self.level[a] + int(a_aloft), self.level[b] + int(b_aloft)
        low, high = min(a_level, b_level), max(a_level, b_level)
        from_low = ranges(a if a_level <= b_level else b)
        line, hindrance = self._line(a, b), 0
        for n in range(0, len(line), 2):
            left, right = a + line[n], a + line[n + 1]
            in_the_way = self._in_the_way(left, low, high, from_low, clutter)
            if in_the_way and right != left:
                in_the_way = min(in_the_way, self._in_the_way(right, low, high, from_low, clutter))
            hindrance += in_the_way
            if hindrance >= _BLOCKED:
                return False
        return True

    def _in_the_way(self, hex_: int, low: int, high: int, from_low: bytes, clutter: bytes) -> int:
        """Off the map blocks, so that its edge is no corridor."""
        if not 0 <= hex_ < HEXES or clutter[hex_] == SMOKE:
            return _BLOCKED
        obstacle = self.obstacle[hex_]
        if high == 0:
            return max(obstacle, clutter[hex_])
        if low or obstacle < _BLOCKED:
            return 0
        return _BLOCKED if from_low[hex_] == 1 or self.level[hex_] == high else 0

    def _line(self, a: int, b: int) -> list[int]:
        x, y, odd = GRID.xs[b] - GRID.xs[a], GRID.ys[b] - GRID.ys[a], GRID.xs[a] % 2
        key = ((x + 64) * 256 + y + 128) * 2 + odd
        line = self._lines.get(key)
        if line is None:
            line = self._lines[key] = _strides(x, y, odd)
        return line

    def row(self, a: int, a_aloft: bool, b_aloft: bool) -> bytes:
        """For each hex, 1 if the terrain lets it be seen from `a`. Smoke and wrecks are left out."""
        slot = 4 * a + 2 * int(a_aloft) + int(b_aloft)
        row = self._rows[slot]
        if row is None:
            row = self._rows[slot] = bytes([self.clear(a, a_aloft, b, b_aloft, NO_CLUTTER) for b in range(HEXES)])
        return row
