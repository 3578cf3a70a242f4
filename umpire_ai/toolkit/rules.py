"""A Game that is a position and a flow of steps, and gets its State and View ready-made.

A view holds a copy of the position without the secrets. The same rule functions therefore serve the umpire, the board
and the computer's doctrine, and nothing that is drawn from a view can leak.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from umpire_ai.kernel.actions import whole_seed
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import DataError, FormError, OptionError, PluginError, did_you_mean
from umpire_ai.kernel.protocols import Outcome
from umpire_ai.toolkit.facts import situation_of, unit_of, word
from umpire_ai.toolkit.migrations import Migrations
from umpire_ai.toolkit.planes import Planes
from umpire_ai.toolkit.position import Position
from umpire_ai.toolkit.storage import Codec, fields
from umpire_ai.toolkit.umpire import Umpire

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from pydantic import BaseModel

    from pathing import HexGrid
    from umpire_ai.kernel.board import Board, Choice
    from umpire_ai.kernel.events import Event
    from umpire_ai.kernel.facts import OrderFacts, Situation, UnitFacts, Vocabulary
    from umpire_ai.kernel.overlays import MovePath
    from umpire_ai.toolkit.overlays import Overlays
    from umpire_ai.toolkit.steps import Flow

P = TypeVar("P")


class Rules(ABC, Generic[P]):
    """A Game. `known` is always a position that `redact` has made. See docs/toolkit.md."""

    name: str
    seats: tuple[str, ...]
    max_decisions: int
    grid: HexGrid
    flow: Flow[P]
    planes: Sequence[str]
    """The names of the planes that `observe` fills."""
    Options: ClassVar[type[BaseModel]]
    """A game with options has a pydantic model of them. `settings` then holds their values."""
    settings: Any
    vocabulary: Vocabulary | None = None
    """The words that its facts use. `check_game` holds the game to them."""
    storage: Codec = fields()
    migrations = Migrations()
    marks_reveals: ClassVar[bool] = False
    """Whether every event that a secret could have changed is marked `reveals`. If not, undo tests with samples."""

    def __init__(self, /, **options: Any) -> None:
        self.settings = self._validated(options)
        self.configure()

    def _validated(self, options: dict[str, Any]) -> Any:
        from umpire_ai.kernel.options import validated

        if not hasattr(self, "Options"):
            if options:
                raise OptionError(f"{self.name} has no options, so leave out {', '.join(options)}.")
            return None
        if not hasattr(self.Options, "model_config"):
            raise PluginError(f"The Options of {self.name} must be a subclass of pydantic's BaseModel.")
        # A model ignores unknown keys unless it is told otherwise.
        for key in options if self.Options.model_config.get("extra") is None else ():
            if key not in (known := self.Options.model_fields):
                raise OptionError(f"Options of {self.name}: {key!r} is not known. {did_you_mean(key, known)}")
        return validated(self.Options, options, f"Options of {self.name}")

    def configure(self) -> None:
        """Set whatever depends on `self.settings`, such as `max_decisions`."""

    @property
    def options(self) -> dict[str, Any]:
        return {} if self.settings is None else dict(self.settings.model_dump(mode="json"))

    @cached_property
    def num_actions(self) -> int:
        return self.flow.verbs.end

    @cached_property
    def tensor_shape(self) -> tuple[int, ...]:
        return len(self.planes), self.grid.rows, self.grid.columns

    # Starting and ending

    def new_position(self) -> P:
        """A blank position, on which to set up a game or load a stored one. It rolls no dice."""
        raise NotImplementedError(f"{type(self).__name__} needs a method new_position().")

    def begin(self, position: P, /) -> None:
        """Set up a new position, which now has its dice and its journal."""

    def set_up(self, seed: int, journal: list[Event] | None, /) -> P:
        """The position at the first decision."""
        position = self._blank(Dice.seeded(seed, self.name))
        self.keep_journal(position, journal)
        self.begin(position)
        self.flow.play_on(position)
        return position

    def _blank(self, dice: Dice) -> P:
        position = self.new_position()
        if isinstance(position, type) or not hasattr(position, "step"):
            raise PluginError(f"new_position must return an object with a field `step`, not {position!r}.")
        position.dice = dice  # type: ignore[attr-defined]
        if isinstance(position, Position):
            position.game = self
        return position

    def keep_journal(self, position: Any, journal: list[Event] | None, /) -> None:
        position.journal = journal
        position.dice.tray = None if journal is None else []

    def new_state(self, seed: int, journal: list[Event] | None = None) -> Umpire[P]:
        return Umpire(self, self.set_up(whole_seed(seed), journal), [0] * len(self.seats), journal)

    @abstractmethod
    def outcome(self, position: P, /) -> Outcome:
        """Of a finished game."""

    def returns(self, position: P, /) -> list[float]:
        """Of a finished game: 1 for a winner and -1 for a loser, or 0 for all if nobody won."""
        outcome = self.outcome(position)
        if not isinstance(outcome, Outcome) or isinstance(outcome.winners, int):
            raise PluginError(f"outcome must return an Outcome whose winners are a tuple of seats, not {outcome!r}.")
        winners = outcome.winners
        return [1.0 if seat in winners else -1.0 if winners else 0.0 for seat in range(len(self.seats))]

    def submit(self, position: P, seat: int, form: str, data: Any, /) -> None:
        """Take one of the board's forms, or raise FormError and change nothing."""
        raise FormError(f"{self.name} has no form {form!r}.")

    # Secrets

    def hide(self, known: P, seat: int, /) -> None:
        """Strike out of a copy of the position whatever `seat` does not know. The dice are already gone."""

    def guess(self, position: P, seat: int, /) -> None:
        """Put back a guess at what `hide` struck out, by the position's own dice."""

    def secrets(self, position: Any, seat: int, /) -> dict[str, Any]:
        """By name, what `seat` cannot know. `check_game` makes sure that the guesses at each vary."""
        return {"dice": position.dice.origin}

    def redact(self, position: Any, seat: int, /) -> P:
        """The position as `seat` knows it."""
        known = position.copy()
        known.dice = Dice()
        self.hide(known, seat)
        return known  # type: ignore[no-any-return]

    def sample(self, known: Any, seat: int, dice: Dice, /) -> P:
        """A whole position that `redact` would turn into `known`."""
        position = known.copy()
        position.dice = dice
        self.guess(position, seat)
        return position  # type: ignore[no-any-return]

    # Display

    @abstractmethod
    def board(self, known: P, seat: int, choices: tuple[Choice, ...], /) -> Board:
        """If its choices or its prompt are left empty, the step's are put in."""

    def choices(self, known: P, actions: list[int], hints: bool, /) -> tuple[Choice, ...]:
        """The legal `actions`, as their step describes them."""
        return self.flow.choices(known, actions, self.grid, hints)

    def overlays(self, known: P, seat: int, actions: list[int], /) -> Overlays:
        """What a player may lay over the board now. Every board asks, so leave the work to the functions."""
        return {}

    def path(self, known: P, action: int, /) -> MovePath | None:
        """Where a legal action would take a unit, and at what risk."""
        return None

    def observe(self, known: P, seat: int, planes: Planes, /) -> None:
        """Fill in the planes."""
        raise NotImplementedError(f"{type(self).__name__} needs a method observe(known, seat, planes).")

    def tensor(self, known: P, seat: int, /) -> NDArray[np.float32]:
        planes = Planes(self.planes, self.grid)
        self.observe(known, seat, planes)
        return planes.tensor()

    # Facts

    def units(self, known: P, seat: int, actions: list[int], /) -> list[UnitFacts]:
        """One for each counter. `actions` are the seat's legal ones. Override it to add ratings, or for speed."""
        board = self.board(known, seat, self.choices(known, actions, False) if actions else ())
        return [unit_of(counter, self._side(seat)) for counter in board.counters]

    def orders(self, known: P, actions: list[int], /) -> list[OrderFacts]:
        """The legal `actions`, as their step gives their facts."""
        return self.flow.orders(known, actions, self.grid)

    def situation(self, known: Any, seat: int, /) -> Situation:
        step = word(str(getattr(known.step, "name", known.step)))
        return situation_of(self.board(known, seat, ()), step, self._side(seat))

    def _side(self, seat: int) -> int:
        return int(seat > 0 and seat == len(self.seats) - 1)

    # Storage

    def dump(self, position: P, /) -> dict[str, Any]:
        stored: dict[str, Any] = self.storage.dump(position)
        return stored

    def load(self, stored: dict[str, Any], /) -> P:
        position: P = self.storage.load(stored, self._blank(Dice()), self)
        return position

    def state_from_dict(self, stored: dict[str, Any]) -> Umpire[P]:
        try:
            if stored["game"] != self.name or len(stored["decisions"]) != len(self.seats):
                raise DataError(f"This state belongs to another game than this {self.name}.")
            version = self.migrations.require_known(stored["version"], "This state")
            parts = self.migrations.updated({"position": stored["position"]}, version, self.name, self)
            return Umpire(self, self.load(parts["position"]), list(stored["decisions"]))
        except (LookupError, TypeError, ValueError) as fault:
            raise DataError(f"This is not a whole stored state of {self.name}: {fault!r}.") from fault

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self
