"""The Match: one game, from its sealed seed to its result."""

import json
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Final, Self, SupportsIndex, cast

from umpire_ai.kernel.actions import legal_action, seat_index
from umpire_ai.kernel.coaching import Coaching
from umpire_ai.kernel.errors import (
    FormError,
    IllegalActionError,
    OptionError,
    SaveError,
    UndoError,
)
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, Policy, State, View
from umpire_ai.match.advice import Hint, hint_from, reason_event, reason_for, with_reasons
from umpire_ai.match.concession import after_concessions, concession_event, player_event
from umpire_ai.match.forms import form_text, require_open
from umpire_ai.match.history import (
    NOTICES,
    Decision,
    History,
    Notice,
    Step,
    Submission,
    events_of,
    extended,
    restore,
    retry_step,
)
from umpire_ai.match.journal import Moment, SeatJournal, listen, start
from umpire_ai.match.players import (
    CHANGED_OPPONENT,
    HANDED_OVER,
    LESSON,
    Player,
    Seating,
    Waiting,
    for_a_person,
    policy_for,
    policy_record,
    policy_seed,
    require_able,
    saved_policy,
    seat_phrase,
    seat_players,
)
from umpire_ai.match.save.diagnosis import Diagnosis, try_out
from umpire_ai.match.save.format import Setup, read_save
from umpire_ai.match.save.games import record_of, saved_game
from umpire_ai.match.save.store import SaveFile, Store
from umpire_ai.match.seal import Sealed, Verification, closing_event, opening_event, running_versions, verify
from umpire_ai.match.snapshots import Packed
from umpire_ai.match.undo import (
    Undo,
    UndoCost,
    UndoRequest,
    agreement_event,
    open_request,
    request_closed_events,
    request_events,
    retried,
    undo_of,
    undone_events,
)

POLICY_UNDO_STEPS: Final = 256
"""To bound its memory, an unsaved match can undo a policy's decision only this far back."""


