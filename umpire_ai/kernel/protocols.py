"""What a game and a policy must offer. Any plain class with these members fits."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, SupportsIndex

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from umpire_ai.kernel.board import Board


@dataclass(frozen=True, slots=True)
class Outcome:
    winners: tuple[int, ...]
    reason: str
    """One of a few fixed words, such as `time`, for programs to count."""
    scores: tuple[float, ...]
    """One a seat, in the game's own units."""
    text: str = ""
    """The ending as people are told it, if that says more than the reason."""


class Game(Protocol):
    """A set of rules with its options fixed. It never changes.

    The class is called with the options as keywords. It may also offer:

    - `Options`, a pydantic model of the options, and `options`, their values as a JSON-safe dict;
    - `scenario_data()`, the JSON-safe data in force, with the class method `restore(options, data)`,
      so that a save is played on with the data that it began with;
    - a `journal` parameter on `new_state`: a list that the state keeps as its `journal` attribute
      and appends each Event to. Copies, samples and restored states start with `journal = None`;
    - `potential(view)`, from -1 to 1: how well the seat stands, for envs to shape their rewards by;
    - `vocabulary`, a `Vocabulary` of the words that its views' facts use;
    - `goal(view)`: a few sentences that tell the seat how to win and explain any shorthand, for the text env;
    - `group(view)` and `toward(view, place)`, for orders to several units at once: see `Group`;
    - `in_diary(event)`: whether an event belongs in the printed story of a match;
    - for the browser, the class attributes `title`, `rule_pages`, `glossary` and `screens`: see docs/http-api.md.
    """

    @property
    def name(self) -> str: ...

    @property
    def seats(self) -> tuple[str, ...]:
        """The seats' names, the German or Soviet side last. A seat is its index."""

    @property
    def num_actions(self) -> int:
        """Every action is below this."""

    @property
    def tensor_shape(self) -> tuple[int, ...]: ...

    @property
    def max_decisions(self) -> int:
        """No game lasts longer, counting all seats."""

    def new_state(self, seed: int) -> State:
        """The same seed and actions give the same game in any process."""

    def state_from_dict(self, stored: dict[str, Any], /) -> State:
        """The state that `State.to_dict` stored, in this or an earlier version."""


class State(Protocol):
    """The umpire: it knows everything and rolls the dice. Never hand one to a player.

    It may also offer `submit(seat, form, data)`, which takes one of `Board.forms`, or raises FormError
    and changes nothing.
    """

    @property
    def to_move(self) -> int:
        """The seat that must decide; -1 once the game is over."""

    @property
    def is_over(self) -> bool: ...

    @property
    def outcome(self) -> Outcome | None:
        """None until the end."""

    def legal_actions(self) -> list[int]:
        """Ascending, and never empty before the end."""

    def apply(self, action: SupportsIndex, /) -> None:
        """Play on to the next decision. An illegal action raises IllegalActionError and changes nothing."""

    def returns(self) -> list[float]:
        """One a seat, in [-1, 1]: zeros until the end, then above 0 for exactly the winners."""

    def copy(self) -> State:
        """An independent state with the same future dice."""

    def to_dict(self) -> dict[str, Any]:
        """JSON-safe and opaque."""

    def view(self, seat: int, /) -> View:
        """What `seat` sees and has learnt. Looking rolls no dice."""

    def secrets(self, seat: int, /) -> dict[str, Any]:
        """By name, the JSON-safe values that `seat` cannot know now. For tests and debriefs."""


class View(Protocol):
    """One seat's knowledge at one moment. It is picklable and holds no reference to the state.

    It may also offer the members of `FactsView` and of `OverlayView`.
    """

    @property
    def game(self) -> Game: ...

    @property
    def seat(self) -> int: ...

    @property
    def to_move(self) -> int: ...

    @property
    def decision(self) -> int:
        """How many decisions this seat has made."""

    def legal_actions(self) -> list[int]:
        """None when another seat is to move. They never depend on a secret."""

    def describe(self, action: SupportsIndex, /) -> str:
        """A sentence for a legal action, unlike that of any other."""

    def to_dict(self) -> dict[str, Any]: ...

    def tensor(self) -> NDArray[np.float32]:
        """A new array of the game's `tensor_shape`, with values in [-1, 1]."""

    def board(self) -> Board: ...

    def sample(self, seed: int, /) -> State:
        """A full state that gives this view, with guessed secrets and fresh dice.

        It depends on the view and the seed alone.
        """


class Policy(Protocol):
    """A commander. It may also offer `explain(view, action) -> str` and `can_play(game) -> bool`."""

    def act(self, view: View, /) -> int:
        """One of `view.legal_actions()`."""
