"""The pictures of terrain, marks and weather, as layers that both the SVG picture and the browser paint.

A hex has a radius of 30 about the origin.
"""

from dataclasses import dataclass
from math import cos, radians, sin

from umpire_ai.render.shapes import short

Stamp = tuple[float, float, str]
"""A place in a hex, and a relative path that starts there."""
Tint = tuple[str, float]
"""A colour, and how much of it to mix into the Look's own."""

GRASS = "#cfd8a6"
WATER = "#6fa3c4"
SNOW = "#f1f4f7"
OWN: Tint = ("#000000", 0)


@dataclass(frozen=True, slots=True)
class Layer:
    shape: str
    """`region` is the rounded outline of the hexes together. `stamps` are drawn in each hex. A `course` curves, and a
    `row` runs straight, to the neighbours of its family. A `deck` follows the road. A mark's shape is an SVG path."""
    tint: Tint = OWN
    width: float = 0
    """Of its stroke. Without one it is filled."""
    snow: float = 0
    """How far snow whitens it."""
    inset: float = 0
    """How far a region's outline lies within its hexes."""
    dash: str = ""
    opacity: float = 1
    stamps: tuple[tuple[Stamp, ...], ...] = ()
    """Each hex takes one of these sets."""
    seams: tuple[Stamp, ...] = ()
    """Drawn on each side that two of its hexes share."""
    over: bool = False
    """This part of a mark lies above the counters."""


@dataclass(frozen=True, slots=True)
class Art:
    layers: tuple[Layer, ...]
    on: str = ""
    """The art that continues beneath it, as water does under a bridge."""
    joins: tuple[str, ...] = ()
    """The arts that its course or row leads to."""


def _dark(share: float) -> Tint:
    return "#1c1a10", share


def _light(share: float) -> Tint:
    return "#fffbe6", share


def _ring(x: float, y: float, wide: float, high: float = 0) -> Stamp:
    arc = f"a{short(wide)} {short(high or wide)} 0 1 0 "
    return round(x - wide, 1), round(y, 1), f"{arc}{short(2 * wide)} 0{arc}{short(-2 * wide)} 0z"


def _turned(x: float, y: float, degrees: float) -> tuple[float, float]:
    angle = radians(degrees)
    return round(x * cos(angle) - y * sin(angle), 1), round(x * sin(angle) + y * cos(angle), 1)


_TREES = ((-8, -14, 6.5), (8, -14, 7.5), (-17, 0, 7), (17, 0, 6), (0, -1, 8), (-9, 14, 7.5), (8, 14, 6.5))
_HOUSES = ((-10, -13, 13, 8, 0), (9, -13, 9, 9, 0), (-17, 3, 8, 12, 0), (15, 4, 8, 14, 0), (-1, 15, 14, 8, 0))
_TURNS = (0, 60, 180, 240, 120, 300)


def _trees(tint: Tint, size: float, shift: float, snow: float) -> Layer:
    def crown(x: float, y: float, radius: float) -> Stamp:
        return _ring(x + shift, y + shift, radius * size)

    sets = tuple(tuple(crown(*_turned(x, y, turn + 7), radius) for x, y, radius in _TREES) for turn in _TURNS)
    return Layer("stamps", tint, snow=snow, stamps=sets, seams=(crown(0, 0, 7),))


def _roofs(count: int, tint: Tint, depth: float, shift: float, snow: float, opacity: float = 1) -> Layer:
    """`depth` is the share of each roof that is drawn: a half for its shaded slope."""

    def roof(x: float, y: float, wide: float, high: float, turn: float) -> Stamp:
        left, top = _turned(x - wide / 2, y - high / 2, turn)
        wide, high = (wide, high * depth) if wide >= high else (wide * depth, high)
        sides = [_turned(dx, dy, turn) for dx, dy in ((wide, 0), (0, high), (-wide, 0))]
        return left + shift, top + shift, "l" + " ".join(f"{short(dx)} {short(dy)}" for dx, dy in sides) + "z"

    sets = tuple(tuple(roof(*house[:4], turn + 10) for house in _HOUSES[:count]) for turn in _TURNS)
    return Layer("stamps", tint, snow=snow, opacity=opacity, stamps=sets)


def _village(houses: int) -> Art:
    return Art(
        (
            Layer("region", ("#e6dcc0", 0.68), snow=0.5),
            _roofs(houses, _dark(0.9), 1, 1.3, 0, 0.55),
            _roofs(houses, ("#c4684a", 0.7), 1, 0, 0.8),
            _roofs(houses, ("#8a3c28", 0.75), 0.5, 0, 0.25),
        )
    )