class Match:
    """A game in progress, with its players, its journal, undo and a save.

    `players` has an entry for each seat: None for a person, a policy's name, or a policy. Without a
    `seed`, the dice come from 128 random bits.
    """

    def __init__(self, game: Game, seed: int | None = None, players: Sequence[Player] | None = None) -> None:
        if isinstance(game, type) or not hasattr(game, "new_state"):
            raise OptionError(f"A match needs a game, such as load_game() returns, not {game!r}.")
        self._game = game
        self._journals: dict[int, SeatJournal] = {}
        self._waiting = Waiting()
        self._sealed = Sealed.of(seed)
        seating = Seating(seat_players(game.seats, self.seed, players))
        seating = seating.noting(LESSON) if getattr(game, "coach", None) else seating
        require_able(seating.players, game)
        state, events = start(game, self.seed)
        forced = (0,) * len(game.seats)
        told = opening_event(self._sealed, game.seats), *events, *self._closing(state, seating, forced)
        self._store = Store(History(state, (Step(None, told),), seating, forced, (running_versions(),)))
        self._diagnosis = Diagnosis(game, self._sealed, self._store, loaded=False)

    @classmethod
    def load(
        cls, path: str | PathLike[str], *, game: Game | str | None = None, players: Sequence[Player] | None = None
    ) -> Self:
        """Resume a save, and go on saving to it.

        Only installed games and policies are loaded by the names in a save; pass in any others.
        `players` replaces those of every seat.
        """
        file = _absolute(path)
        saved = read_save(file)
        match = cls.__new__(cls)
        match._game = saved_game(saved.setup.game, game)
        match._journals = {}
        match._waiting = Waiting()
        match._sealed = saved.setup.sealed
        if players is None:
            policies = tuple(saved_policy(record) for record in saved.head.players)
        else:
            policies = seat_players(match.game.seats, match.seed, players, saved.head.players)
            require_able(policies, match.game)
        seating = Seating(policies, saved.head.away, saved.head.conceded, saved.head.caveats)
        names = [[each and each.name for each in side] for side in (saved.head.players, map(policy_record, policies))]
        seating = seating if names[0] == names[1] else seating.noting(CHANGED_OPPONENT)
        state = restore(match.game, saved.latest)
        history = History(state, saved.steps, seating, saved.head.forced_undos, saved.head.versions, saved.stamp)
        match._store = Store(history, SaveFile(file, saved.match_id))
        match._diagnosis = Diagnosis(match.game, match._sealed, match._store, loaded=True)
        with match.guarded():
            try_out(match.game, state)
        return match

    @property
    def game(self) -> Game:
        return self._game

    @property
    def state(self) -> State:
        """The umpire's state, secrets and all, to read but not to play. An undo or a failed decision replaces it."""
        history = self._store.history
        return after_concessions(history.state, self.game.seats, history.seating)

    @property
    def players(self) -> tuple[Policy | None, ...]:
        """Each seat's policy, or None for a person."""
        return self._store.history.seating.commanders

    @property
    def owners(self) -> list[int]:
        """The seats that are a person's, even one who has conceded or for whom the computer is playing."""
        return self._store.history.seating.owners

    @property
    def conceded(self) -> tuple[int, ...]:
        """The seats that have conceded."""
        return self._store.history.seating.conceded

    @property
    def player_names(self) -> tuple[str | None, ...]:
        return tuple(record.name if record else None for record in map(policy_record, self.players))

    @property
    def seal(self) -> str:
        """The SHA-256 of `salt:seed`, which any seat may know from the start."""
        return self._sealed.seal

    @property
    def seed(self) -> int:
        """The dice's seed. Only the host may see it, until the closing event tells every seat."""
        return self._sealed.seed

    @property
    def salt(self) -> str:
        return self._sealed.salt

    @property
    def forced_undos(self) -> tuple[int, ...]:
        """How many undos each seat has forced."""
        return self._store.history.forced_undos

    @property
    def is_retry(self) -> bool:
        """Whether it is a second try from the middle of another match, and so not a fresh game."""
        return retry_step(self._store.history.steps) > 0

    @property
    def path(self) -> Path | None:
        """The save, if there is one."""
        return self._store.file.path if self._store.file else None

    @property
    def stamp(self) -> str:
        """The id of the save's last transaction."""
        return self._store.history.stamp

    @property
    def decisions(self) -> list[Decision]:
        """Every seat's decisions in order, secret ones too."""
        return [step.cause for step in self._store.history.steps if isinstance(step.cause, Decision)]

    def journal(self, seat: int | None = None) -> list[Event]:
        """The events that `seat` may see, or all of them."""
        steps = self._store.history.steps
        return events_of(steps, None) if seat is None else self._journal_of(seat).events(steps)

    def moments(self, seat: int) -> list[Moment]:
        """Each point at which the seat's journal grew, for a replay."""
        return self._journal_of(seat).moments(self._store.history.steps)

    def apply(
        self, action: SupportsIndex, reason: str = "", *, handed_over: bool = False, implied: bool = False
    ) -> Decision:
        """Make a decision for the seat to move. `reason` is for a front-end that runs the enemy's policy itself.

        `handed_over` says that the computer chose it for a person, which their service record then shows.
        An `implied` decision is a front-end's routine, such as picking a unit up. It is undone with the one before.
        """
        self._waiting = Waiting()
        with self.guarded():
            decision = self._decide(self._mover_view(), action, reason, handed_over)
        self._store.history.steps[-1].implied = implied
        return decision

    def step(self) -> Decision:
        """Let the policy to move make one decision."""
        with self.guarded():
            return self._step(self._mover_view())

    def hint(self, adviser: Policy | str = "veteran") -> Hint:
        """Suggest an order for the seat to move, from that seat's view. It changes nothing."""
        with self.guarded():
            return hint_from(for_a_person(adviser, 0) if isinstance(adviser, str) else adviser, self._mover_view())

    def coaching(self, seat: int) -> Coaching | None:
        """What the coach says to the seat now, if the match is a lesson."""
        coach = getattr(self.game, "coach", None)
        with self.guarded():
            return coach(self.state.view(seat), self.journal(seat)) if coach else None

    def advance(self) -> None:
        """Let the policies play until a person must decide or the game ends."""
        with self.guarded():
            while not self.state.is_over and self.players[self.state.to_move] is not None:
                self.step()

    def submit(self, seat: int, form: str, data: Any) -> None:
        """Hand in one of the seat's `Board.forms`."""
        seat = seat_index(seat, self.game.seats)
        if seat in self.conceded:
            raise FormError("No form is open to a seat that has conceded.")
        with self.guarded():
            require_open(self.state, seat, form)
            text = form_text(data)
            submission = Submission(seat, form, json.loads(text))
            self._take(submission, lambda state: cast(Any, state).submit(seat, form, json.loads(text)))

    def undo(self, seat: int, force: bool = False, *, choices_only: bool = False) -> None:
        """Go back to just before the seat's last decision or form, dice included.

        Once the seat could have learnt a secret, or has seen another seat's move, it needs `force`, and is counted.
        Taking back another person's decisions needs `force` too, which is the host's power: see `undo_cost`.
        With `choices_only`, the same undo also takes back the decisions that had one legal action.
        """
        self._store.require_open()
        undo = self._undo_of(seat, choices_only)
        self._diagnosis.require_usable(undo.state)
        if not force:
            undo.require_free(self.game.seats)
        self._go_back(undo, self._request_closed_by(None), undo.losers)

    def before_last(self, seat: int) -> tuple[Decision, View] | None:
        """The seat's last decision, implied or not, and its view then. None unless taking that back is free."""
        if (undo := self._free_undo(seat)) is None:
            return None
        return cast(Decision, self._store.history.steps[undo.cut].cause), undo.state.view(seat)

    def take_back_last(self, seat: int) -> None:
        """Undo the decision that `before_last` gives, and no other."""
        if (undo := self._free_undo(seat)) is None:
            raise UndoError("The last decision cannot be taken back freely.")
        self._diagnosis.require_usable(undo.state)
        self._go_back(undo, self._request_closed_by(None), ())

    def can_undo(self, seat: int, force: bool = False, *, choices_only: bool = False) -> bool:
        """Whether `undo` would work."""
        try:
            undo = self._undo_of(seat, choices_only)
        except UndoError:
            return False
        return force or not (undo.learnt or undo.losers)

    def undo_cost(self, seat: int, *, choices_only: bool = False) -> UndoCost:
        """What to offer the person in the seat: `none`, a `free` or `forced` undo, or `consent`, to `ask_undo`."""
        try:
            return self._players_undo(seat, choices_only).cost
        except UndoError:
            return "none"

    @property
    def undo_request(self) -> UndoRequest | None:
        """The request that awaits an answer. Any decision or form closes it."""
        return open_request(self._store.history.steps)

    def ask_undo(self, seat: int, *, choices_only: bool = False) -> None:
        """Ask for an undo that needs other people's consent. The journal tells each of them what would go."""
        undo = self._players_undo(seat, choices_only)
        if self.undo_request is not None:
            raise UndoError("A request for an undo is already waiting for an answer.")
        if not undo.asked:
            raise UndoError("That undo needs nobody's consent.")
        events = request_events(self.game.seats, self._store.history.steps, undo)
        self._note(Notice(undo.seat, "undo_asked", undo.asked, choices_only), events)

    def answer_undo(self, seat: int, agree: bool) -> None:
        """The last agreement carries out the undo. One refusal closes the request; so may the seat that asked."""
        seat, request = seat_index(seat, self.game.seats), self.undo_request
        if request is None or not (seat in request.waiting_for or (seat == request.seat and not agree)):
            raise UndoError(f"No request for an undo is waiting for {seat_phrase(self.game.seats[seat])} to answer.")
        agreed = [agreement_event(self.game.seats, seat)]
        if not agree:
            self._note(Notice(seat, "undo_closed"), self._request_closed_by(seat))
        elif request.waiting_for != (seat,):
            self._note(Notice(seat, "undo_agreed"), agreed)
        else:
            undo = self._undo_of(request.seat, request.choices_only)
            self._diagnosis.require_usable(undo.state)
            self._go_back(undo, agreed, range(len(self.game.seats)))

    def set_player(self, seat: int, player: Player) -> None:
        """Give a seat to a policy, or with None to a person. The journal tells every seat."""
        seat, seating = self._seat_in_play(seat), self._store.history.seating
        policy = policy_for(player, policy_seed(self.seed, seat), None, hurried=bool(self.owners))
        require_able([policy], self.game)
        if policy is seating.players[seat] or (isinstance(player, str) and player == self.player_names[seat]):
            return
        told = player_event(self.game.seats, seat, policy)
        self._note(Notice(seat, "player"), [*self._request_closed_by(None), told], seating.given(seat, policy))

    def concede(self, seat: int) -> None:
        """Give up, for good. The match ends, unless another person still has someone to play against."""
        seat, seating = self._seat_in_play(seat), self._store.history.seating
        seating = replace(seating, conceded=(*seating.conceded, seat))
        told = concession_event(self.game.seats, seat, seating)
        self._note(Notice(seat, "concession"), [*self._request_closed_by(None), told], seating)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the match to `path`, and from now on each decision, form and undo as it is made."""
        setup = Setup(record_of(self.game), self._sealed)
        self._store.save(_absolute(path), setup)

    def verify(self) -> Verification:
        """Check the seed against the seal and, on the versions that played the match, play it again."""
        with self.guarded():
            return verify(self.game, self._sealed, self._store.history)

    def guarded(self) -> AbstractContextManager[None]:
        """Within it, an error caused by a loaded save's contents is raised as SaveError."""
        return self._diagnosis.guard()

    def close(self) -> None:
        """Stop writing to the save, which is already complete. The match can still be read."""
        self._store.closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _free_undo(self, seat: int) -> Undo | None:
        try:
            undo = self._undo_of(seat, choices_only=False, whole=False)
        except UndoError:
            return None
        return undo if undo.cost == "free" and isinstance(self._store.history.steps[undo.cut].cause, Decision) else None

    def _undo_of(self, seat: int, choices_only: bool, whole: bool = True) -> Undo:
        seat = seat_index(seat, self.game.seats)
        with self._diagnosis.looking_back():
            return undo_of(self.game, self._store.history, seat, choices_only, whole)

    def _players_undo(self, seat: int, choices_only: bool) -> Undo:
        if self.state.is_over and len(self.owners) > 1:
            raise UndoError("A finished game between people stays finished.")
        return self._undo_of(seat, choices_only)

    def _go_back(self, undo: Undo, told: Sequence[Event], readers: Sequence[int]) -> None:
        """Carry out an undo. The journal keeps its notices, and tells the `readers` what they have lost."""
        self._store.require_open()
        old = self._store.history
        events = [event for event in events_of(old.steps[undo.cut :], None) if event.kind in NOTICES]
        events += [*told, *undone_events(self.game.seats, old.steps, undo, readers)]
        steps = old.steps[: undo.cut]
        if events:
            steps = extended(steps, Step(Notice(undo.seat, "undo_closed"), tuple(events)))
        forced = tuple(count + (seat == undo.seat and bool(undo.learnt)) for seat, count in enumerate(old.forced_undos))
        self._store.commit(replace(old, state=undo.state, steps=steps, forced_undos=forced))

    def _note(self, notice: Notice, events: Sequence[Event], seating: Seating | None = None) -> None:
        """Add a step that leaves the state alone."""
        self._store.require_open()
        self._store.require_not_played_directly()
        old = self._store.history
        if not isinstance(old.steps[-1].snapshot, Packed):
            old.steps[-1].snapshot = old.state.copy()
        seating = seating or old.seating
        step = Step(notice, (*events, *self._closing(old.state, seating, old.forced_undos)))
        self._store.commit(replace(old, steps=extended(old.steps, step), seating=seating))

    def _request_closed_by(self, seat: int | None) -> list[Event]:
        return request_closed_events(self.game.seats, self.undo_request, seat)

    def _seat_in_play(self, seat: int) -> int:
        seat = seat_index(seat, self.game.seats)
        if self.state.is_over:
            raise IllegalActionError("The game is over.")
        if seat in self.conceded:
            raise IllegalActionError(f"The game has been conceded by {seat_phrase(self.game.seats[seat])}.")
        return seat

    def _journal_of(self, seat: int) -> SeatJournal:
        seat = seat_index(seat, self.game.seats)
        if seat not in self._journals:
            self._journals[seat] = SeatJournal(seat, partial(_state_after, self.game, self._store, self._diagnosis))
        return self._journals[seat]

    def _mover_view(self) -> View:
        if self.state.is_over:
            raise IllegalActionError("No action is legal: the game is over.")
        return self.state.view(self.state.to_move)

    def _debriefed(self, seat: int) -> bool:
        """Whether to record this seat's reasons: only the enemy's, the last seat, and only if a person is playing."""
        return seat == len(self.players) - 1 and None in self.players

    def _step(self, view: View) -> Decision:
        policy = self.players[view.seat]
        if policy is None:
            raise IllegalActionError(f"A person plays {self.game.seats[view.seat]}: use apply(action).")
        action = legal_action(
            self._waiting.act(policy, view) if None in self.players else policy.act(view), view.legal_actions()
        )
        return self._decide(view, action, reason_for(policy, view, action) if self._debriefed(view.seat) else "")

    def _decide(self, view: View, action: SupportsIndex, reason: str, handed_over: bool = False) -> Decision:
        notes = (reason_event(view.seat, reason),) if reason and self._debriefed(view.seat) else ()
        number = legal_action(action, self.state.legal_actions())
        decision = Decision(view.seat, number, view.describe(number))
        handed_over = handed_over or view.seat in self._store.history.seating.away
        self._take(decision, lambda state: state.apply(number), notes, handed_over)
        return decision

    def _take(
        self,
        cause: Decision | Submission,
        change: Callable[[State], None],
        notes: tuple[Event, ...] = (),
        handed_over: bool = False,
    ) -> None:
        """Add a step. A copy stands in while the state changes, so a failure leaves the match whole."""
        store = self._store
        store.require_open()
        store.require_not_played_directly()
        old = store.history
        state, stand_in = old.state, old.state.copy()
        if not isinstance(old.steps[-1].snapshot, Packed):
            old.steps[-1].snapshot = stand_in
        store.history = replace(old, state=stand_in)
        events = listen(state)
        was_over = state.is_over
        try:
            change(state)
        except FormError:
            store.history = old
            raise
        step = Step(
            cause,
            (
                *self._request_closed_by(cause.seat),
                *with_reasons(old.steps, [*notes, *events]),
                *(() if was_over else self._closing(state, old.seating, old.forced_undos)),
            ),
        )
        versions = tuple(dict.fromkeys((*old.versions, running_versions())))
        seating = old.seating.noting(HANDED_OVER) if handed_over else old.seating
        store.commit(History(state, extended(old.steps, step), seating, old.forced_undos, versions))
        self._forget_old_copy()

    def _closing(self, state: State, seating: Seating, forced: tuple[int, ...]) -> tuple[Event, ...]:
        outcome = after_concessions(state, self.game.seats, seating).outcome
        return () if outcome is None else (closing_event(self._sealed, self.game.seats, outcome, forced),)

    def _forget_old_copy(self) -> None:
        steps = self._store.history.steps
        if len(steps) > POLICY_UNDO_STEPS + 2:
            before, seat = steps[-POLICY_UNDO_STEPS - 2], steps[-POLICY_UNDO_STEPS - 1].seat
            if seat is not None and self.players[seat] is not None and not isinstance(before.snapshot, Packed):
                before.snapshot = None


