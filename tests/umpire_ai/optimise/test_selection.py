import itertools
import math
import random
from dataclasses import replace

import pytest

from umpire_ai.kernel.errors import UmpireError
from umpire_ai.optimise import selection
from umpire_ai.optimise.selection import (
    Offer,
    Quota,
    Share,
    Stock,
    fewest_lacking,
    most_spent,
    quick_force,
    select_force,
)

QUOTAS = [Quota("hq", 1, 1), Quota("foot", least=1), Quota("armour", most=4)]


def market(seed, size, copies):
    rng = random.Random(seed)
    return [
        Offer(
            f"offer {number}",
            rng.randrange(40, 400, 5),
            tuple(rng.uniform(-1, 1) for _ in range(rng.randint(1, copies))),
            frozenset({("hq", "foot", "armour")[number % 3]}),
        )
        for number in range(size)
    ]


def is_legal(force, budget, least_spent):
    hq, foot, armour = ([o.cost for o in force if tag in o.tags] for tag in ("hq", "foot", "armour"))
    spent = sum(offer.cost for offer in force)
    return (
        all(force.count(offer) <= len(offer.wishes) for offer in force)
        and (len(hq) == 1 and len(foot) >= 1 and len(armour) <= 4)
        and least_spent <= spent <= budget
        and 2 * spent <= 10 * sum(armour) <= 6 * spent
    )


def worth(force, budget):
    wishes = sum(sum(offer.wishes[: force.count(offer)]) for offer in set(force))
    return wishes - max(0, budget - sum(offer.cost for offer in force) - 30)


def choose(offers, budget, least_spent, seed=0):
    return select_force(offers, budget, QUOTAS, [Share("armour", 0.2, 0.6)], least_spent=least_spent, seed=seed)


@pytest.mark.parametrize("budget", [300, 700, 1200, 2000])
@pytest.mark.parametrize("seed", range(6))
def test_the_force_is_the_best_of_every_legal_force(seed, budget):
    offers, least_spent = market(seed, 6, 3), budget * 7 // 10
    every_force = [
        [offer for offer, count in zip(offers, counts, strict=True) for _ in range(count)]
        for counts in itertools.product(*(range(len(offer.wishes) + 1) for offer in offers))
    ]
    legal = [force for force in every_force if is_legal(force, budget, least_spent)]
    quick = quick_force(offers, budget, QUOTAS, [Share("armour", 0.2, 0.6)], least_spent=least_spent)
    for force in (choose(offers, budget, least_spent), quick):
        if legal:
            assert force in legal
            assert worth(force, budget) == pytest.approx(max(worth(f, budget) for f in legal), rel=0.03, abs=0.01)
        else:
            assert force is None


@pytest.mark.parametrize("budget", [300, 1000, 3750])
def test_large_markets_are_spent_legally_and_repeatably(budget):
    offers = market(budget, 90, 4)
    force = choose(offers, budget, 0, seed=5)
    assert is_legal(force, budget, budget - max(30, budget // 100))
    assert choose(offers, budget, 0, seed=5) == force


@pytest.mark.parametrize(("budget", "spare"), [(1000, 30), (5000, 50)])
def test_only_a_little_may_go_unspent_for_free(budget, spare):
    dull = Offer("dull", budget, (0.0,))
    for cost, name in [(budget - spare, "liked"), (budget - spare - 1, "dull")]:
        assert [o.name for o in select_force([dull, Offer("liked", cost, (0.5,))], budget)] == [name]


def test_a_share_may_be_met_exactly():
    offers = [Offer("tank", 100, (1, 1, 1), frozenset({"armour"})), Offer("rifles", 100, (0, 0, 0))]
    force = select_force(offers, 500, shares=[Share("armour", 0.6, 0.6)])
    assert [offer.name for offer in force] == ["tank"] * 3 + ["rifles"] * 2


def test_running_out_of_effort_still_gives_a_legal_force(monkeypatch):
    monkeypatch.setattr(selection, "_EFFORT", 0.0)
    assert is_legal(choose(market(1, 90, 4), 1500, 1490), 1500, 1490)


def test_nothing_to_buy():
    assert select_force([], 100) == []
    assert select_force([], 100, [Quota("hq", 1)]) is None
    assert select_force([], 100, least_spent=1) is None
    assert select_force(market(0, 3, 1), 100, least_spent=101) is None


@pytest.mark.parametrize(
    "mistake", [lambda: Offer("x", -5, (1,)), lambda: Offer("x", 5, (math.nan,)), lambda: Share("x", most=60)]
)
def test_mistakes_are_refused(mistake):
    with pytest.raises(UmpireError, match="'x' must be"):
        mistake()


def lacks(force):
    """With 3 tanks, 1 rifle, and 4 stands that serve as rifles or MGs."""
    tank, rifle, mg, gun = (sum(dict(o.uses).get(item, 0) for o in force) for item in ("tank", "rifle", "mg", "gun"))
    return max(0, tank - 3) + max(0, max(0, rifle - 1) + mg - 4) + gun


@pytest.mark.parametrize("seed", range(12))
def test_stocks_agree_with_trying_every_force(seed):
    rng = random.Random(seed)
    stocks = [Stock(frozenset({"tank"}), 3), Stock(frozenset({"rifle"}), 1), Stock(frozenset({"rifle", "mg"}), 4)]
    offers = [
        replace(offer, uses=tuple((item, rng.randint(0, 2)) for item in rng.sample(["tank", "rifle", "mg", "gun"], 2)))
        for offer in market(seed, 6, 2)
    ]
    forces = [
        [offer for offer, count in zip(offers, counts, strict=True) for _ in range(count)]
        for counts in itertools.product(*(range(len(offer.wishes) + 1) for offer in offers))
    ]
    costs = [(sum(offer.cost for offer in force), lacks(force)) for force in forces]
    fewest = min((lacking for cost, lacking in costs if 800 <= cost <= 1000), default=None)
    assert most_spent(offers, 1000, stocks=stocks) == max(cost for cost, lack in costs if cost <= 1000 and not lack)
    assert fewest_lacking(offers, 1000, least_spent=800, stocks=stocks) == fewest
    if fewest is not None:
        assert lacks(select_force(offers, 1000, least_spent=800, stocks=stocks, lacking=fewest)) == fewest
    if fewest:
        assert select_force(offers, 1000, least_spent=800, stocks=stocks, lacking=fewest - 1) is None


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Stock(frozenset({"tank"}), -1),
        lambda: Stock("tank", 1),
        lambda: Offer("tanks", 1, (1.0,), uses=(("tank", 1.5),)),
        lambda: select_force([], 100, lacking=-1),
    ],
)
def test_a_senseless_stock_is_refused(mistake):
    with pytest.raises(UmpireError, match="must be"):
        mistake()
