"""The Force Generator (RFR-12.2): dice draft a German force, and CP-SAT makes it legal."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import ceil
from typing import Any, Final, NamedTuple

from scenarios.rhine.profiles import PlatoonType, whole_points
from scenarios.rhine.rulebook import Rulebook
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import OptionError, did_you_mean
from umpire_ai.optimise.selection import Offer, Quota, Share, select_force

LARGEST_BUDGET: Final = 10_000
ARMOURED: Final = "armoured"
INFANTRY: Final = "infantry"


class Draft(NamedTuple):
    """A platoon of a generated force."""

    kind: PlatoonType
    teams: int

    @property
    def points(self) -> int:
        return whole_points(self.kind.value(self.teams))


class GermanForce(NamedTuple):
    budget: int
    archetype: str
    platoons: tuple[Draft, ...]

    @property
    def spent(self) -> int:
        return sum(platoon.points for platoon in self.platoons)

    def to_dict(self) -> dict[str, Any]:
        platoons = [
            {
                "name": draft.kind.name,
                "teams": draft.teams.bit_count(),
                "points": draft.points,
                "role": draft.kind.role,
                "armour": draft.kind.armoured,
                "make_up": draft.kind.listing(draft.teams),
            }
            for draft in self.platoons
        ]
        return {"budget": self.budget, "spent": self.spent, "archetype": self.archetype, "platoons": platoons}


def roll_archetype(book: Rulebook, sector: str, dice: Dice) -> str:
    if sector not in book.armoured_percent:
        raise OptionError(f"There is no {sector!r} sector. {did_you_mean(sector, book.armoured_percent)}")
    return ARMOURED if dice.percent(book.armoured_percent[sector]) else INFANTRY


def generate_force(book: Rulebook, budget: int, sector: str, seed: int) -> GermanForce:
    """A legal force for a final `budget`, the same for the same seed."""
    archetype = roll_archetype(book, sector, Dice.seeded(seed, "archetype"))
    return draft_force(book, budget, sector, archetype, seed)


@lru_cache(maxsize=4096)
def draft_force(
    book: Rulebook, budget: int, sector: str, archetype: str, seed: int, with_armour: bool = False
) -> GermanForce:
    """As `generate_force`, with the archetype already rolled."""
    if not 0 < budget <= LARGEST_BUDGET:
        raise OptionError(f"A German force needs a budget of 1 to {LARGEST_BUDGET:,} points, not {budget:,}.")
    dice = Dice.seeded(seed, "draft")
    drafts = _offers(book, budget, sector, archetype, dice)
    rule = book.generator
    armour = (
        Share("armour", least=rule.armoured_share) if archetype == ARMOURED else Share("armour", most=rule.other_share)
    )
    for quotas, shares, least_spent in _rungs(book, budget, sector, armour, with_armour):
        chosen = select_force(list(drafts), budget, quotas, shares, least_spent=least_spent, seed=dice.below(2**31))
        if chosen:
            platoons = sorted((drafts[offer] for offer in chosen), key=lambda d: _precedence(book, d))
            return GermanForce(budget, archetype, tuple(platoons))
    raise OptionError(f"{budget} points cannot buy any German platoon; ask for more.")


@cache
def sizes(kind: PlatoonType) -> list[Draft]:
    """The strengths at which the type may be fielded, full strength first."""
    return [Draft(kind, kind.cut_to(size)) for size in kind.spec.sizes] or [Draft(kind, kind.everyone)]


def _offers(book: Rulebook, budget: int, sector: str, archetype: str, dice: Dice) -> dict[Offer, Draft]:
    """The wish list. A type that fails its rarity roll is taken only if no legal force can do without."""
    offers = {}
    for kind in _listed(book, sector):
        wish = 0.2 + dice.below(1000) / 1000 if dice.percent(kind.spec.percent[sector]) else -2.5
        if kind.role == "hq" and kind.armoured != (archetype == ARMOURED):
            wish -= 4
        for shortfall, draft in enumerate(sizes(kind)):
            # Wishes go by cost, or many small platoons would always beat a few full ones.
            weight = draft.points / 200
            copies = min(_most(book, kind, budget), budget // draft.points)
            wishes = tuple(
                weight * (wish - 0.35 * copy) - 0.2 * shortfall - dice.below(100) / 500 for copy in range(copies)
            )
            if wishes:
                offers[Offer(f"{kind.key}/{shortfall}", draft.points, wishes, _tags(kind))] = draft
    return offers


def _listed(book: Rulebook, sector: str) -> list[PlatoonType]:
    return [kind for kind in book.german_types if kind.spec.percent.get(sector)]


def _most(book: Rulebook, kind: PlatoonType, budget: int) -> int:
    return 1 if kind.role == "hq" else kind.spec.most * ceil(budget / book.generator.points_a_lot)


def _tags(kind: PlatoonType) -> frozenset[str]:
    tags = {kind.key, kind.role, "hq" if kind.role == "hq" else "platoon"}
    if kind.armoured:
        tags.add("armour")
    if kind.battery:
        tags.add("artillery")
    if kind.symbol in ("armour", "anti-tank"):
        tags.add("anti-tank")
    return frozenset(tags)


def _rungs(
    book: Rulebook, budget: int, sector: str, armour: Share, with_armour: bool
) -> Iterator[tuple[list[Quota], list[Share], int]]:
    """What a force must be, then what will do where the budget is too small for that."""
    rule = book.generator
    percent = rule.large_spend_percent if budget >= rule.large_budget else rule.spend_percent
    least_spent = ceil(budget * percent / 100)
    caps = [Quota(kind.key, most=_most(book, kind, budget)) for kind in _listed(book, sector)]
    caps.append(Quota("artillery", most=ceil(budget / rule.points_a_lot)))
    most = rule.platoons + budget // rule.points_a_platoon
    core = [Quota("combat", least=1 + budget // rule.points_a_combat_platoon), Quota("armour", least=int(with_armour))]
    hq = Quota("hq", 1, 1)
    yield [*caps, *core, hq, Quota("platoon", 2, most), Quota("anti-tank", least=1)], [armour], least_spent
    yield [*caps, *core, hq, Quota("platoon", 2, most)], [armour], least_spent
    yield [*caps, hq, Quota("platoon", 1, most)], [armour], least_spent
    yield [*caps, Quota("hq", 0, 1), Quota("platoon", 1, most)], [armour], 0
    yield [*caps, Quota("hq", 0, 1), Quota("platoon", 1, most)], [], 0


def _precedence(book: Rulebook, draft: Draft) -> tuple[int, int]:
    return book.german_types.index(draft.kind), -draft.teams
