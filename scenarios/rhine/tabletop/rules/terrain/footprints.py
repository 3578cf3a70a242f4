"""The geometry of terrain: a piece's outline on the table, and the umpire's hexes under it. Lengths are in inches."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, pairwise, product
from math import atan2, ceil, copysign, cos, degrees, dist, radians, sin, tau
from typing import Final

from pathing import CostTable, Flood
from scenarios.rhine.battle.rules.setup.terrain import chain_through
from scenarios.rhine.battle.table import COLUMNS, GRID, HEXES, ROWS
from scenarios.rhine.tabletop.position import Form, Piece, Shape
from scenarios.rhine.tabletop.tape import DEPTH, WIDTH, Spot, spot

SPOTS: Final = tuple(map(spot, range(HEXES)))
HEX_AREA: Final = WIDTH * DEPTH / HEXES
SMALLEST: Final = 1.0
# A finger's stroke that encloses nothing is a strip so deep.
STRIP: Final = 3.0
# A drawn road is straightened by so much.
WAVER: Final = 0.75
# A road may stray so far from the straight lines between the points that are given for it.
STRAY: Final = 3.0
# A hex's middle is tested this far off, so that rounding never settles one that lies exactly on an outline.
NUDGE: Final = (0.003, 0.002)
_TOUCHING: Final = CostTable(GRID.neighbours)
_INSET: Final = 2.2
# Clockwise from north, in columns and half rows.
_STEPS: Final = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


def _rounded(angle: float) -> Spot:
    """Between an oval and a rectangle, as most bases are cut."""
    x, y = (round(copysign(abs(side) ** (2 / 3), side) / 2, 3) for side in (cos(angle), sin(angle)))
    return x, y


OUTLINES: Final[dict[Form, tuple[Spot, ...]]] = {
    "rectangle": ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)),
    "rounded": tuple(_rounded(n * tau / 32) for n in range(32)),
}


def unit_outline(shape: Shape) -> tuple[Spot, ...]:
    return shape.outline or OUTLINES[shape.form]


def outline_of(shape: Shape) -> list[Spot]:
    return _on_table(shape, [(x * shape.wide, y * shape.deep) for x, y in unit_outline(shape)])


def _on_table(shape: Shape, points: Iterable[Spot]) -> list[Spot]:
    return shifted(turned(points, shape.turn), shape.middle)


def turned(points: Iterable[Spot], turn: float) -> list[Spot]:
    c, s = cos(radians(turn)), sin(radians(turn))
    return [(x * c - y * s, x * s + y * c) for x, y in points]


def shifted(points: Iterable[Spot], by: Spot) -> list[Spot]:
    return [(x + by[0], y + by[1]) for x, y in points]


def box_of(points: Sequence[Spot]) -> tuple[Spot, float, float]:
    """The middle, the width and the depth."""
    xs, ys = zip(*points, strict=True)
    return ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), max(xs) - min(xs), max(ys) - min(ys)


def area_of(outline: Sequence[Spot]) -> float:
    return abs(sum(ax * by - bx * ay for (ax, ay), (bx, by) in _sides(outline))) / 2


def length_of(course: Sequence[Spot]) -> float:
    return sum(dist(a, b) for a, b in pairwise(course))


def _sides(outline: Sequence[Spot]) -> list[tuple[Spot, Spot]]:
    return list(pairwise([*outline, outline[0]]))


def within(outline: Sequence[Spot], places: Sequence[Spot]) -> list[int]:
    """Which of the places, by their numbers."""
    (mx, my), wide, deep = box_of(outline)
    sides = _sides(outline)

    def holds(x: float, y: float) -> bool:
        crossings = (ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in sides if (ay > y) != (by > y))
        return sum(x < crossing for crossing in crossings) % 2 == 1

    near = (n for n, (x, y) in enumerate(places) if abs(x - mx) <= wide / 2 + 0.1 and abs(y - my) <= deep / 2 + 0.1)
    return [n for n in near if holds(places[n][0] + NUDGE[0], places[n][1] + NUDGE[1])]


def back_on_table(points: Sequence[Spot]) -> Spot:
    """The least shift that leaves none of them over an edge."""
    (x, y), wide, deep = box_of(points)
    return min(max(x, wide / 2), WIDTH - wide / 2) - x, min(max(y, deep / 2), DEPTH - deep / 2) - y


def tidy(place: Spot) -> Spot:
    return round(place[0], 2), round(place[1], 2)


def points_along(course: Sequence[Spot]) -> list[Spot]:
    """At every half inch or less."""
    points = [course[0]]
    for (ax, ay), (bx, by) in pairwise(course):
        steps = ceil(2 * dist((ax, ay), (bx, by)))
        points += [(ax + (bx - ax) * n / steps, ay + (by - ay) * n / steps) for n in range(1, steps + 1)]
    return points


# From the table to the hexes.


def hexes_under(shape: Shape) -> tuple[int, ...]:
    """Those whose middles it covers. One that is too small or thin for that still has a hex, or an unbroken row."""
    hexes = set(within(outline_of(shape), SPOTS))
    if shape.form != "drawn" and min(shape.wide, shape.deep) < STRIP < max(shape.wide, shape.deep) / 2:
        x, y = (max(0.0, side - STRIP) / 2 for side in (shape.wide, shape.deep))
        hexes.update(hexes_along(_on_table(shape, [(-x, -y), (x, y)])))
    return _joined(hexes or [_nearest(shape.middle)])


def _joined(hexes: Iterable[int]) -> tuple[int, ...]:
    first, *others = parts_of(hexes)
    joined = set(first)
    for part in others:
        ends = min(product(sorted(joined), part), key=lambda pair: GRID.distance(*pair))
        joined.update(part, chain_through(list(ends)))
    return tuple(sorted(joined))


def hexes_along(course: Sequence[Spot]) -> tuple[int, ...]:
    """A chain of neighbours, which cuts any corner that it only clips."""
    # Every other hex stops short of a long edge, and a road must not swerve there.
    places = [(left, min(max(far, _INSET), DEPTH - _INSET)) for left, far in points_along(course)]
    crossed = chain_through([_nearest(place) for place in places])
    chain, cut = crossed[:1], False
    for hex_ in crossed[1:]:
        # Never twice running, or a hairpin would unravel.
        if cut := not cut and len(chain) > 1 and GRID.distance(chain[-2], hex_) == 1:
            chain.pop()
        chain.append(hex_)
    return tuple(chain)


def _nearest(place: Spot) -> int:
    """As `tape.hex_at`, but quickly."""
    column = min(max(int(COLUMNS - place[0] * COLUMNS / WIDTH), 0), COLUMNS - 1)
    guess = GRID.index(column, min(max(int(ROWS - place[1] * ROWS / DEPTH), 0), ROWS - 1))
    return min((dist(SPOTS[hex_], place), hex_) for hex_ in (guess, *GRID.neighbours[guess]))[1]


def parts_of(hexes: Iterable[int]) -> list[tuple[int, ...]]:
    """The patches that do not touch each other, the largest first."""
    left, parts = set(hexes), []
    outside = [hex_ for hex_ in range(HEXES) if hex_ not in left]
    while left:
        parts.append(tuple(sorted(Flood(_TOUCHING, [min(left)], barred=outside).hexes)))
        left -= set(parts[-1])
    return sorted(parts, key=len, reverse=True)


# From the hexes, or a finger, to the table.


def shape_of(piece: Piece) -> Shape:
    return piece.shape or _shape_over(piece.hexes)


@lru_cache(maxsize=256)
def _shape_over(hexes: tuple[int, ...]) -> Shape:
    return shape_around(traced(hexes))


def course_of(piece: Piece) -> tuple[Spot, ...]:
    return piece.course or tuple(map(tidy, simplified([SPOTS[hex_] for hex_ in piece.hexes], STRAY)))


def traced(hexes: Sequence[int], reach: float = 0.5) -> list[Spot]:
    """Their outer edge, at that share of the way to each hex outside."""
    cells = {(COLUMNS - 1 - GRID.column(h), 2 * (ROWS - GRID.row(h)) - GRID.column(h) % 2) for h in _joined(hexes)}
    start = here = (min(cells, key=lambda cell: cell[::-1]), 0)
    outline: list[Spot] = []
    while here != start or not outline:
        (x, y), side = here
        (dx, dy), (nx, ny) = _STEPS[side], _STEPS[(side + 1) % 6]
        outline.append(((x + 0.5 + dx * reach) * WIDTH / COLUMNS, (y + dy * reach) * DEPTH / (2 * ROWS + 1)))
        here = ((x + nx, y + ny), (side - 1) % 6) if (x + nx, y + ny) in cells else ((x, y), (side + 1) % 6)
    return outline


def drawn(stroke: Sequence[Spot]) -> Shape:
    """What a finger meant: the inside of a loop, all of a scribble, or a strip along a line."""
    loop = simplified(_closed(stroke), 0.2)
    outline = hull(stroke) if _crosses_itself(loop) else loop
    (ax, ay), (bx, by) = ends = max(combinations(hull(stroke) * 2, 2), key=lambda pair: dist(*pair))
    if area_of(outline) > SMALLEST * dist(*ends):
        return shape_around(outline)
    turn = round(degrees(atan2(by - ay, bx - ax))) % 180
    return Shape("rounded", tidy(box_of(ends)[0]), max(STRIP, round(dist(*ends))), STRIP, turn)


def shape_around(outline: Sequence[Spot]) -> Shape:
    (x, y), wide, deep = box_of(outline)
    shares = tuple((round((px - x) / wide, 3), round((py - y) / deep, 3)) for px, py in outline)
    return Shape("drawn", tidy((x, y)), round(wide, 2), round(deep, 2), outline=shares)


def _closed(stroke: Sequence[Spot]) -> Sequence[Spot]:
    """Without the ends, where a finger has run on past its start."""
    quarter, last = len(stroke) // 4, len(stroke) - 1
    pairs = product(range(quarter + 1), range(last - quarter, last + 1))
    start, end = min(pairs, key=lambda pair: dist(stroke[pair[0]], stroke[pair[1]]))
    meets = end - start > 6 and dist(stroke[start], stroke[end]) < STRIP / 2
    return stroke[start + 1 : end] if meets else stroke


def _bearing(a: Spot, b: Spot, c: Spot) -> float:
    """Its sign is the side of the line from `a` to `b` on which `c` lies."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _crosses_itself(outline: Sequence[Spot]) -> bool:
    return any(
        _bearing(a, b, c) * _bearing(a, b, d) < 0 and _bearing(c, d, a) * _bearing(c, d, b) < 0
        for (a, b), (c, d) in combinations(_sides(outline), 2)
    )


