"""Force selection: the caller's wishes draft a force, and CP-SAT makes it legal."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Final

from umpire_ai.kernel.errors import UmpireError
from umpire_ai.optimise.branching import Good, Limits, best_purchase
from umpire_ai.optimise.solver import SMALL_MODEL, UndecidedError, new_model, solve

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExpr

# CP-SAT counts in integers: this many make a wish of 1.
_WISH: Final = 1000
_PENALTY_PER_POINT: Final = _WISH
_GAP: Final = 0.02
_EFFORT: Final = 0.02
_BOUND_EFFORT: Final = 0.1
_LAST_EFFORT: Final = 30.0
_BRANCHES: Final = 500


def _require_whole(number: int, what: str) -> None:
    if not (0 <= number < 2**31 and number == int(number)):
        raise UmpireError(f"{what} must be a whole number from 0, not {number}.")


def _require_names(names: object, what: str) -> None:
    if isinstance(names, str):
        raise UmpireError(f"{what} must be a set of names, not the text {names!r}.")


@dataclass(frozen=True)
class Offer:
    """Something to buy. `wishes[j]` is the reward, of order 1, for copy j; there are no further copies.

    `uses` pairs each item that a copy draws from the stocks with how many.
    """

    name: str
    cost: int
    wishes: tuple[float, ...]
    tags: frozenset[str] = frozenset()
    uses: tuple[tuple[str, int], ...] = ()

    def __post_init__(self) -> None:
        _require_whole(self.cost, f"The cost of {self.name!r}")
        _require_names(self.tags, f"The tags of {self.name!r}")
        if not all(abs(wish) <= 1e6 for wish in self.wishes):
            raise UmpireError(f"The wishes for {self.name!r} must be numbers of order 1, not {self.wishes}.")
        for item, count in self.uses:
            _require_whole(count, f"The use of {item!r} by {self.name!r}")


@dataclass(frozen=True)
class Quota:
    """Bounds on the number of copies taken that have the tag."""

    tag: str
    least: int = 0
    most: int | None = None


@dataclass(frozen=True)
class Share:
    """Bounds, from 0 to 1, on the tag's share of the points spent."""

    tag: str
    least: float = 0.0
    most: float = 1.0

    def __post_init__(self) -> None:
        if not (0 <= self.least <= 1 and 0 <= self.most <= 1):
            raise UmpireError(f"The share of {self.tag!r} must be from 0 to 1, not {self.least} to {self.most}.")


@dataclass(frozen=True)
class Stock:
    """A supply of `count` things, such as models. Each can serve as any one of the `items` that offers use."""

    items: frozenset[str]
    count: int

    def __post_init__(self) -> None:
        _require_names(self.items, "The items of a stock")
        _require_whole(self.count, f"The stock of {sorted(self.items)}")


def select_force(
    offers: Iterable[Offer],
    budget: int,
    quotas: Iterable[Quota] = (),
    shares: Iterable[Share] = (),
    *,
    least_spent: int = 0,
    seed: int = 0,
    stocks: Iterable[Stock] = (),
    lacking: int = 0,
) -> list[Offer] | None:
    """A legal force with an entry for each copy, in the order offered; None only if there is no legal force.

    It comes close to the greatest total of wishes, less 1 for each point left unspent beyond 30 points or
    1% of the budget, whichever is more. The stocks cover all that it uses, but for at most `lacking` things.
    """
    if max(least_spent, 0) > budget:
        return None
    purchase = _Purchase(offers, budget, quotas, shares, least_spent)
    purchase.require_stocks(stocks, lacking)
    solver = purchase.solve(seed, _EFFORT, _GAP)
    if solver is None:
        return None
    return [offer for offer, taken in zip(purchase.copies, purchase.taken, strict=True) if solver.value(taken)]


def quick_force(
    offers: Iterable[Offer],
    budget: int,
    quotas: Iterable[Quota] = (),
    shares: Iterable[Share] = (),
    *,
    least_spent: int = 0,
) -> list[Offer] | None:
    """As `select_force`, with no solver and no stocks. It may miss a legal force that is hard to find."""
    offers, quotas, shares = list(offers), list(quotas), list(shares)
    # A least share of a tag is a most share of all that lacks it.
    sides = [(share.tag, True, _exact(share.most)) for share in shares if share.most < 1]
    sides += [(share.tag, False, 1 - _exact(share.least)) for share in shares if share.least > 0]
    by_tags = {
        tags: (
            [n for n, quota in enumerate(quotas) if quota.tag in tags],
            [n for n, (tag, tagged, _) in enumerate(sides) if (tag in tags) == tagged],
        )
        for tags in {frozenset(offer.tags) for offer in offers}
    }
    goods = [
        Good(
            int(offer.cost),
            [round(wish * _WISH) for wish in offer.wishes],
            *by_tags[frozenset(offer.tags)],
        )
        for offer in offers
    ]
    counts = [(int(quota.least), 2**31 if quota.most is None else int(quota.most)) for quota in quotas]
    parts = [most.as_integer_ratio() for _, _, most in sides]
    limits = Limits(math.floor(budget), math.ceil(least_spent), _enough(budget), _PENALTY_PER_POINT, counts, parts)
    taken = best_purchase(goods, limits, _BRANCHES)
    return None if taken is None else [offer for offer, count in zip(offers, taken, strict=True) for _ in range(count)]


def fewest_lacking(
    offers: Iterable[Offer],
    budget: int,
    quotas: Iterable[Quota] = (),
    shares: Iterable[Share] = (),
    *,
    least_spent: int = 0,
    stocks: Iterable[Stock] = (),
) -> int | None:
    """The least `lacking` with which `select_force` finds a force; None if no amount would do."""
    if max(least_spent, 0) > budget:
        return None
    purchase = _Purchase(offers, budget, quotas, shares, least_spent)
    lacking = purchase.draw_on(stocks)
    purchase.model.minimize(lacking)
    solver = purchase.solve(0, _BOUND_EFFORT, 0)
    return None if solver is None else solver.value(lacking)


