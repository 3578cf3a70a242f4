"""A scenario's platoons, as the army lists have them, and how large its forces can be."""

from collections.abc import Iterable
from itertools import accumulate
from math import ceil
from typing import Final

from scenarios.rhine.battle.platoon import ALLIES, GERMANS
from scenarios.rhine.battle.position import Contingent, Encounter
from scenarios.rhine.battle.rules.setup.encounter import SMALLEST_BUDGET, roll_purse
from scenarios.rhine.data.profiles import MOTIVATIONS, SKILLS, PlatoonType, whole_points
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.design.ground import spec_of
from scenarios.rhine.design.model import Design, Listed
from scenarios.rhine.forces.generator import most_platoons
from scenarios.rhine.forces.roster import Roster, Unit, free_name, new_unit, ready_roster
from umpire_ai import Dice
from umpire_ai.files.words import named

USUAL_POINTS: Final = 1500
# An estimate of the enemy is rounded to this, so that it does not give his exact points away.
ROUGHLY: Final = 250
# The dice's budgets are judged from so many rolls.
_ROLLS: Final = 60


def types_of(book: Rulebook, side: int) -> dict[str, PlatoonType]:
    """The types that the side may list. An observer comes with its battery, and supply stays out of a battle."""
    german = set(book.german_types)
    return {
        key: kind
        for key, kind in book.platoon_types.items()
        if (kind in german) == (side == GERMANS) and kind.role not in ("observer", "supply")
    }


def type_of(book: Rulebook, side: int, listed: Listed) -> PlatoonType | None:
    """By its key or its name."""
    types = types_of(book, side)
    return types.get(named(listed.type, {key: kind.name for key, kind in types.items()}) or "")


def teams_of(kind: PlatoonType, listed: Listed) -> int:
    if not listed.teams:
        return kind.everyone if listed.strength is None else kind.cut_to(listed.strength)
    sorts = [[n for n, team in enumerate(kind.teams) if team.key == key][:count] for key, count in listed.teams.items()]
    return sum(1 << n for sort in sorts for n in sort)


def units_of(
    book: Rulebook, side: int, platoons: Iterable[Listed], company: str, others: Iterable[Unit] = ()
) -> list[Unit]:
    """`company` rates the Allies. An Allied platoon with no name is given one that the `others` do not have."""
    units, named_already = [], list(others)
    for listed in platoons:
        kind = type_of(book, side, listed)
        assert kind is not None
        if side == ALLIES:
            unit = new_unit(book, company, kind, listed.name or free_name(named_already, kind))
        else:
            skill, motivation = kind.spec.skill or "veteran", kind.spec.motivation or "confident"
            unit = Unit(kind, listed.name or kind.name, 0, SKILLS.index(skill), MOTIVATIONS.index(motivation))
        unit = unit._replace(
            teams=teams_of(kind, listed),
            skill=SKILLS.index(listed.skill) if listed.skill else unit.skill,
            motivation=MOTIVATIONS.index(listed.motivation) if listed.motivation else unit.motivation,
        )
        units.append(unit)
        named_already.append(unit)
    return units


def kinds_of(book: Rulebook, side: int, platoons: Iterable[Listed]) -> list[PlatoonType]:
    return [kind for listed in platoons if (kind := type_of(book, side, listed))]


def points_of(book: Rulebook, side: int, platoons: Iterable[Listed]) -> int:
    """What they cost. A type that is not known costs nothing, so an editor may ask at any time."""
    kinds = [(type_of(book, side, listed), listed) for listed in platoons]
    return whole_points(sum(kind.value(teams_of(kind, listed)) for kind, listed in kinds if kind))


def allied_size(book: Rulebook, design: Design) -> int:
    """The points that the Allies start with, or may choose."""
    return points_of(book, ALLIES, design.allies.platoons) or design.allies.points or USUAL_POINTS


def most_allied_platoons(book: Rulebook, design: Design) -> int:
    """The most fighting platoons that they can have, reinforcements included."""
    allies = design.allies
    late = [listed for wave in allies.reinforcements for listed in wave.platoons]
    sure = sum(kind.counts for kind in kinds_of(book, ALLIES, [*allies.platoons, *late]))
    if allies.platoons:
        return sure
    companies = [allies.company] if allies.company else book.companies
    return sure + max(_most_picked(ready_roster(book, name), allied_size(book, design)) for name in companies)


def _most_picked(roster: Roster, size: int) -> int:
    """The HQ always fights, and the cheapest platoons go furthest."""
    hq = sum(unit.kind.value(unit.teams) for unit in roster if unit.kind.role == "hq")
    totals = accumulate(sorted(unit.kind.value(unit.teams) for unit in roster if unit.kind.counts))
    return sum(whole_points(hq + total) <= size for total in totals)


def german_budgets(book: Rulebook, design: Design, prepared: bool | None = None) -> list[int]:
    """What the generator may be given to spend: a fair sample, if the dice decide."""
    germans = design.germans
    if not germans.rolled:
        return [germans.points or 0]
    size, landscape = allied_size(book, design), design.table.landscape or "open"
    encounter = Encounter((Contingent(0, "", True),), 1, size, "", landscape, "", prepared=prepared)
    dice, spec = Dice.seeded("budgets"), spec_of(book, design)
    return [max(SMALLEST_BUDGET, roll_purse(book, encounter, dice, spec).budget) for _ in range(_ROLLS)]


def estimate_of(book: Rulebook, design: Design, side: int) -> int:
    """BAT-14.5: the side's points, reinforcements included, as the enemy is told them."""
    force = design.forces[side]
    points = sum((wave.points or 0) + points_of(book, side, wave.platoons) for wave in force.reinforcements)
    if side == ALLIES:
        points += allied_size(book, design)
    else:
        budgets = german_budgets(book, design, design.germans.prepared)
        points += points_of(book, side, force.platoons) + sum(budgets) // len(budgets)
    return force.estimate or max(1, round(points / ROUGHLY)) * ROUGHLY


def may_be_prepared(book: Rulebook, design: Design) -> bool:
    """Only a rolled budget pays for a prepared position, so any other force has one only if the scenario says so."""
    germans, spec = design.germans, spec_of(book, design)
    if germans.prepared is not None:
        return germans.prepared
    return germans.rolled and spec.may_be_prepared and spec.attacker == "allies"


def counters_of(kinds: Iterable[PlatoonType]) -> int:
    """A battery's observer is a counter too."""
    return sum(1 + kind.observed for kind in kinds)


def most_drawn(book: Rulebook, budget: int) -> int:
    """The most counters that the generator may draw: platoons, an HQ and observers."""
    return most_platoons(book, budget) + 1 + ceil(budget / book.generator.points_a_lot) if budget else 0


def most_at_start(book: Rulebook, design: Design, side: int) -> int:
    """The most counters that the side may have to deploy."""
    listed = counters_of(kinds_of(book, side, design.forces[side].platoons))
    if side == ALLIES:
        companies = [design.allies.company] if design.allies.company else book.companies
        return listed or max(counters_of(unit.kind for unit in ready_roster(book, name)) for name in companies)
    most = listed + most_drawn(book, max(german_budgets(book, design, False)))
    if not may_be_prepared(book, design):
        return most
    budget, works = max(german_budgets(book, design, True)), book.mechanics.works
    lots = ceil((budget + points_of(book, side, design.germans.platoons)) / works.points_a_lot)
    return max(most, listed + most_drawn(book, budget) + lots * sum(works.bunkers.values()))
