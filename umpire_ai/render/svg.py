"""A board as a standalone SVG picture. Like the browser, it draws from the JSON of `Board.to_dict`."""

from collections.abc import Iterable, Iterator
from math import cos, pi, sin

from umpire_ai.render.counters import blank, outline, stacks, status_icon, statuses_of
from umpire_ai.render.ground import HEIGHT, Cell, cells_of, paint, river_path, road_in, sky, terrain
from umpire_ai.render.ground import RADIUS as RADIUS
from umpire_ai.render.pens import INK, PAPER, Part, escaped, group, ink_on, safe_colour, stroked, text
from umpire_ai.render.scenery import MARKS
from umpire_ai.render.shapes import Point

MARGIN = 16.0
TITLE_HEIGHT = 44.0
KEY_WIDTH = 140.0
KEY_HEIGHT = 26.0
RIVER = "#4a8ac8"
GREAT_RIVER = "#2660a8"

_CORNERS = " ".join(f"{RADIUS * cos(n * pi / 3):.1f},{RADIUS * sin(n * pi / 3):.1f}" for n in range(6))


def board_svg(board: Part) -> str:
    """The map, its counters and a legend. Pointing at a hex or a counter shows its details."""
    centres = {cell["label"]: centre_of(cell["column"], cell["row"]) for cell in board["hexes"]}
    cells, occupied = cells_of(board, centres), {counter["hex"] for counter in board["counters"]}
    width = max(2 * MARGIN + RADIUS * (1.5 * board["columns"] + 0.5), 2 * MARGIN + 3 * KEY_WIDTH)
    legend, height = _legend(board, width, TITLE_HEIGHT + HEIGHT * (board["rows"] + 0.5) + MARGIN)
    murky = board["light"] == "murk" and not board["weather"]
    layers = [
        f'<rect width="{width:.0f}" height="{height:.0f}" fill="{PAPER}"/>',
        text((MARGIN, 29), board["title"], 18, 'font-weight="bold" text-anchor="start"'),
        terrain(cells, "snow" in board["weather"]),
        _rivers(*[river_path(_ends(board[kind], centres)) for kind in ("rivers", "great_rivers")]),
        _roads("".join(map(road_in, cells)), board["road_name"]),
        *sky(cells, [*board["weather"], "fog" if murky else board["light"]]),
        *(_hex(cell, centres[cell["label"]]) for cell in board["hexes"]),
        *_marks(board, centres, over=False),
        *(_badge(cell["badge"], centres[cell["label"]]) for cell in board["hexes"] if cell["badge"]),
        *stacks(board, centres),
        *_marks(board, centres, over=True),
        *(_place_name(h["name"], centres[h["label"]], h["label"] in occupied) for h in board["hexes"] if h["name"]),
        legend,
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" width="{width:.0f}" '
        f'height="{height:.0f}" style="max-width:100%;height:auto" role="img" fill="{INK}" '
        'font-family="Helvetica, Arial, DejaVu Sans, sans-serif" text-anchor="middle">'
        f"<title>{escaped(board['title'])}</title>\n" + "\n".join(layers) + "\n</svg>"
    )


def centre_of(column: int, row: int) -> Point:
    """Where a hex is in the picture, for drawing over it."""
    return MARGIN + RADIUS * (1 + 1.5 * column), TITLE_HEIGHT + HEIGHT * (row + 0.5 + column % 2 / 2)


def map_box(columns: int, rows: int) -> tuple[float, float, float, float]:
    """The left, top, width and height of the picture's hexes, without its title and legend."""
    return MARGIN, TITLE_HEIGHT, RADIUS * (1.5 * columns + 0.5), HEIGHT * (rows + 0.5)


def _ends(pairs: Iterable[tuple[str, str]], centres: dict[str, Point]) -> list[tuple[Point, Point]]:
    return [(centres[a], centres[b]) for a, b in pairs if a in centres and b in centres and a != b]


def _hex(cell: Part, at: Point) -> str:
    """Its line of the grid and its label, and something to point at."""
    grid = f'<polygon points="{_CORNERS}" fill-opacity="0" stroke="#3b3828" stroke-opacity=".14" stroke-width=".6"/>'
    tip = (f"{cell['label']} {cell['name']}".strip(), cell["terrain"], cell["note"])
    return group(at, grid + text((0, -19), cell["label"], 7, 'fill-opacity=".6"'), tip)