def _scattered(body: str, *sets: tuple[tuple[float, float], ...]) -> tuple[tuple[Stamp, ...], ...]:
    return tuple(tuple((x, y, body) for x, y in places) for places in sets)


def _furrows(turn: float) -> tuple[Stamp, ...]:
    dx, dy = _turned(24, 0, turn)
    return tuple((*_turned(-12, y, turn), f"l{short(dx)} {short(dy)}") for y in (-12, -6, 0, 6, 12))


_SPOTS = (((-16, -8), (2, 2), (-9, 13)), ((-4, -12), (-18, 4), (4, 11)), ((3, -7), (-15, 9)))
_TUFTS = _scattered("l-1.6-3m3.2 3v-4m1.6 4l1.6-3", ((8, 12),), (), (), ((-14, 2),), (), ((10, -4),), ())
_LEAF = "#2c5a24"
_WET = ("ditch", "span", "water")
_DECK = (Layer("deck", _dark(0.85), 19), Layer("deck", ("#d8d0bc", 0.9), 16.5), Layer("deck", ("#8d8572", 0.9), 11))

PLAIN = Art((Layer("region", snow=0.92), Layer("stamps", _dark(0.2), 0.8, snow=0.4, stamps=_TUFTS)))
# They are painted in this order.
TERRAIN = {
    "hatching": Art(
        (
            Layer("region", _light(0.45), snow=0.3),
            Layer("stamps", _light(0.25), 1, stamps=(((-26, 6, "l32-32"), (-19, 19, "l38-38"), (-6, 26, "l32-32")),)),
        )
    ),
    "fields": Art(
        (
            Layer("region", snow=0.7),
            Layer("stamps", _dark(0.13), 1.3, snow=0.45, stamps=tuple(map(_furrows, (20, 110, 65, 160)))),
        )
    ),
    "mud": Art(
        (
            Layer("region", _light(0.22), snow=0.15),
            Layer("stamps", _dark(0.1), 2, snow=0.1, stamps=_scattered("q5-3 12-1m-7 4.5q4-1.5 8 0", *_SPOTS)),
        )
    ),
    "rise": Art(
        (
            Layer("region", _dark(0.35), snow=0.1, inset=-1),
            Layer("region", _dark(0.1), snow=0.3),
            Layer("region", _dark(0.22), snow=0.15, inset=7),
            Layer("region", _light(0.2), snow=0.65, inset=8),
            Layer("region", _dark(0.15), snow=0.2, inset=15),
            Layer("region", _light(0.42), snow=0.9, inset=16),
        )
    ),
    "buildings": _village(5),
    "hamlet": _village(2),
    "hedges": Art(
        (
            Layer("region", (GRASS, 0.35), snow=0.7),
            Layer("row", ("#1d3a18", 0.8), 7),
            Layer("row", ("#1d3a18", 0.8), 12, dash=".1 8.6"),
            Layer("row", (_LEAF, 0.62), 9.5, snow=0.2, dash=".1 8.6"),
            Layer("row", (_LEAF, 0.35), 4, snow=0.9, dash=".1 8.6"),
        ),
        joins=("hedges",),
    ),
    "ditch": Art(
        (
            Layer("region", (GRASS, 0.72), snow=0.6),
            Layer("course", ("#4a6a58", 0.7), 20),
            Layer("course", ("#5b9bd0", 0.4), 17),
            Layer("course", ("#2f78b8", 0.42), 9),
        ),
        joins=_WET,
    ),
    "water": Art(
        (
            Layer("region", ("#3d5a58", 0.6), inset=-2.6),
            Layer("region", ("#e4f2f8", 0.4), inset=-1.4),
            Layer("region", inset=3),
            Layer("stamps", _light(0.5), 1.1, stamps=_scattered("q3-3 6 0t6 0", *[each[:2] for each in _SPOTS])),
        )
    ),
    "woods": Art(
        (
            Layer("region", _dark(0.2), snow=0.3, inset=1),
            _trees(("#10240f", 0.55), 1.1, 0.8, 0.05),
            _trees(("#9cc46a", 0.12), 1, -0.3, 0.1),
            _trees(("#c4de8a", 0.25), 0.62, -1.9, 0.62),
        )
    ),
    "span": Art(_DECK, on="ditch"),
    "bridge": Art(_DECK, on="water"),
    "causeway": Art((Layer("deck", _dark(0.5), 27), Layer("deck", _dark(0.2), 24), Layer("deck", width=16)), "water"),
}  # fmt: skip


