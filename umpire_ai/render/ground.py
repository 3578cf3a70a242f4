"""Painting the layers of `scenery` for the SVG picture, as the browser's js/map/art.js and ground.js do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import dist, sqrt

from umpire_ai.render.pens import Part, filled, ink_on, mix, stroked, text
from umpire_ai.render.scenery import GRASS, PLAIN, SKIES, SNOW, TERRAIN, WATER, Art, Layer, Stamp
from umpire_ai.render.shapes import Point

RADIUS = 30.0
HEIGHT = RADIUS * sqrt(3)

# Clockwise from the north: the step to each neighbour in columns and half rows, and where each side starts.
_STEPS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))
_SIDES = [(across * 0.75 * RADIUS, down * HEIGHT / 4) for across, down in _STEPS]
_BLANK = {"name": "", "colour": "#e6e0c8", "glyph": ".", "art": ""}


@dataclass(eq=False, slots=True)
class Cell:
    """A hex, with the cells around it and whether roads lead to them."""

    at: Point
    look: Part
    column: int = 0
    row: int = 0
    around: list["Cell | None"] = field(default_factory=lambda: [None] * 6)
    roads: list[bool] = field(default_factory=lambda: [False] * 6)

    @property
    def half_row(self) -> int:
        return 2 * self.row + self.column % 2

    @property
    def variety(self) -> int:
        return (self.column * 131 + self.row * 7919 + 1) * 2654435761 % 2**32 >> 9


def cells_of(board: Part, centres: dict[str, Point]) -> list[Cell]:
    looks = {look["name"]: look for look in board["legend"]}
    links = {(centres.get(a), centres.get(b)) for pair in board["roads"] for a, b in (pair, pair[::-1])}
    cells = [Cell(centres[h["label"]], looks.get(h["terrain"], _BLANK), h["column"], h["row"]) for h in board["hexes"]]
    found = {(cell.column, cell.half_row): cell for cell in cells}
    for cell in cells:
        cell.around = [found.get((cell.column + across, cell.half_row + down)) for across, down in _STEPS]
        cell.roads = [other is not None and (cell.at, other.at) in links for other in cell.around]
    return cells


def _point(at: Point) -> str:
    return f"{at[0]:.1f} {at[1]:.1f}"


def _plus(a: Point, b: Point) -> Point:
    return a[0] + b[0], a[1] + b[1]


def _between(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def _bend(middle: Point, a: Point, b: Point) -> str:
    return f"M{_point(a)}Q{_point(_between(middle, _between(a, b), 0.45))} {_point(b)}"


def _spokes(hub: Point, ends: Iterable[Point]) -> str:
    return "".join(f"M{_point(hub)}L{_point(end)}" for end in ends)


def paint(layer: Layer, path: str, colour: str, snowy: bool = False) -> str:
    ink = mix(mix(colour, *layer.tint), SNOW, layer.snow * snowy)
    style = f'opacity="{layer.opacity}" ' * (layer.opacity < 1)
    style += f'stroke-dasharray="{layer.dash}" ' * bool(layer.dash)
    if not layer.width:
        return filled(path, ink, style)
    return stroked(path, ink, layer.width, style + 'stroke-linecap="round"' * (layer.shape not in ("course", "deck")))


def _borders(cells: list[Cell]) -> Iterator[list[tuple[Point, bool]]]:
    """The closed borders of the cells, clockwise. Each corner says whether it is at the edge of the map."""
    inside, corners = set(cells), {}
    for cell in cells:
        keys = [(3 * cell.column + across, cell.half_row + down) for across, down in _CORNERS]
        for n, other in enumerate(cell.around):
            if other not in inside:
                at = _plus(cell.at, (_CORNERS[n][0] * RADIUS / 2, _CORNERS[n][1] * HEIGHT / 2))
                corners[keys[n]] = at, other is None or cell.around[n - 1] is None, keys[(n + 1) % 6]
    while corners:
        key, loop = next(iter(corners)), []
        while key in corners:
            at, sharp, key = corners.pop(key)
            loop.append((at, sharp))
        yield loop


def _rounded(loop: list[tuple[Point, bool]], inset: float) -> str:
    if inset > 1 and all(sharp for _, sharp in loop):  # A lone hex, as in the key, keeps its contours.
        loop = [(at, False) for at, _ in loop]
    moved, turns, pull = [], [], (inset - 1.5) / HEIGHT
    for n, (at, sharp) in enumerate(loop):
        a, b = loop[n - 1][0], loop[(n + 1) % len(loop)][0]
        inwards = (a[1] - b[1]) * pull, (b[0] - a[0]) * pull
        moved.append(at if sharp else _plus(_between(at, _between(a, b), 0.24), inwards))
    for n, at in enumerate(moved):
        start, end = (_point(_between(at, moved[m % len(loop)])) for m in (n - 1, n + 1))
        turns.append(_point(at) if loop[n][1] else f"{start}Q{_point(at)} {end}")
    return f"M{'L'.join(turns)}Z"


def _joining(cell: Cell, leads: Sequence[bool], curved: bool) -> str:
    """A line from the cell to those sides. With only one, it runs on through the hex."""
    sides = [side for side, lead in zip(_SIDES, leads, strict=False) if lead] or [_SIDES[1]]
    if len(sides) == 1:
        x, y = sides[0]
        sides.append((-x, -y) if curved else (-x * 0.7, y if abs(x) > 1 else -y * 0.6))
    ends = [_plus(cell.at, side) for side in sides]
    if len(ends) == 2:
        return _bend(cell.at, *ends) if curved else _spokes(ends[0], ends[1:])
    middle = sum(x for x, _ in ends) / len(ends), sum(y for _, y in ends) / len(ends)
    return _spokes(cell.at if curved else middle, ends)


def _line_in(cell: Cell, shape: str, joins: tuple[str, ...]) -> str:
    if shape == "deck":
        return _joining(cell, cell.roads if any(cell.roads) else [True], True)
    leads = [other is not None and other.look["art"] in joins for other in cell.around]
    if shape == "course":
        return _joining(cell, leads, True)
    # Where three hedges touch, one link is left out, so that corners stay thin.
    thinned = [lead and not (n % 3 == 2 and (leads[n - 1] or leads[(n + 1) % 6])) for n, lead in enumerate(leads)]
    return _joining(cell, thinned, False)


def _stamps_in(cell: Cell, layer: Layer) -> str:
    def put(at: Point, stamps: tuple[Stamp, ...]) -> str:
        return "".join(f"M{at[0] + x:.1f} {at[1] + y:.1f}{body}" for x, y, body in stamps)

    shared = [side for side, other in zip(_SIDES[:3], cell.around, strict=False) if other and other.look is cell.look]
    seams = "".join(put(_plus(cell.at, side), layer.seams) for side in shared)
    return put(cell.at, layer.stamps[cell.variety % len(layer.stamps)]) + seams


def _painted(art: Art, cells: list[Cell], colour: str, snowy: bool = False) -> str:
    loops = list(_borders(cells))

    def path(layer: Layer) -> str:
        if layer.shape == "region":
            return "".join(_rounded(loop, layer.inset) for loop in loops)
        if layer.shape == "stamps":
            return "".join(_stamps_in(cell, layer) for cell in cells)
        return "".join(_line_in(cell, layer.shape, art.joins) for cell in cells)

    return "".join(paint(layer, path(layer), colour, snowy) for layer in art.layers)


def _kinds(cells: list[Cell]) -> dict[tuple[str, str, str], list[Cell]]:
    """By art, name and colour. A bridge or a causeway also counts as the nearest water."""
    kinds = defaultdict(list)
    for cell in cells:
        looks = [cell.look]
        if under := TERRAIN.get(cell.look["art"], PLAIN).on:
            wet = (other.look for other in (*cell.around, *cells) if other and other.look["art"] == under)
            looks.append(next(wet, {"art": under, "name": "", "colour": WATER}))
        for look in looks:
            kinds[look["art"] if look["art"] in TERRAIN else "", look["name"], look["colour"]].append(cell)
    return kinds


def terrain(cells: list[Cell], snowy: bool = False) -> str:
    """The commonest plain ground lies under everything, and each kind of terrain is one picture over it."""
    kinds, order = _kinds(cells), ["", *TERRAIN]
    base = max((key for key in kinds if not key[0]), key=lambda key: len(kinds[key]), default=("", "", GRASS))
    parts = [_painted(Art(PLAIN.layers[:1]), cells, base[2], snowy)]
    for key in sorted(kinds, key=lambda key: order.index(key[0])):
        parts.append(f'<g data-art="{key[0]}">{_painted(TERRAIN.get(key[0], PLAIN), kinds[key], key[2], snowy)}</g>')
    for cell in cells:
        if cell.look["art"] not in TERRAIN and cell.look["glyph"] != ".":
            style = f'fill="{ink_on(cell.look["colour"])}" opacity=".35" font-weight="bold"'
            parts.append(text(_plus(cell.at, (0, 7)), cell.look["glyph"], 20, style))
    return "".join(parts)


def sky(cells: list[Cell], names: Sequence[str]) -> Iterator[str]:
    """`names` are those of the weather, and `night`."""
    inland = [cell for cell in cells if all(other and all(other.around) for other in cell.around)]
    for name, layers in SKIES.items():
        if name in names:
            parts = [_painted(Art((each,)), cells if each.shape == "region" else inland, GRASS) for each in layers]
            yield f'<g data-sky="{name}">{"".join(parts)}</g>'


def river_path(banks: Iterable[tuple[Point, Point]]) -> str:
    """One line along the sides between these pairs of centres. It curves where just two sides meet."""
    corners: dict[tuple[int, int], tuple[Point, list[Point]]] = {}
    for a, b in banks:
        middle, scale = _between(a, b), RADIUS / 2 / (dist(a, b) or 1)
        for way in (-scale, scale):
            x, y = _plus(middle, ((a[1] - b[1]) * way, (b[0] - a[0]) * way))
            corners.setdefault((round(x), round(y * 2 / HEIGHT + 0.1)), ((x, y), []))[1].append(middle)
    return "".join(
        f"M{_point(ends[0])}Q{_point(at)} {_point(ends[1])}" if len(ends) == 2 else _spokes(at, ends)
        for at, ends in corners.values()
    )


def road_in(cell: Cell) -> str:
    """A road bends through a hex that it only crosses, meets others at a junction, and runs on off the map."""
    ends = [_plus(cell.at, side) for side, road in zip(_SIDES, cell.roads, strict=True) if road]
    if len(ends) == 1:
        onward = [(cell.roads.index(True) + turn) % 6 for turn in (3, 2, 4)]
        ends += [_plus(cell.at, _SIDES[n]) for n in onward if cell.around[n] is None][:1]
    return _bend(cell.at, *ends) if len(ends) == 2 and dist(*ends) > RADIUS else _spokes(cell.at, ends)
