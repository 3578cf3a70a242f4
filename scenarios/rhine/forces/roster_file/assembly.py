"""Entries into a roster. A faulty entry is reported, then mended or dropped, so that the checks can go on."""

from collections.abc import Sequence

from scenarios.rhine.data.profiles import PlatoonType
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.roster import Roster, Unit, free_name, name_fault, new_unit, roster_faults
from scenarios.rhine.forces.roster_file.entries import Entry
from umpire_ai.files import Inquiry, named, quoted, suggestion
from umpire_ai.files.words import count_in
from umpire_ai.kernel.errors import DataError


def assemble(book: Rulebook, entries: Sequence[Entry], inquiry: Inquiry) -> tuple[str, list[tuple[Entry, Unit | None]]]:
    """The company, and each platoon's entry with what it makes. They are legal only if no fault was reported."""
    platoons = [entry for entry in entries if entry.is_platoon]
    if not platoons and not inquiry.faults:
        raise DataError(f"{inquiry.source} lists no platoons. See umpire rhine list for the types to choose from.")
    company = _company(book, entries, inquiry)
    if company is None:
        return "", [(entry, None) for entry in platoons]
    units: dict[int, Unit] = {}
    for at, entry in enumerate(platoons):
        faults, before = list[str](), list(units.values())
        if kind := _kind(book, company, entry, before, faults):
            core = list(book.companies[company].core.values()).count(kind.key)
            unit = new_unit(book, company, kind, _name(entry, before, faults), _held(before, kind) < core)
            units[at] = unit._replace(teams=_teams(entry, kind, faults))
        for fault in faults:
            inquiry.fault(entry.where, fault)
    roster = _christened(book.companies[company].core, list(units.values()))
    for fault in roster_faults(book, company, roster):
        inquiry.fault(inquiry.source, fault)
    units = dict(zip(units, roster, strict=True))
    return company, [(entry, units.get(at)) for at, entry in enumerate(platoons)]


def _company(book: Rulebook, entries: Sequence[Entry], inquiry: Inquiry) -> str | None:
    """It need be given only once."""
    names = {key: company.name for key, company in book.companies.items()}
    company, seen = None, {""}
    for entry in entries:
        if entry.company in seen:
            continue
        seen.add(entry.company)
        key = named(entry.company, names)
        if key is None:
            inquiry.fault(entry.where, f"{quoted(entry.company)} is no company. {suggestion(entry.company, names)}")
        elif company not in (None, key):
            inquiry.fault(entry.where, f"this is {key}, but the roster began as {company}. Keep to one company.")
        company = company or key
    if seen == {""}:
        inquiry.fault(inquiry.source, f"no company is given. Choose from: {', '.join(names)}.")
    return company


def _held(units: Sequence[Unit], kind: PlatoonType) -> int:
    return sum(unit.kind is kind for unit in units)


def _kind(book: Rulebook, company: str, entry: Entry, units: Sequence[Unit], faults: list[str]) -> PlatoonType | None:
    listed = book.companies[company]
    names = {key: book.platoon_types[key].name for key in listed.most}
    key = named(entry.type, names)
    if key is None:
        problem = f"{quoted(entry.type)} is not in the {listed.name} list" if entry.type else "the platoon has no type"
        faults.append(f"{problem}. {suggestion(entry.type, names)}")
    elif _held(units, book.platoon_types[key]) >= listed.most[key]:
        faults.append(f"a {listed.name} may have only {listed.most[key]} of {key}. Take this one out.")
    else:
        return book.platoon_types[key]
    return None


def _name(entry: Entry, units: Sequence[Unit], faults: list[str]) -> str:
    if entry.name and (fault := name_fault(entry.name, [unit.name for unit in units])):
        faults.append(fault)
        return ""
    return entry.name


def _teams(entry: Entry, kind: PlatoonType, faults: list[str]) -> int:
    full = kind.fighters.bit_count()
    count = count_in(entry.teams) if entry.teams else full
    if count is not None and kind.least <= count <= full:
        return kind.cut_to(count)
    allowed = f"{kind.least} to {full}" if kind.least < full else str(full)
    faults.append(
        f"{kind.key} cannot have {quoted(entry.teams)} teams. "
        f"Give {allowed}, not counting transports, or nothing for full strength."
    )
    return kind.everyone


def _christened(core: dict[str, str], units: list[Unit]) -> Roster:
    """Unnamed platoons take the list's names for the core, and otherwise their type's."""
    for at, unit in enumerate(units):
        if not unit.name:
            taken = [other.name for other in units]
            spare = [name for name, key in core.items() if key == unit.kind.key and not name_fault(name, taken)]
            units[at] = unit._replace(name=spare[0] if spare and unit.compulsory else free_name(units, unit.kind))
    return tuple(units)
