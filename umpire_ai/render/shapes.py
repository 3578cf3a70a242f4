"""Simple shapes as SVG paths, from which the silhouettes and icons are put together."""

from collections.abc import Iterable
from itertools import pairwise
from math import hypot
from typing import NamedTuple

Point = tuple[float, float]


class Drawing(NamedTuple):
    """Two filled paths. `ink` is drawn first, and `cut` over it in the colour of the background."""

    ink: str = ""
    cut: str = ""


def short(number: float) -> str:
    return f"{round(number, 1) + 0.0:g}"


def joined(*parts: Drawing) -> Drawing:
    return Drawing("".join(part.ink for part in parts), "".join(part.cut for part in parts))


def cut(*parts: Drawing) -> Drawing:
    """The parts as holes in the rest."""
    return Drawing(cut=joined(*parts).ink)


def _pairs(numbers: Iterable[float]) -> list[Point]:
    each = iter(numbers)
    return list(zip(each, each, strict=True))


def polygon(*numbers: float) -> Drawing:
    """From each corner's x and y. Every shape winds clockwise, so that overlaps do not cancel."""
    corners = _pairs(numbers)
    if sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(corners, corners[1:] + corners[:1], strict=True)) < 0:
        corners.reverse()
    return Drawing("M" + " ".join(f"{short(x)} {short(y)}" for x, y in corners) + "Z")


def box(left: float, top: float, width: float, height: float) -> Drawing:
    return polygon(left, top, left + width, top, left + width, top + height, left, top + height)


def disc(x: float, y: float, radius: float) -> Drawing:
    arc = f"a{short(radius)} {short(radius)} 0 1 1 "
    return Drawing(f"M{short(x - radius)} {short(y)}{arc}{short(2 * radius)} 0{arc}{short(-2 * radius)} 0Z")


def line(width: float, *numbers: float) -> Drawing:
    """A thick line through each x and y."""
    points, parts = _pairs(numbers), []
    for (x1, y1), (x2, y2) in pairwise(points):
        scale = width / 2 / hypot(x2 - x1, y2 - y1)
        dx, dy = (y1 - y2) * scale, (x2 - x1) * scale
        parts.append(polygon(x1 + dx, y1 + dy, x2 + dx, y2 + dy, x2 - dx, y2 - dy, x1 - dx, y1 - dy))
    return joined(*parts, *[disc(x, y, width / 2) for x, y in points[1:-1]])
