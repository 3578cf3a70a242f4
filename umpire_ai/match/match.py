"""The Match: one game, from its sealed seed to its result."""

import json
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Final, Self, SupportsIndex, cast

from umpire_ai.kernel.actions import legal_action, seat_index
from umpire_ai.kernel.errors import FormError, IllegalActionError, OptionError, SaveError, UndoError
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, Policy, State, View
from umpire_ai.match.forms import form_text, require_open
from umpire_ai.match.games import record_of, saved_game
from umpire_ai.match.hints import Hint, hint_from
from umpire_ai.match.history import Decision, Position, Step, Submission, events_of, thaw
from umpire_ai.match.journal import listen, start
from umpire_ai.match.keeper import Keeper
from umpire_ai.match.ledger import Ledger
from umpire_ai.match.moments import Moment
from umpire_ai.match.packing import Packed
from umpire_ai.match.players import Player, Waiting, for_a_person, recipe_of, saved_policy, seat_players
from umpire_ai.match.prefix import extended
from umpire_ai.match.reading import read_save
from umpire_ai.match.reasons import noted, reason_for, with_reasons
from umpire_ai.match.records import Setup
from umpire_ai.match.seal import Sealed, closing_event, opening_event
from umpire_ai.match.suspicion import Suspicion, try_out
from umpire_ai.match.undo import undone
from umpire_ai.match.verify import Verification, running_versions, verify
from umpire_ai.match.writing import SaveFile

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
        self._ledgers: dict[int, Ledger] = {}
        self._waiting = Waiting()
        self._sealed = Sealed.of(seed)
        self._players = seat_players(game.seats, self.seed, players)
        state, events = start(game, self.seed)
        forced = (0,) * len(game.seats)
        told = opening_event(self._sealed, game.seats), *events, *self._closing(state, forced)
        self._keeper = Keeper(Position(state, (Step(None, told),), forced, (running_versions(),)))
        self._suspicion = Suspicion(game, self._sealed, self._keeper, loaded=False)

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
        match._ledgers = {}
        match._waiting = Waiting()
        match._sealed = saved.setup.sealed
        if players is None:
            match._players = tuple(saved_policy(recipe) for recipe in saved.head.players)
        else:
            match._players = seat_players(match.game.seats, match.seed, players, saved.head.players)
        state = thaw(match.game, saved.latest)
        position = Position(state, saved.steps, saved.head.forced_undos, saved.head.versions, saved.stamp)
        match._keeper = Keeper(position, SaveFile(file, saved.match_id, tuple(map(recipe_of, match.players))))
        match._suspicion = Suspicion(match.game, match._sealed, match._keeper, loaded=True)
        with match.guarded():
            try_out(match.game, state)
        return match

    @property
    def game(self) -> Game:
        return self._game

    @property
    def state(self) -> State:
        """The umpire's state, secrets and all, to read but not to play. An undo or a failed decision replaces it."""
        return self._keeper.position.state

    @property
    def players(self) -> tuple[Policy | None, ...]:
        """By seat; None for a person."""
        return self._players

    @property
    def player_names(self) -> tuple[str | None, ...]:
        return tuple(recipe.name if recipe else None for recipe in map(recipe_of, self.players))

    @property
    def seal(self) -> str:
        """The SHA-256 of `salt:seed`, which any seat may know from the start."""
        return self._sealed.seal

    @property
    def seed(self) -> int:
        """For the host alone, until the closing event tells every seat."""
        return self._sealed.seed

    @property
    def salt(self) -> str:
        return self._sealed.salt

    @property
    def forced_undos(self) -> tuple[int, ...]:
        """By seat."""
        return self._keeper.position.forced_undos

    @property
    def path(self) -> Path | None:
        """The save, if there is one."""
        return self._keeper.file.path if self._keeper.file else None

    @property
    def decisions(self) -> list[Decision]:
        """Every seat's decisions in order, secret ones too."""
        return [step.cause for step in self._keeper.position.steps if isinstance(step.cause, Decision)]

    def journal(self, seat: int | None = None) -> list[Event]:
        """The events that `seat` may see, or all of them."""
        steps = self._keeper.position.steps
        return events_of(steps, None) if seat is None else self._ledger(seat).events(steps)

    def moments(self, seat: int) -> list[Moment]:
        """Each point at which the seat's journal grew, for a replay."""
        return self._ledger(seat).moments(self._keeper.position.steps)

    def apply(self, action: SupportsIndex, reason: str = "") -> Decision:
        """Make a decision for the seat to move. `reason` is for a front-end that runs the enemy's policy itself."""
        self._waiting = Waiting()
        with self.guarded():
            return self._decide(self._mover_view(), action, reason)

    def step(self) -> Decision:
        """Let the policy to move make one decision."""
        with self.guarded():
            return self._step(self._mover_view())

    def hint(self, adviser: Policy | str = "veteran") -> Hint:
        """Suggest an order for the seat to move, from that seat's view. It changes nothing."""
        with self.guarded():
            return hint_from(for_a_person(adviser, 0) if isinstance(adviser, str) else adviser, self._mover_view())

    def advance(self) -> None:
        """Let the policies play until a person must decide or the game ends."""
        with self.guarded():
            while not self.state.is_over and self.players[self.state.to_move] is not None:
                self.step()

    def submit(self, seat: int, form: str, data: Any) -> None:
        """Hand in one of the seat's `Board.forms`."""
        seat = seat_index(seat, self.game.seats)
        with self.guarded():
            require_open(self.state, seat, form)
            text = form_text(data)
            submission = Submission(seat, form, json.loads(text))
            self._take(submission, lambda state: cast(Any, state).submit(seat, form, json.loads(text)))

    def undo(self, seat: int, force: bool = False, *, choices_only: bool = False) -> None:
        """Go back to just before the seat's last decision or form, dice included.

        Once the seat has seen dice, a revelation or another seat's move, it needs `force`, and is counted.
        With `choices_only`, the same undo also takes back the decisions that had one legal action.
        """
        self._keeper.require_open()
        earlier = self._undone(seat, force, choices_only)
        self._suspicion.require_usable(earlier.state)
        self._keeper.commit(earlier)

    def can_undo(self, seat: int, force: bool = False, *, choices_only: bool = False) -> bool:
        """Whether `undo` would work."""
        try:
            self._undone(seat, force, choices_only)
        except UndoError:
            return False
        return True

    def save(self, path: str | PathLike[str]) -> None:
        """Write the match to `path`, and from now on each decision, form and undo as it is made."""
        setup = Setup(record_of(self.game), self._sealed)
        self._keeper.save(_absolute(path), setup, tuple(map(recipe_of, self.players)))

    def verify(self) -> Verification:
        """Check the seed against the seal and, on the versions that played the match, play it again."""
        with self.guarded():
            return verify(self.game, self._sealed, self._keeper.position)

    def guarded(self) -> AbstractContextManager[None]:
        """Within it, an error that comes of a loaded save being wrong inside is raised as SaveError."""
        return self._suspicion.guard()

    def close(self) -> None:
        """Finish with the save, which is already complete. The match can still be read."""
        self._keeper.closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _undone(self, seat: int, force: bool, choices_only: bool) -> Position:
        seat = seat_index(seat, self.game.seats)
        with self._suspicion.looking_back():
            return undone(self.game, self._keeper.position, seat, force, choices_only)

    def _ledger(self, seat: int) -> Ledger:
        seat = seat_index(seat, self.game.seats)
        if seat not in self._ledgers:
            self._ledgers[seat] = Ledger(seat, partial(_state_after, self.game, self._keeper, self._suspicion))
        return self._ledgers[seat]

    def _mover_view(self) -> View:
        if self.state.is_over:
            raise IllegalActionError("No action is legal: the game is over.")
        return self.state.view(self.state.to_move)

    def _debriefed(self, seat: int) -> bool:
        """Only a person is there to read reasons, and only the enemy's betray no rival's plans."""
        return seat == len(self.players) - 1 and None in self.players

    def _step(self, view: View) -> Decision:
        policy = self.players[view.seat]
        if policy is None:
            raise IllegalActionError(f"A person plays {self.game.seats[view.seat]}: use apply(action).")
        action = legal_action(
            self._waiting.act(policy, view) if None in self.players else policy.act(view), view.legal_actions()
        )
        return self._decide(view, action, reason_for(policy, view, action) if self._debriefed(view.seat) else "")

    def _decide(self, view: View, action: SupportsIndex, reason: str) -> Decision:
        notes = (noted(view.seat, reason),) if reason and self._debriefed(view.seat) else ()
        number = legal_action(action, self.state.legal_actions())
        decision = Decision(view.seat, number, view.describe(number))
        self._take(decision, lambda state: state.apply(number), notes)
        return decision

    def _take(
        self, cause: Decision | Submission, change: Callable[[State], None], notes: tuple[Event, ...] = ()
    ) -> None:
        """Add a step. A copy stands in while the state changes, so a failure leaves the match whole."""
        keeper = self._keeper
        keeper.require_open()
        keeper.require_in_step()
        old = keeper.position
        state, stand_in = old.state, old.state.copy()
        if not isinstance(old.steps[-1].snapshot, Packed):
            old.steps[-1].snapshot = stand_in
        keeper.position = Position(stand_in, old.steps, old.forced_undos, old.versions, old.stamp)
        events = listen(state)
        was_over = state.is_over
        try:
            change(state)
        except FormError:
            keeper.position = old
            raise
        step = Step(
            cause,
            (
                *with_reasons(old.steps, [*notes, *events]),
                *(() if was_over else self._closing(state, old.forced_undos)),
            ),
        )
        versions = tuple(dict.fromkeys((*old.versions, running_versions())))
        keeper.commit(Position(state, extended(old.steps, step), old.forced_undos, versions))
        self._forget_old_copy()

    def _closing(self, state: State, forced: tuple[int, ...]) -> tuple[Event, ...]:
        outcome = state.outcome
        return () if outcome is None else (closing_event(self._sealed, self.game.seats, outcome, forced),)

    def _forget_old_copy(self) -> None:
        steps = self._keeper.position.steps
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


def _state_after(game: Game, keeper: Keeper, suspicion: Suspicion, step: Step) -> State:
    position = keeper.position
    if step.snapshot is None and step is not position.steps[-1]:
        raise UndoError("That moment is too far back: only a saved match keeps them all.")
    state = thaw(game, position.state if step.snapshot is None else step.snapshot)
    suspicion.require_usable(state)
    return state


def _absolute(path: str | PathLike[str]) -> Path:
    try:
        return Path(path).expanduser().absolute()
    except (TypeError, RuntimeError):
        raise SaveError(f"{path!r} is not a path to a file.") from None
