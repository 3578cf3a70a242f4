"""Reading and writing at the terminal or through a pipe, and the umpire's events as lines of text."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from importlib import import_module
from itertools import groupby
from typing import Any

from rich.console import Console
from rich.text import Text

from umpire_ai.cli.drawing import board_lines
from umpire_ai.cli.drawing.hexmap import ASCII, UNICODE, Pens
from umpire_ai.cli.drawing.text import clean, line, wrapped
from umpire_ai.kernel.board import Board
from umpire_ai.kernel.events import Event
from umpire_ai.match.advice import REASON, REASONS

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
    sentences[-1] += line((_rule_and_dice(event), "dim"))
    lines = [part for sentence in sentences for part in wrapped(sentence, width)] if wrap else sentences
    if event.heading:
        lines.insert(0, Text())
    if isinstance(stored := event.data.get("board"), dict):
        lines += board_lines(Board.from_dict(stored), width, pens=pens)
    return lines


def _rule_and_dice(event: Event) -> str:
    if event.kind == REASONS:
        return "  [type why to read them; after the game, they are in its replay]"
    dice = "dice " + " ".join(map(str, event.rolls)) if event.rolls else ""
    aside = "; ".join(part for part in (event.rule, dice) if part)
    return f"  [{aside}]" if aside else ""


INTERRUPTED = 130
"""The exit status after Ctrl-C."""

_PIPED_WIDTH = 120


class Terminal:
    """Standard input and output. `live` is true if a person is at a screen, which can be redrawn and paused."""

    def __init__(self) -> None:
        on_screen = sys.stdout.isatty()
        self.live = on_screen and sys.stdin is not None and sys.stdin.isatty()
        width = None if on_screen or "COLUMNS" in os.environ else _PIPED_WIDTH
        self.console = Console(width=width, markup=False, highlight=False, emoji=False)
        self.pens = UNICODE if self.console.encoding.startswith("utf") else ASCII
        if self.live:
            with suppress(ImportError):  # Line editing and history, where there is any.
                import_module("readline")

    @property
    def width(self) -> int:
        return max(self.console.width, 20)

    @property
    def height(self) -> int:
        return max(self.console.height, 10)

    def show(self, lines: Iterable[Text]) -> None:
        if block := list(lines):
            self.console.print(Text("\n").join(block), soft_wrap=True)

    def say(self, *sentences: str) -> None:
        self.show(line(sentence) for sentence in sentences)

    def lines_of(self, event: Event) -> list[Text]:
        return event_lines(event, self.width, self.pens, wrap=self.console.is_terminal)

    def narrate(self, events: Iterable[Event]) -> None:
        self.show(part for event in events for part in self.lines_of(event))

    def json(self, value: Any) -> None:
        print(json.dumps(value, indent=2), flush=True)

    def ask(self, prompt: str) -> str:
        """A line of input, echoed if nobody typed it. Raises EOFError when there is no more."""
        if sys.stdin is None:
            raise EOFError
        if self.live:
            return clean(input(clean(prompt)))
        self.console.print(line(prompt), end="", soft_wrap=True)
        answer = sys.stdin.readline()
        if not answer:
            raise EOFError
        answer = clean(answer).strip("\ufeff ")
        self.say(answer)
        return answer

    def busy(self, doing: str) -> AbstractContextManager[object]:
        return self.console.status(line(doing), spinner="line") if self.live else nullcontext()

    def wipe(self) -> None:
        """Clear the screen, what has scrolled off it, and the typed lines that the Up key would bring back."""
        if readline := sys.modules.get("readline"):
            readline.clear_history()
        if self.console.legacy_windows:
            # There Rich only moves the cursor. `cls` empties the console's whole buffer.
            subprocess.run("cls", shell=True, check=False)
        elif self.console.is_dumb_terminal:
            print("\n" * self.height, flush=True)
        elif self.console.is_terminal:
            self.console.clear()
            print("\x1b[3J", end="", flush=True)
