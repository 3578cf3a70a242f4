"""Asking other people to let an undo take back their play, and what the journal says of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from umpire_ai.kernel.events import Event
from umpire_ai.match.history import UNDO, Decision, Notice, Step, events_of
from umpire_ai.match.undo import Undo
from umpire_ai.toolkit import counted


@dataclass(frozen=True, slots=True)
class UndoRequest:
    seat: int
    """Who asks."""
    waiting_for: tuple[int, ...]
    """The people who have still to agree."""
    choices_only: bool


def open_request(steps: Sequence[Step]) -> UndoRequest | None:
    """Any step but an agreement closes a request, so an open one is at the end of the match."""
    agreed = set()
    for number in reversed(range(len(steps))):
        cause = steps[number].cause
        if not isinstance(cause, Notice) or cause.notice not in ("undo_asked", "undo_agreed"):
            break
        if cause.notice == "undo_asked":
            return UndoRequest(
                cause.seat, tuple(each for each in cause.asked if each not in agreed), cause.choices_only
            )
        agreed.add(cause.seat)
    return None


def request_events(seats: Sequence[str], steps: Sequence[Step], undo: Undo) -> list[Event]:
    """One for each seat, since a seat's own decisions, and how many they are, can be secrets."""
    names = " and ".join(seats[seat] for seat in undo.asked)
    events = []
    for reader in range(len(seats)):
        text = f"An undo is asked for by {seats[undo.seat]}, and needs the consent of {names}."
        if headings := [event.text for event in events_of(steps[: undo.cut], reader) if event.heading]:
            text += f' Play would go back to "{headings[-1]}".'
        text += f" It would take back {_losses(steps[undo.cut :], reader)}."
        events.append(_event("asked", undo.seat, text, [reader]))
    return events


def agreement_event(seats: Sequence[str], seat: int) -> Event:
    return _event("agreed", seat, f"The undo is agreed to by {seats[seat]}.", range(len(seats)))


def closing_events(seats: Sequence[str], request: UndoRequest | None, seat: int | None) -> list[Event]:
    """For a request that `seat` says no to, in words or by playing on. The host is no seat."""
    if request is None:
        return []
    if seat is None:
        return [_event("lapsed", request.seat, "The request for an undo lapses.", range(len(seats)))]
    stage = "withdrawn" if seat == request.seat else "refused"
    return [_event(stage, seat, f"The undo is {stage} by {seats[seat]}.", range(len(seats)))]


def undone_events(seats: Sequence[str], steps: Sequence[Step], undo: Undo, readers: Sequence[int]) -> list[Event]:
    text = "An undo by {} has taken back {}."
    return [
        _event("done", undo.seat, text.format(seats[undo.seat], _losses(steps[undo.cut :], reader)), [reader])
        for reader in readers
    ]


def _losses(steps: Sequence[Step], seat: int) -> str:
    own = [step.cause for step in steps if step.seat == seat]
    if not own:
        return "none of your decisions"
    first = f'"{own[0].sentence.rstrip(".")}"' if isinstance(own[0], Decision) else "a form"
    return (
        f"your last decision, {first}"
        if len(own) == 1
        else f"your last {counted(len(own), 'decision')}, from {first} on"
    )


def _event(stage: str, seat: int, text: str, readers: Sequence[int]) -> Event:
    return Event(UNDO, None, text, data={"stage": stage, "seat": seat}, seen_by=tuple(readers))
