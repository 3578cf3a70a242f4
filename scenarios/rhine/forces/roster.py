"""An Allied company as it stands between battles, and what makes one legal."""

from collections import Counter
from collections.abc import Sequence
from typing import Final, NamedTuple

from scenarios.rhine.data.profiles import MOTIVATIONS, SKILLS, PlatoonType, whole_points
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.data.schema import Company
from umpire_ai.toolkit.data import printable
from umpire_ai.toolkit.storage import Codec, record

MOST_PLATOONS: Final = 20
LONGEST_NAME: Final = 40
TRAINED: Final = SKILLS.index("trained")
VETERAN: Final = SKILLS.index("veteran")


class Unit(NamedTuple):
    """One platoon of a roster."""

    kind: PlatoonType
    name: str
    teams: int  # a mask of those that it still has
    skill: int
    motivation: int
    compulsory: bool = False
    # RFR-24.1: it will drop to Trained when it is next at full strength.
    diluted: bool = False
    deeds: tuple[str, ...] = ()  # its record, with a sentence for each battle

    @property
    def value(self) -> float:
        return self.kind.value(self.teams)

    @property
    def strength(self) -> int:
        return (self.teams & self.kind.fighters).bit_count()

    @property
    def rating(self) -> str:
        return rating_name(self.motivation, self.skill)


Roster = tuple[Unit, ...]
# How a Unit is stored. Loading it takes the rulebook in place of the game.
UNIT: Final = record(Unit, kind=Codec(lambda kind: kind.key, lambda key, blank, book: book.platoon_types[key]))


def rating_name(motivation: int, skill: int) -> str:
    return f"{MOTIVATIONS[motivation]} {SKILLS[skill]}".title()


def roster_points(roster: Sequence[Unit]) -> int:
    return whole_points(sum(unit.value for unit in roster))


def has_supply(roster: Sequence[Unit]) -> bool:
    return any(unit.kind.role == "supply" and unit.strength for unit in roster)


def new_unit(book: Rulebook, company: str, kind: PlatoonType, name: str, compulsory: bool = False) -> Unit:
    """A full-strength platoon with its nation's starting rating."""
    nation = book.nations[book.companies[company].nation]
    skill = SKILLS.index(kind.spec.skill or nation.skill)
    motivation = MOTIVATIONS.index(kind.spec.motivation or nation.motivation)
    return Unit(kind, name, kind.everyone, skill, motivation, compulsory)


def free_name(roster: Sequence[Unit], kind: PlatoonType) -> str:
    """The type's name, numbered if the roster has it already."""
    taken = {unit.name.casefold() for unit in roster}
    names = (kind.name if n == 1 else f"{kind.name} {n}" for n in range(1, len(roster) + 2))
    return next(name for name in names if name.casefold() not in taken)


def core_roster(book: Rulebook, company: str) -> Roster:
    """RFR-5.2: the company's compulsory platoons."""
    core = book.companies[company].core
    return tuple(new_unit(book, company, book.platoon_types[key], name, True) for name, key in core.items())


def ready_roster(book: Rulebook, company: str) -> Roster:
    roster = list(core_roster(book, company))
    for key in book.companies[company].ready:
        kind = book.platoon_types[key]
        roster.append(new_unit(book, company, kind, free_name(roster, kind)))
    return tuple(roster)


def may_add(book: Rulebook, company: str, roster: Sequence[Unit], kind: PlatoonType) -> bool:
    """RFR-5.2, 23.4: whether the list and the size of a force allow another such platoon."""
    held = sum(unit.kind is kind for unit in roster)
    return (
        len(roster) < MOST_PLATOONS
        and held < book.companies[company].most.get(kind.key, 0)
        and whole_points(sum(unit.value for unit in roster) + kind.points) <= book.guide.force_points
    )


def name_fault(name: str, others: Sequence[str]) -> str | None:
    """Why a platoon cannot be called `name`, if it cannot."""
    if not 0 < len(name) <= LONGEST_NAME or not printable(name):
        return f"A platoon's name needs 1 to {LONGEST_NAME} printable characters; {name[:60]!r} will not do."
    if name.casefold() in [other.casefold() for other in others]:
        return f"Two platoons are named {name!r}; rename one."
    return None


def roster_faults(book: Rulebook, company: str, roster: Sequence[Unit]) -> list[str]:
    """RFR-5.1, 5.2, 23.5: everything that keeps a starting roster from being legal."""
    faults = _list_faults(book.companies[company], Counter(unit.kind.key for unit in roster))
    for index, unit in enumerate(roster):
        # RFR-22a.7: a supply platoon has a fixed price, so it cannot be bought understrength.
        least = unit.kind.fighters.bit_count() if unit.kind.role == "supply" else unit.kind.least
        if unit.strength < least:
            faults.append(f"{unit.name} needs at least {least} teams, and has {unit.strength}.")
        if fault := name_fault(unit.name, [other.name for other in roster[:index]]):
            faults.append(fault)
    points, limit = roster_points(roster), book.guide.force_points
    if points > limit:
        faults.append(f"It costs {points:,} points, {points - limit:,} over the limit of {limit:,}.")
    if len(roster) > MOST_PLATOONS:
        faults.append(f"It has {len(roster)} platoons, and the most is {MOST_PLATOONS}.")
    return faults


def _list_faults(listed: Company, held: Counter[str]) -> list[str]:
    faults = []
    for key, count in Counter(listed.core.values()).items():
        if held[key] < count:
            faults.append(f"A {listed.name} must have {count} of {key}, and this has {held[key]}.")
    for key, count in held.items():
        if key not in listed.most:
            faults.append(f"{key} is not in the {listed.name} list, which has: {', '.join(listed.most)}.")
        elif count > listed.most[key]:
            faults.append(f"A {listed.name} may have {listed.most[key]} of {key}, and this has {count}.")
    return faults
