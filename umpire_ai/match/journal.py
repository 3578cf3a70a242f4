"""Collecting a game's events, each seat's own journal of them, and the printable diary."""

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from html import escape
from typing import Any, Final, NamedTuple, cast

from umpire_ai.kernel.board import Board
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, State
from umpire_ai.match.history import CONCESSION, PLAYER, RETRY, Decision, Step
from umpire_ai.registry.construct import accepts


def start(game: Game, seed: int, journal: list[Event] | None = None) -> tuple[State, list[Event]]:
    """A new state, and the events of its set-up, in `journal` if one is given."""
    events = [] if journal is None else journal
    if not accepts(game.new_state, "journal"):
        return game.new_state(seed), events
    return cast(Any, game).new_state(seed, journal=events), events


def listen(state: State, journal: list[Event] | None = None) -> list[Event]:
    """Give the state an empty journal, and return it."""
    events = [] if journal is None else journal
    if hasattr(state, "journal"):
        state.journal = events
    return events


@dataclass(frozen=True, slots=True)
class Moment:
    """A point at which a seat's journal grew, for a replay."""

    events: int
    """How long the seat's journal then was."""
    decisions: int
    """How many decisions the seat had made."""
    state: Callable[[], State] = field(repr=False, compare=False)
    """Gives the umpire's state, secrets and all. Show a player only its `view(seat)`."""


# Any thread may read a match. A lock of its own would keep a journal from being copied.
_READING: Final = threading.Lock()


class _Totals(NamedTuple):
    """How many of each thing the seat had after `step`."""

    step: Step | None = None
    events: int = 0
    moments: int = 0
    decisions: int = 0


class SeatJournal:
    """One seat's events and moments. It reads only the new steps, so a long match stays quick."""

    def __init__(self, seat: int, state_after: Callable[[Step], State]) -> None:
        self._seat = seat
        self._state_after = state_after
        self._events: list[Event] = []
        self._moments: list[Moment] = []
        self._totals = [_Totals()]

    def events(self, steps: Sequence[Step]) -> list[Event]:
        with _READING:
            self._catch_up(steps)
            return self._events.copy()

    def moments(self, steps: Sequence[Step]) -> list[Moment]:
        with _READING:
            self._catch_up(steps)
            return self._moments.copy()

    def _catch_up(self, steps: Sequence[Step]) -> None:
        """Drop what was undone, or left half entered by Ctrl-C, and enter what is new."""
        totals = self._totals
        del totals[len(steps) + 1 :]
        while len(totals) > 1 and totals[-1].step is not steps[len(totals) - 2]:
            totals.pop()
        del self._events[totals[-1].events :], self._moments[totals[-1].moments :]
        for step in steps[len(totals) - 1 :]:
            self._enter(step)

    def _enter(self, step: Step) -> None:
        decisions = self._totals[-1].decisions + (isinstance(step.cause, Decision) and step.seat == self._seat)
        if seen := [event for event in step.events if self._seat in event.seen_by]:
            self._events += seen
            self._moments.append(Moment(len(self._events), decisions, partial(self._state_after, step)))
        self._totals.append(_Totals(step, len(self._events), len(self._moments), decisions))


_PAGE: Final = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 11pt/1.4 Georgia, serif; color: #222 }}
h2 {{ margin: 1.4em 0 .3em; border-bottom: 1px solid #999; font-size: 1.2em; break-after: avoid }}
p {{ margin: .25em 0; white-space: pre-line; overflow-wrap: anywhere }}
figure {{ margin: .8em 0; break-inside: avoid; print-color-adjust: exact }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


def diary_page(game: Game, events: Iterable[Event]) -> str:
    """One page, which needs no other file: the events that the game's `in_diary` keeps, or else all, with maps."""
    wanted = getattr(game, "in_diary", bool)
    kept = [event for event in events if event.kind in (PLAYER, CONCESSION, RETRY) or wanted(event)]
    title = f"{getattr(game, 'title', game.name)}: the diary"
    return _PAGE.format(title=escape(title), body="\n".join(map(_entry, kept)))


def _entry(event: Event) -> str:
    tag = "h2" if event.heading else "p"
    picture = f"<figure>{Board.from_dict(event.data['board']).to_svg()}</figure>" if "board" in event.data else ""
    return f"<{tag}>{escape(event.text)}</{tag}>{picture}"
