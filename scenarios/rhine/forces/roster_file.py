"""Reading a player's roster from TOML, CSV or .xlsx: first into entries of text, and then into platoons."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, Final, NamedTuple

from scenarios.rhine.data.profiles import PlatoonType, whole_points
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.roster import (
    MOST_PLATOONS,
    Roster,
    Unit,
    free_name,
    name_fault,
    new_unit,
    roster_faults,
    roster_points,
)
from umpire_ai import DataError
from umpire_ai.files import Column, Inquiry, Layout, Row, fold, named, quoted, read_table, read_toml, suggestion
from umpire_ai.files.documents import as_cell, is_toml
from umpire_ai.files.grids import Cell
from umpire_ai.files.headers import Record
from umpire_ai.files.inquiry import Heading, Reading, ReadRow
from umpire_ai.files.words import count_in

MOST_ENTRIES: Final = 100
_SORTS: Final = ("team", "strength", "tank", "vehicle", "gun", "stand", "base", "model")
# As in `2 tanks` or `x2`, but not `2 Tank Troop`.
_STRENGTH: Final = re.compile(rf"(?i)\b([0-9]{{1,2}}) ?(?:{'|'.join(_SORTS)})s\b|(?<!\w)[x\u00d7] ?([0-9]{{1,2}})\b")
COLUMNS: Final = (
    Column("company", "the company", ("company type",), required=True),
    Column("type", "the platoon's type", ("platoon type", "platoon"), required=True),
    Column("name", "the platoon's name", ("platoon name",)),
    Column(
        "teams",
        "the number of teams",
        ("fighting teams", "number of teams", "strength"),
        numeric=True,
        remarks=(*_SORTS, "per", "platoon", "current", "excluding", "excl", "without", "transport"),
        telltale=_SORTS,
    ),
    Column("number of platoons", "the number of such platoons", vague=("platoons",), holds="x?[0-9]+", numeric=True),
)
FILE_KEYS: Final = ("company", "platoon", "notes")
PLATOON_KEYS: Final = ("type", "name", "teams", "notes")


class Entry(NamedTuple):
    """One platoon as text, or a line that names only the company. A field that the file leaves out is empty."""

    where: str
    company: str = ""
    type: str = ""
    name: str = ""
    teams: str = ""
    line: int = 0

    @property
    def is_platoon(self) -> bool:
        return bool(self.type or self.name or self.teams)


def read_entries(book: Rulebook, inquiry: Inquiry) -> list[Entry]:
    if is_toml(inquiry.source):
        entries = _from_toml(inquiry)
    else:
        knows, meaning = partial(_knows, book), partial(_meaning, book)
        table = read_table(Layout(COLUMNS, "type", "teams", knows, meaning, MOST_ENTRIES, "platoons"), inquiry)
        rows = [_with_strength(book, row, table.asides, inquiry) for row in table.rows]
        entries = [entry for row in rows for entry in _from_row(row, inquiry)]
    if len(entries) > MOST_ENTRIES:
        raise DataError(f"{inquiry.source} has over {MOST_ENTRIES} platoons. Check that it is the right file.")
    return entries


@lru_cache(maxsize=16)
def _kinds(book: Rulebook) -> dict[str, PlatoonType]:
    """The platoon types of every Allied list, by folded key and by folded name."""
    kinds = [book.platoon_types[key] for company in book.companies.values() for key in company.most]
    return {fold(kind.name): kind for kind in kinds} | {fold(kind.key): kind for kind in kinds}


def _knows(book: Rulebook, text: str) -> bool:
    return fold(text[:100]) in _kinds(book)


def _meaning(book: Rulebook, record: Record) -> object:
    """What a row amounts to, or None if it makes no sense. The reader compares ways to read a table by this.

    An illegal strength still makes sense here, unless it is far too large. It is reported later.
    """
    kind = _kinds(book).get(fold(record["type"][:100]))
    if kind is None:
        return None
    teams = count_in(record["teams"]) if record["teams"] else kind.fighters.bit_count()
    platoons = count_in(record["number of platoons"] or "1")
    if teams is None or platoons is None or max(teams, platoons) > MOST_PLATOONS:
        return None
    return kind.key, teams, platoons


def _with_strength(book: Rulebook, row: Row, asides: Sequence[Cell], inquiry: Inquiry) -> Row:
    """If `teams` is empty but a name or note gives a number, as in `2 tanks`, ask the player which is meant."""
    kind = _kinds(book).get(fold(row.cells["type"][:100]))
    if kind is None or row.cells["teams"]:
        return row
    full, name = kind.fighters.bit_count(), Cell(row.where, row.names.get("name", ""), row.cells["name"])
    for cell in (name, *(cell for cell in asides if cell.where == row.where)):
        if (found := _STRENGTH.search(cell.text[:1000])) and kind.least <= (teams := int(found[1] or found[2])) < full:
            text = f"{quoted(cell.text)} in {cell.name} gives a number. Has the platoon {teams} teams, or all {full}?"
            choices = {str(teams): f"It has {teams}", str(full): f"It has all {full}"}
            answer = inquiry.ask("strength", row.where, text, choices, "Write that in a column headed 'teams'.")
            return row._replace(cells=row.cells | {"teams": answer or ""})
    return row


def _from_row(row: Row, inquiry: Inquiry) -> list[Entry]:
    """An entry for each platoon that the row stands for. Only the first takes the name."""
    cells = row.cells
    entry = Entry(row.where, cells["company"], cells["type"], cells["name"], cells["teams"], row.line)
    count = count_in(typed := cells["number of platoons"] or "1")
    if count is None or count > MOST_PLATOONS:
        inquiry.fault(row.where, f"{quoted(typed)} is no number of platoons. Give one from 0 to {MOST_PLATOONS}.")
        return [entry]
    return [entry, *[entry._replace(name="")] * (count - 1)] if count else [Entry(row.where, entry.company)]


def _from_toml(inquiry: Inquiry) -> list[Entry]:
    path = inquiry.source
    document = _known(read_toml(path), FILE_KEYS, path, inquiry)
    entries = [Entry(f"{path}, company", _text(document, "company", path, inquiry))]
    platoons = document.get("platoon", [])
    if not isinstance(platoons, list) or not all(isinstance(platoon, dict) for platoon in platoons):
        inquiry.fault(f"{path}, platoon", "start each platoon with a line of [[platoon]].")
        return entries
    for number, platoon in enumerate(platoons, 1):
        where = f"{path}, platoon {number}"
        fields = _known(platoon, PLATOON_KEYS, where, inquiry)
        kind, name, teams = (_text(fields, key, where, inquiry) for key in ("type", "name", "teams"))
        entry = Entry(where, "", kind, name, teams)
        if not entry.is_platoon:
            inquiry.fault(where, "the platoon has no type. Give it one, or take it out.")
        entries.append(entry)
    return entries


def _known(table: dict[str, Any], keys: tuple[str, ...], where: str, inquiry: Inquiry) -> dict[str, Any]:
    """The table with its keys spelt properly. Unknown keys are reported."""
    known = {}
    for typed, value in table.items():
        key = fold(typed)
        if key not in keys:
            inquiry.fault(where, f"{quoted(typed)} is not known. {suggestion(typed, {k: k for k in keys})}")
        elif key in known:
            inquiry.fault(where, f"{key} is given in two spellings. Use one.")
        else:
            known[key] = value
    return known


def _text(table: dict[str, Any], key: str, where: str, inquiry: Inquiry) -> str:
    if (text := as_cell(table.get(key, ""))) is not None:
        return text
    inquiry.fault(where, f"{key} must be {'a whole number' if key == 'teams' else 'text in quotes'}.")
    return ""


def assemble(book: Rulebook, entries: Sequence[Entry], inquiry: Inquiry) -> tuple[str, list[tuple[Entry, Unit | None]]]:
    """The company, and each entry with the platoon that it makes.

    A faulty entry is reported and then mended or dropped, so that every fault is found in one reading.
    """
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
    roster = _with_names(book.companies[company].core, list(units.values()))
    for fault in roster_faults(book, company, roster):
        inquiry.fault(inquiry.source, fault)
    units = dict(zip(units, roster, strict=True))
    return company, [(entry, units.get(at)) for at, entry in enumerate(platoons)]


def _company(book: Rulebook, entries: Sequence[Entry], inquiry: Inquiry) -> str | None:
    """The company's key, which the file need give only once."""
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


