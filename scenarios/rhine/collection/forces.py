"""The Force Generator, kept to the models that a player owns."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from scenarios.rhine.collection.catalogue import catalogue, models_owned
from scenarios.rhine.collection.holdings import ANY_INFANTRY, Collection
from scenarios.rhine.collection.market import STRAY, fill, needs, offers_for, stocks_of
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.generator import ARMOURED, INFANTRY, GermanForce, Rung, draft_force, in_order, rungs
from umpire_ai.optimise.selection import Quota, select_force

# On the generator's first rungs, a force has combat platoons of its archetype.
_BEST_RUNGS: Final = 2


@lru_cache(maxsize=1024)
def owned_force(
    book: Rulebook,
    collection: Collection,
    budget: int,
    sector: str,
    archetype: str,
    seed: int,
    with_armour: bool = False,
) -> GermanForce:
    """As `draft_force`, but within the collection; or, if that cannot fill the budget, with the fewest stand-ins.

    The archetype and then `with_armour` give way to that. The force has the archetype that it turned out to be.
    """
    free = draft_force(book, budget, sector, archetype, seed, with_armour)
    owned = models_owned(book, collection)
    if not owned or _is_within(free, owned) or (least := fill(book, collection, budget, sector)) is None:
        return free
    stocks = stocks_of(collection)
    offers = {each: offers_for(book, budget, sector, each, seed) for each in (ARMOURED, INFANTRY)}
    for leaning, (quotas, shares, spend) in _ladder(book, budget, sector, archetype, with_armour, least.rung):
        drafts = offers[leaning]
        chosen = select_force(
            drafts, budget, quotas, shares, least_spent=spend, seed=seed, stocks=stocks, lacking=least.lacking
        )
        if chosen:
            platoons = in_order(book, (drafts[offer] for offer in chosen))
            armour = sum(draft.points if draft.kind.armoured else -draft.points for draft in platoons)
            return GermanForce(budget, ARMOURED if armour > 0 else INFANTRY, platoons)
    return free


def _is_within(force: GermanForce, owned: Counter[str]) -> bool:
    lacking = sum(map(needs, force.platoons), Counter[str]()) - owned
    return lacking.keys() <= set(catalogue().infantry) and lacking.total() <= owned[ANY_INFANTRY]


def _ladder(
    book: Rulebook, budget: int, sector: str, archetype: str, with_armour: bool, loosest: Rung
) -> Iterator[tuple[str, Rung]]:
    """The standards to try, each with the archetype whose wishes go with it. The last can always be met."""
    other = INFANTRY if archetype == ARMOURED else ARMOURED
    no_strays = Quota(STRAY, most=0)
    for armour in dict.fromkeys((with_armour, False)):
        for part in (slice(_BEST_RUNGS), slice(_BEST_RUNGS, None)):
            for leaning in (archetype, other):
                for quotas, shares, spend in list(rungs(book, budget, sector, leaning, armour))[part]:
                    if spend >= loosest.least_spent:
                        yield leaning, Rung([*quotas, no_strays], shares, spend)
        quotas = [*loosest.quotas, Quota("armour", least=int(armour))]
        for more in ([no_strays, Quota("platoon", least=2)], [Quota("platoon", least=2)], []):
            yield archetype, loosest._replace(quotas=[*quotas, *more])
