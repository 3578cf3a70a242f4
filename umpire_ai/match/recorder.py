"""Keeping a match's history: how it begins, and each way in which it can change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final

from umpire_ai import defaults
from umpire_ai.kernel.errors import FormError, UndoError
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, State
from umpire_ai.match.advice import with_reasons
from umpire_ai.match.concession import after_concessions
from umpire_ai.match.consent import open_request, request_closed_events
from umpire_ai.match.history import NOTICES, RETRY, History, Notice, Step, events_of, extended, restore
from umpire_ai.match.journal import SeatJournal, listen, start
from umpire_ai.match.players import (
    CHANGED_OPPONENT,
    LESSON,
    SECOND_TRY,
    Player,
    Seating,
    policy_for,
    policy_record,
    policy_seed,
    require_able,
    saved_policy,
    seat_players,
)
from umpire_ai.match.save.diagnosis import Diagnosis, try_out
from umpire_ai.match.save.format import read_save
from umpire_ai.match.save.games import saved_game
from umpire_ai.match.save.store import SaveFile, Store
from umpire_ai.match.seal import OPENING, Sealed, closing_event, opening_event, running_versions
from umpire_ai.match.snapshots import Packed

POLICY_UNDO_STEPS: Final = 256
"""To bound its memory, an unsaved match can undo a policy's decision only this far back."""


class Recorder:
    """Makes each change to a history whole, or not at all. Whether a change is allowed is its caller's business."""

    def __init__(self, game: Game, sealed: Sealed, store: Store, loaded: bool) -> None:
        self.game = game
        self.sealed = sealed
        self.store = store
        self.diagnosis = Diagnosis(game, sealed, store, loaded)
        self._journals: dict[int, SeatJournal] = {}

    @property
    def history(self) -> History:
        return self.store.history

    @property
    def state(self) -> State:
        history = self.store.history
        return after_concessions(history.state, self.game.seats, history.seating)

    def journal_of(self, seat: int) -> SeatJournal:
        if seat not in self._journals:
            self._journals[seat] = SeatJournal(seat, partial(_state_after, self.game, self.store, self.diagnosis))
        return self._journals[seat]

    def request_closed_by(self, seat: int | None) -> list[Event]:
        return request_closed_events(self.game.seats, open_request(self.history.steps), seat)

    def play(self, step: Step, change: Callable[[State], None], seating: Seating | None = None) -> None:
        """Add the step, with the events of its `change`. A copy stands in meanwhile, so a failure loses nothing."""
        old = self._changeable()
        state, stand_in = old.state, old.state.copy()
        if not isinstance(old.steps[-1].snapshot, Packed):
            old.steps[-1].snapshot = stand_in
        self.store.history = replace(old, state=stand_in)
        events, was_over = listen(state), state.is_over
        try:
            change(state)
        except FormError:
            self.store.history = old
            raise
        step.events = (
            *self.request_closed_by(step.seat),
            *with_reasons(old.steps, [*step.events, *events]),
            *(() if was_over else _closing(self.game, self.sealed, state, old.seating, old.forced_undos)),
        )
        versions = tuple(dict.fromkeys((*old.versions, running_versions())))
        self.store.commit(History(state, extended(old.steps, step), seating or old.seating, old.forced_undos, versions))
        self._forget_old_copy()

    def note(self, notice: Notice, events: Sequence[Event], seating: Seating | None = None) -> None:
        """Add a step that leaves the state alone."""
        old = self._changeable()
        if not isinstance(old.steps[-1].snapshot, Packed):
            old.steps[-1].snapshot = old.state.copy()
        seating = seating or old.seating
        step = Step(notice, (*events, *_closing(self.game, self.sealed, old.state, seating, old.forced_undos)))
        self.store.commit(replace(old, steps=extended(old.steps, step), seating=seating))

    def go_back(self, cut: int, state: State, seat: int, told: Sequence[Event], forced: bool) -> None:
        """Drop the steps from `cut` on, for that seat's undo. The journal keeps their notices."""
        self.store.require_open()
        old = self.history
        steps = old.steps[:cut]
        if events := (*[event for event in events_of(old.steps[cut:], None) if event.kind in NOTICES], *told):
            steps = extended(steps, Step(Notice(seat, "undo_closed"), events))
        counts = tuple(count + (forced and each == seat) for each, count in enumerate(old.forced_undos))
        self.store.commit(replace(old, state=state, steps=steps, forced_undos=counts))

    def _changeable(self) -> History:
        self.store.require_open()
        self.store.require_not_played_directly()
        return self.history

    def _forget_old_copy(self) -> None:
        steps, players = self.history.steps, self.history.seating.commanders
        if len(steps) > POLICY_UNDO_STEPS + 2:
            before, seat = steps[-POLICY_UNDO_STEPS - 2], steps[-POLICY_UNDO_STEPS - 1].seat
            if seat is not None and players[seat] is not None and not isinstance(before.snapshot, Packed):
                before.snapshot = None


