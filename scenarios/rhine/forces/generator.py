"""The Force Generator (RFR-12.2): dice draft a German force, and CP-SAT makes it legal."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from math import ceil
from typing import Any, Final, NamedTuple

from scenarios.rhine.data.profiles import PlatoonType, whole_points
from scenarios.rhine.data.rulebook import Rulebook
from umpire_ai import Dice, OptionError
from umpire_ai.optimise.selection import Offer, Quota, Share, is_legal, quick_force, select_force
from umpire_ai.toolkit import did_you_mean

LARGEST_BUDGET: Final = 10_000
ARMOURED: Final = "armoured"
INFANTRY: Final = "infantry"
# A support type whose chance of being on hand is no more than this, in percent, comes as one platoon at most.
RARE: Final = 20
# A platoon of one vehicle or gun must be worth this share of the budget, as a lone Tiger may be.
LONE_SHARE: Final = 1 / 6


class Draft(NamedTuple):
    """A platoon of a generated force."""

    kind: PlatoonType
    teams: int

    @property
    def points(self) -> int:
        return whole_points(self.kind.value(self.teams))


class Standard(NamedTuple):
    """Conditions that a force must meet. The generator tries the strictest first."""

    quotas: list[Quota]
    shares: list[Share]
    least_spent: int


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


def require_sector(book: Rulebook, sector: str) -> None:
    if sector not in book.armoured_percent:
        raise OptionError(f"There is no {sector!r} sector. {did_you_mean(sector, book.armoured_percent)}")


def require_budget(budget: int) -> None:
    if not 0 < budget <= LARGEST_BUDGET:
        raise OptionError(f"A German force needs a budget of 1 to {LARGEST_BUDGET:,} points, not {budget:,}.")


def roll_archetype(book: Rulebook, sector: str, dice: Dice) -> str:
    require_sector(book, sector)
    return ARMOURED if dice.percent(book.armoured_percent[sector]) else INFANTRY


def generate_force(book: Rulebook, budget: int, sector: str, seed: int) -> GermanForce:
    """A legal force for a final `budget`, the same for the same seed."""
    archetype = roll_archetype(book, sector, Dice.seeded(seed, "archetype"))
    return draft_force(book, budget, sector, archetype, seed)


@lru_cache(maxsize=4096)
def draft_force(
    book: Rulebook, budget: int, sector: str, archetype: str, seed: int, with_armour: bool = False
) -> GermanForce:
    """As `generate_force`, with the archetype already rolled.

    `with_armour` adds armour to a force of either archetype, unless the budget can buy none at all.
    """
    dice = Dice.seeded(seed, "draft")

    def select(*terms: Any, least_spent: int) -> list[Offer] | None:
        return select_force(*terms, least_spent=least_spent, seed=dice.below(2**31))

    return _best_force(book, budget, sector, archetype, with_armour, dice, select)


def draft_quickly(
    book: Rulebook, budget: int, sector: str, archetype: str, seed: int, with_armour: bool = False
) -> GermanForce:
    """As `draft_force`, with no solver. It is nearly always as good a force, and is the same on every machine."""
    return _best_force(book, budget, sector, archetype, with_armour, Dice.seeded(seed, "draft"), quick_force)


def _best_force(
    book: Rulebook,
    budget: int,
    sector: str,
    archetype: str,
    with_armour: bool,
    dice: Dice,
    select: Callable[..., list[Offer] | None],
) -> GermanForce:
    require_budget(budget)
    drafts = wish_list(book, budget, sector, archetype, dice)
    for quotas, shares, least_spent in standards(book, budget, sector, archetype, with_armour):
        chosen = select(list(drafts), budget, quotas, shares, least_spent=least_spent)
        if chosen:
            return GermanForce(budget, archetype, in_order(book, [drafts[offer] for offer in chosen]))
    raise OptionError(f"{budget} points cannot buy any German platoon; ask for more.")


def standard_of(
    book: Rulebook, force: GermanForce, sector: str, with_armour: bool, undersized: bool = False
) -> int | None:
    """The number of the strictest standard that the force meets, or None if it meets none. It needs no solver."""
    listing = wish_list(book, force.budget, sector, force.archetype, Dice(), undersized)
    offers = {draft: offer for offer, draft in listing.items()}
    if not offers.keys() >= set(force.platoons):
        return None
    chosen = [offers[draft] for draft in force.platoons]
    for number, standard in enumerate(standards(book, force.budget, sector, force.archetype, with_armour)):
        if is_legal(chosen, force.budget, standard.quotas, standard.shares, least_spent=standard.least_spent):
            return number
    return None


@cache
def sizes(kind: PlatoonType) -> list[Draft]:
    """The strengths at which the type may be fielded, full strength first."""
    return [Draft(kind, kind.cut_to(size)) for size in kind.spec.sizes] or [Draft(kind, kind.everyone)]


def wish_list(
    book: Rulebook, budget: int, sector: str, archetype: str, dice: Dice, undersized: bool = False
) -> dict[Offer, Draft]:
    """The platoons on offer, each with a rolled wish for it. A type that fails its rarity roll is a last resort."""
    offers = {}
    for kind in listed(book, sector):
        percent = kind.spec.percent[sector]
        wish = 0.2 + dice.below(1000) / 1000 if dice.percent(percent) else -4 + 3 * percent / 100
        if kind.role == "hq" and kind.armoured != (archetype == ARMOURED):
            wish -= 4
        for shortfall, draft in enumerate(sizes(kind)):
            # A wish is scaled by cost. Otherwise many small platoons would always beat a few full ones.
            weight = draft.points / 200
            copies = 0 if is_undersized(draft, budget) and not undersized else _copies(book, draft, budget, sector)
            wishes = tuple(
                weight * (wish - 0.35 * copy) - 0.15 * shortfall - dice.below(100) / 125 for copy in range(copies)
            )
            if wishes:
                offers[Offer(f"{kind.key}/{shortfall}", draft.points, wishes, _tags(kind))] = draft
    return offers


def guns_for(book: Rulebook, budget: int) -> int:
    """The platoons of anti-tank guns that a force should have."""
    return sum(budget >= points for points in book.generator.guns_from)


def listed(book: Rulebook, sector: str) -> list[PlatoonType]:
    return [kind for kind in book.german_types if kind.spec.percent.get(sector)]


def most_of(book: Rulebook, kind: PlatoonType, budget: int, sector: str) -> int:
    if kind.role == "hq" or (kind.role == "support" and kind.spec.percent[sector] <= RARE):
        return 1
    return kind.spec.most * ceil(budget / book.generator.points_a_lot)


def is_undersized(draft: Draft, budget: int) -> bool:
    """Whether it is a single vehicle or gun that is too cheap to be a platoon at this budget."""
    kind, strength = draft.kind, (draft.teams & draft.kind.fighters).bit_count()
    return strength == 1 < kind.fighters.bit_count() and kind.role != "hq" and draft.points < budget * LONE_SHARE


def _copies(book: Rulebook, draft: Draft, budget: int, sector: str) -> int:
    """How many such platoons are on offer. Only one may be at half strength or less, as two would make a whole."""
    kind, strength = draft.kind, (draft.teams & draft.kind.fighters).bit_count()
    most = 1 if 2 * strength <= kind.fighters.bit_count() else most_of(book, kind, budget, sector)
    return min(most, budget // max(1, draft.points))


@cache
def _tags(kind: PlatoonType) -> frozenset[str]:
    hq = kind.role == "hq"
    tags = {
        "platoon": not hq,
        "armour": kind.armoured,
        "tanks": kind.symbol == "armour",
        "artillery": bool(kind.battery),
        "anti-tank": kind.symbol in ("armour", "anti-tank"),
        "anti-tank guns": kind.anti_tank_guns,
        f"{ARMOURED if kind.armoured else INFANTRY} {kind.role}": True,
    }
    return frozenset([kind.key, kind.role, *[tag for tag, holds in tags.items() if holds]])


def usual_spend(book: Rulebook, budget: int) -> int:
    """The fewest points that count as filling the budget."""
    rule = book.generator
    return ceil(budget * (rule.large_spend_percent if budget >= rule.large_budget else rule.spend_percent) / 100)


def most_platoons(book: Rulebook, budget: int) -> int:
    return book.generator.platoons + budget // book.generator.points_a_platoon


def type_caps(book: Rulebook, budget: int, sector: str) -> list[Quota]:
    caps = [Quota(kind.key, most=most_of(book, kind, budget, sector)) for kind in listed(book, sector)]
    return [*caps, Quota("artillery", most=ceil(budget / book.generator.points_a_lot))]


def standards(book: Rulebook, budget: int, sector: str, archetype: str, with_armour: bool) -> Iterator[Standard]:
    """The standards, from the ideal force down to whatever a small budget or a short list can buy."""
    rule = book.generator
    least_spent = usual_spend(book, budget)
    mix = (
        Share("armour", least=rule.armoured_share) if archetype == ARMOURED else Share("armour", most=rule.other_share)
    )
    caps, most = type_caps(book, budget, sector), most_platoons(book, budget)
    armour = Quota("armour", least=int(with_armour))
    legal = [*caps, armour, Quota("hq", 1, 1), Quota("platoon", 2, most)]
    # Best of all, the HQ leads combat platoons of its own arm, and something can stop a tank.
    core = [Quota(f"{archetype} combat", least=1), Quota("combat", least=1 + budget // rule.points_a_combat_platoon)]
    tanks = Quota("tanks", least=int(with_armour))
    guns = guns_for(book, budget)
    support = [
        Quota("anti-tank", least=1),
        Quota("anti-tank guns", guns, max(1, guns)),
        Quota("artillery", least=budget // rule.points_a_battery),
    ]
    yield Standard([*legal, *core, tanks, *support, Quota(f"{archetype} hq", least=1)], [mix], least_spent)
    yield Standard([*legal, *core, tanks], [mix], least_spent)
    yield Standard([*legal, Quota("combat", least=1)], [mix], least_spent)
    yield Standard(legal, [mix], least_spent)
    yield Standard([*caps, armour, Quota("hq", 1, 1), Quota("platoon", 1, most)], [mix], least_spent)
    # A list may run out before a huge budget does.
    yield Standard([*legal, *core, Quota(f"{archetype} hq", least=1)], [mix], budget // 2)
    scraps = [*caps, Quota("hq", 0, 1), Quota("platoon", 1, most)]
    yield Standard([*scraps, armour], [mix], 0)
    yield Standard([*scraps, armour], [], 0)
    yield Standard(scraps, [], 0)


def in_order(book: Rulebook, drafts: Iterable[Draft]) -> tuple[Draft, ...]:
    return tuple(sorted(drafts, key=lambda draft: (book.german_types.index(draft.kind), -draft.teams)))
