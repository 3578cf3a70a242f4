"""What a person sees before each prompt: the board, then the news, then the menu."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from umpire_ai.cli.drawing import FEWEST_ROWS, board_lines
from umpire_ai.cli.drawing.sidebar import brief_panel_lines, victory_lines
from umpire_ai.cli.drawing.text import line
from umpire_ai.cli.interactive.menu import menu_lines
from umpire_ai.cli.output.terminal import Terminal
from umpire_ai.kernel.board import Board
from umpire_ai.kernel.events import Event

_BOARD_EXTRA_LINES = 5
"""The lines that a board takes besides its rows: title, column letters and legend."""
_SMALLEST_BOARD = 2 * FEWEST_ROWS + _BOARD_EXTRA_LINES
_REMEMBERED_LINES = 100


class Screen:
    """Fills a live terminal with a frame at each decision; to a pipe it prints only what is new."""

    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.typed_ahead = ""
        """What was typed at a pause, which the next prompt takes as its input."""
        self._told: list[Text] = []
        self._drawn: object = None
        self._panels: object = None

    def forget(self) -> None:
        """Stop showing earlier narration: it was undone, or was another person's."""
        self._told.clear()
        self._drawn = self._panels = None

    def frame(self, board: Board, news: Sequence[Event], focus: str | None = None) -> None:
        if self.terminal.live:
            self._fill(board, news, focus)
        else:
            self._append(board, news)

    def ask(self, prompt: str) -> str:
        ahead, self.typed_ahead = self.typed_ahead, ""
        return ahead or self.terminal.ask(prompt)

    def page(self, blocks: Sequence[list[Text]], then: str = "") -> None:
        """Show `blocks` a screenful at a time, pausing after the last too if something comes `then`."""
        pages = list(_pages(blocks, self.terminal.height - 1))
        pausing = self.terminal.live
        for number, lines in enumerate(pages, 1):
            self.terminal.show(lines)
            if pausing and number < len(pages):
                pausing = self._pause(f"-- {number}/{len(pages)}: Enter for more, s to skip -- ")
            elif pausing and then:
                self._pause(f"-- Enter for {then} -- ")

    def _pause(self, prompt: str) -> bool:
        """Whether to go on pausing."""
        answer = self.terminal.ask(prompt).strip()
        if answer.lower() not in ("", "s", "skip", "q"):
            self.typed_ahead = answer
        return not answer

    def _append(self, board: Board, news: Sequence[Event]) -> None:
        """Print what is new to a pipe. The map is drawn again only when a new turn or phase begins."""
        terminal = self.terminal
        terminal.narrate(news)
        scene = (board.columns, board.rows, board.spans)
        if scene != self._drawn:
            terminal.show(board_lines(board, terminal.width, pens=terminal.pens))
        elif (board.panels, board.victory) != self._panels:
            terminal.show([*brief_panel_lines(board, terminal.width), *victory_lines(board, terminal.width)])
        self._drawn, self._panels = scene, (board.panels, board.victory)
        terminal.show(menu_lines(board, terminal.width))

    def _fill(self, board: Board, news: Sequence[Event], focus: str | None) -> None:
        """Draw a full screen. News too long to sit under the map is paged first, so that none scrolls by unread."""
        terminal = self.terminal
        height = terminal.height - 1
        blocks = [terminal.lines_of(event) for event in news]
        fresh = [part for block in blocks for part in block if part]
        share = max(height // 5, 3)
        wanted = max(min(len(fresh), share), height // 24)
        picture, menu = self._picture_and_menu(board, height - wanted, focus)
        room = max(height - len(picture) - len(menu), 0)
        if len(fresh) > room:
            self.page([[Text()], *blocks], then="the map")
        earlier = [line((part.plain, "dim")) for part in self._told]
        story = [*[Text()] * room, *earlier, *fresh][-room:] if room else []
        terminal.show([*picture, *story, *menu])
        if not any("board" in event.data for event in news):
            self._told = [*self._told, *fresh][-_REMEMBERED_LINES:]
        else:
            self._told.clear()

    def _picture_and_menu(self, board: Board, height: int, focus: str | None) -> tuple[list[Text], list[Text]]:
        """The map and the menu in `height` lines. A long menu replaces the map only if nothing is chosen on it."""
        width = self.terminal.width
        limit = height - _SMALLEST_BOARD
        if focus or any(choice.hex or choice.counter for choice in board.choices):
            aim = max(height // 5, height - 2 * board.rows - _BOARD_EXTRA_LINES)
            menu = menu_lines(board, width, max(min(limit, height // 2), aim), aim)
            return board_lines(board, width, height - len(menu), self.terminal.pens, focus), menu
        if len(menu := menu_lines(board, width)) <= limit:
            return board_lines(board, width, height - len(menu), self.terminal.pens), menu
        facts = [line((board.title, "bold")), *brief_panel_lines(board, width), *victory_lines(board, width)]
        return facts, menu_lines(board, width, height - len(facts))


def _pages(blocks: Sequence[list[Text]], height: int) -> Iterator[list[Text]]:
    """Pack the blocks into pages, splitting a block only if it is taller than a page."""
    page: list[Text] = []
    for block in blocks:
        if page and len(block) <= height < len(page) + len(block):
            yield page
            page = []
        page = page + block
        while len(page) > height:
            yield page[:height]
            page = page[height:]
    if page:
        yield page
