"""A CSV file or an .xlsx workbook as rows of cells."""

import csv
import re
import warnings
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from io import BytesIO, StringIO
from itertools import islice
from typing import Any, Final, NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from umpire_ai.files.words import tidy
from umpire_ai.kernel.errors import DataError

DELIMITERS: Final = ",;\t|"
UNCALCULATED: Final = "\x00"  # stands for a formula whose value the file does not hold
_END: Final = "\x00"  # Decoded text never has one.


class Line(NamedTuple):
    """A row that is not empty."""

    number: int
    cells: dict[int, str]  # those that are not empty, by column from 0
    width: int = 0  # in delimited text, with the empty ones


class Merge(NamedTuple):
    """Merged cells. The value is that of the first."""

    rows: range
    columns: range


class Grid(NamedTuple):
    """One worksheet, or one way of splitting a text."""

    source: str
    lines: list[Line]
    fault: str = ""  # why the lines stop short, if they do
    sheet: str = ""  # a worksheet's name
    hidden: bool = False
    hidden_rows: Collection[int] = ()
    hidden_columns: Sequence[range] = ()
    merges: Sequence[Merge] = ()
    struck: Collection[tuple[int, int]] = ()  # the row and column of each cell that is struck out
    comments: Sequence[Line] = ()  # those that are pinned to cells

    def where(self, number: int) -> str:
        return f"{self.source}, sheet {self.sheet!r}, row {number}" if self.sheet else f"{self.source}, line {number}"

    def cell(self, line: Line, column: int) -> "Cell":
        return Cell(self.where(line.number), cell_name(line.number, column), line.cells.get(column, ""))


class Cell(NamedTuple):
    where: str  # such as `roster.csv, line 3`
    name: str  # such as `D3`; empty outside a table
    text: str
    heading: str = ""  # of its column, if it is in a table
    divides: bool = False  # It is alone in a row of a table, and so may head the rows below.


def cell_name(number: int, column: int) -> str:
    """A cell's name in a spreadsheet, such as `D3`."""
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"{letters}{number}"


