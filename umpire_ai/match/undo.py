"""Undo: how far it goes, what it costs the seat, and asking the other people whose play it would take back.

A second try goes back too, but in a new match.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Final, Literal, cast

from umpire_ai import defaults
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import UndoError, UndoNeedsConsentError, UndoNeedsForceError
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, State
from umpire_ai.match.advice import only_choice
from umpire_ai.match.history import (
    NOTICES,
    RETRY,
    UNDO,
    Decision,
    History,
    Notice,
    Step,
    Submission,
    events_of,
    restore,
)
from umpire_ai.match.journal import listen
from umpire_ai.match.players import SECOND_TRY, Seating, policy_for, policy_seed, seat_phrase
from umpire_ai.match.seal import OPENING, Sealed, opening_event, running_versions
from umpire_ai.toolkit import counted

UndoCost = Literal["none", "free", "forced", "consent"]

SAMPLES: Final = 100
"""In how many sampled worlds a plug-in game's decision is tried, to see whether its outcome could have differed."""


@dataclass(frozen=True, slots=True)
class Undo:
    """Taking back a seat's last decision or form, and all that has followed it."""

    seat: int
    cut: int
    """The number of the first step that goes."""
    state: State
    """The state before that step."""
    learnt: str | None
    """What the seat has found out since, if anything. It makes the undo a forced one."""
    losers: tuple[int, ...]
    """The other people whose decisions or forms go."""
    asked: tuple[int, ...]
    """Those, and any other person who is to move: whether they have begun may be a secret."""

    @property
    def cost(self) -> UndoCost:
        return "consent" if self.asked else "forced" if self.learnt else "free"

    def require_free(self, seats: Sequence[str]) -> None:
        if self.losers:
            names = " and ".join(seat_phrase(seats[seat]) for seat in self.losers)
            since = f" You have seen {self.learnt} since that decision." if self.learnt else ""
            raise UndoNeedsConsentError(f"That undo takes back decisions of {names}, who must agree to it.{since}")
        if self.learnt:
            raise UndoNeedsForceError(
                f"You have seen {self.learnt} since that decision, so the undo must be forced. "
                "Forced undos are counted in the result."
            )


def undo_of(game: Game, history: History, seat: int, choices_only: bool, whole: bool = True) -> Undo:
    """Implied decisions go with the order before them, unless `whole` is false."""
    cut, state = _last_step(game, history, seat, choices_only, whole)
    others = [person for person in history.seating.people if person != seat]
    acted = {step.seat for step in history.steps[cut:]}
    losers = tuple(person for person in others if person in acted)
    asked = tuple(person for person in others if person in acted or person == history.state.to_move)
    return Undo(seat, cut, state, _learnt(game, history, cut, state, seat), losers, asked)


def _last_step(game: Game, history: History, seat: int, choices_only: bool, whole: bool) -> tuple[int, State]:
    """The number of the step to take back, and the state before it."""
    steps = history.steps
    if seat in history.seating.conceded:
        raise UndoError(f"The game was conceded by {seat_phrase(game.seats[seat])}, which cannot be undone.")
    for number in reversed(range(len(steps))):
        cause = steps[number].cause
        if isinstance(cause, Notice) and cause.notice in ("player", "concession"):
            raise UndoError("An undo cannot go back past a concession or a change of player.")
        if isinstance(cause, Notice) and cause.notice == "retry":
            raise UndoError("An undo cannot go back past the start of a second try.")
        if steps[number].seat != seat or (whole and steps[number].implied):
            continue
        snapshot = steps[number - 1].snapshot
        if snapshot is None:
            raise UndoError("That decision was a policy's, and is too far back: only a saved match keeps them all.")
        state = restore(game, snapshot)
        if not choices_only or isinstance(cause, Submission) or only_choice(state) is None:
            return number, state
    raise UndoError(f"There is nothing for {seat_phrase(game.seats[seat])} to undo.")


def _learnt(game: Game, history: History, cut: int, before: State, seat: int) -> str | None:
    """What the seat has found out since step `cut`. Only its own views and events count, so this leaks nothing."""
    steps = history.steps[cut:]
    seen = _rulings(steps, seat)
    if any(event.rolls for event in seen):
        return "dice rolled"
    if any(event.reveals for event in seen):
        return "something revealed"
    if _rulings([step for step in steps if step.seat != seat], seat):
        return "another seat's move"
    if getattr(game, "marks_reveals", False):
        # It marks with `reveals` every outcome that a secret could have changed.
        return "another seat's move" if _changed_by_others(game, history, cut, seat) else None
    return "an outcome that a secret could have changed" if _could_differ(before, steps, history.state, seat) else None


