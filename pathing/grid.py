"""A rectangle of hexes: numbering, labels, neighbours and distances."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final, final

from pathing import geometry
from pathing.errors import PathingError

MAX_HEXES: Final = 4096
_COLUMN_WIDTH: Final = math.sqrt(3) / 2
_LABEL: Final = re.compile(r"([A-Z]{1,6})([0-9]{1,6})")


def _read(label: str) -> tuple[str, int, int]:
    """The label in capitals without spaces, and its column and row, both counted from 1."""
    match = _LABEL.fullmatch("".join(label.split()).upper())
    if match is None:
        raise PathingError(f"{label!r} is not a hex label. Give column letters and a row, such as A1.")
    column = 0
    for letter in match[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return match[0], column, int(match[2])


@lru_cache(maxsize=MAX_HEXES)
def _doubled(label: str) -> tuple[int, int]:
    _, column, row = _read(label)
    return column, 2 * row + (column - 1) % 2


def label_distance(a: str, b: str) -> int:
    """The hexes between two labels, which is the same on any grid."""
    (ax, ay), (bx, by) = _doubled(a), _doubled(b)
    return geometry.length(ax - bx, ay - by)


@final
class HexGrid:
    """Flat-topped hexes, numbered `row * columns + column`, with odd columns half a hex lower.

    `xs` and `ys` hold each hex's doubled coordinates. For speed, the geometric methods trust their hexes.
    """

    __slots__ = ("columns", "rows", "size", "xs", "ys", "neighbours", "around", "_distances")

    def __init__(self, columns: int, rows: int) -> None:
        if columns < 1 or rows < 1:
            raise PathingError(f"A grid needs at least one column and one row, not {columns} by {rows}.")
        if columns * rows > MAX_HEXES:
            raise PathingError(f"A grid of {columns} by {rows} is over the limit of {MAX_HEXES:,} hexes.")
        self.columns = columns
        self.rows = rows
        self.size = columns * rows
        self.xs: tuple[int, ...] = tuple(range(columns)) * rows
        self.ys: tuple[int, ...] = tuple(2 * (h // columns) + x % 2 for h, x in enumerate(self.xs))
        # Six entries a hex, as `step` gives them.
        self.around = tuple([self.offset(h, x, y) for h in range(self.size) for x, y in geometry.DIRECTIONS])
        self.neighbours: tuple[tuple[int, ...], ...] = tuple(
            tuple([h for h in self.around[first : first + 6] if h >= 0]) for first in range(0, 6 * self.size, 6)
        )
        self._distances: list[Sequence[int] | None] = [None] * self.size

    def index(self, column: int, row: int) -> int:
        """The hex at a column and row, both counted from 0."""
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            raise PathingError(f"Column {column}, row {row} is off the {self.columns} by {self.rows} grid.")
        return row * self.columns + column

    def column(self, h: int) -> int:
        return h % self.columns

    def row(self, h: int) -> int:
        return h // self.columns

    def check(self, h: int) -> None:
        """Raise PathingError unless `h` is on the grid."""
        if not 0 <= h < self.size:
            raise PathingError(f"There is no hex {h}: hexes run from 0 to {self.size - 1}.")

    def label(self, h: int) -> str:
        """Column letters and the row counted from 1, such as "AB16"."""
        self.check(h)
        letters, number = "", self.column(h) + 1
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row(h) + 1}"

    def parse(self, label: str) -> int:
        """The hex with this label, whatever its case and spacing."""
        plain, column, row = _read(label)
        if column > self.columns or not 1 <= row <= self.rows:
            last = self.label(self.size - 1)
            raise PathingError(f"{plain} is off the map, which runs from A1 to {last}.")
        return self.index(column - 1, row - 1)

    def offset(self, h: int, x: int, y: int) -> int:
        """The hex `x` columns right of `h` and `y` half hexes below it (x + y is even), or -1 off the map."""
        column, row = self.xs[h] + x, (self.ys[h] + y) // 2
        return row * self.columns + column if 0 <= column < self.columns and 0 <= row < self.rows else -1

    def step(self, h: int, direction: int) -> int:
        """The next hex in a direction (0 is north, then clockwise to 5), or -1 off the map."""
        return self.around[6 * h + direction % 6]

    def direction(self, a: int, b: int) -> int:
        """The direction from `a` that points most nearly at `b`. A tie goes clockwise; `a` itself is 0."""
        return geometry.bearing(self.xs[b] - self.xs[a], self.ys[b] - self.ys[a])

    def in_front(self, h: int, direction: int, other: int) -> bool:
        """Whether `other` is in the half plane ahead of `h`, boundary included."""
        x, y = geometry.DIRECTIONS[direction % 6]
        return geometry.dot(x, y, self.xs[other] - self.xs[h], self.ys[other] - self.ys[h]) >= 0

    def distance(self, a: int, b: int) -> int:
        return geometry.length(self.xs[a] - self.xs[b], self.ys[a] - self.ys[b])

    def distances(self, a: int) -> Sequence[int]:
        """The distance from `a` to every hex: bytes, or a tuple if any is over 255."""
        cached = self._distances[a]
        if cached is None:
            row = [self.distance(a, b) for b in range(self.size)]
            cached = self._distances[a] = bytes(row) if max(row) < 256 else tuple(row)
        return cached

    def within(self, h: int, radius: int) -> tuple[int, ...]:
        """The hexes at most `radius` from `h`, itself included, in ascending order."""
        distances, row = self.distances(h), self.row(h)
        band = range(max(0, row - radius) * self.columns, min(self.rows, row + radius + 1) * self.columns)
        return tuple([other for other in band if distances[other] <= radius])

    def line(self, a: int, b: int) -> tuple[int, ...]:
        """The hexes strictly between two centres, from `a` onwards.

        A hexside that the line runs along gives both its hexes. Touching a corner does not count.
        """
        offsets = geometry.trace(self.xs[b] - self.xs[a], self.ys[b] - self.ys[a])
        return tuple([h for h in [self.offset(a, x, y) for x, y in offsets] if h >= 0])

    def on_line(self, a: int, b: int, h: int) -> bool:
        """Whether `h` is in `line(a, b)`."""
        x, y = self.xs[a], self.ys[a]
        return geometry.crosses(self.xs[b] - x, self.ys[b] - y, self.xs[h] - x, self.ys[h] - y)

    def centre(self, h: int) -> tuple[float, float]:
        """Where to draw the hex: A1 is at (0, 0), neighbours are 1 apart and y runs down."""
        return self.xs[h] * _COLUMN_WIDTH, self.ys[h] / 2

    def nearest(self, x: float, y: float) -> int:
        """The hex whose centre is nearest to a point, which may be off the map."""
        if not (math.isfinite(x) and math.isfinite(y)):
            raise PathingError(f"({x}, {y}) is not a point.")
        middle = min(max(round(x / _COLUMN_WIDTH), 0), self.columns - 1)
        candidates = [
            self.index(column, min(max(round(y - column % 2 / 2), 0), self.rows - 1))
            for column in range(max(middle - 1, 0), min(middle + 2, self.columns))
        ]
        return min([(math.dist((x, y), self.centre(h)), h) for h in candidates])[1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HexGrid) and self.columns == other.columns and self.rows == other.rows

    def __hash__(self) -> int:
        return hash((self.columns, self.rows))

    def __repr__(self) -> str:
        return f"HexGrid({self.columns}, {self.rows})"

    def __reduce__(self) -> tuple[Any, ...]:
        return HexGrid, (self.columns, self.rows)
