"""A collection's file as entries of text, whatever its format."""

import re
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from scenarios.rhine.collection.catalogue import identify
from scenarios.rhine.rulebook import Rulebook
from umpire_ai.files import Column, Row, fold, quoted, read_table, suggestion
from umpire_ai.files.documents import as_cell, is_toml, parse_toml, toml_text
from umpire_ai.files.lines import Lines
from umpire_ai.files.tables import Title
from umpire_ai.files.words import tidy
from umpire_ai.kernel.errors import DataError

MOST_ENTRIES: Final = 1000
SECTIONS: Final = ("models", "terrain", "notes")
FIELDS: Final = ("count", "size", "notes")
_UNITS: Final = {"mm": "mm|millimet", "cm": "cm|centimet", "m": r"\bm\b|\bmet(re|er)", "ft": r"\bft\b|feet"}
_INCHES: Final = "in"
# After a number, as in "15 mm Germans", it is the models' scale.
_TITLE_UNIT: Final = re.compile(r"(?<![0-9][ -])\b(cm|mm|(centi|milli)?met(re|er)s|ft|feet)\b")


class Entry(NamedTuple):
    """What was left out is empty."""

    where: str
    item: str
    number: str = ""
    size: str = ""
    unit: str = _INCHES  # of a size that names none


class Entries(NamedTuple):
    entries: list[Entry]
    unread: list[str]
    faults: list[str]


class _SizeColumn(Column):
    """Named `size cm` and so on. A heading such as `Size (cm)` gives the unit of its cells."""

    def is_headed(self, heading: str) -> bool:
        unit = next((unit for unit, mark in _UNITS.items() if re.search(mark, heading.lower())), _INCHES)
        return self.name == _size_column(unit) and fold(heading).startswith(("size", "dimension", "length"))


def _size_column(unit: str) -> str:
    return "size" if unit == _INCHES else f"size {unit}"


COLUMNS: Final = (
    Column("item", ("items", "model", "models", "name", "piece", "terrain", "model or terrain"), required=True),
    Column("count", ("quantity", "qty", "number", "amount", "owned", "how many"), required=True),
    _SizeColumn("size", doubtful=("width", "depth", "diameter", "unit", "units", "cm", "mm", "inches")),
    *(_SizeColumn(_size_column(unit)) for unit in _UNITS),
)


def read_entries(book: Rulebook, path: str) -> Entries:
    if is_toml(path):
        return _from_toml(path)
    try:
        table = read_table(path, COLUMNS)
    except DataError as error:
        # To the player, the size columns are one.
        raise DataError(str(error).replace("".join(f", {_size_column(unit)}" for unit in _UNITS), "")) from None
    _require_few(len(table.rows), path)
    entries = [_from_row(row) for row in table.rows]
    for title in table.titles:
        _require_mere_title(book, title, entries)
    return Entries(entries, table.unread, [])


def _require_mere_title(book: Rulebook, title: Title, entries: list[Entry]) -> None:
    item, *figures = title.row.cells.values()
    if any(figure[:1].isdigit() for figure in figures) and identify(book, item[:100]):
        raise title.refusal()
    unit = _TITLE_UNIT.search(title.text[:1000].lower())
    if unit and any(entry.unit == _INCHES and entry.size[-1:].isdigit() for entry in entries):
        raise DataError(
            f"{title.row.where}: the title says {quoted(unit[0])}, but a size with no unit is in inches. "
            "Move the unit to the heading, as in 'size (cm)'."
        )


def _require_few(entries: int, path: str) -> None:
    if entries > MOST_ENTRIES:
        raise DataError(f"{path} has over {MOST_ENTRIES:,} entries. Check that it is the right file.")


def _from_row(row: Row) -> Entry:
    sizes = [(size, unit) for unit in (_INCHES, *_UNITS) if (size := row.cells[_size_column(unit)])]
    if len(sizes) > 1:
        raise DataError(f"{row.where}: the size is given in two columns. Keep one.")
    size, unit = sizes[0] if sizes else ("", _INCHES)
    return Entry(row.where, row.cells["item"], row.cells["count"], size, unit)


def _from_toml(path: str) -> Entries:
    text = toml_text(path)
    document = parse_toml(text, path)
    if not document:
        raise DataError(f"{path} is empty. Start it with a line of [models] or [terrain].")
    lines, found = Lines(text), Entries([], [], [])
    for section, items in document.items():
        where = f"{path}, line {lines.of((section,))}"
        if fold(section) not in SECTIONS:
            fix = suggestion(section, {name: name for name in SECTIONS}, "Put it under [models] or [terrain].")
            found.faults.append(f"{where}: {quoted(section)} is no section. {fix}")
        elif fold(section) != "notes" and not isinstance(items, dict):
            found.faults.append(f'{where}: write [{fold(section)}], and under it lines such as "Panzer IV" = 4.')
        elif fold(section) != "notes":
            _require_few(sum(len(_lots(value)) for value in items.values()), path)
            for item, value in items.items():
                found.entries.extend(_entries(f"{path}, line {lines.of((section, item))}", item, value, found.faults))
    return found


def _lots(value: object) -> list[Any]:
    """An item may be a list of tables, one for each size."""
    return value if isinstance(value, list) and value and all(isinstance(lot, dict) for lot in value) else [value]


def _entries(where: str, item: str, value: object, faults: list[str]) -> Iterator[Entry]:
    for lot in _lots(value):
        typed = lot if isinstance(lot, dict) else {"count": lot}
        fields = {fold(key): each for key, each in typed.items()}
        count, size = (as_cell(fields.get(key, "")) for key in ("count", "size"))
        if strange := [key for key in typed if fold(key) not in FIELDS]:
            fix = suggestion(strange[0], {name: name for name in FIELDS})
            faults.append(f"{where}: {quoted(item)} cannot have {quoted(strange[0])}. {fix}")
        elif len(fields) < len(typed):
            faults.append(f"{where}: {quoted(item)} has a key in two spellings. Use one.")
        elif count is not None and size is not None:
            yield Entry(where, tidy(item), count, size)
        else:
            faults.append(f'{where}: give {quoted(item)} a number, or {{ count = 2, size = "12x6" }}.')
