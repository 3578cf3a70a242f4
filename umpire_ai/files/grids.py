"""Delimited text as rows of cells."""

import csv
from io import StringIO
from typing import Final, NamedTuple

from umpire_ai.files.words import tidy

DELIMITERS: Final = ",;\t|"
_END: Final = "\x00"  # Decoded text never has one.


class Grid(NamedTuple):
    """One worksheet, or one way of splitting a text."""

    place: str  # what goes before a row's number in a message
    rows: list[tuple[int, list[str]]]  # those that are not empty, with their numbers
    fault: str = ""  # why the rows stop short, if they do
    delimited: bool = False
    sheet: str = ""  # a worksheet's name


def split(text: str, delimiter: str, source: str) -> Grid:
    place, line = f"{source}, line", 1
    rows: list[tuple[int, list[str]]] = []
    # An open quote swallows the end mark, and so shows itself.
    reader = csv.reader(StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if cells == [_END]:
                return Grid(place, rows, delimited=True)
            if cells and cells[-1].endswith(_END):
                break
            if any(tidied := [tidy(cell) for cell in cells]):
                rows.append((line, tidied))
            line = reader.line_num + 1
    except csv.Error:
        return Grid(place, rows, f"{place} {line}: a cell is far too long. Look for a stray quote.", True)
    return Grid(place, rows, f"{place} {line}: a quote is never closed. Close it, or take it out.", True)
