"""A ready-made State and View, for a game that supplies `Rules`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Final, Generic, Protocol, TypeVar, final

from umpire_ai.kernel.actions import legal_action, seat_index
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import OptionError
from umpire_ai.kernel.facts import OrderFacts, Situation, UnitFacts
from umpire_ai.kernel.protocols import Game, Outcome, State
from umpire_ai.toolkit.facts import with_facts
from umpire_ai.toolkit.steps import Flow

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from umpire_ai.kernel.board import Board, Choice
    from umpire_ai.kernel.events import Event
    from umpire_ai.kernel.overlays import MovePath, Overlay
    from umpire_ai.toolkit.migrations import Migrations
    from umpire_ai.toolkit.overlays import Overlays

P = TypeVar("P")

_UNKNOWN: Final = -2


class Hooks(Game, Protocol[P]):
    """What a state and a view ask of their game. `Rules` has it all, and explains it."""

    flow: Flow[P]

    @property
    def migrations(self) -> Migrations: ...
    def keep_journal(self, position: P, journal: list[Event] | None, /) -> None: ...
    def outcome(self, position: P, /) -> Outcome: ...
    def returns(self, position: P, /) -> list[float]: ...
    def submit(self, position: P, seat: int, form: str, data: Any, /) -> None: ...
    def secrets(self, position: P, seat: int, /) -> dict[str, Any]: ...
    def redact(self, position: P, seat: int, /) -> P: ...
    def sample(self, known: P, seat: int, dice: Dice, /) -> P: ...
    def board(self, known: P, seat: int, choices: tuple[Choice, ...], /) -> Board: ...
    def choices(self, known: P, actions: list[int], hints: bool, /) -> tuple[Choice, ...]: ...
    def overlays(self, known: P, seat: int, actions: list[int], /) -> Overlays: ...
    def path(self, known: P, action: int, /) -> MovePath | None: ...
    def units(self, known: P, seat: int, actions: list[int], /) -> list[UnitFacts]: ...
    def orders(self, known: P, actions: list[int], /) -> list[OrderFacts]: ...
    def situation(self, known: P, seat: int, /) -> Situation: ...
    def tensor(self, known: P, seat: int, /) -> NDArray[np.float32]: ...
    def dump(self, position: P, /) -> dict[str, Any]: ...
    def load(self, stored: dict[str, Any], /) -> P: ...


@final
class Umpire(Generic[P]):
    """The `State` of a game on the toolkit. `position` is the whole position."""

    def __init__(self, game: Hooks[P], position: P, decisions: list[int], journal: list[Event] | None = None) -> None:
        self.game = game
        self.position = position
        self._flow: Flow[P] = game.flow
        self._decisions = decisions
        self._journal = journal
        self._to_move = _UNKNOWN
        self._legal: list[int] | None = None
        # A Match clears it after each of its own steps, and so notices anyone else's.
        self.played = False

    @property
    def journal(self) -> list[Event] | None:
        return self._journal

    @journal.setter
    def journal(self, journal: list[Event] | None) -> None:
        self._journal = journal
        self.game.keep_journal(self.position, journal)

    @property
    def to_move(self) -> int:
        if self._to_move == _UNKNOWN:
            self._to_move = self._flow.to_move(self.position)
        return self._to_move

    @property
    def is_over(self) -> bool:
        return self.to_move < 0

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.position) if self.is_over else None

    def _actions(self) -> list[int]:
        if self._legal is None:
            self._legal = self._flow.legal(self.position)
        return self._legal

    def legal_actions(self) -> list[int]:
        return self._actions().copy()

    def apply(self, action: Any) -> None:
        number = legal_action(action, self._actions())
        self._decisions[self.to_move] += 1
        self.played = True
        self.refresh()
        self._flow.perform(self.position, number)
        self._legal = self._flow.play_on(self.position)

    def submit(self, seat: Any, form: Any, data: Any) -> None:
        self.game.submit(self.position, seat_index(seat, self.game.seats), form, data)
        self.played = True
        self.refresh()

    def refresh(self) -> None:
        """Call it after changing `position` directly, as a playout does."""
        self._to_move, self._legal = _UNKNOWN, None

    def returns(self) -> list[float]:
        return self.game.returns(self.position) if self.is_over else [0.0] * len(self._decisions)

    def copy(self) -> Umpire[P]:
        position: Any = self.position
        twin = Umpire(self.game, position.copy(), self._decisions.copy())
        twin._to_move, twin._legal = self._to_move, self._legal
        return twin

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game.name,
            "version": self.game.migrations.version,
            "decisions": self._decisions.copy(),
            "position": self.game.dump(self.position),
        }

    def view(self, seat: Any) -> SeatView[P]:
        seat, to_move = seat_index(seat, self.game.seats), self.to_move
        legal = self._actions() if seat == to_move else []
        known = self.game.redact(self.position, seat)
        return SeatView(self.game, known, seat, to_move, self._decisions[seat], legal.copy())

    def secrets(self, seat: Any) -> dict[str, Any]:
        seat = seat_index(seat, self.game.seats)
        return {} if self.is_over else self.game.secrets(self.position, seat)

    def __deepcopy__(self, memo: dict[int, Any]) -> Umpire[P]:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _state_from, (self.game, self.to_dict())


@final
class SeatView(Generic[P]):
    """The `View` of a game on the toolkit. `known` is the position as the seat knows it."""

    def __init__(self, game: Hooks[P], known: P, seat: int, to_move: int, decision: int, legal: list[int]) -> None:
        self.game = game
        self.known = known
        self.seat = seat
        self.to_move = to_move
        self.decision = decision
        self._legal = legal
        self._sentences: dict[int, str] | None = None

    def legal_actions(self) -> list[int]:
        return self._legal.copy()

    def describe(self, action: Any) -> str:
        number = legal_action(action, self._legal)
        if self._sentences is None:
            self._sentences = {choice.action: choice.label for choice in self._choices(hints=False)}
        return self._sentences[number]

    def _choices(self, hints: bool) -> tuple[Choice, ...]:
        return self.game.choices(self.known, self._legal, hints) if self._legal else ()

    def units(self) -> list[UnitFacts]:
        return self.game.units(self.known, self.seat, self._legal)

    def orders(self) -> list[OrderFacts]:
        return self.game.orders(self.known, self._legal) if self._legal else []

    def situation(self) -> Situation:
        return self.game.situation(self.known, self.seat)

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game.name,
            "seat": self.seat,
            "to_move": self.to_move,
            "decision": self.decision,
            "legal_actions": self.legal_actions(),
            "known": self.game.dump(self.known),
        }

    def tensor(self) -> NDArray[np.float32]:
        return self.game.tensor(self.known, self.seat)

    def board(self) -> Board:
        choices = self._choices(hints=True)
        board = self.game.board(self.known, self.seat, choices)
        board = replace(board, choices=board.choices or choices, prompt=board.prompt or self._prompt())
        if overlays := self.game.overlays(self.known, self.seat, self._legal):
            board = replace(board, overlays=tuple(overlays))
        return with_facts(board, self.units(), self.orders())

    def overlay(self, name: str, hex: str | None = None) -> Overlay:
        offered = self.game.overlays(self.known, self.seat, self._legal)
        if name not in offered:
            raise OptionError(f"There is no overlay {name!r} now. The board offers {', '.join(offered) or 'none'}.")
        return offered[name](hex)

    def path(self, action: Any) -> MovePath | None:
        return self.game.path(self.known, legal_action(action, self._legal))

    def _prompt(self) -> str:
        if self.to_move < 0:
            ending = self.game.outcome(self.known).text
            return f"{ending}." if ending else ""
        step = self.game.flow.current(self.known) if self._legal else None
        return "" if step is None else step.prompt(self.known)

    def sample(self, seed: Any) -> Umpire[P]:
        decisions = [self.decision if seat == self.seat else 0 for seat in range(len(self.game.seats))]
        return Umpire(self.game, self.game.sample(self.known, self.seat, Dice.seeded("sample", seed)), decisions)

    def __reduce__(self) -> tuple[Any, ...]:
        return _view_from, (self.game, self.to_dict())


def _state_from(game: Hooks[P], stored: dict[str, Any]) -> State:
    return game.state_from_dict(stored)


def _view_from(game: Hooks[P], stored: dict[str, Any]) -> SeatView[P]:
    known = game.load(stored["known"])
    return SeatView(game, known, stored["seat"], stored["to_move"], stored["decision"], stored["legal_actions"])
