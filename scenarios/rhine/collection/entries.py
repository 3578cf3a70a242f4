"""A collection's file as entries of text, whatever its format."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, Final, NamedTuple

from scenarios.rhine.collection.holdings import LINEAR, catalogue
from scenarios.rhine.collection.names import ANY_UNIT, INCHES, recognise, sides_of, unit_in, unit_named, with_unit
from scenarios.rhine.data.rulebook import Rulebook
from umpire_ai import DataError
from umpire_ai.files import Column, Inquiry, Layout, Row, fold, quoted, read_table, suggestion
from umpire_ai.files.documents import Lines, as_cell, is_toml, parse_toml, toml_text
from umpire_ai.files.grids import Cell
from umpire_ai.files.headers import Record
from umpire_ai.files.words import count_in, tidy

MOST_ENTRIES: Final = 1000
SECTIONS: Final = ("models", "terrain", "notes")
FIELDS: Final = ("count", "size", "notes")

_TIMES: Final = re.compile(r"(?i)(?:([0-9]{1,4}) ?[x\u00d7] (.+))|(?:(.+?),? \(?[x\u00d7] ?([0-9]{1,4})\)?)")
_SIZE_WORDS: Final = (
    *("inch", "inches", "ft", "feet", "foot", "mm", "cm", "m", "millimetre", "millimeter", "centimetre", "centimeter"),
    *("metre", "meter", "footprint", "piece", "per", "terrain", "only", "by"),
    *("x", "l", "w", "d", "lxw", "wxd", "width"),
)
_COUNT_WORDS: Final = ("stand", "base", "model", "vehicle", "tank", "gun", "team", "piece", "pc", "painted")
COLUMNS: Final = (
    Column(
        "item",
        "the model or terrain",
        ("items", "model", "models", "name", "piece", "terrain", "model or terrain"),
        required=True,
        vague=("unit", "units", "unit name", "model name", "miniature", "vehicle", "description", "type"),
    ),
    Column(
        "count",
        "how many you own",
        ("quantity", "qty", "amount", "owned", "how many"),
        required=True,
        vague=("number", "no", "num", "total", "have", "stands", "bases", "pieces", "figures"),
        numeric=True,
        remarks=(*_COUNT_WORDS, *catalogue().figures),
    ),
    Column(
        "size",
        "the size of a piece",
        stems=("size", "dimension", "length"),
        numeric=True,
        measure=True,
        remarks=_SIZE_WORDS,
    ),
    Column(
        "width",
        "the width of a piece",
        stems=("width", "wide", "depth"),
        numeric=True,
        measure=True,
        remarks=_SIZE_WORDS,
    ),
    Column("size unit", "the unit of the size", vague=("unit", "units", "measured in"), holds=ANY_UNIT),
    Column("nation", "whose army it is in", ("nationality",), vague=("army", "faction", "side", "country")),
)


class Entry(NamedTuple):
    """One line of a collection, as text. A field that the file leaves out is empty."""

    where: str
    line: int
    item: str
    number: str = ""
    size: str = ""  # with its unit, if the file gives one
    is_terrain: bool = False  # the file lists it as terrain
    item_cell: str = ""  # such as `A3`, in a table
    size_cell: str = ""
    headings: tuple[Cell, ...] = ()  # column headings that may say whether figures or stands are counted
    nation: Cell = Cell("", "", "")


class Entries(NamedTuple):
    entries: list[Entry]
    asides: list[Cell]  # titles, comments and notes


def read_entries(book: Rulebook, inquiry: Inquiry) -> Entries:
    if is_toml(inquiry.source):
        return _from_toml(inquiry)
    knows, meaning = partial(_knows, book), partial(_meaning, book)
    table = read_table(Layout(COLUMNS, "item", "count", knows, meaning, MOST_ENTRIES, "entries"), inquiry)
    return Entries([_from_row(book, row) for row in table.rows], table.asides)


def count_of(text: str) -> int | None:
    """The count in a cell, which may end in a word such as `figures`."""
    return count_in(re.sub(rf"(?i) ?({'|'.join(catalogue().figures)})s?$", "", text[:100]))


def _split(item: str, count: str) -> tuple[str, str]:
    """The item and its count. If there is no count, the item may include one, as in `Panzer IV x3`."""
    found = None if count else _TIMES.fullmatch(item[:200])
    return (found[2] or found[3], found[1] or found[4]) if found else (item, count)


def _knows(book: Rulebook, text: str) -> bool:
    thing = recognise(book, _split(text, "")[0])
    return bool(thing and thing.key)


def _meaning(book: Rulebook, record: Record) -> object:
    """What a row amounts to, or None if it makes no sense. The reader compares ways to read a table by this."""
    item, number = _split(record["item"], record["count"])
    thing, count = recognise(book, item), count_of(number)
    size = _joined(thing.key if thing else "", record["size"], record["width"])
    sides = sorted(sides_of(size, INCHES))
    if not item or (size and (len(sides) not in (1, 2) or (thing and thing.sort != "terrain"))):
        return None
    if count is None and not (size and not number and thing and thing.key in LINEAR):
        return None
    return thing or fold(item), count, sides


def _joined(key: str, length: str, width: str) -> str:
    """A length and a width as one size. The width of a road or a stream is ignored."""
    return length if key in LINEAR else " x ".join(filter(None, (length, width)))


def _from_row(book: Rulebook, row: Row) -> Entry:
    item, number = _split(row.cells["item"], row.cells["count"])
    units = {name: unit_in(heading.text) for name, heading in row.headings.items()}
    stated = unit_named(row.cells["size unit"])
    length, width = (
        with_unit(row.cells[name], stated or units.get(name) or units.get(other, ""))
        for name, other in (("size", "width"), ("width", "size"))
    )
    thing, heading, nation = recognise(book, item), row.headings.get("item"), row.headings.get("nation")
    return Entry(
        row.where,
        row.line,
        item,
        number,
        _joined(thing.key if thing else "", length, width),
        is_terrain=bool(heading and fold(heading.text) == "terrain"),
        item_cell=row.names.get("item", ""),
        size_cell=row.names.get("size", ""),
        headings=tuple(cell for name, cell in row.headings.items() if name == "count" or "(" in cell.text),
        nation=Cell(row.where, row.names.get("nation", ""), row.cells["nation"], nation.text if nation else ""),
    )


def _from_toml(inquiry: Inquiry) -> Entries:
    path = inquiry.source
    text = toml_text(path)
    document = parse_toml(text, path)
    if not document:
        raise DataError(f"{path} is empty. Start it with a line of [models] or [terrain].")
    lines, found = Lines(text), Entries([], list(_comments(path, text)))
    for section, items in document.items():
        where = f"{path}, line {lines.of((section,))}"
        if fold(section) not in SECTIONS:
            fix = suggestion(section, {name: name for name in SECTIONS}, "Put it under [models] or [terrain].")
            inquiry.fault(where, f"{quoted(section)} is no section. {fix}")
        elif fold(section) == "notes":
            found.asides.append(Cell(where, "", _as_text(items)))
        elif not isinstance(items, dict):
            inquiry.fault(where, f'write [{fold(section)}], and under it lines such as "Panzer IV" = 4.')
        elif len(found.entries) + sum(len(_lots(value)) for value in items.values()) > MOST_ENTRIES:
            raise DataError(f"{path} has over {MOST_ENTRIES:,} entries. Check that it is the right file.")
        else:
            for item, value in items.items():
                line = lines.of((section, item)) or 0
                entry = Entry(f"{path}, line {line}", line, tidy(item), is_terrain=fold(section) == "terrain")
                for lot in _lots(value):
                    _add_lot(entry, lot if isinstance(lot, dict) else {"count": lot}, found, inquiry)
    return found


def _comments(path: str, text: str) -> Iterator[Cell]:
    for number, line in enumerate(text.split("\n"), 1):
        if "#" in line:
            yield Cell(f"{path}, line {number}", "", line[line.index("#") :])


def _as_text(notes: object) -> str:
    if isinstance(notes, dict | list):
        return " ".join(map(_as_text, notes.values() if isinstance(notes, dict) else notes))
    return as_cell(notes) or ""


def _lots(value: object) -> list[Any]:
    """The lots of one TOML item. An item may be a list of tables, one for each size."""
    return value if isinstance(value, list) and value and all(isinstance(lot, dict) for lot in value) else [value]


def _add_lot(entry: Entry, lot: dict[str, Any], found: Entries, inquiry: Inquiry) -> None:
    fields, item = {fold(key): each for key, each in lot.items()}, quoted(entry.item)
    count, size = (as_cell(fields.get(key, "")) for key in ("count", "size"))
    if strange := [key for key in lot if fold(key) not in FIELDS]:
        fix = suggestion(strange[0], {name: name for name in FIELDS})
        inquiry.fault(entry.where, f"{item} cannot have {quoted(strange[0])}. {fix}")
    elif len(fields) < len(lot):
        inquiry.fault(entry.where, f"{item} has a key in two spellings. Use one.")
    elif count is None or size is None:
        inquiry.fault(entry.where, f'give {item} a number, or {{ count = 2, size = "12x6" }}.')
    else:
        found.entries.append(entry._replace(number=count, size=size))
        found.asides.append(Cell(entry.where, "", _as_text(fields.get("notes", ""))))
