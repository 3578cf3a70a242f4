"""A whole Board as lines of text, laid out for the room there is."""

from rich.text import Text

from umpire_ai.cli.drawing.hexmap import ASCII, GUTTER, Pens, Window, highlights, map_lines
from umpire_ai.cli.drawing.sidebar import brief_panel_lines, legend_lines, sidebar_lines, victory_lines
from umpire_ai.cli.drawing.text import beside, flowed, line
from umpire_ai.kernel.board import Board

FEWEST_ROWS = 4
"""The map is never cut shorter, however small the terminal."""

_ROOMY = 26
_NARROWEST_SIDEBAR = 18


def board_text(board: Board) -> str:
    """A plain-text picture of the whole board: map, legend, forces, panels and prompt."""
    width = max(4 * board.columns + 2 * GUTTER + 48, 80)
    signs = (line(f"{sign.sign} {group}") for group, sign in highlights(board).items())
    lines = [*board_lines(board, width), *flowed(signs, width), line(board.prompt)]
    return "\n".join(part.plain.rstrip() for part in lines).rstrip() + "\n"


def board_lines(
    board: Board, width: int, height: int | None = None, pens: Pens = ASCII, focus: str | None = None
) -> list[Text]:
    """The title, map, forces, panels and legend. Given a `height`, only the rows round the focus."""
    if not board.hexes:
        head = [_title(board), *victory_lines(board, width)]
        return [*head, *sidebar_lines(board, width, None if height is None else max(height - len(head), 4))]
    rows = board.rows
    while True:
        window = _window(board, width, rows, height, pens, focus)
        sidebar = width - window.width - 1
        below = legend_lines(board, window, width)
        if sidebar < _NARROWEST_SIDEBAR:
            below += sidebar_lines(board, width) if height is None else brief_panel_lines(board, width)
        below += victory_lines(board, width)
        if height is None or rows <= FEWEST_ROWS or 2 * rows + 3 + window.framed + len(below) <= height:
            break
        rows -= 1
    picture = map_lines(board, window)
    if sidebar >= _NARROWEST_SIDEBAR:
        room = None if height is None else max(height - 1 - len(below), len(picture))
        picture = beside(picture, sidebar_lines(board, sidebar, room), window.width + 1)
    title = _title(board, window)
    title.truncate(width, overflow="crop")
    return [title, *picture, *below]


def _title(board: Board, window: Window | None = None) -> Text:
    title = line((board.title, "bold"))
    if window and (len(window.rows) < board.rows or len(window.columns) < board.columns):
        title += line(("  (part: map shows all, map HEX looks elsewhere)", "dim"))
    return title


def _window(board: Board, width: int, rows: int, height: int | None, pens: Pens, focus: str | None) -> Window:
    """The widest hexes that leave room for a sidebar; or, if none do, the widest that fit."""
    sidebar = min(max(width // 4, _NARROWEST_SIDEBAR), 38)
    cell = (width - sidebar - 1 - GUTTER) // board.columns
    if cell < 2:
        cell, sidebar = (width - GUTTER) // board.columns, -1
    cell = min(max(cell, 2), 5)
    columns = min(board.columns, max((width - GUTTER) // cell, 1))
    framed = (height is None or height >= _ROOMY) and columns * cell + 2 * GUTTER + sidebar - 2 <= width
    framed = framed and columns * cell + 2 * GUTTER <= width
    column, row = _centre(board, focus)
    return Window(_around(column, columns, board.columns), _around(row, rows, board.rows), cell, pens, framed)


def _centre(board: Board, focus: str | None) -> tuple[int, int]:
    """The column and row to keep in sight: the focus, or else the middle of what can be chosen."""
    chosen = {choice.counter for choice in board.choices}
    for labels in (
        {focus or board.focus},
        {choice.hex for choice in board.choices},
        {counter.hex for counter in board.counters if counter.id in chosen},
        {counter.hex for counter in board.counters},
    ):
        if cells := [cell for cell in board.hexes if cell.label in labels]:
            middle = len(cells) // 2
            return sorted(cell.column for cell in cells)[middle], sorted(cell.row for cell in cells)[middle]
    return board.columns // 2, board.rows // 2


def _around(centre: int, size: int, total: int) -> range:
    start = max(min(centre - size // 2, total - size), 0)
    return range(start, start + size)
