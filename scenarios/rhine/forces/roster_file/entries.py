"""A roster's file as entries of text, whatever its format."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, Final, NamedTuple

from scenarios.rhine.data.profiles import PlatoonType
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.roster import MOST_PLATOONS
from umpire_ai.files import Column, Inquiry, Layout, Row, fold, quoted, read_table, read_toml, suggestion
from umpire_ai.files.documents import as_cell, is_toml
from umpire_ai.files.grids import Cell
from umpire_ai.files.headers import Record
from umpire_ai.files.words import count_in
from umpire_ai.kernel.errors import DataError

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
    """A platoon, or the company alone. What was left out is empty."""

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
    """Those of every Allied list, by folded key and name."""
    kinds = [book.platoon_types[key] for company in book.companies.values() for key in company.most]
    return {fold(kind.name): kind for kind in kinds} | {fold(kind.key): kind for kind in kinds}


def _knows(book: Rulebook, text: str) -> bool:
    return fold(text[:100]) in _kinds(book)


def _meaning(book: Rulebook, record: Record) -> object:
    """A strength that the type cannot have still means something, if it is no more than a platoon might."""
    kind = _kinds(book).get(fold(record["type"][:100]))
    if kind is None:
        return None
    teams = count_in(record["teams"]) if record["teams"] else kind.fighters.bit_count()
    platoons = count_in(record["number of platoons"] or "1")
    if teams is None or platoons is None or max(teams, platoons) > MOST_PLATOONS:
        return None
    return kind.key, teams, platoons


def _with_strength(book: Rulebook, row: Row, asides: Sequence[Cell], inquiry: Inquiry) -> Row:
    """No number of teams means full strength, unless the platoon's name or a note beside it gives a lesser one."""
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
    """Of several like platoons, the first has the name."""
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
    """The table under its keys' proper spellings."""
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
