"""A roster's file as entries of text, whatever its format."""

from typing import Any, Final, NamedTuple

from scenarios.rhine.rulebook import Rulebook
from umpire_ai.files import Column, fold, quoted, read_table, read_toml, suggestion
from umpire_ai.files.documents import as_cell, is_toml

COLUMNS: Final = (
    Column("company", ("company type",), required=True),
    Column("type", ("platoon type", "platoon"), required=True),
    Column("name", ("platoon name",)),
    Column(
        "teams",
        ("fighting teams", "number of teams", "strength"),
        doubtful=("count", "quantity", "qty", "size"),  # A quantity could be of teams or of platoons.
        telltale=("team", "strength", "tank", "vehicle", "gun", "stand", "base", "model"),
    ),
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

    @property
    def is_platoon(self) -> bool:
        return bool(self.type or self.name or self.teams)


class Entries(NamedTuple):
    entries: list[Entry]
    unread: list[str]
    faults: list[str]


def read_entries(book: Rulebook, path: str) -> Entries:
    if is_toml(path):
        return _from_toml(path)
    table = read_table(path, COLUMNS)
    types = {fold(name) for key, kind in book.platoon_types.items() for name in (key, kind.name)}
    for title in table.titles:
        if fold(title.row.cells["type"]) in types:
            raise title.refusal()
    return Entries([Entry(row.where, **row.cells) for row in table.rows], table.unread, [])


def _from_toml(path: str) -> Entries:
    faults: list[str] = []
    document = _known(read_toml(path), FILE_KEYS, path, faults)
    entries = [Entry(f"{path}, company", _text(document, "company", path, faults))]
    platoons = document.get("platoon", [])
    if not isinstance(platoons, list) or not all(isinstance(platoon, dict) for platoon in platoons):
        return Entries(entries, [], [*faults, f"{path}, platoon: start each platoon with a line of [[platoon]]."])
    for number, platoon in enumerate(platoons, 1):
        where = f"{path}, platoon {number}"
        fields = _known(platoon, PLATOON_KEYS, where, faults)
        entry = Entry(where, **{key: _text(fields, key, where, faults) for key in ("type", "name", "teams")})
        if not entry.is_platoon:
            faults.append(f"{where}: the platoon has no type. Give it one, or take it out.")
        entries.append(entry)
    return Entries(entries, [], faults)


def _known(table: dict[str, Any], keys: tuple[str, ...], where: str, faults: list[str]) -> dict[str, Any]:
    """The table under its keys' proper spellings."""
    known = {}
    for typed, value in table.items():
        key = fold(typed)
        if key not in keys:
            faults.append(f"{where}: {quoted(typed)} is not known. {suggestion(typed, {k: k for k in keys})}")
        elif key in known:
            faults.append(f"{where}: {key} is given in two spellings. Use one.")
        else:
            known[key] = value
    return known


def _text(table: dict[str, Any], key: str, where: str, faults: list[str]) -> str:
    if (text := as_cell(table.get(key, ""))) is not None:
        return text
    faults.append(f"{where}: {key} must be {'a whole number' if key == 'teams' else 'text in quotes'}.")
    return ""
