"""One seat's journal and moments, kept up to date so that a long match need not be read again from its start."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, NamedTuple

from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import State
from umpire_ai.match.history import Decision, Step
from umpire_ai.match.moments import Moment

# Any thread may read a match. A lock of its own would keep a ledger from being copied.
_READING: Final = threading.Lock()


class _Totals(NamedTuple):
    """After `step`."""

    step: Step | None = None
    events: int = 0
    moments: int = 0
    decisions: int = 0


class Ledger:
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
