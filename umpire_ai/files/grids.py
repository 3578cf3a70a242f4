"""A worksheet or delimited text, as rows of cells."""

import csv
from collections.abc import Collection, Sequence
from io import StringIO
from typing import Final, NamedTuple

from umpire_ai.files.words import tidy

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


def cell_name(number: int, column: int) -> str:
    """As a spreadsheet has it."""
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