def _mist(wide: float, high: float) -> Layer:
    sets = [(_ring(0, y, wide, high),) if y else () for y in (8, 0, 0, 0, -9, 0, 0, 0, 0, 0, 0)]
    return Layer("stamps", ("#f7f8fa", 1), opacity=0.16, stamps=tuple(sets))


def _flakes(*places: tuple[float, float, float]) -> tuple[Stamp, ...]:
    return tuple(_ring(*place) for place in places)


_FLAKES = (_flakes((-12, -6, 1.5), (14, 12, 1.1)), _flakes((9, -9, 1.2), (-7, 16, 1.6)), _flakes((-18, 5, 1.2)))

# Laid over the whole map, in this order.
SKIES = {
    "snow": (Layer("stamps", ("#ffffff", 1), stamps=_FLAKES),),
    "rain": (
        Layer("region", ("#3c4c5c", 1), opacity=0.09),
        Layer("stamps", ("#35567a", 1), 0.9, opacity=0.45, stamps=_scattered("l-3.5 9m11-5l-3.5 9", *_SPOTS)),
    ),
    "fog": (Layer("region", ("#c8ced6", 1), opacity=0.3), _mist(92, 24), _mist(74, 16), _mist(52, 9)),
    "night": (Layer("region", ("#101c4e", 1), opacity=0.35),),
}


def _hexagon(radius: float) -> str:
    return "M" + " ".join("{} {}".format(*_turned(radius, 0, 60 * n)) for n in range(6)) + "Z"


def _discs(*discs: tuple[float, float, float]) -> str:
    return "".join("M{} {}{}".format(*_ring(*each)) for each in discs)


def _haloed(path: str, width: float) -> tuple[Layer, ...]:
    return Layer(path, _light(1), width + 2), Layer(path, width=width)


_MINES = ((-22, 0), (-11, 9), (0, 0), (11, 9), (22, 0), (-11, -9), (11, -9))
_PENNANT = "M-23 7V-8h-8.5l2.5 4-2.5 4h8.5"
_STUD = "M-7 0L0-5.5 7 0 0 5.5Z"
_BOMBER = "M-17 2l30-14q5-1 3 3l-29 14zM-9-24l4-1 20 32-4 2zM-20-3l2-1 7 13-2 1z"

MARKS: dict[str, tuple[Layer, ...]] = {
    "smoke": (
        Layer(_discs(*[(x + 1, y + 1, r + 5) for x, y, r in _TREES]), _dark(0.45), opacity=0.5),
        Layer(_discs(*[(x, y, r + 4) for x, y, r in _TREES]), opacity=0.85),
    ),
    "mines": (
        Layer(_discs(*[(x, y, 4.4) for x, y in _MINES]), _light(1)),
        Layer(_discs(*[(x, y, 3.2) for x, y in _MINES])),
    ),
    "wire": _haloed("M-26 4" + "c9 0 9-11 5-11s-4 11 5.4 11" * 5, 1.5),
    "obstacle": _haloed("M-25 6l7-12 7 12ZM-7 6l7-12 7 12ZM11 6l7-12 7 12Z", 2.4),
    "rampart": (Layer(_hexagon(27), width=4.5, dash=".1 6.65"),),
    "shade": (Layer(_hexagon(30), _dark(0.7), opacity=0.15),),
    "region": (Layer(_hexagon(30), opacity=0.3),),
    "stud": (Layer(_STUD, _dark(0.9), 2), Layer(_STUD)),
    "wreck": _haloed("M-19 13l9 9m0-9l-9 9", 2.6),
    "vehicle": _haloed("M-9 17h18l-3 5h-12zM-4 17v-4h7v4M3 14.5h9", 2.4),
    "aircraft": (Layer(_BOMBER, _light(1), 2.5), Layer(_BOMBER)),
    "goal": (Layer(_hexagon(27.5), _dark(0.6), 5, opacity=0.5), Layer(_hexagon(27.5), width=3.4)),
    "flag": (
        Layer(_hexagon(28), width=2.6),
        Layer(_PENNANT, _light(1), 3.4, over=True),
        Layer(_PENNANT, over=True),
        Layer(_PENNANT, _dark(0.7), 1, over=True),
    ),
    "trail": (Layer(_hexagon(27), opacity=0.25), Layer(_hexagon(27), width=3.2)),
}
