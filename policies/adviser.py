"""What search needs to know about a game: which orders to try, how to play on from them, and who is then winning."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, Final, NamedTuple, Protocol

from umpire_ai import Dice, State, View

HOOKS: Final = ("focus", "candidates", "playout", "evaluate")
"""The methods that a user's `doctrine` may have, besides `act` and `explain`."""
# With no candidates lent, search tries this many actions, or one for every so many playouts if that is more.
FEWEST_CANDIDATES: Final = 8
PLAYOUTS_A_CANDIDATE: Final = 25
# The share of a playout's actions that are random although `act` is lent, so that playouts differ.
WHIM_PERCENT: Final = 10
# A random playout that lasts longer is scored as it stands.
LONGEST_PLAYOUT: Final = 2000


class Candidate(NamedTuple):
    """An order that is worth trying."""

    actions: Sequence[int]
    lead: float = 0.0  # over the first candidate, as the adviser expects it
    doubt: float = inf  # the standard error of that
    scatter: float = 0.0  # the standard deviation of its lead in one playout, if it has a `doubt`


class Adviser(Protocol):
    """Search's guide to one game."""

    def shortlist(self, view: View, playouts: int) -> list[Candidate]:
        """The orders worth trying with that budget. The first is given unless another proves better."""

    def explain(self, view: View, action: int) -> str | None:
        """The reason for a candidate; None if it has none to give."""

    def focus(self, view: View) -> View:
        """The part of the game to think about, as a view with the same legal actions."""

    def playout_from(self, view: View) -> Callable[[State], None]:
        """A function that plays on, in place, a state sampled from `view`, until `evaluate` can judge it.

        The point at which it stops is fixed from the view, so that all candidates are judged at the same moment.
        """

    def evaluate(self, state: State, seat: int) -> float:
        """From -1 for a sure defeat to 1 for a sure win."""


class AnyGameAdviser:
    """An `Adviser` for any game. It uses the hooks that the user's `doctrine` has, and else plays at random."""

    def __init__(self, doctrine: Any, dice: Dice) -> None:
        self._doctrine = doctrine
        self._dice = dice

    def shortlist(self, view: View, playouts: int) -> list[Candidate]:
        if hasattr(self._doctrine, "candidates"):
            return [Candidate(actions) for actions in self._doctrine.candidates(view)]
        actions = self._dice.shuffled(view.legal_actions())
        if hasattr(self._doctrine, "act"):
            actions = list(dict.fromkeys([int(self._doctrine.act(view)), *actions]))
        return [Candidate([action]) for action in actions[: max(FEWEST_CANDIDATES, playouts // PLAYOUTS_A_CANDIDATE)]]

    def explain(self, view: View, action: int) -> str | None:
        return str(self._doctrine.explain(view, action)) if hasattr(self._doctrine, "explain") else None

    def focus(self, view: View) -> View:
        return self._doctrine.focus(view) if hasattr(self._doctrine, "focus") else view

    def playout_from(self, view: View) -> Callable[[State], None]:
        return getattr(self._doctrine, "playout", self._play_on)

    def evaluate(self, state: State, seat: int) -> float:
        if hasattr(self._doctrine, "evaluate"):
            return float(self._doctrine.evaluate(state, seat))
        return float(state.returns()[seat])

    def _play_on(self, state: State) -> None:
        for _ in range(LONGEST_PLAYOUT):
            if state.is_over:
                return
            legal, action = state.legal_actions(), None
            if hasattr(self._doctrine, "act") and not self._dice.percent(WHIM_PERCENT):
                action = self._doctrine.act(state.view(state.to_move))
            state.apply(action if action is not None and action in legal else self._dice.pick(legal))