def _rulings(steps: Sequence[Step], seat: int) -> list[Event]:
    return [event for event in events_of(steps, seat) if event.kind not in NOTICES]


def _changed_by_others(game: Game, history: History, cut: int, seat: int) -> bool:
    """Whether another seat's play has changed this seat's view. Holding fire, for one, makes no event."""
    steps = history.steps
    first = next((number for number in range(cut, len(steps)) if steps[number].seat not in (seat, None)), None)
    if first is None:
        return False
    snapshot = steps[first - 1].snapshot
    return snapshot is None or restore(game, snapshot).view(seat).to_dict() != history.state.view(seat).to_dict()


def _could_differ(before: State, steps: Sequence[Step], now: State, seat: int) -> bool:
    """Whether the seat's steps would have looked different to it in any world sampled from its earlier view."""
    view, own = before.view(seat), [step.cause for step in steps if step.seat == seat]
    truth = _as_seen_by(now, _rulings(steps, seat), seat)
    for seed in range(SAMPLES if hasattr(view, "sample") else 0):
        try:
            world, dice = view.sample(seed), Dice.seeded("replies", seed)
            events = listen(world)
            for cause in own:
                _repeat(world, cause, dice)
            if now.to_move in (seat, -1):
                _let_others_play(world, seat, dice)
            if _as_seen_by(world, events, seat) != truth:
                return True
        except Exception:  # The steps cannot be taken in this world, or the game fails. Neither shows them safe.
            return True
    return False


def _repeat(world: State, cause: Decision | Submission | Notice | None, dice: Dice) -> None:
    if isinstance(cause, Decision):
        _let_others_play(world, cause.seat, dice)
        world.apply(cause.action)
    elif isinstance(cause, Submission):
        cast(Any, world).submit(cause.seat, cause.form, cause.data)


def _let_others_play(world: State, seat: int, dice: Dice) -> None:
    while world.to_move not in (seat, -1):
        world.apply(dice.pick(world.legal_actions()))


def _as_seen_by(state: State, events: Sequence[Event], seat: int) -> object:
    return [event.text for event in events if seat in event.seen_by], state.view(seat).to_dict()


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


def request_events(seats: Sequence[str], steps: Sequence[Step], undo: Undo) -> list[Event]:
    """The request for an undo, worded for each seat, since a seat's decisions and their number can be secret."""
    names = " and ".join(seat_phrase(seats[seat]) for seat in undo.asked)
    events = []
    for reader in range(len(seats)):
        text = f"An undo is asked for by {seat_phrase(seats[undo.seat])}, and needs the consent of {names}."
        if headings := [event.text for event in events_of(steps[: undo.cut], reader) if event.heading]:
            text += f' Play would go back to "{headings[-1]}".'
        text += f" It would take back {_losses(steps[undo.cut :], reader)}."
        events.append(_event("asked", undo.seat, text, [reader]))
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


def undone_events(seats: Sequence[str], steps: Sequence[Step], undo: Undo, readers: Sequence[int]) -> list[Event]:
    text = "An undo by {} has taken back {}."
    return [
        _event(
            "done", undo.seat, text.format(seat_phrase(seats[undo.seat]), _losses(steps[undo.cut :], reader)), [reader]
        )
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


def retried(old: History, cut: int, state: State, sealed: Sealed, seats: Sequence[str], seat: int) -> History:
    """The steps before `cut`, and then `state`. A person has `seat`, and the computer has every other."""
    first, *later = old.steps[:cut]
    opening = tuple(opening_event(sealed, seats) if event.kind == OPENING else event for event in first.events)
    text = "This is a second try at an earlier game. From here on, the dice are new."
    told = Event(RETRY, None, text, data={"seat": seat}, seen_by=tuple(range(len(seats))))
    steps = (replace(first, events=opening), *map(replace, later), Step(Notice(seat, "retry"), (told,), state.copy()))
    players = [
        None if each == seat else policy_for(player or defaults.OPPONENT, policy_seed(sealed.seed, each), None, True)
        for each, player in enumerate(old.seating.players)
    ]
    return History(state, steps, Seating(tuple(players)).noting(SECOND_TRY), (0,) * len(seats), (running_versions(),))
