"""The difficulty levels. They differ in judgement only: all have the same dice, points and knowledge."""

from policies.adviser import Adviser
from policies.search import Search
from policies.search.portfolio import Trial
from umpire_ai import Dice, View

LAPSE_PERCENT = 50


class Regular(Search):
    """Gives the order that looks best, without looking ahead."""

    PLAYOUTS = 0


class Recruit(Regular):
    """Makes mistakes: half of its orders are any of the plausible ones."""

    def _choose(self, view: View, adviser: Adviser, trials: list[Trial], seed: int, deadline: float) -> Trial:
        dice = Dice.seeded(seed, "lapse")
        if dice.percent(LAPSE_PERCENT):
            return dice.pick(trials)
        return super()._choose(view, adviser, trials, seed, deadline)

    def _why_not(self, view: View, chosen: Trial, first: Trial) -> str:
        return super()._why_not(view, chosen, first) if first.values else "it seemed a good idea at the time"


class Veteran(Search):
    """Plays each order out hundreds of times before it gives one.

    It is search at its defaults.
    """


class Elite(Search):
    """A veteran that thinks four times as long."""

    PLAYOUTS = 4 * Search.PLAYOUTS
    seconds_with_a_person = 1.0
