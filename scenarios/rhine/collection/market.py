"""A collection and a sector's list, in the terms of force selection."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import Final, NamedTuple

from scenarios.rhine.collection.catalogue import catalogue, is_needed
from scenarios.rhine.collection.holdings import ANY_INFANTRY, Collection
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.generator import (
    INFANTRY,
    Draft,
    Rung,
    is_stray,
    most_platoons,
    type_caps,
    usual_spend,
    wish_list,
)
from umpire_ai.kernel.dice import Dice
from umpire_ai.optimise.selection import Offer, Quota, Stock, fewest_lacking, most_spent

STRAY: Final = "stray"


class Fill(NamedTuple):
    """The loosest standard that fills a budget, and the fewest stand-ins that meet it."""

    rung: Rung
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
    """The wish list, with the models that each platoon uses. Only the wishes depend on the archetype and seed."""
    offers = {}
    for offer, draft in wish_list(book, budget, sector, archetype, Dice.seeded(seed, "draft"), strays=True).items():
        tags = offer.tags | {STRAY} if is_stray(draft, budget) else offer.tags
        offers[replace(offer, tags=tags, uses=tuple(needs(draft).items()))] = draft
    return offers


def most_fielded(book: Rulebook, collection: Collection, budget: int, sector: str, least_hqs: int) -> int:
    """The most points of the budget that the models make."""
    offers = offers_for(book, budget, sector, INFANTRY, 0)
    return most_spent(offers, budget, _loosest(book, budget, sector, least_hqs), stocks=stocks_of(collection)) or 0


@lru_cache(maxsize=1024)
def fill(book: Rulebook, collection: Collection, budget: int, sector: str) -> Fill | None:
    """A force needs an HQ and the usual spend, unless the list itself cannot give them. None if it gives nothing."""
    offers, stocks = offers_for(book, budget, sector, INFANTRY, 0), stocks_of(collection)
    for hqs in (1, 0):
        rung = Rung(_loosest(book, budget, sector, hqs), [], usual_spend(book, budget))
        lacking = fewest_lacking(offers, budget, rung.quotas, least_spent=rung.least_spent, stocks=stocks)
        if lacking is not None:
            return Fill(rung, lacking)
    most = most_spent([replace(offer, uses=()) for offer in offers], budget, rung.quotas)
    if most is None:
        return None
    rung = rung._replace(least_spent=usual_spend(book, most))
    return Fill(rung, fewest_lacking(offers, budget, rung.quotas, least_spent=rung.least_spent, stocks=stocks) or 0)


def _loosest(book: Rulebook, budget: int, sector: str, hqs: int) -> list[Quota]:
    return [*type_caps(book, budget, sector), Quota("hq", hqs, 1), Quota("platoon", 1, most_platoons(book, budget))]
