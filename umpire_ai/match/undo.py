"""Undo: how far it goes, what it costs the seat, and carrying it out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, cast

from umpire_ai.kernel.actions import seat_index
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import UndoError, UndoNeedsConsentError, UndoNeedsForceError
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, State, View
from umpire_ai.match.advice import only_choice
from umpire_ai.match.consent import agreement_event, open_request, request_events, undone_events
from umpire_ai.match.history import NOTICES, Decision, History, Notice, Step, Submission, events_of, restore
from umpire_ai.match.journal import listen
from umpire_ai.match.players import seat_phrase
from umpire_ai.match.recorder import Recorder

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


class Undoer:
    """Does the work of a Match's methods for undoing, which explain it."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._seats = recorder.game.seats

    def find(self, seat: int, choices_only: bool, whole: bool = True) -> Undo:
        recorder, seat = self._recorder, seat_index(seat, self._seats)
        with recorder.diagnosis.looking_back():
            return _undo_of(recorder.game, recorder.history, seat, choices_only, whole)

    def offer(self, seat: int, choices_only: bool) -> Undo:
        """The undo, if a person may have it. The host may have any."""
        if self._recorder.state.is_over and len(self._recorder.history.seating.owners) > 1:
            raise UndoError("A finished game between people stays finished.")
        return self.find(seat, choices_only)

    def undo(self, seat: int, force: bool, choices_only: bool) -> None:
        self._recorder.store.require_open()
        undo = self.find(seat, choices_only)
        self._carry_out(undo, self._recorder.request_closed_by(None), undo.losers, force)

    def before_last(self, seat: int) -> tuple[Decision, View] | None:
        if (undo := self._last_if_free(seat)) is None:
            return None
        return cast(Decision, self._recorder.history.steps[undo.cut].cause), undo.state.view(seat)

    def take_back_last(self, seat: int) -> None:
        if (undo := self._last_if_free(seat)) is None:
            raise UndoError("The last decision cannot be taken back freely.")
        self._carry_out(undo, self._recorder.request_closed_by(None), ())

    def ask(self, seat: int, choices_only: bool) -> None:
        undo, steps = self.offer(seat, choices_only), self._recorder.history.steps
        if open_request(steps) is not None:
            raise UndoError("A request for an undo is already waiting for an answer.")
        if not undo.asked:
            raise UndoError("That undo needs nobody's consent.")
        notice = Notice(undo.seat, "undo_asked", undo.asked, choices_only)
        self._recorder.note(notice, request_events(self._seats, steps, undo.cut, notice))

    def answer(self, seat: int, agree: bool) -> None:
        recorder, seat = self._recorder, seat_index(seat, self._seats)
        request = open_request(recorder.history.steps)
        if request is None or not (seat in request.waiting_for or (seat == request.seat and not agree)):
            raise UndoError(f"No request for an undo is waiting for {seat_phrase(self._seats[seat])} to answer.")
        agreed = [agreement_event(self._seats, seat)]
        if not agree:
            recorder.note(Notice(seat, "undo_closed"), recorder.request_closed_by(seat))
        elif request.waiting_for != (seat,):
            recorder.note(Notice(seat, "undo_agreed"), agreed)
        else:
            self._carry_out(self.find(request.seat, request.choices_only), agreed, range(len(self._seats)))

    def _last_if_free(self, seat: int) -> Undo | None:
        try:
            undo = self.find(seat, choices_only=False, whole=False)
        except UndoError:
            return None
        decided = isinstance(self._recorder.history.steps[undo.cut].cause, Decision)
        return undo if decided and undo.cost == "free" else None

    def _carry_out(self, undo: Undo, told: Sequence[Event], readers: Sequence[int], force: bool = True) -> None:
        """The `readers` are told what they have lost."""
        self._recorder.diagnosis.require_usable(undo.state)
        if not force:
            undo.require_free(self._seats)
        losses = undone_events(self._seats, self._recorder.history.steps[undo.cut :], undo.seat, readers)
        self._recorder.go_back(undo.cut, undo.state, undo.seat, [*told, *losses], forced=bool(undo.learnt))


def _undo_of(game: Game, history: History, seat: int, choices_only: bool, whole: bool) -> Undo:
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
