"""The difficulty levels. They differ in judgement only: all have the same dice, points and knowledge."""

from policies.adviser import Adviser
from policies.search import Search
from policies.search.portfolio import Trial
from umpire_ai import Dice, View

LAPSE_PERCENT = 50
# Not even a recruit gives an order that looks this much worse than the best.
ABSURD = 0.1


class Regular(Search):
    """Gives the order that looks best, without looking ahead."""

    PLAYOUTS = 0


class Recruit(Regular):
    """Makes mistakes: half of its orders are any of the plausible ones."""

    def _choose(self, view: View, adviser: Adviser, trials: list[Trial], seed: int, deadline: float) -> Trial:
        dice = Dice.seeded(seed, "lapse")
        if dice.percent(LAPSE_PERCENT):
            return dice.pick([trial for trial in trials if trial.hunch > -ABSURD])
        return super()._choose(view, adviser, trials, seed, deadline)

    def _why(self, view: View, chosen: Trial, first: Trial) -> str:
        lapse = chosen is not first and not (chosen.worlds or chosen.wins)
        return "it seemed a good idea at the time" if lapse else super()._why(view, chosen, first)


class Veteran(Search):
    """Plays its likeliest orders out before it gives one.

    It is search at its defaults.
    """


class Elite(Search):
    """A veteran with four times the budget."""

    PLAYOUTS = 4 * Search.PLAYOUTS
    seconds_with_a_person = 1.0
