"""Making overlays, for a game that numbers its hexes by a grid."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from umpire_ai.kernel.errors import OptionError
from umpire_ai.kernel.overlays import Area, Overlay

if TYPE_CHECKING:
    from pathing import HexGrid

Overlays = Mapping[str, Callable[[str | None], Overlay]]
"""By name, a function that is given the label of the hex asked about, if any, and makes the overlay."""


def hex_asked(grid: HexGrid, label: str | None) -> int:
    """The hex that an overlay is from."""
    from pathing import PathingError  # Not at the top: the registry first checks that no file of a user's hides it.

    if label is None:
        raise OptionError(f"This overlay is from a hex, so name one, such as {grid.label(0)}.")
    try:
        return grid.parse(label)
    except PathingError as fault:
        raise OptionError(str(fault)) from None


def areas_on(grid: HexGrid, areas: Iterable[tuple[str, str, Iterable[int], str | None]]) -> tuple[Area, ...]:
    """From each one's kind, meaning, hexes and counter. Those with no hexes are left out."""
    made = [Area(kind, meaning, tuple(map(grid.label, hexes)), counter) for kind, meaning, hexes, counter in areas]
    return tuple(area for area in made if area.hexes)
