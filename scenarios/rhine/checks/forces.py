"""Whether the lists make the forces that battles call for, and no more platoons than a battle has room for."""

from math import ceil

from scenarios.rhine.battle.actions import PLATOONS_A_SIDE
from scenarios.rhine.battle.rules.setup.encounter import SMALLEST_BUDGET
from scenarios.rhine.checks.lists import ALLIES, GERMANS
from scenarios.rhine.checks.tables import GUIDE
from scenarios.rhine.data.rulebook import Rulebook, shipped
from scenarios.rhine.data.schema import Files, Guide
from scenarios.rhine.forces.generator import ARMOURED, INFANTRY, LARGEST_BUDGET, draft_force
from scenarios.rhine.forces.roster import MOST_PLATOONS, ready_roster, roster_faults
from umpire_ai.kernel.errors import OptionError
from umpire_ai.toolkit.data import At, Faults, at_most

MOST_BARRIERS = 60
_MEND_ROSTER = "Change ready, core or most; force_points in guide.toml is the limit of points."
_MEND_FORCE = "Raise points_a_platoon, or lower the budgets and force_points in guide.toml."


def book_of(spec: Files) -> Rulebook:
    """A book to ask questions of. It has no text, so it cannot be saved."""
    return Rulebook(spec, "")


def rosters(spec: Files) -> Faults:
    book = book_of(spec)
    for key, company in book.companies.items():
        at = ALLIES / "companies" / key
        for fault in roster_faults(book, key, ready_roster(book, key)):
            yield (at / "ready").fault(f"With core, this is no legal roster. {fault} {_MEND_ROSTER}")
        observers = sum(most for kind, most in company.most.items() if book.platoon_types[kind].observed)
        platoons = min(MOST_PLATOONS, sum(company.most.values())) + observers
        yield from at_most(at / "most", platoons, PLATOONS_A_SIDE // 2, "platoons and observers in a force")


def _bases(guide: Guide) -> list[int]:
    tables = [*guide.budget.alone.values(), *guide.budget.combined.values()]
    return sorted({points for table in tables for points in table})


def room(spec: Files) -> Faults:
    guide, works = spec.guide, spec.mechanics.works
    reserve = max(100, guide.events.panzer_reserve_percent)
    contact = _bases(guide)[-1] * max(100, *guide.budget.reentry_percent_by_die) * reserve // 100**2
    largest = max(contact, guide.force_points * max(100, guide.events.counterattack_percent) * reserve // 100**2)
    yield from at_most(GUIDE / "budget", largest, LARGEST_BUDGET, "German points with every bonus")
    prepared = contact * (100 - guide.budget.prepared_reduction) // 100
    lots, most = ceil(prepared / works.points_a_lot), _most_platoons(spec, largest)
    yield from at_most(
        GERMANS / "generator", most, PLATOONS_A_SIDE, f"platoons in a {largest:,}-point force", _MEND_FORCE
    )
    if most <= PLATOONS_A_SIDE:
        at, position = At("mechanics") / "works", f"in a {prepared:,}-point prepared position"
        fix = "Use fewer, or raise points_a_lot."
        most = _most_platoons(spec, prepared) + lots * sum(works.bunkers.values())
        yield from at_most(at, most, PLATOONS_A_SIDE, f"platoons and bunkers {position}", fix)
        yield from at_most(at, lots * sum(works.barriers.values()), MOST_BARRIERS, f"barriers {position}", fix)


def _most_platoons(spec: Files, budget: int) -> int:
    """With the HQ, and an observer for each battery."""
    rule = spec.germans.generator
    return 1 + rule.platoons + budget // rule.points_a_platoon + ceil(budget / rule.points_a_lot)


def budgets(spec: Files) -> Faults:
    """It asks the generator itself, which takes a second, and so only if something that it reads has changed."""
    book = book_of(spec)
    if _generator_reads(book) == _generator_reads(shipped()):
        return
    bases = _bases(spec.guide)
    for sector, percent in book.armoured_percent.items():
        archetypes = [ARMOURED] * (percent > 0) + [INFANTRY] * (percent < 100)
        trials = [(SMALLEST_BUDGET, archetypes[-1])] + [(n, each) for n in (bases[0], bases[-1]) for each in archetypes]
        if problem := next(filter(None, (_shortfall(book, sector, *trial) for trial in trials)), None):
            yield (GERMANS / "platoons").fault(f"In {sector} sectors {problem}")


def _generator_reads(book: Rulebook) -> list[object]:
    kinds = [(kind.spec, kind.armoured, kind.anti_tank_guns, kind.battery, kind.fighters) for kind in book.german_types]
    return [kinds, book.generator, book.armoured_percent, _bases(book.guide)]


def _shortfall(book: Rulebook, sector: str, budget: int, archetype: str) -> str | None:
    try:
        spent = draft_force(book, max(budget, SMALLEST_BUDGET), sector, archetype, 0).spent
    except OptionError:
        return f"{budget:,} points buy no platoon. Put a cheaper one on hand there, with percent and sizes."
    if budget > SMALLEST_BUDGET and spent * 100 < budget * book.generator.spend_percent:
        return (
            f"the list cannot fill a budget: a mainly {archetype} force spends {spent:,} of {budget:,} points. "
            "Put an HQ and more such platoons on hand there with percent, raise their most, or lower points_a_platoon."
        )
    return None