def play(game: Game, policies: Sequence[Policy | str], seed: int | None = None) -> Match:
    """Play a whole match between policies, or their names, and return it."""
    match = Match(game, seed, policies)
    if any(player is None for player in match.players):
        raise OptionError("play() needs a policy for every seat. For a person, use Match.")
    match.advance()
    return match


def history_of(match: Match) -> History:
    """Every step, secrets and all."""
    return match._store.history


def retry_of(match: Match, cut: int, seat: int, redealt: Callable[[int], State]) -> Match:
    """A new, unsaved match with the steps before `cut`. `redealt` gives the state there, with dice from a new seed."""
    game, sealed = match.game, Sealed.of(None)
    twin = Match.__new__(Match)
    twin._game, twin._journals, twin._waiting, twin._sealed = game, {}, Waiting(), sealed
    twin._store = Store(retried(history_of(match), cut, redealt(sealed.seed), sealed, game.seats, seat))
    twin._diagnosis = Diagnosis(game, sealed, twin._store, loaded=True)
    return twin


def _state_after(game: Game, store: Store, diagnosis: Diagnosis, step: Step) -> State:
    history = store.history
    if step.snapshot is None and step is not history.steps[-1]:
        raise UndoError("That moment is too far back: only a saved match keeps them all.")
    state = restore(game, history.state if step.snapshot is None else step.snapshot)
    diagnosis.require_usable(state)
    return state


def _absolute(path: str | PathLike[str]) -> Path:
    try:
        return Path(path).expanduser().absolute()
    except (TypeError, RuntimeError):
        raise SaveError(f"{path!r} is not a path to a file.") from None
