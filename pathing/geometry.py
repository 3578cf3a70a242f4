"""Exact geometry on an endless hex plane.

Offsets are in doubled coordinates: x counts columns and y counts half hexes downwards, so all is integer.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    # Compiled, a plain int takes a slow path to multiply by a negative number.
    from mypy_extensions import i64

# N, NE, SE, S, SW, NW.
DIRECTIONS: Final[tuple[tuple[int, int], ...]] = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


def dot(x: i64, y: i64, other_x: i64, other_y: i64) -> i64:
    """Four times the true dot product of two offsets."""
    return 3 * x * other_x + y * other_y


def length(x: i64, y: i64) -> i64:
    """The hexes in an offset."""
    across, down = (x if x > 0 else -x), (y if y > 0 else -y)
    return across if across >= down else (across + down) >> 1


def bearing(x: i64, y: i64) -> int:
    """The direction nearest to an offset. A tie goes clockwise, and no offset at all is north."""
    # The sectors meet along y = 3x, y = -3x and y = 0.
    if y < -3 * x and y <= 3 * x:
        return 0
    if y > -3 * x and y >= 3 * x:
        return 3
    if x > 0:
        return 1 if y < 0 else 2
    return 0 if x == 0 else 4 if y > 0 else 5


def crosses(x: i64, y: i64, column: i64, level: i64) -> bool:
    """Whether the line from the origin to (x, y) crosses or runs beside the hex at (column, level)."""
    # Three times a cross product measures how far a centre is off the line; a corner is `width` off.
    width = max(2 * abs(y), 3 * abs(x) + abs(y))
    along_hexsides = y == 0 or abs(y) == 3 * abs(x)
    if 3 * abs(x * level - y * column) > (width if along_hexsides else width - 1):
        return False
    return min(x, 0) <= column <= max(x, 0) and 0 < dot(x, y, column, level) < dot(x, y, x, y)


@lru_cache(maxsize=4096)
def trace(x: int, y: int) -> tuple[tuple[int, int], ...]:
    """The hexes that the line from the origin to an offset crosses or runs beside, nearest first."""
    found = [
        (dot(x, y, column, level), column, level)
        for column in range(min(x, 0), max(x, 0) + 1)
        for level in _levels_near(x, y, column)
        if (column + level) % 2 == 0 and crosses(x, y, column, level)
    ]
    return tuple((column, level) for _, column, level in sorted(found))


def _levels_near(x: int, y: int, column: int) -> range:
    """Every y in `column` at which a hex might meet the line to (x, y)."""
    if x == 0:
        return range(min(y, 0), max(y, 0) + 1)
    middle, spread = y * column // x, abs(y) // abs(x) + 2
    return range(middle - spread, middle + spread + 1)