def split(text: str, delimiter: str, source: str) -> Grid:
    grid, number = Grid(source, []), 1
    # An open quote swallows the end mark, and so shows itself.
    reader = csv.reader(StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if cells == [_END]:
                return grid
            if cells and cells[-1].endswith(_END):
                break
            if filled := {column: tidied for column, cell in enumerate(cells) if cell and (tidied := tidy(cell))}:
                grid.lines.append(Line(number, filled, len(cells)))
            number = reader.line_num + 1
    except csv.Error:
        return grid._replace(fault=f"{grid.where(number)}: a cell is far too long. Look for a stray quote.")
    return grid._replace(fault=f"{grid.where(number)}: a quote is never closed. Close it, or take it out.")


ZIP: Final = b"PK\x03\x04"
OLD_OFFICE: Final = b"\xd0\xcf\x11\xe0"

_MOST_UNPACKED: Final = 10_000_000
# The most of each, and its tag. These are counted before anything is parsed.
_LIMITS: Final = {"cells": (250_000, "c"), "merged ranges": (10_000, "mergeCell"), "sheets": (100, "sheet")}
# A cell that holds 30 is shown as `30 cm` by the format `0 "cm"`.
_UNIT_FORMAT: Final = re.compile(r"[0#][ \"]*(mm|cm|m|ft|in)\"?$")


def worksheets(data: bytes, source: str) -> list[Grid]:
    """Every sheet, hidden or not."""
    from openpyxl import load_workbook

    try:
        _require_small(data, source)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and other things that are not read.
            reader = _Reader(source)
            book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return [reader.grid(sheet) for sheet in book.worksheets]
    except DataError:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged file makes its parsers raise.
        raise DataError(f"{source} is damaged, or is not an .xlsx workbook. Save it as .xlsx or CSV.") from error


def _require_small(data: bytes, source: str) -> None:
    with ZipFile(BytesIO(data)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > _MOST_UNPACKED:
            raise _too_large(source)
        xml = b"".join(archive.read(member) for member in members if not member.filename.endswith("calcChain.xml"))
    for what, (most, tag) in _LIMITS.items():
        if next(islice(re.finditer(rf"<(?:\w{{1,9}}:)?{tag}[\s/>]".encode(), xml), most, None), None):
            raise DataError(f"{source} has over {most:,} {what}. Copy the table to a new workbook.")


def _too_large(source: str) -> DataError:
    return DataError(f"{source} unpacks to over 10 MB. Copy the table to a new workbook.")


@dataclass
class _Markup:
    """What a sheet says besides its values. openpyxl gives it only by making every cell of every merged range."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    uncalculated: set[str] = field(default_factory=set)
    row: int = 0

    def take(self, element: Element) -> None:
        from openpyxl.utils import range_boundaries

        tag = element.tag.rpartition("}")[2]
        hidden = element.get("hidden") in ("1", "true") or float(element.get("ht") or element.get("width") or 1) == 0
        if tag == "row":
            self.row = int(float(element.get("r", self.row + 1)))
            self.hidden_rows.update([self.row] * hidden)
            element.clear()
        elif tag == "col" and hidden:
            self.hidden_columns.append(range(int(element.attrib["min"]) - 1, int(element.attrib["max"])))
        elif tag == "mergeCell":
            left, top, right, bottom = (bound or 1 for bound in range_boundaries(element.attrib["ref"]))
            self.merges.append(Merge(range(top, bottom + 1), range(left - 1, right)))
        elif tag == "c" and element.get("t") != "str" and _lacks_value(element):
            self.uncalculated.add(element.get("r", ""))


def _lacks_value(cell: Element) -> bool:
    parts = {part.tag.rpartition("}")[2]: part.text for part in cell}
    return "f" in parts and not parts.get("v")


def _comments(sheet: Any) -> list[Line]:
    """openpyxl leaves them out of a workbook that it only reads."""
    from openpyxl.packaging.relationship import get_dependents, get_rels_path
    from openpyxl.utils import coordinate_to_tuple
    from openpyxl.xml.constants import COMMENTS_NS

    archive, lines = sheet.parent._archive, []
    links = get_rels_path(sheet._worksheet_path)  # type: ignore[no-untyped-call]
    link = next(get_dependents(archive, links).find(COMMENTS_NS), None) if links in archive.namelist() else None
    if link is None or link.target not in archive.namelist():
        return []
    for comment in fromstring(archive.read(link.target)).iterfind("{*}commentList/{*}comment"):
        row, column = coordinate_to_tuple(comment.attrib["ref"].partition(":")[0])
        lines.append(Line(row, {column - 1: tidy("".join(comment.itertext()))}))
    return lines


class _Reader:
    """Reads worksheets, up to a limit on all their text: many cells may share one long string."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._room = _MOST_UNPACKED

    def grid(self, sheet: Any) -> Grid:
        sheet.reset_dimensions()  # Some programs write the wrong size, which would cut the sheet short.
        markup, lines, struck = _Markup(), [], set[tuple[int, int]]()
        with sheet._get_source() as xml:
            for _, element in iterparse(xml):
                markup.take(element)
        for number, row in enumerate(sheet.rows, 1):
            self._spend(5 * (1 + len(row)))
            texts = ((at, self._text(cell, markup)) for at, cell in enumerate(row) if hasattr(cell, "row"))
            if cells := {at: text for at, text in texts if text}:
                lines.append(Line(number, cells))
                struck.update((number, at) for at in cells if row[at].has_style and row[at].font.strike)
        return Grid(
            self._source,
            lines,
            sheet=sheet.title,
            hidden=sheet.sheet_state != "visible",
            hidden_rows=markup.hidden_rows,
            hidden_columns=markup.hidden_columns,
            merges=markup.merges,
            struck=struck,
            comments=_comments(sheet),
        )

    def _text(self, cell: Any, markup: _Markup) -> str:
        value = cell.value
        if value is None:
            return UNCALCULATED if cell.coordinate in markup.uncalculated else ""
        text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
        self._spend(len(text))
        unit = cell.data_type == "n" and _UNIT_FORMAT.search(cell.number_format.replace("\\", ""))
        return f"{text} {unit[1]}" if unit else tidy(text)

    def _spend(self, characters: int) -> None:
        self._room -= characters
        if self._room < 0:
            raise _too_large(self._source)
