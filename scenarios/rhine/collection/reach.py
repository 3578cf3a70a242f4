"""How large a battle a collection can fight. Nothing here depends on a seed, so all of it may be shown."""

from typing import Final

from scenarios.rhine.collection.catalogue import models_owned
from scenarios.rhine.collection.holdings import Collection
from scenarios.rhine.collection.market import fill, most_fielded
from scenarios.rhine.collection.substitutes import usual_stand_ins, worded
from scenarios.rhine.generator import LARGEST_BUDGET, require_budget, require_sector, usual_spend
from scenarios.rhine.rulebook import Rulebook

_ROUND_TO: Final = 10
_STAND_INS_NAMED: Final = 6


def shortfall(book: Rulebook, collection: Collection, budget: int, sector: str) -> str:
    """Empty if the models can fill the budget in the sector; otherwise it says so, with the usual stand-ins."""
    require_sector(book, sector)
    require_budget(budget)
    least = fill(book, collection, budget, sector) if models_owned(book, collection) else None
    if least is None or not least.lacking:
        return ""
    most = most_fielded(book, collection, budget, sector, least_hqs=0)
    if _ROUND_TO <= most < usual_spend(book, budget):
        made = f"about {most - most % _ROUND_TO:,} of up to {budget:,} points"
    else:
        made = f"no whole force, with its HQ, for up to {budget:,} points"
    pairs = usual_stand_ins(book, collection, sector)
    if not pairs:
        return f"Your models make {made} here, so markers or spare models will stand in for the rest."
    named = worded(book, dict(list(pairs.items())[:_STAND_INS_NAMED]))
    return f"Your models make {made} here, so some will stand in for others: {named}. Keep markers for the rest."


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