def _with_names(core: dict[str, str], units: list[Unit]) -> Roster:
    """Name the unnamed platoons. Compulsory ones take the army list's names, and the rest their type's."""
    for at, unit in enumerate(units):
        if not unit.name:
            taken = [other.name for other in units]
            spare = [name for name, key in core.items() if key == unit.kind.key and not name_fault(name, taken)]
            units[at] = unit._replace(name=spare[0] if spare and unit.compulsory else free_name(units, unit.kind))
    return tuple(units)


class RosterFile(NamedTuple):
    company: str
    roster: Roster
    unread: list[str]  # sentences that say what was not read


def read_roster(book: Rulebook, path: str) -> RosterFile:
    """The company's key and its legal roster. Raises DataError with a line for each question and fault."""
    inquiry = Inquiry(path)
    company, platoons = assemble(book, read_entries(book, inquiry), inquiry)
    inquiry.require_settled("roster")
    return RosterFile(company, tuple(unit for _, unit in platoons if unit), inquiry.notes)


def review_roster(book: Rulebook, inquiry: Inquiry) -> Reading:
    """What the file was read as, for the player to check in the browser."""
    company, platoons = assemble(book, read_entries(book, inquiry), inquiry)
    types = book.companies[company].most if company else ()
    columns = [
        Heading("company", "Company", once=True, choices={key: each.name for key, each in book.companies.items()}),
        Heading("type", "Type", choices={key: book.platoon_types[key].name for key in types}),
        Heading("name", "Name"),
        Heading("teams", "Teams", numeric=True),
        Heading("make_up", "Made up of", editable=False),
        Heading("points", "Points", editable=False, numeric=True),
    ]
    rows = [_row(company, entry, unit, inquiry) for entry, unit in platoons]
    roster = [unit for _, unit in platoons if unit]
    summary = f"Platoons: {len(roster)}. Points: {roster_points(roster):,} of {book.guide.force_points:,}."
    return inquiry.reading(columns, rows, [entry.where for entry, _ in platoons], summary)


def _row(company: str, entry: Entry, unit: Unit | None, inquiry: Inquiry) -> ReadRow:
    cells = {"company": company, "type": entry.type, "name": entry.name, "teams": entry.teams}
    faults = inquiry.faults_at(entry.where)
    if unit is None:
        return ReadRow(entry.line, cells, faults=faults)
    cells |= {"type": unit.kind.key, "make_up": unit.kind.listing(unit.teams), "points": str(whole_points(unit.value))}
    return ReadRow(entry.line, cells, {"name": unit.name, "teams": str(unit.strength)}, faults)
