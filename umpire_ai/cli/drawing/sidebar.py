"""What goes with the map: the legend, the forces and the panels."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from umpire_ai.cli.drawing.hexmap import RIVER_INK, Window, counter_style, highlights, look_style
from umpire_ai.cli.drawing.text import fitted, flowed, line, wrapped
from umpire_ai.kernel.board import Board, Counter

_SHORTEST_NAME = 6


def legend_lines(board: Board, window: Window, width: int) -> list[Text]:
    """A key to what is in the window."""
    return flowed(_keys(board, window), width)


def _keys(board: Board, window: Window) -> Iterator[Text]:
    shown = {cell.label: cell.terrain for cell in board.hexes if window.shows(cell)}
    kinds = {*shown.values(), *(mark.kind for mark in board.marks if mark.hex in shown)}
    for look in board.legend:
        if look.name in kinds:
            yield line((look.glyph, look_style(look)), f" {look.name}")
    if any(end in shown for pair in board.roads for end in pair):
        yield line(f"{window.pens.road} {board.road_name}")
    if any(end in shown for pair in board.rivers for end in pair):
        yield line(("".join(dict.fromkeys(window.pens.rivers)), RIVER_INK), " river")
    if any(end in shown for pair in board.great_rivers for end in pair):
        yield line((window.pens.great_river, RIVER_INK), " great river")


def sign_of(board: Board, group: str) -> Text:
    """The sign that a group's hexes bear on the map, if it has any."""
    sign = highlights(board).get(group)
    return line((sign.sign, f"#000000 on {sign.colour}"), " ") if sign else Text()


def force_lines(counters: Sequence[Counter], width: int) -> list[Text]:
    """A line a counter. Where it is narrow, the status is cut short and then the name goes."""
    if not counters:
        return []
    ids = max(len(counter.id) for counter in counters)
    places = max(len(counter.hex or "-") for counter in counters)
    strengths = max(len(counter.strength) for counter in counters)
    names = max(line(counter.name).cell_len for counter in counters)
    spare = width - ids - places - strengths - 4
    statuses = [", ".join(counter.status) for counter in counters]
    if names + max(map(len, statuses)) >= spare:
        statuses = [",".join(status[:3] for status in counter.status) for counter in counters]
    names = min(names, max(spare - max(map(len, statuses)) - 1, spare // 2))
    lines = []
    for counter, status in zip(counters, statuses, strict=True):
        entry = line(">" if counter.selected else " ", (counter.id.ljust(ids), counter_style(counter)), " ")
        if names >= _SHORTEST_NAME:
            entry += fitted(line(counter.name), names) + " "
        entry += line(f"{counter.hex or '-':<{places}} {counter.strength:>{strengths}} ", (status, "yellow"))
        entry.truncate(width, overflow="crop")
        lines.append(entry)
    return lines


def victory_lines(board: Board, width: int) -> list[Text]:
    """How to win, and how that stands."""
    if board.victory is None:
        return []
    return wrapped(line(("To win: ", "bold"), f"{board.victory.aim}. ", (f"{board.victory.standing}.", "bold")), width)


def terms_lines(board: Board, width: int) -> list[Text]:
    """Every way to win or lose."""
    terms = (line(f"- {rule} ", (stands, "bold")) for rule, stands in (board.victory.terms if board.victory else ()))
    return [*victory_lines(board, width), *(part for term in terms for part in wrapped(term, width, hang=2))]


def panel_lines(board: Board, width: int) -> list[Text]:
    """Each panel under its title, a fact a line."""
    lines = []
    for panel in board.panels:
        lines += wrapped(line((panel.title, "bold")), width)
        for name, value in panel.rows:
            lines += wrapped(line((f" {name} ", "dim"), value), width, hang=3)
    return lines


def brief_panel_lines(board: Board, width: int) -> list[Text]:
    """The panels run together, in as few lines as they can be."""
    lines = []
    for panel in board.panels:
        facts = (line((f"{name} ", "dim"), value) for name, value in panel.rows)
        lines += flowed([line((f"{panel.title}:", "bold")), *facts], width)
    return lines


def sidebar_lines(board: Board, width: int, height: int | None = None) -> list[Text]:
    """The forces and the panels, cut to `height` if one is given."""
    counters = sorted(board.counters, key=lambda counter: counter.side)
    forces = force_lines(counters, width)
    panels = panel_lines(board, width)
    if height is None or len(forces) + len(panels) + 2 <= height:
        return [*([line(("Forces", "bold")), *forces, Text()] if forces else []), *panels]
    if len(forces) + len(panels) > height:
        panels = brief_panel_lines(board, width)
    if len(forces) + len(panels) <= height:
        return forces + panels
    panels = panels[: max(height // 3, height - 1 - len(forces))]
    room = height - 1 - len(panels)
    selected = next((n for n, counter in enumerate(counters) if counter.selected), 0)
    first = max(selected + 1 - room, 0)
    return [*forces[first : first + room], *panels, line(("More: type forces"[:width], "dim"))]