def _roads(path: str, name: str) -> str:
    if name == "railway":
        return stroked(path, "#3a362c", 3.4) + stroked(path, PAPER, 1.8, 'stroke-dasharray="6"')
    return stroked(path, "#7a6440", 6.4) + stroked(path, "#f3e5bb", 4.4)


def _rivers(every: str, great: str) -> str:
    banks = stroked(every, "#dcecf2", 8) + stroked(great, "#dcecf2", 13)
    return banks + stroked(every, RIVER, 5) + stroked(great, GREAT_RIVER, 10)


def _mark(look: Part, over: bool) -> str:
    """The parts that lie `over` the counters, or the others. A mark with no art is its glyph, by the hex's rim."""
    if look["art"] in MARKS:
        return "".join(paint(layer, layer.shape, look["colour"]) for layer in MARKS[look["art"]] if layer.over == over)
    colour = safe_colour(look["colour"])
    glyph = text((-19, 4), look["glyph"], 11, f'fill="{ink_on(colour)}" font-weight="bold"')
    return "" if over else f'<circle cx="-19" r="8" fill="{colour}" stroke="{INK}"/>{glyph}'


def _marks(board: Part, centres: dict[str, Point], over: bool) -> Iterator[str]:
    pictures = {look["name"]: (_mark(look, over), look["meaning"]) for look in board["legend"]}
    for mark in board["marks"]:
        picture, meaning = pictures.get(mark["kind"], ("", ""))
        if picture and mark["hex"] in centres:
            yield group(centres[mark["hex"]], picture, (mark["kind"], meaning))


def _badge(badge: str, at: Point) -> str:
    plate = '<rect x="-11" y="-7" width="22" height="13" rx="6.5" fill="#fffdf5" opacity=".85"/>'
    return group(at, plate + text((0, 3), badge, 9.5, 'fill="#8a2a1c" font-weight="bold"'))


def _place_name(name: str, at: Point, under_counter: bool) -> str:
    face = 'font-weight="bold" font-style="italic" pointer-events="none"'
    halo = f'{face} stroke="{PAPER}" stroke-width="3" stroke-linejoin="round"'
    return "".join(text((at[0], at[1] + (30 if under_counter else 21)), name, 10, style) for style in (halo, face))


def _keys(board: Part) -> Iterator[tuple[str, str, str]]:
    """The picture, name and meaning of everything on the map."""
    terrains = {cell["terrain"] for cell in board["hexes"]}
    marks = {mark["kind"] for mark in board["marks"]}
    shown = [counter for counter in board["counters"] if counter["hex"] is not None]
    for look in board["legend"]:
        if look["name"] in terrains:
            tile = terrain([Cell((0, 0), look)], "snow" in board["weather"])
            yield group((0, 0), tile, scale=0.42), look["name"], look["meaning"]
        if look["name"] in marks:
            yield group((0, 0), _mark(look, False) + _mark(look, True), scale=0.42), look["name"], look["meaning"]
    if board["roads"]:
        yield _roads("M-10 0H10", board["road_name"]), board["road_name"], ""
    if board["rivers"]:
        yield _rivers("M-10 0H10", ""), "river", ""
    for side in sorted({min(counter["side"], 1) for counter in shown}):
        yield group((0, 0), blank(side, outline(side)), scale=0.45), ("first side", "second side")[side], ""
    statuses = {each["name"]: each for counter in shown for each in statuses_of(counter, board["statuses"])}
    for name, status in sorted(statuses.items()):
        yield group((0, 0), status_icon(status), scale=1.5), name, status["meaning"]


def _legend(board: Part, width: float, top: float) -> tuple[str, float]:
    """The legend, and the height of the whole picture."""
    across = int((width - 2 * MARGIN) // KEY_WIDTH)
    entries = []
    for number, (picture, name, meaning) in enumerate(_keys(board)):
        row, column = divmod(number, across)
        at = (MARGIN + 14 + column * KEY_WIDTH, top + (row + 0.5) * KEY_HEIGHT)
        entries.append(group(at, picture + text((19, 4), name, 11, 'text-anchor="start"'), (meaning,)))
    return "\n".join(entries), top + -(-len(entries) // across) * KEY_HEIGHT + MARGIN
