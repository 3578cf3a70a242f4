"""What a player owns, as a tick-list that stands in for a file, and the CSV file that says the same."""

import csv
import io
import re
from dataclasses import dataclass, field
from typing import Final, Literal

Unit = Literal["in", "cm"]

# A spreadsheet would take such a cell for a formula, were it not for an apostrophe before it.
_FORMULA: Final = r"(?=[=+\-@])"


@dataclass(frozen=True)
class Lot:
    """So many of an item, all of one size. With no `sides`, it has none, or any will do."""

    count: int
    sides: list[float] = field(default_factory=list)
    unit: Unit = "in"


Stock = dict[str, list[Lot]]
"""By the item's name, as a file would give it."""


@dataclass(frozen=True)
class Side:
    label: str
    most_inches: float


@dataclass(frozen=True)
class Item:
    """`usual` is its count when it is first ticked."""

    name: str
    label: str
    note: str = ""
    usual: int = 1
    sides: list[Side] = field(default_factory=list)
    colour: str = ""


@dataclass(frozen=True)
class ItemGroup:
    """If it has `suggestions`, the player may add to it by typing any name."""

    title: str
    note: str
    items: list[Item]
    suggestions: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Checklist:
    """All that may be ticked. `summary` says what the stock holds, and what comes of that."""

    groups: list[ItemGroup]
    summary: str


def stock_as_csv(stock: Stock) -> bytes:
    """With the columns item, count and size. Excel needs the byte-order mark to read accents."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["item", "count", "size"])
    for name, lots in stock.items():
        writer.writerows([re.sub(f"^{_FORMULA}", "'", name), lot.count, _size(lot)] for lot in lots)
    return text.getvalue().encode("utf-8-sig", "replace")


def unguarded(name: str) -> str:
    """Without the apostrophe that keeps it from being a formula."""
    return re.sub(f"^'+{_FORMULA}", "", name)


def _size(lot: Lot) -> str:
    sides = " x ".join(f"{side:.2f}".rstrip("0").removesuffix(".") for side in lot.sides)
    return sides and f"{sides} {lot.unit}"
