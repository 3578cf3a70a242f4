"""An .xlsx workbook as rows of cells."""

import warnings
from io import BytesIO
from itertools import zip_longest
from typing import Any, Final
from zipfile import ZipFile

from umpire_ai.files.grids import Grid
from umpire_ai.files.words import tidy
from umpire_ai.kernel.errors import DataError

ZIP: Final = b"PK\x03\x04"
OLD_OFFICE: Final = b"\xd0\xcf\x11\xe0"
UNCALCULATED: Final = "\x00"  # stands for a formula whose value the file does not hold

_MOST_UNPACKED: Final = 10_000_000
_MOST_CELLS: Final = 2_000_000


def worksheets(data: bytes, source: str) -> list[Grid]:
    """The visible sheets."""
    try:
        with ZipFile(BytesIO(data)) as archive, warnings.catch_warnings():
            if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
                raise DataError(f"{source} unpacks to over 10 MB. Copy the table to a new workbook.")
            warnings.simplefilter("ignore")  # They are about styles and other things that are not read.
            return _sheets(data, source)
    except DataError:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged file makes its parsers raise.
        raise DataError(f"{source} is damaged, or is not an .xlsx workbook. Save it as .xlsx or CSV.") from error


def _sheets(data: bytes, source: str) -> list[Grid]:
    from openpyxl import load_workbook

    values, formulas = (load_workbook(BytesIO(data), read_only=True, data_only=only) for only in (True, False))
    pairs = zip(values.worksheets, formulas.worksheets, strict=True)
    return [_grid(sheet, twin, source) for sheet, twin in pairs if sheet.sheet_state == "visible"]


def _grid(values: Any, formulas: Any, source: str) -> Grid:
    # Some programs write the wrong size, which would cut the sheet short.
    values.reset_dimensions()
    formulas.reset_dimensions()
    rows, seen = [], 0
    for number, (row, twin) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        seen += 1 + len(row)
        if seen > _MOST_CELLS:
            raise DataError(f"{source} has too many cells. Copy the table to a new workbook.")
        if any(cells := [_text(cell, formula) for cell, formula in zip_longest(row, twin)]):
            rows.append((number, cells))
    return Grid(f"{source}, sheet {values.title!r}, row", rows, sheet=values.title)


def _text(cell: Any, formula: Any) -> str:
    if cell.value is None:
        return UNCALCULATED if formula.data_type == "f" and cell.data_type != "str" else ""
    whole = isinstance(cell.value, float) and cell.value.is_integer()
    return tidy(str(int(cell.value) if whole else cell.value))
