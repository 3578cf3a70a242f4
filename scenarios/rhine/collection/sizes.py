"""A terrain piece's size, as people type it."""

import re
from typing import Final

from scenarios.rhine.collection.catalogue import catalogue
from scenarios.rhine.collection.holdings import LINEAR, MM_AN_INCH
from umpire_ai.files import quoted, whole_number
from umpire_ai.kernel.errors import DataError

INCHES: Final = "in"
_SPELLINGS: Final = {
    INCHES: "in|ins|inch|inches|\"|''|\u201d|\u2033",
    "ft": "ft|foot|feet|'|\u2019|\u2032",
    "mm": "mms?|millimet(?:re|er)s?",
    "cm": "cms?|centimet(?:re|er)s?",
    "m": "m|met(?:re|er)s?",
}
ANY_UNIT: Final = "|".join(_SPELLINGS.values())
_MILLIMETRES: Final = {INCHES: MM_AN_INCH, "ft": 12 * MM_AN_INCH, "mm": 1.0, "cm": 10.0, "m": 1000.0}
# Three decimals are refused, since 1,200 may be over a thousand.
_MEASURE: Final = re.compile(r"([0-9]{1,5}(?:[.,][0-9]{1,2})?) ?(\D*?)\.?")
_BY: Final = re.compile("[x\u00d7*]|by")
TABLE_INCHES: Final = (72, 48)
# One entry may be all the road that there is.
_MOST_IN_ONE_LENGTH: Final = 240


def unit_named(word: str) -> str:
    """Such as `cm` for `centimetres`. Empty if it is no unit."""
    return next((unit for unit, spellings in _SPELLINGS.items() if re.fullmatch(spellings, word.lower())), "")


def unit_in(heading: str) -> str:
    """As in `Size (cm)`. Inches come last, for the sake of `size in cm`."""
    words = re.findall('[a-z]+|["\u201d\u2033]', re.sub("(size|length|width)", "", heading[:100].lower()))
    units = [unit for word in words if (unit := unit_named(word))]
    return next((unit for unit in units if unit != INCHES), INCHES if units else "")


def sides_of(text: str, unit: str) -> list[int]:
    """In millimetres; empty if any is unreadable or nothing. `unit` is for a size that names none."""
    sides = []
    for part in reversed(_BY.split(str(whole_number(text) or text)[:100].lower())):
        found = _MEASURE.fullmatch(part.strip())
        # A unit at the end holds for both sides.
        if not found or not (unit := unit_named(found[2]) if found[2] else unit):
            return []
        sides.append(round(float(found[1].replace(",", ".")) * _MILLIMETRES[unit]))
    return sides if all(sides) else []


def is_bare(text: str) -> bool:
    """Whether it is a size that names no unit."""
    return bool(sides_of(text, INCHES)) and not sides_of(text, "")


def with_unit(text: str, unit: str) -> str:
    return f"{whole_number(text) or text} {unit}" if unit and is_bare(text) else text


def is_outsize(ground: str, text: str, count: int) -> bool:
    """Whether pieces so large in inches are unlikely, so that another unit may be meant."""
    sides = [side / MM_AN_INCH for side in sides_of(text, INCHES)]
    if ground in LINEAR:
        return round(max(sides)) > (TABLE_INCHES[0] if count > 1 else _MOST_IN_ONE_LENGTH)
    areas = catalogue().usual_area
    return round(max(sides) * min(sides)) > areas.get(ground, areas["other"]) or round(max(sides)) > TABLE_INCHES[0]


def read_size(ground: str, text: str) -> tuple[int, int]:
    """Length and width in millimetres, the longer first. With no unit it is in inches. Raises DataError."""
    if not text:
        return 0, 0
    sides = sides_of(text, INCHES)
    if ground in LINEAR:
        if len(sides) != 1:
            raise DataError(f"{quoted(text)} is no length. Give that of one piece of {ground}, such as 12 or 30 cm.")
        return sides[0], 0
    if len(sides) not in (1, 2):
        raise DataError(f"{quoted(text)} is no size. Write it as 12x6 for inches, or as 30x15 cm.")
    size = max(sides), min(sides)
    if any(side > round(most * MM_AN_INCH) for side, most in zip(size, TABLE_INCHES, strict=True)):
        raise DataError(f"{quoted(text)} is larger than the table. Give the size of one piece, as in 300x150 mm.")
    return size
