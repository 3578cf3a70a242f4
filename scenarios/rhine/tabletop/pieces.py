"""The terrain plan: named pieces, where to put them, and places told by them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, count
from math import dist
from typing import Any, Final

from scenarios.rhine.battle.table import GRID, HEXES
from scenarios.rhine.battle.terrain import ROAD, Patch
from scenarios.rhine.schema import INCHES_A_HEX
from scenarios.rhine.tabletop.records import Tabletop
from scenarios.rhine.tabletop.shapes import Piece
from scenarios.rhine.tabletop.tape import Spot, bearing, length, measured, middle_of, spot

LINES: Final = (ROAD, "stream")
NOUNS: Final = {
    "road": "Road", "stream": "Brook", "woods": "Wood", "buildings": "Farm", "rise": "Hill", "hedges": "Field",
    "mud": "Mire", "pond": "Pond",
}  # fmt: skip
NAMES: Final = (
    "Mill", "Abbey", "Forge", "Market", "Church", "Crow", "Linden", "Miller's", "Fox", "Chapel", "Orchard", "Stone",
    "Hunter's", "Willow", "Cross", "Bishop's", "Long", "Gallows", "Heron", "Tithe", "Beacon", "Alder", "Shepherd's",
    "Well", "Black", "Monk's", "Hare", "Tower", "Old", "Cherry", "Kiln", "Stag", "Barley", "Owl", "King's", "Thorn",
    "Dairy", "Swan", "Flax", "Warren", "Bell", "Plough", "Elm", "Quarry", "Lark", "Hop", "Boar", "Toll",
)  # fmt: skip
# A road may stray this many inches from the straight lines between the points that are given for it.
STRAY: Final = 3.0


def name_for(ground: str, pieces: Iterable[Piece]) -> str:
    """No two begin alike, so the first word is enough to type."""
    used = {piece.name.split()[0].casefold() for piece in pieces}
    first = next(name for name in chain(NAMES, map("No.{}".format, count(1))) if name.casefold() not in used)
    return f"{first} {NOUNS.get(ground, ground.title())}"


def pieces_from(patches: Sequence[Patch]) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    for ground, hexes in patches:
        pieces.append(Piece(name_for(ground, pieces), ground, hexes))
    return tuple(pieces)


def short_name(piece: Piece) -> str:
    """For the map, which shows what sort of ground it is."""
    return piece.name if piece.ground in LINES else piece.name.removesuffix(f" {NOUNS.get(piece.ground)}")


def heart_of(piece: Piece) -> int:
    middle = middle_of(piece.hexes)
    return min(piece.hexes, key=lambda hex_: dist(spot(hex_), middle))


def placing(piece: Piece, units: str) -> str:
    spots = [spot(hex_) for hex_ in piece.hexes]
    if piece.ground in LINES and len(spots) > 1:
        way = "; then ".join(measured(place, units) for place in _bends(spots))
        return f"{piece.name}: {piece.ground}, through {way}."
    spans = [(min(along), max(along)) for along in zip(*spots, strict=True)]
    wide, deep = (length(most - least + INCHES_A_HEX, units) for least, most in spans)
    middle = measured((sum(spans[0]) / 2, sum(spans[1]) / 2), units)
    return f"{piece.name}: {piece.ground}, {wide} wide and {deep} deep, centred {middle}."


def _bends(spots: list[Spot]) -> list[Spot]:
    """The ends, and as few points between as keep to the line (Douglas and Peucker)."""
    (x0, y0), (x1, y1) = first, last = spots[0], spots[-1]
    strays = [
        abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) / dist(first, last) if first != last else dist(first, (x, y))
        for x, y in spots
    ]
    if max(strays) <= STRAY:
        return [first, last]
    worst = strays.index(max(strays))
    return _bends(spots[: worst + 1])[:-1] + _bends(spots[worst:])


def place(tabletop: Tabletop, hex_: int) -> str:
    """Such as `at the south edge of Church Wood: 38 in from the left, 8 in from the far edge`."""
    return places(tabletop.pieces, tabletop.kit.units)[hex_]


@lru_cache(maxsize=16)
def places(pieces: tuple[Piece, ...], units: str) -> list[str]:
    on_top = {hex_: piece for piece in sorted(pieces, key=lambda piece: piece.ground != ROAD) for hex_ in piece.hexes}
    marks = [(middle_of(piece.hexes), piece.name) for piece in pieces if piece.ground not in LINES]
    return [f"{_landmark(h, on_top.get(h), marks)}: {measured(spot(h), units)}" for h in range(HEXES)]


def _landmark(hex_: int, piece: Piece | None, marks: list[tuple[Spot, str]]) -> str:
    here = spot(hex_)
    if piece is None:
        nearest = min(marks, key=lambda mark: dist(mark[0], here), default=None)
        return f"on open ground {bearing(nearest[0], here)} of {nearest[1]}" if nearest else "on open ground"
    if piece.ground == ROAD:
        return f"on {piece.name}"
    middle, inside = middle_of(piece.hexes), set(GRID.neighbours[hex_]) <= set(piece.hexes)
    if piece.ground in LINES or inside or dist(middle, here) < INCHES_A_HEX / 2:
        return f"in {piece.name}"
    return f"at the {bearing(middle, here)} edge of {piece.name}"


def piece_facts(piece: Piece) -> dict[str, Any]:
    """For the tablet's screen."""
    labels = [GRID.label(hex_) for hex_ in piece.hexes]
    return {"name": piece.name, "ground": piece.ground, "hexes": labels, "heart": GRID.label(heart_of(piece))}
