"""The Match: one game, from its sealed seed to its result. It checks what is asked, and a Recorder keeps it."""

import json
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Self, SupportsIndex, cast

from umpire_ai.kernel.actions import legal_action, seat_index
from umpire_ai.kernel.coaching import Coaching
from umpire_ai.kernel.errors import FormError, IllegalActionError, OptionError, SaveError, UndoError
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, Policy, State, View
from umpire_ai.match.advice import Hint, hint_from, reason_event, reason_for
from umpire_ai.match.concession import concession_event, player_event
from umpire_ai.match.consent import UndoRequest, open_request
from umpire_ai.match.forms import form_text, require_open
from umpire_ai.match.history import Decision, History, Notice, Step, Submission, events_of, retry_step
from umpire_ai.match.journal import Moment, SeatJournal
from umpire_ai.match.players import (
    HANDED_OVER,
    Player,
    Seating,
    Waiting,
    for_a_person,
    policy_for,
    policy_record,
    policy_seed,
    require_able,
    seat_phrase,
)
from umpire_ai.match.recorder import Recorder, begun, resumed, retried
from umpire_ai.match.save.format import Setup
from umpire_ai.match.save.games import record_of
from umpire_ai.match.seal import Verification, verify
from umpire_ai.match.undo import UndoCost, Undoer


