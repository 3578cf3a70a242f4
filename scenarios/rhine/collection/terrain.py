"""A table's terrain, kept to the pieces that a player owns."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations, product
from math import dist, inf
from typing import Final

from scenarios.rhine.battle.table import GRID, HEXES
from scenarios.rhine.collection.holdings import LINEAR, MM_AN_INCH, Collection, Pieces
from scenarios.rhine.schema import INCHES_A_HEX

Patch = tuple[str, tuple[int, ...]]
Places = dict[int, tuple[int, ...]]  # the hexes of patches, by their place in the list

_HEX_MM: Final = INCHES_A_HEX * MM_AN_INCH
# A patch may overhang its piece by this much, since hexes are coarse.
_SLACK_MM: Final = MM_AN_INCH


def owned_terrain(collection: Collection, patches: Sequence[Patch]) -> list[Patch]:
    """The patches that the pieces can lay, in the same order: roads and streams whole, others cut to size."""
    if not collection.terrain:
        return list(patches)
    laid: Places = {}
    nearest = [HEXES] * HEXES
    for ground in dict.fromkeys(ground for ground, _ in patches):
        pieces = [lot for lot in collection.terrain if lot.ground == ground]
        places = {at: hexes for at, (name, hexes) in enumerate(patches) if name == ground and hexes}
        laid.update(_lay_lines(pieces, places) if ground in LINEAR else _lay_areas(pieces, places, nearest))
    return [(patches[at][0], laid[at]) for at in sorted(laid)]


def _lay_lines(pieces: Sequence[Pieces], places: Places) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Lengths join up. A piece with no length is one whole road or stream."""
    spare: float = sum(lot.count * lot.length_mm for lot in pieces)
    whole = sum(lot.count for lot in pieces if not lot.length_mm)
    for at, hexes in places.items():
        if (length := _length(hexes)) <= spare:
            spare -= length
        elif whole:
            whole -= 1
        else:
            continue
        yield at, hexes


def _length(hexes: Sequence[int]) -> float:
    """In millimetres, by the middle of each step, since a real road does not zigzag from hex to hex."""
    centres = [GRID.centre(hex_) for hex_ in hexes]
    middles = [((ax + bx) / 2, (ay + by) / 2) for (ax, ay), (bx, by) in pairwise(centres)]
    return _HEX_MM * max(1.0, sum(dist(a, b) for a, b in pairwise([centres[0], *middles, centres[-1]])))


def _lay_areas(pieces: Sequence[Pieces], places: Places, nearest: list[int]) -> Iterator[tuple[int, tuple[int, ...]]]:
    """The largest pieces go to the largest of the patches chosen."""
    each = [lot for lot in pieces for _ in range(min(lot.count, len(places)))]
    largest_first = sorted(each, key=lambda lot: -(lot.length_mm * lot.width_mm or inf))
    chosen = sorted(_spread(places, len(each), nearest), key=lambda at: -len(places[at]))
    for at, lot in zip(chosen, largest_first, strict=False):
        yield at, _covered(places[at], lot) if lot.length_mm else places[at]


def _covered(patch: tuple[int, ...], lot: Pieces) -> tuple[int, ...]:
    """As much of the patch as the piece covers, laid along the table or across it. It covers one hex at least."""
    spans = [max(0.0, (side + _SLACK_MM) / _HEX_MM - 1) for side in (lot.length_mm, lot.width_mm)]
    centres = {hex_: GRID.centre(hex_) for hex_ in patch}
    corners = product(*[dict.fromkeys(along) for along in zip(*centres.values(), strict=True)])
    frames = (
        tuple(hex_ for hex_, (x, y) in centres.items() if 0 <= x - left <= wide and 0 <= y - top <= deep)
        for left, top in corners
        for wide, deep in permutations(spans)
    )
    return max(frames, key=len)


def _spread(places: Places, count: int, nearest: list[int]) -> Iterator[int]:
    """Each in turn brings the table's hexes nearest both to this ground and to terrain of any sort.

    `nearest` is each hex's distance from the terrain laid so far, and is kept up to date.
    """
    left = {at: GRID.distances(hexes[0]) for at, hexes in places.items()}
    alike = [HEXES] * HEXES
    for _ in range(min(count, len(places))):
        _, best = min((sum(map(min, alike, far)) + sum(map(min, nearest, far)), at) for at, far in left.items())
        far = left.pop(best)
        alike, nearest[:] = list(map(min, alike, far)), map(min, nearest, far)
        yield best
