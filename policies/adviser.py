"""What search needs to know about a game: which orders to try, how to play on from them, and who is then winning."""

from collections.abc import Callable, Sequence
from typing import Any, Final, Protocol

from umpire_ai import Dice, State, View

HOOKS: Final = ("focus", "candidates", "playout", "evaluate")
"""The methods that a user's `doctrine` may have, besides `act` and `explain`."""
MOST_CANDIDATES: Final = 8
# A random playout that lasts longer is scored as it stands.
LONGEST_PLAYOUT: Final = 2000


class Adviser(Protocol):
    """Search's guide to one game."""

    def candidates(self, view: View) -> Sequence[Sequence[int]]:
        """The orders worth trying, each as its actions. The first is given unless another proves better."""

    def explain(self, view: View, action: int) -> str | None:
        """The reason for the first candidate; None if it has none to give."""

    def focus(self, view: View) -> View:
        """The part of the game to think about, as a view with the same legal actions."""

    def playout_from(self, view: View) -> Callable[[State], None]:
        """A function that plays on, in place, a state sampled from `view`, until `evaluate` can judge it.

        The point at which it stops is fixed from the view, so that all candidates are judged at the same moment.
        """

    def evaluate(self, state: State, seat: int) -> float:
        """From -1 for a sure defeat to 1 for a sure win."""


class AnyGameAdviser:
    """An `Adviser` for any game. It uses the hooks that the user's `doctrine` has, and plays at random for the rest."""

    def __init__(self, doctrine: Any, dice: Dice) -> None:
        self._doctrine = doctrine
        self._dice = dice

    def candidates(self, view: View) -> Sequence[Sequence[int]]:
        if hasattr(self._doctrine, "candidates"):
            return list(self._doctrine.candidates(view))
        actions = self._dice.shuffled(view.legal_actions())
        if hasattr(self._doctrine, "act"):
            actions = list(dict.fromkeys([int(self._doctrine.act(view)), *actions]))
        return [(action,) for action in actions[:MOST_CANDIDATES]]

    def explain(self, view: View, action: int) -> str | None:
        return str(self._doctrine.explain(view, action)) if hasattr(self._doctrine, "explain") else None

    def focus(self, view: View) -> View:
        return self._doctrine.focus(view) if hasattr(self._doctrine, "focus") else view

    def playout_from(self, view: View) -> Callable[[State], None]:
        return getattr(self._doctrine, "playout", self._play_at_random)

    def evaluate(self, state: State, seat: int) -> float:
        if hasattr(self._doctrine, "evaluate"):
            return float(self._doctrine.evaluate(state, seat))
        return float(state.returns()[seat])

    def _play_at_random(self, state: State) -> None:
        for _ in range(LONGEST_PLAYOUT):
            if state.is_over:
                return
            state.apply(self._dice.pick(state.legal_actions()))
