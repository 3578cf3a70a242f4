"""The umpire's events, and the result, as lines of text."""

from itertools import groupby

from rich.text import Text

from umpire_ai.cli.drawing import board_lines
from umpire_ai.cli.hexmap import Pens
from umpire_ai.cli.text import line, wrapped
from umpire_ai.kernel.board import Board
from umpire_ai.kernel.events import Event
from umpire_ai.match.reasons import REASON, REASONS

_REPLY = "reply"


def reply(text: str) -> Event:
    """The program's own answer to the player, to be told in its turn among the events."""
    return Event(_REPLY, None, text)


def reasons_in(event: Event) -> list[Event]:
    """The orders of a `reasons` event, under their headings."""
    told = [Event(_REPLY, None, event.data["battle"], heading=True)]
    for when, orders in groupby(event.data["orders"], key=lambda order: order["when"]):
        told += [Event(_REPLY, None, when, heading=True), *[Event(REASON, None, order["reason"]) for order in orders]]
    return told


def event_lines(event: Event, width: int, pens: Pens, wrap: bool = True) -> list[Text]:
    """The sentence with its dice and rule, and then its board if it has one."""
    style = "bold underline" if event.heading else "cyan" if event.kind == _REPLY else ""
    sentences = [line((text, style)) for text in event.text.splitlines() or [""]]
    sentences[-1] += line((_aside(event), "dim"))
    lines = [part for sentence in sentences for part in wrapped(sentence, width)] if wrap else sentences
    if event.heading:
        lines.insert(0, Text())
    if isinstance(stored := event.data.get("board"), dict):
        lines += board_lines(Board.from_dict(stored), width, pens=pens)
    return lines


def _aside(event: Event) -> str:
    if event.kind == REASONS:
        return "  [type why to read them; after the game, they are in its replay]"
    dice = "dice " + " ".join(map(str, event.rolls)) if event.rolls else ""
    aside = "; ".join(part for part in (event.rule, dice) if part)
    return f"  [{aside}]" if aside else ""
