"""A table of records, from a spreadsheet or its CSV."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from umpire_ai.files.grids import DELIMITERS, Grid, split
from umpire_ai.files.headers import Column as Column
from umpire_ai.files.headers import headed, positions
from umpire_ai.files.text import FilePath, decode, read_bytes
from umpire_ai.files.words import fold, quoted
from umpire_ai.files.workbooks import OLD_OFFICE, UNCALCULATED, ZIP, worksheets
from umpire_ai.kernel.errors import DataError

_TITLE_ROWS: Final = 50
_TOTALS: Final = frozenset({"total", "totals", "subtotal", "grandtotal", "totalpoints", "sum"})


class Row(NamedTuple):
    where: str  # such as `roster.csv, line 3`
    cells: dict[str, str]  # by column name; empty where the cell or the column is missing


class Title(NamedTuple):
    """A row above the header. Only the caller can tell whether it is really a record."""

    row: Row
    text: str

    def refusal(self) -> DataError:
        return DataError(f"{self.row.where}: this entry is above the header. Move the header's row to the top.")


class Table(NamedTuple):
    rows: list[Row]
    unread: list[str]  # sentences that name the columns and the sheets that were passed over
    titles: list[Title]


class _Header(NamedTuple):
    grid: Grid
    at: int
    score: tuple[bool, int]  # whether it has every required column, and how many it has in all


def read_table(path: FilePath, columns: Sequence[Column]) -> Table:
    """The rows under the header, less empty ones, `#` comments, totals and repeats of the header."""
    grids = _grids(path)
    grid, at, _ = _find_header(grids, columns, str(path))
    if grid.fault:
        raise DataError(grid.fault)
    number, header = grid.rows[at]
    places = positions(header, columns, f"{grid.place} {number}")
    unread = {
        "Columns": [heading for n, heading in enumerate(header) if heading and n not in places.values()],
        "Sheets": [other.sheet for other in grids if other.rows and other.sheet != grid.sheet],
    }
    titles = [
        Title(Row(f"{grid.place} {n}", _record([] if _is_comment(cells) else cells, columns, places)), " ".join(cells))
        for n, cells in grid.rows[:at]
    ]
    sentences = [f"{what} not read: {', '.join(map(quoted, names[:10]))}." for what, names in unread.items() if names]
    return Table(list(_records(grid, at, columns, places)), sentences, titles)


def _grids(path: FilePath) -> list[Grid]:
    data = read_bytes(path)
    if data.startswith(OLD_OFFICE):
        raise DataError(f"{path} is an old or password-protected Office file. Save it as .xlsx or CSV.")
    if data.startswith(ZIP):
        return worksheets(data, str(path))
    text = decode(data, path)
    return [split(text, mark, str(path)) for mark in [mark for mark in DELIMITERS if mark in text] or ","]


def _find_header(grids: list[Grid], columns: Sequence[Column], source: str) -> _Header:
    headers = [_best_row(grid, columns) for grid in grids if grid.rows]
    best = max(headers, key=lambda header: header.score, default=None)
    if best is None or not best.score[1]:
        fault = next((grid.fault for grid in grids if grid.fault), "")
        names = ", ".join(column.name for column in columns)
        problem = "has no header" if headers else "is empty"
        raise DataError(fault or f"{source} {problem}. Start the table with a row of these headings: {names}.")
    if not best.grid.delimited and sum(header.score[0] for header in headers) > 1:
        raise DataError(f"{source} has such a table on more than one sheet. Merge them, or hide all but one.")
    return best


def _best_row(grid: Grid, columns: Sequence[Column]) -> _Header:
    """The first row that heads every required column, or else the nearest to that."""
    required = {column for column in columns if column.required}
    rows = []
    for at, (_, cells) in enumerate(grid.rows[:_TITLE_ROWS]):
        found = [] if _is_comment(cells) and not headed(cells[1:], columns) else headed(cells, columns)
        rows.append(_Header(grid, at, (bool(found) and required <= set(found), len(found))))
    return next((row for row in rows if row.score[0]), None) or max(rows, key=lambda row: row.score)


def _records(grid: Grid, at: int, columns: Sequence[Column], places: dict[str, int]) -> Iterator[Row]:
    header = grid.rows[at][1]
    for number, cells in grid.rows[at + 1 :]:
        where = f"{grid.place} {number}"
        record = _record(cells, columns, places)
        if cells == header or _is_aside(cells, [record[column.name] for column in columns if column.required]):
            continue
        if grid.delimited:
            _require_aligned(cells, len(header), where)
        if UNCALCULATED in record.values():
            raise DataError(f"{where}: a formula has no value yet. Open the workbook in a spreadsheet and save it.")
        if any(record.values()):
            yield Row(where, record)


def _record(cells: Sequence[str], columns: Sequence[Column], places: dict[str, int]) -> dict[str, str]:
    found = {name: cells[place] for name, place in places.items() if place < len(cells)}
    return {column.name: found.get(column.name, "") for column in columns}


def _require_aligned(cells: Sequence[str], width: int, where: str) -> None:
    if surplus := [cell for cell in cells[width:] if cell]:
        raise DataError(f"{where}: {quoted(surplus[0])} is under no heading. Quote any cell that has a separator.")
    if len(cells) == 1 < width and any(mark in cells[0] for mark in DELIMITERS):
        raise DataError(f"{where}: this line has another separator than the header. Use the same one throughout.")


def _is_comment(cells: Sequence[str]) -> bool:
    return cells[0].startswith("#")


def _is_aside(cells: Sequence[str], required: Sequence[str]) -> bool:
    """A comment or a total. A record may be named `Total` or `#1`, and then has its required cells too."""
    label = next(cell for cell in cells if cell)
    if not (_is_comment(cells) or fold(label) in _TOTALS):
        return False
    return label in required or not any(required)
