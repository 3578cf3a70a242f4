"""A ready-made State and View, for a game that keeps its facts in one "position" object.

The game supplies `Rules`. A view holds a copy of the position with the secrets struck out, so the same
rule functions serve the umpire, the board and the computer's doctrine, and cannot leak through a view.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, Generic, SupportsIndex, TypeVar

from umpire_ai.kernel.actions import legal_action, seat_index
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import DataError, FormError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from umpire_ai.kernel.board import Board, Choice
    from umpire_ai.kernel.events import Event
    from umpire_ai.kernel.protocols import Outcome

P = TypeVar("P")


class Rules(ABC, Generic[P]):
    """A Game, written as functions of its position. `known` is a position that `redact` has made."""

    name: str
    seats: tuple[str, ...]
    num_actions: int
    tensor_shape: tuple[int, ...]
    max_decisions: int
    schema_version: int

    def new_state(self, seed: int, journal: list[Event] | None = None) -> Umpire[P]:
        return Umpire(self, self.set_up(seed, journal), [0] * len(self.seats), journal)

    def state_from_dict(self, stored: dict[str, Any]) -> Umpire[P]:
        try:
            if stored["game"] != self.name or len(stored["decisions"]) != len(self.seats):
                raise DataError(f"This state belongs to another game than this {self.name}.")
            if stored["version"] > self.schema_version:
                raise DataError("This state was stored by a newer umpire-ai. Upgrade to open it.")
            return Umpire(self, self.load(stored["position"]), list(stored["decisions"]))
        except (LookupError, TypeError, ValueError) as fault:
            raise DataError(f"This is not a whole stored state of {self.name}: {fault!r}.") from fault

    @abstractmethod
    def set_up(self, seed: int, journal: list[Event] | None) -> P:
        """The position at the first decision."""

    @abstractmethod
    def keep_journal(self, position: P, journal: list[Event] | None) -> None: ...

    @abstractmethod
    def to_move(self, position: P) -> int: ...

    @abstractmethod
    def legal_actions(self, position: P) -> list[int]: ...

    @abstractmethod
    def apply(self, position: P, action: int) -> None:
        """Play a legal action, and on to the next decision."""

    @abstractmethod
    def outcome(self, position: P) -> Outcome:
        """Of a finished game."""

    @abstractmethod
    def returns(self, position: P) -> list[float]:
        """Of a finished game."""

    @abstractmethod
    def copy(self, position: P) -> P: ...

    @abstractmethod
    def dump(self, position: P) -> dict[str, Any]: ...

    @abstractmethod
    def load(self, stored: dict[str, Any]) -> P: ...

    @abstractmethod
    def secrets(self, position: P, seat: int) -> dict[str, Any]: ...

    @abstractmethod
    def redact(self, position: P, seat: int) -> P:
        """A copy without the dice, or anything else that `seat` does not know."""

    @abstractmethod
    def imagine(self, known: P, seat: int, dice: Dice) -> P:
        """A whole position that `redact` would turn into `known`."""

    @abstractmethod
    def choices(self, known: P, actions: list[int], hints: bool) -> tuple[Choice, ...]:
        """The legal `actions`, described. Hints may be costly, so they are made only when asked for."""

    @abstractmethod
    def board(self, known: P, seat: int, choices: tuple[Choice, ...]) -> Board: ...

    @abstractmethod
    def tensor(self, known: P, seat: int) -> NDArray[np.float32]: ...

    def submit(self, position: P, seat: int, form: str, data: Any) -> None:
        raise FormError(f"{self.name} has no form {form!r}.")


class Umpire(Generic[P]):
    """See `State`."""

    def __init__(self, game: Rules[P], position: P, decisions: list[int], journal: list[Event] | None = None) -> None:
        self.game = game
        self.position = position
        self._decisions = decisions
        self._journal = journal
        self._legal: list[int] | None = None

    @property
    def journal(self) -> list[Event] | None:
        return self._journal

    @journal.setter
    def journal(self, journal: list[Event] | None) -> None:
        self._journal = journal
        self.game.keep_journal(self.position, journal)

    @property
    def to_move(self) -> int:
        return self.game.to_move(self.position)

    @property
    def is_over(self) -> bool:
        return self.to_move < 0

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.position) if self.is_over else None

    def _actions(self) -> list[int]:
        if self._legal is None:
            self._legal = [] if self.is_over else self.game.legal_actions(self.position)
        return self._legal

    def legal_actions(self) -> list[int]:
        return self._actions().copy()

    def apply(self, action: SupportsIndex) -> None:
        number = legal_action(action, self._actions())
        self._decisions[self.to_move] += 1
        self._legal = None
        self.game.apply(self.position, number)

    def submit(self, seat: int, form: str, data: Any) -> None:
        self.game.submit(self.position, seat_index(seat, self.game.seats), form, data)
        self._legal = None

    def returns(self) -> list[float]:
        return self.game.returns(self.position) if self.is_over else [0.0] * len(self._decisions)

    def copy(self) -> Umpire[P]:
        twin = Umpire(self.game, self.game.copy(self.position), self._decisions.copy())
        twin._legal = self._legal
        return twin

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game.name,
            "version": self.game.schema_version,
            "decisions": self._decisions.copy(),
            "position": self.game.dump(self.position),
        }

    def view(self, seat: int) -> SeatView[P]:
        seat, to_move = seat_index(seat, self.game.seats), self.to_move
        legal = self._actions() if seat == to_move else []
        return SeatView(
            self.game, self.game.redact(self.position, seat), seat, to_move, self._decisions[seat], legal.copy()
        )

    def secrets(self, seat: int) -> dict[str, Any]:
        seat = seat_index(seat, self.game.seats)
        return {} if self.is_over else self.game.secrets(self.position, seat)

    def __deepcopy__(self, memo: dict[int, Any]) -> Umpire[P]:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _state_from, (self.game, self.to_dict())


class SeatView(Generic[P]):
    """See `View`."""

    def __init__(self, game: Rules[P], known: P, seat: int, to_move: int, decision: int, legal: list[int]) -> None:
        self.game = game
        self.known = known
        self.seat = seat
        self.to_move = to_move
        self.decision = decision
        self._legal = legal
        self._sentences: dict[int, str] | None = None

    def legal_actions(self) -> list[int]:
        return self._legal.copy()

    def describe(self, action: SupportsIndex) -> str:
        number = legal_action(action, self._legal)
        if self._sentences is None:
            self._sentences = {choice.action: choice.label for choice in self._choices(hints=False)}
        return self._sentences[number]

    def _choices(self, hints: bool) -> tuple[Choice, ...]:
        return self.game.choices(self.known, self._legal, hints) if self._legal else ()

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
        return self.game.board(self.known, self.seat, self._choices(hints=True))

    def sample(self, seed: int) -> Umpire[P]:
        decisions = [self.decision if seat == self.seat else 0 for seat in range(len(self.game.seats))]
        return Umpire(self.game, self.game.imagine(self.known, self.seat, Dice.seeded("sample", seed)), decisions)

    def __reduce__(self) -> tuple[Any, ...]:
        return _view_from, (self.game, self.to_dict())


def _state_from(game: Rules[P], stored: dict[str, Any]) -> Umpire[P]:
    return game.state_from_dict(stored)


def _view_from(game: Rules[P], stored: dict[str, Any]) -> SeatView[P]:
    known = game.load(stored["known"])
    return SeatView(game, known, stored["seat"], stored["to_move"], stored["decision"], stored["legal_actions"])
