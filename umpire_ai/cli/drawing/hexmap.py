"""The hex map in characters. A hex is two lines tall, and odd columns sit one line lower."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, groupby, repeat
from string import digits

from rich.cells import cell_len
from rich.text import Text

from umpire_ai.cli.drawing.text import clean
from umpire_ai.kernel.board import Board, Counter, Hex, Look
from umpire_ai.render.pens import is_dark, safe_colour

GUTTER = 3
"""The columns taken by the row numbers on one side."""
SIDE_STYLES = ("bold #ffffff on #1c4fb8", "bold #ffffff on #a31515")
SELECTED_STYLE = "bold underline #000000 on #ffd700"
ROAD_INK = "bold #6b3410"
RIVER_INK = "bold #0b57d0"

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_HIGHLIGHTS = ("#ffffff", "#ffb3e6", "#ffb85c", "#c9b3ff")
_BLANK = Look("", "#cccccc", " ")


@dataclass(frozen=True, slots=True)
class Pens:
    """The characters that roads and rivers are drawn with."""

    roads: str
    """By the sum of the directions in which the road leaves the character."""
    rivers: tuple[str, str, str]
    """Along a hex's upper right, lower right and bottom side."""
    great_river: str

    @property
    def road(self) -> str:
        return self.roads[_LEFT | _RIGHT]


ASCII = Pens(" |||-+++-+++-+++", ("\\", "/", "_"), "%")
UNICODE = Pens(" │││─┘┐┤─└┌├─┴┬┼", ("▐", "▐", "▄"), "█")


@dataclass(frozen=True, slots=True)
class Window:
    """The part of a board to draw, and how."""

    columns: range
    rows: range
    cell: int
    """A hex's width in characters."""
    pens: Pens = ASCII
    framed: bool = True
    """The letters and numbers run along all four edges, and not two."""

    @property
    def width(self) -> int:
        return len(self.columns) * self.cell + GUTTER * (2 if self.framed else 1)

    def shows(self, cell: Hex) -> bool:
        return cell.column in self.columns and cell.row in self.rows


@dataclass(frozen=True, slots=True)
class Highlight:
    """How the hexes of one group of choices stand out."""

    sign: str
    colour: str


def highlights(board: Board) -> dict[str, Highlight]:
    """The highlight of each group of choices that has hexes. No sign is also a glyph of the legend."""
    glyphs = {look.glyph for look in board.legend}
    signs = chain((sign for sign in "*:o>@$&=" if sign not in glyphs), repeat("?"))
    groups = dict.fromkeys(choice.group for choice in board.choices if choice.hex)
    return {group: Highlight(next(signs), _HIGHLIGHTS[n % len(_HIGHLIGHTS)]) for n, group in enumerate(groups)}


def look_style(look: Look) -> str:
    return f"{_ink(look.colour)} on {safe_colour(look.colour)}"


def counter_style(counter: Counter) -> str:
    return SELECTED_STYLE if counter.selected else SIDE_STYLES[min(counter.side, 1)]


def map_lines(board: Board, window: Window) -> list[Text]:
    """The window's hexes, with column letters and row numbers on the edges."""
    painter = _Painter(board, window)
    painter.ground()
    painter.rivers()
    painter.roads()
    painter.glyphs()
    painter.features()
    painter.choices()
    painter.counters()
    painter.names()
    painter.edges()
    return painter.lines()


def _ink(paper: str) -> str:
    return "#ffffff" if is_dark(paper) else "#000000"