def hull(points: Sequence[Spot]) -> list[Spot]:
    """Andrew's monotone chain."""

    def half(ordered: Iterable[Spot]) -> list[Spot]:
        chain: list[Spot] = []
        for point in ordered:
            while len(chain) > 1 and _bearing(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        return chain[:-1]

    return half(sorted(set(points))) + half(sorted(set(points), reverse=True)) or [points[0]]


def simplified(points: Sequence[Spot], stray: float) -> list[Spot]:
    """The ends, and as few points between as keep within `stray` of the line (Douglas and Peucker)."""
    first, last = points[0], points[-1]
    strays = [_gap(point, first, last) for point in points]
    if max(strays) <= stray:
        return [first, last]
    worst = strays.index(max(strays))
    return simplified(points[: worst + 1], stray)[:-1] + simplified(points[worst:], stray)


def _gap(point: Spot, a: Spot, b: Spot) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = min(max(((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1), 0), 1)
    return dist(point, (a[0] + share * dx, a[1] + share * dy))


def to_the_edges(course: Sequence[Spot], reach: float) -> tuple[Spot, ...]:
    """An end within `reach` of the edge that it is heading for runs on to it."""

    def run_on(end: Spot, before: Spot) -> Spot:
        x, y = end
        edges = [(0.0, y), (float(WIDTH), y), (x, 0.0), (x, float(DEPTH))]
        ahead = [(ex, ey) for ex, ey in edges if (ex - x) * (x - before[0]) + (ey - y) * (y - before[1]) > 0]
        edge = min(ahead, key=lambda edge: dist(edge, end), default=end)
        return edge if dist(edge, end) <= reach and end not in edges else end

    return run_on(course[0], course[1]), *course[1:-1], run_on(course[-1], course[-2])


def with_shape(piece: Piece, shape: Shape) -> Piece:
    """It slides back if it hangs over an edge."""
    (middle,) = shifted([shape.middle], back_on_table(outline_of(shape)))
    shape = replace(shape, middle=tidy(middle), wide=round(shape.wide, 2), deep=round(shape.deep, 2))
    shape = _upright(shape)
    return replace(piece, hexes=hexes_under(shape), shape=shape)


def _upright(shape: Shape) -> Shape:
    """The same, with its sides so named that it is turned as little as can be."""
    quarters, turn = divmod(shape.turn + 44, 90)
    for _ in range(quarters % 4):
        shape = replace(shape, wide=shape.deep, deep=shape.wide, outline=tuple((-y, x) for x, y in shape.outline))
    return replace(shape, turn=turn - 44)


def with_course(piece: Piece, course: Sequence[Spot]) -> Piece:
    """It slides back if it hangs over an edge."""
    course = tuple(map(tidy, shifted(course, back_on_table(course))))
    return replace(piece, hexes=hexes_along(course), course=course)
