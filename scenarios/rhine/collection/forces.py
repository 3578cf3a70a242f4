"""German forces that keep to the models that a player owns, and how large a battle those models can fight."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Final, NamedTuple

from scenarios.rhine.battle.position import Encounter
from scenarios.rhine.battle.rules.setup.encounter import SMALLEST_BUDGET, roll_purse
from scenarios.rhine.collection.holdings import ANY_INFANTRY, Collection, catalogue, is_needed, models_owned
from scenarios.rhine.collection.substitutes import Substitutes, substitutes_for, substitutes_in_words
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.generator import (
    ARMOURED,
    INFANTRY,
    LARGEST_BUDGET,
    Draft,
    GermanForce,
    Standard,
    draft_force,
    in_order,
    is_undersized,
    most_platoons,
    require_budget,
    require_sector,
    standards,
    type_caps,
    usual_spend,
    wish_list,
)
from umpire_ai import Dice
from umpire_ai.optimise.selection import Offer, Quota, Stock, fewest_lacking, most_spent, select_force

UNDERSIZED: Final = "undersized"


class Fallback(NamedTuple):
    """The loosest standard that still fills a budget, and how many stand-ins the collection needs to meet it."""

    standard: Standard
    lacking: int


def needs(draft: Draft) -> Counter[str]:
    """The models that the platoon must have."""
    kind = draft.kind
    return Counter(team.key for n, team in enumerate(kind.teams) if draft.teams >> n & 1 and is_needed(kind, team))


def stocks_of(collection: Collection) -> list[Stock]:
    return [
        Stock(frozenset(catalogue().infantry if models.team == ANY_INFANTRY else [models.team]), models.count)
        for models in collection.models
    ]


def offers_for(book: Rulebook, budget: int, sector: str, archetype: str, seed: int) -> dict[Offer, Draft]:
    """The generator's wish list, with the models that each platoon uses."""
    offers = {}
    for offer, draft in wish_list(book, budget, sector, archetype, Dice.seeded(seed, "draft"), undersized=True).items():
        tags = offer.tags | {UNDERSIZED} if is_undersized(draft, budget) else offer.tags
        offers[replace(offer, tags=tags, uses=tuple(needs(draft).items()))] = draft
    return offers


def most_fielded(book: Rulebook, collection: Collection, budget: int, sector: str, least_hqs: int) -> int:
    """The most points, within the budget, that the player's own models can field."""
    offers = offers_for(book, budget, sector, INFANTRY, 0)
    return most_spent(offers, budget, _loosest(book, budget, sector, least_hqs), stocks=stocks_of(collection)) or 0


@lru_cache(maxsize=1024)
def fallback_for(book: Rulebook, collection: Collection, budget: int, sector: str) -> Fallback | None:
    """A force should have an HQ and the usual spend, unless the army list cannot. None if it can buy nothing."""
    offers, stocks = offers_for(book, budget, sector, INFANTRY, 0), stocks_of(collection)
    for hqs in (1, 0):
        standard = Standard(_loosest(book, budget, sector, hqs), [], usual_spend(book, budget))
        lacking = fewest_lacking(offers, budget, standard.quotas, least_spent=standard.least_spent, stocks=stocks)
        if lacking is not None:
            return Fallback(standard, lacking)
    most = most_spent([replace(offer, uses=()) for offer in offers], budget, standard.quotas)
    if most is None:
        return None
    standard = standard._replace(least_spent=usual_spend(book, most))
    return Fallback(
        standard, fewest_lacking(offers, budget, standard.quotas, least_spent=standard.least_spent, stocks=stocks) or 0
    )


def _loosest(book: Rulebook, budget: int, sector: str, hqs: int) -> list[Quota]:
    return [*type_caps(book, budget, sector), Quota("hq", hqs, 1), Quota("platoon", 1, most_platoons(book, budget))]


# Only the generator's first two standards give a force combat platoons of its archetype.
_BEST_STANDARDS: Final = 2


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
    """As `draft_force`, but within the collection. If that cannot fill the budget, it uses the fewest stand-ins.

    Keeping to the collection matters more than `archetype` and `with_armour`, so the force may differ in those.
    """
    free = draft_force(book, budget, sector, archetype, seed, with_armour)
    owned = models_owned(book, collection)
    if not owned or _is_within(free, owned) or (least := fallback_for(book, collection, budget, sector)) is None:
        return free
    stocks = stocks_of(collection)
    offers = {each: offers_for(book, budget, sector, each, seed) for each in (ARMOURED, INFANTRY)}
    for leaning, (quotas, shares, spend) in _standards_to_try(
        book, budget, sector, archetype, with_armour, least.standard
    ):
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


def _standards_to_try(
    book: Rulebook, budget: int, sector: str, archetype: str, with_armour: bool, loosest: Standard
) -> Iterator[tuple[str, Standard]]:
    """The standards, strictest first, each with the archetype to draft for. The last can always be met."""
    other = INFANTRY if archetype == ARMOURED else ARMOURED
    full_sized = Quota(UNDERSIZED, most=0)
    for armour in dict.fromkeys((with_armour, False)):
        for part in (slice(_BEST_STANDARDS), slice(_BEST_STANDARDS, None)):
            for leaning in (archetype, other):
                for quotas, shares, spend in list(standards(book, budget, sector, leaning, armour))[part]:
                    if spend >= loosest.least_spent:
                        yield leaning, Standard([*quotas, full_sized], shares, spend)
        quotas = [*loosest.quotas, Quota("armour", least=int(armour))]
        for more in ([full_sized, Quota("platoon", least=2)], [Quota("platoon", least=2)], []):
            yield archetype, loosest._replace(quotas=[*quotas, *more])


_ROUND_TO: Final = 10


def possible_budgets(book: Rulebook, encounter: Encounter) -> list[int]:
    """Every budget that the dice could give the Germans, from the smallest up."""
    rule = book.guide.budget
    bases = (rule.alone if len(encounter.forces) == 1 else rule.combined).get(encounter.size, (0,))
    tables = [bases, rule.reentry_percent_by_die] if encounter.reentry else [bases]
    purses = [
        roll_purse(book, encounter._replace(prepared=prepared), Dice.scripted(rolls))
        for prepared in ((False, True) if encounter.prepared is None else (encounter.prepared,))
        for rolls in product(*[range(1, len(table) + 1) for table in tables])
    ]
    return sorted({max(purse.budget, SMALLEST_BUDGET) for purse in purses})


def battle_substitutes(book: Rulebook, collection: Collection, encounter: Encounter) -> Substitutes:
    """The substitutes for this battle, which are those that `shortfall` told the player of."""
    return substitutes_for(book, collection, possible_budgets(book, encounter)[-1], encounter.sector)


def shortfall(book: Rulebook, collection: Collection, budgets: Sequence[int], sector: str) -> str:
    """A warning that names the stand-ins, if the models cannot fill all of `budgets`. Otherwise empty.

    It depends on no seed, so the player may see it. Each budget is tried, since platoons come in only a few sizes, and
    models that fill one budget may not fill a smaller one.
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
    if substitutes := substitutes_in_words(book, substitutes_for(book, collection, largest, sector)):
        return f"Your models make {made}. These stand in while they last: {substitutes}. Keep markers for the rest."
    return f"Your models make {made}. Keep markers for the rest."


def _is_short(book: Rulebook, collection: Collection, budget: int, sector: str) -> bool:
    least = fallback_for(book, collection, budget, sector)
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
