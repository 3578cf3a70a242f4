"""How large a battle a collection can fight. Nothing here depends on a seed, so all of it may be shown."""

from collections.abc import Sequence
from itertools import product
from typing import Final

from scenarios.rhine.battle.position import Encounter
from scenarios.rhine.battle.rules.setup.encounter import SMALLEST_BUDGET, roll_purse
from scenarios.rhine.collection.catalogue import models_owned
from scenarios.rhine.collection.holdings import Collection
from scenarios.rhine.collection.market import fill, most_fielded
from scenarios.rhine.collection.substitutes import Loans, loans_for, promised
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.generator import LARGEST_BUDGET, require_budget, require_sector, usual_spend
from umpire_ai.kernel.dice import Dice

_ROUND_TO: Final = 10


def possible_budgets(book: Rulebook, encounter: Encounter) -> list[int]:
    """All that the dice could give the Germans, from the smallest up."""
    rule = book.guide.budget
    bases = (rule.alone if len(encounter.forces) == 1 else rule.combined).get(encounter.size, (0,))
    tables = [bases, rule.reentry_percent_by_die] if encounter.reentry else [bases]
    purses = [
        roll_purse(book, encounter._replace(prepared=prepared), Dice.scripted(rolls))
        for prepared in ((False, True) if encounter.prepared is None else (encounter.prepared,))
        for rolls in product(*[range(1, len(table) + 1) for table in tables])
    ]
    return sorted({max(purse.budget, SMALLEST_BUDGET) for purse in purses})


def battle_loans(book: Rulebook, collection: Collection, encounter: Encounter) -> Loans:
    """Those that `shortfall` promises for the battle's possible budgets."""
    return loans_for(book, collection, possible_budgets(book, encounter)[-1], encounter.sector)


def shortfall(book: Rulebook, collection: Collection, budgets: Sequence[int], sector: str) -> str:
    """Empty if the models fill each of the budgets in the sector; otherwise it says so, and promises the stand-ins.

    Models that fill a budget may not fill a smaller one, since platoons come in only a few sizes.
    """
    require_sector(book, sector)
    for budget in budgets:
        require_budget(budget)
    if not models_owned(book, collection):
        return ""
    largest = max(budgets)
    if _is_short(book, collection, largest, sector):
        made = _made(book, collection, largest, sector)
    elif any(_is_short(book, collection, budget, sector) for budget in budgets):
        made = "some of the forces that you may meet here, but not all"
    else:
        return ""
    if loans := promised(book, loans_for(book, collection, largest, sector)):
        return f"Your models make {made}. These stand in while they last: {loans}. Keep markers for the rest."
    return f"Your models make {made}. Keep markers for the rest."


def _is_short(book: Rulebook, collection: Collection, budget: int, sector: str) -> bool:
    least = fill(book, collection, budget, sector)
    return least is not None and least.lacking > 0


def _made(book: Rulebook, collection: Collection, budget: int, sector: str) -> str:
    most = most_fielded(book, collection, budget, sector, least_hqs=0)
    if _ROUND_TO <= most < usual_spend(book, budget):
        return f"about {most - most % _ROUND_TO:,} of up to {budget:,} points here"
    return f"no whole force, with its HQ, for up to {budget:,} points here"


def largest_budget(book: Rulebook, collection: Collection, sector: str) -> int:
    """The largest round budget that the models fill, with an HQ and no stand-ins; 0 if there is none."""
    most = LARGEST_BUDGET
    for budget in range(LARGEST_BUDGET, 0, -book.guide.budget.round_down_to):
        # A smaller budget never lets the models make more.
        if usual_spend(book, budget) <= most:
            most = most_fielded(book, collection, budget, sector, least_hqs=1)
            if usual_spend(book, budget) <= most:
                return budget
    return 0
