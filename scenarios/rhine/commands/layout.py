"""Plain tables for the terminal."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from umpire_ai.cli.drawing.text import line


def heading(text: str) -> Text:
    return line((text, "bold"))


def table(headings: Sequence[str], rows: Sequence[Sequence[object]], right: Sequence[str] = ()) -> list[Text]:
    """Columns that line up; those named in `right` do so on the right. Cells are never read as markup."""
    texts = [list(headings), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
    lines: list[Text] = []
    for row in texts:
        cells = [_pad(cell, width, name in right) for cell, width, name in zip(row, widths, headings, strict=True)]
        lines.append(line(("  " + "  ".join(cells).rstrip(), "" if lines else "dim")))
    return lines


def _pad(cell: str, width: int, right: bool) -> str:
    gap = " " * (width - cell_len(cell))
    return gap + cell if right else cell + gap
