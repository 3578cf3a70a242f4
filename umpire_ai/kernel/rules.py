"""A Game that keeps its facts in one "position" object, and gets its State and View ready-made.

A view holds a copy of the position with the secrets struck out, so the same
rule functions serve the umpire, the board and the computer's doctrine, and cannot leak through a view.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from umpire_ai.kernel.actions import whole_seed
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import DataError, FormError
from umpire_ai.kernel.umpire import Umpire

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from umpire_ai.kernel.board import Board, Choice
    from umpire_ai.kernel.events import Event
    from umpire_ai.kernel.migrations import Migrations
    from umpire_ai.kernel.protocols import Outcome

P = TypeVar("P")


class Rules(ABC, Generic[P]):
    """A Game, written as functions of its position. `known` is a position that `redact` has made."""

    name: str
    seats: tuple[str, ...]
    num_actions: int
    tensor_shape: tuple[int, ...]
    max_decisions: int

    @property
    @abstractmethod
    def migrations(self) -> Migrations:
        """They give the version of what is stored, and bring an older state up to date."""

    def new_state(self, seed: int, journal: list[Event] | None = None) -> Umpire[P]:
        return Umpire(self, self.set_up(whole_seed(seed), journal), [0] * len(self.seats), journal)

    def state_from_dict(self, stored: dict[str, Any]) -> Umpire[P]:
        try:
            if stored["game"] != self.name or len(stored["decisions"]) != len(self.seats):
                raise DataError(f"This state belongs to another game than this {self.name}.")
            version = self.migrations.require_known(stored["version"], "This state")
            parts = self.migrations.updated({"position": stored["position"]}, version, self.name, self)
            return Umpire(self, self.load(parts["position"]), list(stored["decisions"]))
        except (LookupError, TypeError, ValueError) as fault:
            raise DataError(f"This is not a whole stored state of {self.name}: {fault!r}.") from fault

    @abstractmethod
    def set_up(self, seed: int, journal: list[Event] | None) -> P:
        """The position at the first decision."""

    @abstractmethod
    def keep_journal(self, position: P, journal: list[Event] | None) -> None: ...

    @abstractmethod
    def to_move(self, position: P, /) -> int: ...

    @abstractmethod
    def legal_actions(self, position: P, /) -> list[int]: ...

    @abstractmethod
    def apply(self, position: P, action: int, /) -> None:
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
    def dump(self, position: P, /) -> dict[str, Any]: ...

    @abstractmethod
    def load(self, stored: dict[str, Any]) -> P: ...

    @abstractmethod
    def secrets(self, position: P, seat: int, /) -> dict[str, Any]: ...

    @abstractmethod
    def redact(self, position: P, seat: int, /) -> P:
        """A copy without the dice, or anything else that `seat` does not know."""

    @abstractmethod
    def imagine(self, known: P, seat: int, dice: Dice, /) -> P:
        """A whole position that `redact` would turn into `known`."""

    @abstractmethod
    def choices(self, known: P, actions: list[int], hints: bool, /) -> tuple[Choice, ...]:
        """The legal `actions`, described. Hints may be costly, so they are made only when asked for."""

    @abstractmethod
    def board(self, known: P, seat: int, choices: tuple[Choice, ...], /) -> Board: ...

    @abstractmethod
    def tensor(self, known: P, seat: int, /) -> NDArray[np.float32]: ...

    def submit(self, position: P, seat: int, form: str, data: Any) -> None:
        raise FormError(f"{self.name} has no form {form!r}.")
