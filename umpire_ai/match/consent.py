"""A request for an undo that would take back other people's play, and what the journal says of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from umpire_ai.kernel.events import Event
from umpire_ai.match.history import UNDO, Decision, Notice, Step, events_of
from umpire_ai.match.players import seat_phrase
from umpire_ai.toolkit import counted


@dataclass(frozen=True, slots=True)
class UndoRequest:
    seat: int
    """Who asks."""
    waiting_for: tuple[int, ...]
    """The people who have still to agree."""
    choices_only: bool


def open_request(steps: Sequence[Step]) -> UndoRequest | None:
    """The request that awaits an answer. Any step but an agreement closes one, so it is at the end of the match."""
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


def request_events(seats: Sequence[str], steps: Sequence[Step], cut: int, notice: Notice) -> list[Event]:
    """The request for an undo, worded for each seat, since a seat's decisions and their number can be secret."""
    names = " and ".join(seat_phrase(seats[seat]) for seat in notice.asked)
    events = []
    for reader in range(len(seats)):
        text = f"An undo is asked for by {seat_phrase(seats[notice.seat])}, and needs the consent of {names}."
        if headings := [event.text for event in events_of(steps[:cut], reader) if event.heading]:
            text += f' Play would go back to "{headings[-1]}".'
        text += f" It would take back {_losses(steps[cut:], reader)}."
        events.append(_event("asked", notice.seat, text, [reader]))
    return events


def agreement_event(seats: Sequence[str], seat: int) -> Event:
    return _event("agreed", seat, f"The undo is agreed to by {seat_phrase(seats[seat])}.", range(len(seats)))


def request_closed_events(seats: Sequence[str], request: UndoRequest | None, seat: int | None) -> list[Event]:
    """The event for a request that `seat` refuses, in words or by playing on. With no seat, it lapses."""
    if request is None:
        return []
    if seat is None:
        return [_event("lapsed", request.seat, "The request for an undo lapses.", range(len(seats)))]
    stage = "withdrawn" if seat == request.seat else "refused"
    return [_event(stage, seat, f"The undo is {stage} by {seat_phrase(seats[seat])}.", range(len(seats)))]


def undone_events(seats: Sequence[str], lost: Sequence[Step], seat: int, readers: Sequence[int]) -> list[Event]:
    text = f"An undo by {seat_phrase(seats[seat])} has taken back"
    return [_event("done", seat, f"{text} {_losses(lost, reader)}.", [reader]) for reader in readers]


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
