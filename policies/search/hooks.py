"""What a game's doctrine may lend to search, and what search does without each loan."""

from collections.abc import Sequence
from typing import Any, Final

from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.protocols import State, View

HOOKS: Final = ("focus", "candidates", "playout", "evaluate")
MOST_CANDIDATES: Final = 8
# A random playout that lasts longer is scored as it stands.
LONGEST_PLAYOUT: Final = 2000


class Hooks:
    """Calls the doctrine's method of the same name, if it has one. `doctrine` may be None."""

    def __init__(self, doctrine: Any, dice: Dice) -> None:
        self._doctrine = doctrine
        self._dice = dice
        for name in HOOKS:
            if hasattr(doctrine, name):
                setattr(self, name, getattr(doctrine, name))

    def focus(self, view: View) -> View:
        """The part of the game to think about, as a view with the same legal actions."""
        return view

    def candidates(self, view: View) -> Sequence[Sequence[int]]:
        """Whole orders, the likeliest first."""
        actions = self._dice.shuffled(view.legal_actions())
        if hasattr(self._doctrine, "act"):
            actions = list(dict.fromkeys([int(self._doctrine.act(view)), *actions]))
        return [(action,) for action in actions[:MOST_CANDIDATES]]

    def playout(self, state: State) -> None:
        """Play a sampled state on, to the end or to where `evaluate` can judge it."""
        for _ in range(LONGEST_PLAYOUT):
            if state.is_over:
                return
            state.apply(self._dice.pick(state.legal_actions()))

    def evaluate(self, state: State, seat: int) -> float:
        """From -1 for a sure defeat to 1 for a sure win."""
        return state.returns()[seat]
