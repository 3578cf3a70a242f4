"""The tape measure. The player stands at the Allied edge, so the far edge is the German one, and is north."""

from math import atan2, dist, tau
from typing import Final

from scenarios.rhine.battle.table import COLUMNS, GRID, HEXES, ROWS

WIDTH: Final = 72
DEPTH: Final = 48
TO_AN_INCH: Final = {"in": 1.0, "cm": 2.54}
POINTS: Final = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
# By a platoon's facing. The hexes count their rows from the Allied edge, so all is turned about.
FACINGS: Final = ("south", "south-west", "north-west", "north", "north-east", "south-east")

Spot = tuple[float, float]
"""Inches from the left edge, and from the far edge."""


def spot(hex_: int) -> Spot:
    column, row = GRID.column(hex_), GRID.row(hex_)
    return (COLUMNS - 0.5 - column) * WIDTH / COLUMNS, (ROWS - row - column % 2 / 2) * DEPTH / (ROWS + 0.5)


def hex_at(place: Spot) -> int:
    return min(range(HEXES), key=lambda hex_: dist(spot(hex_), place))


def middle_of(hexes: tuple[int, ...]) -> Spot:
    lefts, fars = zip(*map(spot, hexes), strict=True)
    return sum(lefts) / len(hexes), sum(fars) / len(hexes)


def length(inches: float, units: str) -> str:
    return f"{inches * TO_AN_INCH[units]:.0f} {units}"


def inches_between(here: int, there: int) -> float:
    return dist(spot(here), spot(there))


def gap(here: int, there: int, units: str) -> str:
    return length(inches_between(here, there), units)


def measured(place: Spot, units: str) -> str:
    """From the left edge, and from the nearer of the long ones."""
    left, far = place
    edge, depth = ("far", far) if far <= DEPTH / 2 else ("near", DEPTH - far)
    return f"{length(left, units)} from the left, {length(depth, units)} from the {edge} edge"


def bearing(here: Spot, there: Spot) -> str:
    return POINTS[round(atan2(there[0] - here[0], here[1] - there[1]) / tau * len(POINTS)) % len(POINTS)]