@lru_cache(maxsize=1024)
def _mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(safe_colour(colour)[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


@dataclass(slots=True)
class _Character:
    character: str = " "
    ink: str = ""
    paper: str = ""
    fixed: bool = False
    """A place name may not run over it."""

    @property
    def style(self) -> str:
        return f"on {self.paper} {self.ink}" if self.paper else self.ink


class _Painter:
    """Paints a board in layers, each over the last."""

    def __init__(self, board: Board, window: Window) -> None:
        self.board = board
        self.window = window
        self.hexes = {cell.label: cell for cell in board.hexes}
        self.shown = {label: cell for label, cell in self.hexes.items() if window.shows(cell)}
        self.looks = {look.name: look for look in board.legend}
        height = 2 * len(window.rows) + (3 if window.framed else 2)
        self.spots = [[_Character() for _ in range(window.width)] for _ in range(height)]

    def corner(self, cell: Hex) -> tuple[int, int]:
        """The top left character of a hex."""
        x = GUTTER + (cell.column - self.window.columns.start) * self.window.cell
        return x, 1 + 2 * (cell.row - self.window.rows.start) + cell.column % 2

    def put(self, x: int, y: int, text: str, ink: str = "", fixed: bool = False) -> None:
        for spot, character in zip(self.spots[y][x:], clean(text), strict=False):
            spot.character = character if cell_len(character) == 1 else "?"
            spot.ink = ink or _ink(spot.paper)
            spot.fixed = fixed

    def ground(self) -> None:
        """Neighbours differ a little in shade, which shows the grid."""
        signs = highlights(self.board)
        lit = {choice.hex: signs[choice.group].colour for choice in self.board.choices if choice.hex}
        for cell in self.shown.values():
            look = self.looks.get(cell.terrain, _BLANK)
            paper = _mixed(look.colour, lit[cell.label], 0.5) if cell.label in lit else look.colour
            paper = _mixed(paper, "#000000", 0.05 * ((cell.row + 2 * (cell.column % 2)) % 3))
            x, y = self.corner(cell)
            for spot in chain(*(row[x : x + self.window.cell] for row in self.spots[y : y + 2])):
                spot.paper = paper

    def glyphs(self) -> None:
        """Terrain glyphs. A plain dot gives way to a road, and to a badge, which it would make look like a decimal."""
        for cell in self.shown.values():
            x, y = self.corner(cell)
            glyph, spot = self.looks.get(cell.terrain, _BLANK).glyph[:1], self.spots[y][x]
            if glyph.strip(". ") or (spot.character == " " and not cell.badge):
                self.put(x, y, glyph, _mixed(spot.paper, _ink(spot.paper), 0.65))

    def links(self, pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[Hex, int, int]]:
        """Each end of each pair that is in the window, with the columns and lines to the other end."""
        for first, second in pairs:
            for here, there in ((first, second), (second, first)):
                if here in self.shown and there in self.hexes:
                    (x, y), (far_x, far_y) = self.corner(self.hexes[here]), self.corner(self.hexes[there])
                    yield self.hexes[here], far_x - x, far_y - y

    def rivers(self) -> None:
        self.hexsides(self.board.rivers, *self.window.pens.rivers)
        self.hexsides(self.board.great_rivers, *[self.window.pens.great_river] * 3)

    def hexsides(self, pairs: tuple[tuple[str, str], ...], upper: str, lower: str, bottom: str) -> None:
        for cell, across, down in sorted(self.links(pairs), key=lambda link: link[1]):
            x, y = self.corner(cell)
            if across > 0:
                self.put(x + self.window.cell - 1, y + (down > 0), lower if down > 0 else upper, RIVER_INK)
            elif across == 0 and down > 0:
                self.put(x, y + 1, bottom * self.window.cell, RIVER_INK)

    def roads(self) -> None:
        """A road runs down a hex's middle, and leaves by the line that the neighbour shares."""
        ways: dict[tuple[int, int], int] = defaultdict(int)
        middles = set()
        for cell, across, down in self.links(self.board.roads):
            left, top = self.corner(cell)
            x, y = left + self.window.cell // 2, top + (down > 0)
            middles.add((x, top))
            ways[x, y] |= _RIGHT if across > 0 else _LEFT if across else _DOWN if down > 0 else _UP
            arm = range(x + 1, left + self.window.cell) if across > 0 else range(left, x if across else left)
            ways.update({(step, y): _LEFT | _RIGHT for step in arm})
        for x, y in middles:
            if (x, y) in ways and (x, y + 1) in ways:
                ways[x, y] |= _DOWN
                ways[x, y + 1] |= _UP
        for (x, y), way in ways.items():
            ink = "bold #f3e2b3" if is_dark(self.spots[y][x].paper) else ROAD_INK
            self.put(x, y, self.window.pens.roads[way], ink)

    def features(self) -> None:
        """Badges go top right, and marks bottom right."""
        width = self.window.cell
        for cell in self.shown.values():
            x, y = self.corner(cell)
            badge = cell.badge[:width]
            self.put(x + max(min(1, width - len(badge)), 0), y, badge, fixed=True)
        placed: dict[str, int] = defaultdict(int)
        for mark in self.board.marks:
            if mark.hex in self.shown and mark.kind in self.looks:
                x, y = self.corner(self.shown[mark.hex])
                look = self.looks[mark.kind]
                self.put(x + width - 1 - placed[mark.hex] % width, y + 1, look.glyph[:1], look_style(look), True)
                placed[mark.hex] += 1

    def choices(self) -> None:
        """A legal hex shows its group's sign, and as much of its label as there is room for."""
        signs = highlights(self.board)
        for choice in self.board.choices:
            if choice.hex in self.shown:
                x, y = self.corner(self.shown[choice.hex])
                room = sum(not spot.fixed for spot in self.spots[y + 1][x : x + self.window.cell])
                label = choice.hex if len(choice.hex) < room else ""
                self.put(x, y + 1, signs[choice.group].sign + label, fixed=True)

    def counters(self) -> None:
        """Two ids fit in a hex; a bigger stack shows one and a count."""
        stacks: dict[str, list[Counter]] = defaultdict(list)
        for counter in sorted(self.board.counters, key=lambda counter: not counter.selected):
            if counter.hex in self.shown:
                stacks[counter.hex].append(counter)
        for label, stack in stacks.items():
            x, y = self.corner(self.shown[label])
            if len(stack) > 2:
                stack[1:] = [replace(stack[1], id=f"+{len(stack) - 1}")]
            for down, counter in enumerate(stack):
                name = counter.id[: self.window.cell]
                inset = min(1, self.window.cell - len(name))
                self.put(x + inset, y + down, name, counter_style(counter), fixed=True)

    def names(self) -> None:
        """A name starts in its hex if it can, and is cut short where something is in its way."""
        for cell in sorted((cell for cell in self.shown.values() if cell.name), key=lambda cell: -cell.column):
            x, y = self.corner(cell)
            row = self.spots[y + 1]
            x = next((at for at in range(x, x + self.window.cell) if not row[at].fixed), x + self.window.cell)
            end = next((at for at in range(x, len(row)) if row[at].fixed or not row[at].paper), len(row))
            name = clean(cell.name)
            while x > GUTTER and end - x < len(name) and row[x - 1].paper and not row[x - 1].fixed:
                x -= 1
            if end - x >= min(3, len(name)):
                self.put(x, y + 1, name[: end - x], "bold #000000 on #f6f1e4", fixed=True)

    def edges(self) -> None:
        """A row's number stands on the one line that all its hexes share."""
        window = self.window
        for cell in {cell.column: cell for cell in self.shown.values()}.values():
            x = self.corner(cell)[0] + (window.cell > 2)
            letters = cell.label.rstrip(digits)[: window.cell]
            self.put(x, cell.column % 2, letters, "bold")
            if window.framed:
                self.put(x, 2 * len(window.rows) + 1 + cell.column % 2, letters, "bold")
        for cell in {cell.row: cell for cell in self.shown.values()}.values():
            y = 2 + 2 * (cell.row - window.rows.start)
            number = cell.label.removeprefix(cell.label.rstrip(digits))[-GUTTER:]
            self.put(0, y, number.rjust(GUTTER - 1), "bold")
            if window.framed:
                self.put(window.width - GUTTER + 1, y, number, "bold")

    def lines(self) -> list[Text]:
        return [
            Text.assemble(
                *(
                    ("".join(spot.character for spot in run), style)
                    for style, run in groupby(row, key=lambda spot: spot.style)
                )
            )
            for row in self.spots
        ]
