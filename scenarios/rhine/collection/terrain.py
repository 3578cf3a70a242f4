"""Which of a player's terrain pieces a table uses."""

from collections.abc import Iterator, Sequence
from typing import Final

from scenarios.rhine.battle.rules.setup.terrain import Patch
from scenarios.rhine.battle.table import GRID, HEXES
from scenarios.rhine.collection.holdings import MM_AN_INCH, Collection, Pieces
from scenarios.rhine.data.schema import INCHES_A_HEX

# In square millimetres: the size of piece that covers a hex, allowing for rounded corners.
_HEX: Final = (INCHES_A_HEX * MM_AN_INCH) ** 2
MOST_TO_A_PATCH: Final = 6


def owned_lines(collection: Collection, ground: str, inches: Sequence[float]) -> list[bool]:
    """Whether each road or stream of those lengths can be laid whole. A piece with no length is a whole one."""
    lots = [lot for lot in collection.terrain if lot.ground == ground]
    spare = sum(lot.count * lot.length_mm for lot in lots) / MM_AN_INCH
    whole = sum(lot.count for lot in lots if not lot.length_mm)
    laid = []
    for length in inches:
        laid.append(length <= spare or whole > 0)
        if length <= spare:
            spare -= length
        else:
            whole -= 1
    return laid


def owned_areas(collection: Collection, patches: Sequence[Patch]) -> list[tuple[Patch, Pieces]]:
    """The pieces to lay, each with the patch of ground that it stands for. They cover about as much as the patches."""
    nearest = [HEXES] * HEXES
    chosen: list[tuple[Patch, Pieces]] = []
    for ground in dict.fromkeys(ground for ground, _ in patches):
        if lots := [lot for lot in collection.terrain if lot.ground == ground and lot.count]:
            alike = [patch for patch in patches if patch[0] == ground]
            chosen += _shared_out(lots, alike, _spread(alike, nearest))
    return chosen


def _shared_out(lots: list[Pieces], patches: list[Patch], spread: Iterator[int]) -> Iterator[tuple[Patch, Pieces]]:
    """Give each patch the piece nearest to its size. Further pieces go to the patch that is least covered."""
    left = [lot.count for lot in lots]
    bare = [float(len(hexes)) for _, hexes in patches]
    for laid in range(min(sum(left), MOST_TO_A_PATCH * len(patches))):
        at = next(spread) if laid < len(patches) else bare.index(max(bare))
        covers = {
            n: max(1.0, lot.length_mm * lot.width_mm / _HEX) if lot.length_mm else len(patches[at][1])
            for n, lot in enumerate(lots)
            if left[n]
        }
        fits = [(abs(cover - bare[at]), n) for n, cover in covers.items() if not laid or cover / 2 < sum(bare)]
        if not fits:
            return
        _, best = min(fits)
        left[best] -= 1
        bare[at] -= covers[best]
        yield patches[at], lots[best]


def _spread(patches: list[Patch], nearest: list[int]) -> Iterator[int]:
    """The patches' indices, in an order that spreads the terrain evenly over the table.

    Each is the one that most shortens the distance from every hex to this ground, and to terrain of any sort.
    `nearest` is each hex's distance from the terrain laid so far, and is kept up to date.
    """
    left = {at: GRID.distances(hexes[0]) for at, (_, hexes) in enumerate(patches)}
    alike = [HEXES] * HEXES
    while left:
        _, best = min((sum(map(min, alike, far)) + sum(map(min, nearest, far)), at) for at, far in left.items())
        far = left.pop(best)
        alike, nearest[:] = list(map(min, alike, far)), map(min, nearest, far)
        yield best
