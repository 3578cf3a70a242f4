"""The difficulty levels. They differ in judgement only: all have the same dice, points and knowledge."""

from importlib import import_module
from typing import Any

from policies.doctrine import MODULES
from policies.search import Search
from policies.search.hooks import Hooks
from policies.search.portfolio import Trial
from policies.search.race import winner_of
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.protocols import View

LAPSE_PERCENT = 50
# By a game's doctrine: the module with an elite's own adviser.
INSTINCTS = {"policies.doctrine.rhine": "policies.doctrine.rhine.instinct.adviser"}
# A playout by instinct tells more, and uses this much of the budget.
PLAYOUT_COST = 5


class Regular(Search):
    """Gives the order that looks best, without looking ahead."""

    PLAYOUTS = 0


class Recruit(Regular):
    """Makes mistakes: half of its orders are any of the plausible ones."""

    def _choose(self, view: View, hooks: Hooks, trials: list[Trial], seed: int, deadline: float) -> Trial:
        dice = Dice.seeded(seed, "lapse")
        return (
            dice.pick(trials) if dice.percent(LAPSE_PERCENT) else super()._choose(view, hooks, trials, seed, deadline)
        )

    def _why_not(self, view: View, chosen: Trial, first: Trial) -> str:
        return super()._why_not(view, chosen, first) if first.values else "it seemed a good idea at the time"


class Veteran(Search):
    """Plays each order out hundreds of times before it gives one.

    It is search at its defaults.
    """


class Elite(Search):
    """In a Rhine battle it searches with instincts learnt by self-play. Elsewhere it thinks four times as long."""

    PLAYOUTS = 4 * Search.PLAYOUTS
    seconds_with_a_person = 1.0

    def _adviser(self, view: View) -> Any:
        instinct = self._instinct(view)
        return import_module(instinct).Adviser(self.seed) if instinct else super()._adviser(view)

    def _try_out(self, view: View, hooks: Hooks, trials: list[Trial], seed: int, deadline: float) -> Trial:
        if not self._instinct(view):
            return super()._try_out(view, hooks, trials, seed, deadline)
        return winner_of(hooks.focus(view), hooks, trials, self.playouts // PLAYOUT_COST, seed, deadline)

    def _instinct(self, view: View) -> str | None:
        return INSTINCTS.get(MODULES.get(view.game.name, "")) if self._follows_our_doctrine() else None