def begun(game: Game, seed: int | None, players: Sequence[Player] | None) -> Recorder:
    sealed = Sealed.of(seed)
    seating = Seating(seat_players(game.seats, sealed.seed, players))
    seating = seating.noting(LESSON) if getattr(game, "coach", None) else seating
    require_able(seating.players, game)
    state, events = start(game, sealed.seed)
    forced = (0,) * len(game.seats)
    told = opening_event(sealed, game.seats), *events, *_closing(game, sealed, state, seating, forced)
    history = History(state, (Step(None, told),), seating, forced, (running_versions(),))
    return Recorder(game, sealed, Store(history), loaded=False)


def resumed(path: Path, given: Game | str | None, players: Sequence[Player] | None) -> Recorder:
    saved = read_save(path)
    game, sealed, head = saved_game(saved.setup.game, given), saved.setup.sealed, saved.head
    if players is None:
        policies = tuple(saved_policy(record) for record in head.players)
    else:
        policies = seat_players(game.seats, sealed.seed, players, head.players)
        require_able(policies, game)
    seating = Seating(policies, head.away, head.conceded, head.caveats)
    names = [[each and each.name for each in side] for side in (head.players, map(policy_record, policies))]
    seating = seating if names[0] == names[1] else seating.noting(CHANGED_OPPONENT)
    history = History(restore(game, saved.latest), saved.steps, seating, head.forced_undos, head.versions, saved.stamp)
    recorder = Recorder(game, sealed, Store(history, SaveFile(path, saved.match_id)), loaded=True)
    with recorder.diagnosis.guard():
        try_out(game, history.state)
    return recorder


def retried(old: Recorder, cut: int, seat: int, redealt: Callable[[int], State]) -> Recorder:
    """The steps before `cut`, and then the state that is `redealt` from a new seed. Only `seat` is a person's."""
    seats, sealed = old.game.seats, Sealed.of(None)
    state = redealt(sealed.seed)
    first, *later = old.history.steps[:cut]
    opening = tuple(opening_event(sealed, seats) if event.kind == OPENING else event for event in first.events)
    text = "This is a second try at an earlier game. From here on, the dice are new."
    told = Event(RETRY, None, text, data={"seat": seat}, seen_by=tuple(range(len(seats))))
    steps = (replace(first, events=opening), *map(replace, later), Step(Notice(seat, "retry"), (told,), state.copy()))
    players = [
        None if each == seat else policy_for(player or defaults.OPPONENT, policy_seed(sealed.seed, each), None, True)
        for each, player in enumerate(old.history.seating.players)
    ]
    seating = Seating(tuple(players)).noting(SECOND_TRY)
    history = History(state, steps, seating, (0,) * len(seats), (running_versions(),))
    return Recorder(old.game, sealed, Store(history), loaded=True)


def _closing(game: Game, sealed: Sealed, state: State, seating: Seating, forced: Sequence[int]) -> tuple[Event, ...]:
    outcome = after_concessions(state, game.seats, seating).outcome
    return () if outcome is None else (closing_event(sealed, game.seats, outcome, forced),)


def _state_after(game: Game, store: Store, diagnosis: Diagnosis, step: Step) -> State:
    history = store.history
    if step.snapshot is None and step is not history.steps[-1]:
        raise UndoError("That moment is too far back: only a saved match keeps them all.")
    state = restore(game, history.state if step.snapshot is None else step.snapshot)
    diagnosis.require_usable(state)
    return state
