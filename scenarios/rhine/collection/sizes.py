"""A terrain piece's size, as people type it."""

import re
from typing import Final

from scenarios.rhine.collection.holdings import LINEAR, MM_AN_INCH
from umpire_ai.files import quoted, whole_number
from umpire_ai.kernel.errors import DataError

_MILLIMETRES: Final = {
    **dict.fromkeys(["in", "ins", "inch", "inches", '"', "''", "\u201d", "\u2033"], MM_AN_INCH),
    **dict.fromkeys(["ft", "foot", "feet", "'", "\u2019", "\u2032"], 12 * MM_AN_INCH),
    "mm": 1.0,
    "cm": 10.0,
    "m": 1000.0,
}
# Three decimals are refused, since 1,200 may be over a thousand.
_MEASURE: Final = re.compile(r"([0-9]{1,5}(?:[.,][0-9]{1,2})?) ?(\D*?)\.?")
_BY: Final = re.compile("[x\u00d7*]|by")
_TABLE_INCHES: Final = (72, 48)


def read_size(ground: str, text: str, unit: str) -> tuple[int, int]:
    """Length and width in millimetres, the longer first. `unit` is for a size that names none. Raises DataError."""
    if not text:
        return 0, 0
    sides = _sides(str(whole_number(text) or text), unit)
    if ground in LINEAR:
        if len(sides) != 1:
            raise DataError(f"{quoted(text)} is no length. Give that of one piece of {ground}, such as 12 or 30 cm.")
        return sides[0], 0
    if len(sides) not in (1, 2):
        raise DataError(f"{quoted(text)} is no size. Write it as 12x6 for inches, or as 30x15 cm.")
    size = max(sides), min(sides)
    if any(side > round(most * MM_AN_INCH) for side, most in zip(size, _TABLE_INCHES, strict=True)):
        raise DataError(f"{quoted(text)} is larger than the table. Give its unit, as in 30x15 cm or 300x150 mm.")
    return size


def _sides(text: str, unit: str) -> list[int]:
    """Empty if any is unreadable or nothing. A unit at the end holds for both sides."""
    sides = []
    for part in reversed(_BY.split(text[:100].lower())):
        found = _MEASURE.fullmatch(part.strip())
        if not found or (unit := found[2] or unit) not in _MILLIMETRES:
            return []
        sides.append(round(float(found[1].replace(",", ".")) * _MILLIMETRES[unit]))
    return sides if all(sides) else []