class Match:
    """A game in progress, with its players, its journal, undo and a save.

    `players` has an entry for each seat: None for a person, a policy's name, or a policy. Without a
    `seed`, the dice come from 128 random bits.
    """

    def __init__(self, game: Game, seed: int | None = None, players: Sequence[Player] | None = None) -> None:
        if isinstance(game, type) or not hasattr(game, "new_state"):
            raise OptionError(f"A match needs a game, such as load_game() returns, not {game!r}.")
        self._open(begun(game, seed, players))

    @classmethod
    def load(
        cls, path: str | PathLike[str], *, game: Game | str | None = None, players: Sequence[Player] | None = None
    ) -> Self:
        """Resume a save, and go on saving to it.

        Only installed games and policies are loaded by the names in a save; pass in any others.
        `players` replaces those of every seat.
        """
        return cls.__new__(cls)._open(resumed(_absolute(path), game, players))

    def _open(self, recorder: Recorder) -> Self:
        self._recorder = recorder
        self._store = recorder.store
        self._undoer = Undoer(recorder)
        self._waiting = Waiting()
        return self

    @property
    def game(self) -> Game:
        return self._recorder.game

    @property
    def state(self) -> State:
        """The umpire's state, secrets and all, to read but not to play. An undo or a failed decision replaces it."""
        return self._recorder.state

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
        return self._recorder.sealed.seal

    @property
    def seed(self) -> int:
        """The dice's seed. Only the host may see it, until the closing event tells every seat."""
        return self._recorder.sealed.seed

    @property
    def salt(self) -> str:
        return self._recorder.sealed.salt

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

        `handed_over` says that the computer chose it for a person, which their service record and review then show.
        An `implied` decision is a front-end's routine, such as picking a unit up. It is undone with the one before.
        """
        self._waiting = Waiting()
        with self.guarded():
            return self._decide(self._mover_view(), action, reason, handed_over, implied)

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
            step = Step(Submission(seat, form, json.loads(text)), ())
            self._recorder.play(step, lambda state: cast(Any, state).submit(seat, form, json.loads(text)))

    def all_or_nothing(self) -> AbstractContextManager[None]:
        """The changes within it are saved together, as it ends. After any error, none of them has been made."""
        return self._store.together()

    def undo(self, seat: int, force: bool = False, *, choices_only: bool = False) -> None:
        """Go back to just before the seat's last decision or form, dice included.

        Once the seat could have learnt a secret, or has seen another seat's move, it needs `force`, and is counted.
        Taking back another person's decisions needs `force` too, which is the host's power: see `undo_cost`.
        With `choices_only`, the same undo also takes back the decisions that had one legal action.
        """
        self._undoer.undo(seat, force, choices_only)

    def before_last(self, seat: int) -> tuple[Decision, View] | None:
        """The seat's last decision, implied or not, and its view then. None unless taking that back is free."""
        return self._undoer.before_last(seat)

    def take_back_last(self, seat: int) -> None:
        """Undo the decision that `before_last` gives, and no other."""
        self._undoer.take_back_last(seat)

    def can_undo(self, seat: int, force: bool = False, *, choices_only: bool = False) -> bool:
        """Whether `undo` would work."""
        try:
            undo = self._undoer.find(seat, choices_only)
        except UndoError:
            return False
        return force or not (undo.learnt or undo.losers)

    def undo_cost(self, seat: int, *, choices_only: bool = False) -> UndoCost:
        """What to offer the person in the seat: `none`, a `free` or `forced` undo, or `consent`, to `ask_undo`."""
        try:
            return self._undoer.offer(seat, choices_only).cost
        except UndoError:
            return "none"

    @property
    def undo_request(self) -> UndoRequest | None:
        """The request that awaits an answer. Any decision or form closes it."""
        return open_request(self._store.history.steps)

    def ask_undo(self, seat: int, *, choices_only: bool = False) -> None:
        """Ask for an undo that needs other people's consent. The journal tells each of them what would go."""
        self._undoer.ask(seat, choices_only)

    def answer_undo(self, seat: int, agree: bool) -> None:
        """The last agreement carries out the undo. One refusal closes the request; so may the seat that asked."""
        self._undoer.answer(seat, agree)

    def set_player(self, seat: int, player: Player) -> None:
        """Give a seat to a policy, or with None to a person. The journal tells every seat."""
        seat, seating = self._seat_in_play(seat), self._store.history.seating
        policy = policy_for(player, policy_seed(self.seed, seat), None, hurried=bool(self.owners))
        require_able([policy], self.game)
        if policy is seating.players[seat] or (isinstance(player, str) and player == self.player_names[seat]):
            return
        told = player_event(self.game.seats, seat, policy)
        self._reseat(Notice(seat, "player"), told, seating.given(seat, policy))

    def concede(self, seat: int) -> None:
        """Give up, for good. The match ends, unless another person still has someone to play against."""
        seat, seating = self._seat_in_play(seat), self._store.history.seating
        seating = replace(seating, conceded=(*seating.conceded, seat))
        told = concession_event(self.game.seats, seat, seating)
        self._reseat(Notice(seat, "concession"), told, seating)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the match to `path`, and from now on each decision, form and undo as it is made."""
        setup = Setup(record_of(self.game), self._recorder.sealed)
        self._store.save(_absolute(path), setup)

    def verify(self) -> Verification:
        """Check the seed against the seal and, on the versions that played the match, play it again."""
        with self.guarded():
            return verify(self.game, self._recorder.sealed, self._store.history)

    def guarded(self) -> AbstractContextManager[None]:
        """Within it, an error caused by a loaded save's contents is raised as SaveError."""
        return self._recorder.diagnosis.guard()

    def close(self) -> None:
        """Stop writing to the save, which is already complete. The match can still be read."""
        self._store.closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _reseat(self, notice: Notice, told: Event, seating: Seating) -> None:
        self._recorder.note(notice, [*self._recorder.request_closed_by(None), told], seating)

    def _seat_in_play(self, seat: int) -> int:
        seat = seat_index(seat, self.game.seats)
        if self.state.is_over:
            raise IllegalActionError("The game is over.")
        if seat in self.conceded:
            raise IllegalActionError(f"The game has been conceded by {seat_phrase(self.game.seats[seat])}.")
        return seat

    def _journal_of(self, seat: int) -> SeatJournal:
        return self._recorder.journal_of(seat_index(seat, self.game.seats))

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

    def _decide(
        self, view: View, action: SupportsIndex, reason: str, handed_over: bool = False, implied: bool = False
    ) -> Decision:
        notes = (reason_event(view.seat, reason),) if reason and self._debriefed(view.seat) else ()
        number, seating = legal_action(action, self.state.legal_actions()), self._store.history.seating
        decision = Decision(view.seat, number, view.describe(number))
        step = Step(decision, notes, implied=implied, by_computer=handed_over or self.players[view.seat] is not None)
        seating = seating.noting(HANDED_OVER) if handed_over or view.seat in seating.away else seating
        self._recorder.play(step, lambda state: state.apply(number), seating)
        return decision


def play(game: Game, policies: Sequence[Policy | str], seed: int | None = None) -> Match:
    """Play a whole match between policies, or their names, and return it."""
    match = Match(game, seed, policies)
    if any(player is None for player in match.players):
        raise OptionError("play() needs a policy for every seat. For a person, use Match.")
    match.advance()
    return match


def plays_alone(match: Match) -> bool:
    """Whether no other person is in the game, not even one who is away and can still watch.

    Only then may a front-end pass over a decision that has one legal action. That it has only one can be a secret, as
    when no hidden gun has a target, and another person would see that nobody was asked.
    """
    return len(set(match.owners) - set(match.conceded)) < 2


def history_of(match: Match) -> History:
    """Every step, secrets and all."""
    return match._store.history


def retry_of(match: Match, cut: int, seat: int, redealt: Callable[[int], State]) -> Match:
    """A new, unsaved match with the steps before `cut`. `redealt` gives the state there, with dice from a new seed."""
    return Match.__new__(Match)._open(retried(match._recorder, cut, seat, redealt))


def _absolute(path: str | PathLike[str]) -> Path:
    try:
        return Path(path).expanduser().absolute()
    except (TypeError, RuntimeError):
        raise SaveError(f"{path!r} is not a path to a file.") from None