def most_spent(
    offers: Iterable[Offer],
    budget: int,
    quotas: Iterable[Quota] = (),
    shares: Iterable[Share] = (),
    *,
    stocks: Iterable[Stock] = (),
) -> int | None:
    """The cost of the dearest legal force within the stocks; None if there is none."""
    if budget < 0:
        return None
    purchase = _Purchase(offers, budget, quotas, shares, 0)
    purchase.require_stocks(stocks, 0)
    purchase.model.maximize(purchase.spent)
    solver = purchase.solve(0, _BOUND_EFFORT, 0)
    return None if solver is None else solver.value(purchase.spent)


def is_legal(
    force: Sequence[Offer],
    budget: int,
    quotas: Iterable[Quota] = (),
    shares: Iterable[Share] = (),
    *,
    least_spent: int = 0,
) -> bool:
    """Whether `select_force` may give this force, stocks aside. It needs no solver."""
    spent = sum(offer.cost for offer in force)
    if not least_spent <= spent <= budget or any(count > len(offer.wishes) for offer, count in Counter(force).items()):
        return False
    for quota in quotas:
        count = sum(quota.tag in offer.tags for offer in force)
        if count < quota.least or (quota.most is not None and count > quota.most):
            return False
    for share in shares:
        points = sum(offer.cost for offer in force if share.tag in offer.tags)
        if not _exact(share.least) * spent <= points <= _exact(share.most) * spent:
            return False
    return True


def _enough(budget: int) -> int:
    return int(max(budget - max(30, budget // 100), 0))


def _exact(share: float) -> Fraction:
    return Fraction(share).limit_denominator(10**6)


class _Purchase:
    """The CP-SAT model: one Boolean for each copy that the budget could buy."""

    def __init__(
        self, offers: Iterable[Offer], budget: int, quotas: Iterable[Quota], shares: Iterable[Share], least_spent: int
    ) -> None:
        self.model: CpModel = new_model()
        self.copies: list[Offer] = []
        self.taken: list[IntVar] = []
        rewards = []
        for offer in offers:
            for number, wish in enumerate(offer.wishes[: int(budget // offer.cost) if offer.cost else None]):
                self.copies.append(offer)
                self.taken.append(self.model.new_bool_var(""))
                rewards.append(round(wish * _WISH))
                if number:
                    self.model.add_implication(self.taken[-1], self.taken[-2])
        self.spent = self._total([int(offer.cost) for offer in self.copies])
        self.model.add_linear_constraint(self.spent, math.ceil(least_spent), math.floor(budget))
        enough = _enough(budget)
        shortfall = self.model.new_int_var(0, enough, "")
        self.model.add(self.spent + shortfall >= enough)
        self.model.maximize(self._total(rewards) - _PENALTY_PER_POINT * shortfall)
        for quota in quotas:
            self.require_quota(quota)
        for share in shares:
            self.require_share(share)

    def require_quota(self, quota: Quota) -> None:
        count = self._total([int(quota.tag in offer.tags) for offer in self.copies])
        if quota.least > 0:
            self.model.add(count >= quota.least)
        if quota.most is not None:
            self.model.add(count <= quota.most)

    def require_share(self, share: Share) -> None:
        if share.least > 0:
            self.model.add(self._excess(share.tag, share.least) >= 0)
        if share.most < 1:
            self.model.add(self._excess(share.tag, share.most) <= 0)

    def require_stocks(self, stocks: Iterable[Stock], lacking: int) -> None:
        _require_whole(lacking, "The number lacking")
        if any(offer.uses for offer in self.copies):
            self.model.add(self.draw_on(stocks) <= int(lacking))

    def draw_on(self, stocks: Iterable[Stock]) -> LinearExpr:
        """Share the stocks among the items used, and give the number of things that they do not cover."""
        from ortools.sat.python.cp_model import LinearExpr

        needs: dict[str, list[int]] = {}
        for at, offer in enumerate(self.copies):
            for item, count in offer.uses:
                needs.setdefault(item, [0] * len(self.copies))[at] += int(count)
        lacking = {item: self.model.new_int_var(0, sum(counts), "") for item, counts in needs.items()}
        sources = {item: [gap] for item, gap in lacking.items()}
        for stock in stocks:
            drawn = {item: self.model.new_int_var(0, int(stock.count), "") for item in needs if item in stock.items}
            self.model.add(LinearExpr.sum(list(drawn.values())) <= int(stock.count))
            for item, part in drawn.items():
                sources[item].append(part)
        for item, counts in needs.items():
            self.model.add(self._total(counts) <= LinearExpr.sum(sources[item]))
        return LinearExpr.sum(list(lacking.values()))

    def solve(self, seed: int, effort: float, gap: float) -> CpSolver | None:
        try:
            return solve(self.model, seed=seed, effort=effort, relative_gap_limit=gap, **SMALL_MODEL)
        except UndecidedError:
            return solve(self.model, seed=seed, effort=_LAST_EFFORT, stop_after_first_solution=True)

    def _excess(self, tag: str, share: float) -> LinearExpr:
        """A whole multiple of the points spent on the tag less `share` of all points spent."""
        part, whole = _exact(share).as_integer_ratio()
        return self._total([int(offer.cost) * (whole * (tag in offer.tags) - part) for offer in self.copies])

    def _total(self, weights: Sequence[int]) -> LinearExpr:
        from ortools.sat.python.cp_model import LinearExpr

        return LinearExpr.weighted_sum(self.taken, weights)
