"""Lines of styled text. Nothing here reads markup or lets a control character through."""

import re
from collections.abc import Iterable, Sequence
from io import StringIO
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

_BREAKS = re.compile("[\t\n\r\u2028\u2029]+")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MEASURER = Console(file=StringIO())


def clean(text: str) -> str:
    """`text` on one line, with nothing that a terminal would obey."""
    return _CONTROLS.sub("", _BREAKS.sub(" ", text))


def clean_lines(text: str) -> str:
    return "\n".join(map(clean, text.splitlines()))


def line(*parts: str | tuple[str, str]) -> Text:
    """A line from strings and (string, style) pairs."""
    pairs = ((part, "") if isinstance(part, str) else part for part in parts)
    return Text.assemble(*((clean(text), style) for text, style in pairs))


def wrapped(text: Text, width: int, hang: int = 2) -> list[Text]:
    """`text` broken into lines, those after the first indented by `hang`."""
    if text.cell_len <= width:
        return [text]
    first, *rest = text.wrap(_MEASURER, max(width - hang, 8))
    lines = [first, *(Text(" " * hang) + part for part in rest)]
    for part in lines:
        part.rstrip()
    return lines


def fitted(text: Text, width: int) -> Text:
    """`text` cut or padded to exactly `width`."""
    copy = text.copy()
    copy.truncate(max(width, 0), overflow="crop", pad=True)
    return copy


def flowed(items: Iterable[Text], width: int) -> list[Text]:
    """As many of `items` to a line as fit."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + 2 + item.cell_len <= width:
            lines[-1] = lines[-1] + "  " + item
        else:
            lines += wrapped(item, width)
    return lines


def beside(left: Sequence[Text], right: Sequence[Text], at: int) -> list[Text]:
    """Two blocks side by side, the second starting in column `at`."""
    return [fitted(a, at) + b if b else a for a, b in zip_longest(left, right, fillvalue=Text())]


def in_columns(items: Sequence[Text], width: int) -> list[Text]:
    """`items` down as many columns as fit."""
    step = max(item.cell_len for item in items) + 2
    across = (width + 2) // step
    if across < 2:
        return [part for item in items for part in wrapped(item, width, hang=6)]
    down = -(-len(items) // across)
    lines = list(items[:down])
    for column in range(1, across):
        lines = beside(lines, items[column * down : (column + 1) * down], column * step)
    return lines


def table(headings: Sequence[str], rows: Sequence[Sequence[object]], right: Sequence[str] = ()) -> list[Text]:
    """Columns that line up. Those whose headings are in `right` line up on the right."""
    texts = [list(headings), *([clean(str(cell)) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*texts, strict=True)]
    lines: list[Text] = []
    for row in texts:
        cells = [_pad(cell, width, name in right) for cell, width, name in zip(row, widths, headings, strict=True)]
        lines.append(line(("  " + "  ".join(cells).rstrip(), "" if lines else "dim")))
    return lines


def _pad(cell: str, width: int, right: bool) -> str:
    gap = " " * (width - cell_len(cell))
    return gap + cell if right else cell + gap
