"""Which entries are the player's own Germans and terrain. A file may also list other armies, wishes and things sold."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from scenarios.rhine.collection.catalogue import catalogue
from scenarios.rhine.collection.entries import Entry
from scenarios.rhine.collection.naming import recognise
from scenarios.rhine.data.rulebook import Rulebook
from umpire_ai.files import Inquiry, fold, quoted
from umpire_ai.files.grids import Cell
from umpire_ai.files.inquiry import LEAVE

_LOOKED_AT: Final = 1000  # characters of a remark
_MOST_NAMED: Final = 5


def _any_of(names: Iterable[str]) -> re.Pattern[str]:
    """A name in capitals must be written so, as `US` is."""
    forms = [re.escape(name) if name.isupper() else f"(?i:{re.escape(name)}s?)" for name in names]
    return re.compile(rf"\b({'|'.join(forms)})\b")


_FOREIGN: Final = _any_of(catalogue().allied)
_GERMAN: Final = _any_of(catalogue().german)
_UNOWNED: Final = _any_of(catalogue().unowned)
_OWNED: Final = _any_of(catalogue().owned)
_SORT: Final = _any_of([*catalogue().sorts, *catalogue().german, *catalogue().owned, *catalogue().figures])
_YES: Final = re.compile(r"(?i)y|yes|x|true|[\u2713\u2714]")
_NO: Final = re.compile(r"(?i)n|no|not yet|false")


class _Doubt(NamedTuple):
    cell: Cell
    of_army: bool = False  # It says nothing of terrain.


def owned(book: Rulebook, entries: Sequence[Entry], asides: Sequence[Cell], inquiry: Inquiry) -> list[Entry]:
    """Without another army's entries, nor those that the player leaves out when asked about a doubtful cell."""
    foreign: list[Entry] = []
    doubted: dict[tuple[str, str], tuple[Cell, list[Entry]]] = {}
    for entry, doubts in _doubts(book, entries, asides):
        thing = recognise(book, entry.item)
        is_terrain = thing.sort == "terrain" if thing else entry.is_terrain or bool(entry.size)
        if thing and not thing.key:
            continue
        if _FOREIGN.fullmatch(entry.nation.text) and not is_terrain:
            foreign.append(entry)
        elif cell := next((cell for cell, of_army in doubts if not (of_army and is_terrain)), None):
            # A column that says the same of many rows is one question.
            alike = (cell.heading, fold(cell.text)) if cell.heading else (cell.where, cell.text)
            doubted.setdefault(alike, (cell, []))[1].append(entry)
    if foreign:
        inquiry.notes.append(f"Left out, since they are another nation's: {_listed(foreign)}.")
    refused = [entry for cell, group in doubted.values() if _is_refused(cell, group, inquiry) for entry in group]
    left_out = {*foreign, *refused}
    return [entry for entry in entries if entry not in left_out]


def _is_refused(cell: Cell, group: Sequence[Entry], inquiry: Inquiry) -> bool:
    said = quoted(cell.text) + f" in {cell.name}" * bool(cell.name)
    said += f", under {quoted(cell.heading)}," * bool(cell.heading)
    text = f"{said} may mean that you do not own these, or that they are not German: {_listed(group)}. Do they count?"
    fix = "If so, delete it, or write 'German' or 'owned' in its place. If not, start their lines with #."
    choices = {"read": "Count them", LEAVE: "Leave them out"}
    return inquiry.ask(f"whose {cell.name}".strip(), cell.where, text, choices, fix) == LEAVE


def _listed(entries: Sequence[Entry]) -> str:
    names = [f"{quoted(entry.item)} (line {entry.line})" for entry in entries[:_MOST_NAMED]]
    return ", ".join(names) + f" and {len(entries) - _MOST_NAMED} more" * (len(entries) > _MOST_NAMED)


def _doubts(book: Rulebook, entries: Sequence[Entry], asides: Sequence[Cell]) -> Iterator[tuple[Entry, list[_Doubt]]]:
    """Each entry with the cells that put it in doubt: those in its own row, then its headings."""
    lines: dict[tuple[str, int], tuple[list[Entry], list[Cell]]] = {}
    for entry in entries:
        lines.setdefault(_place(entry.where), ([], []))[0].append(entry)
    for cell in asides:
        lines.setdefault(_place(cell.where), ([], []))[1].append(cell._replace(text=cell.text[:_LOOKED_AT]))
    sheets: dict[str, _Headings] = {}
    for (sheet, _), (listed, cells) in sorted(lines.items()):
        above = sheets.setdefault(sheet, _Headings(book))
        if not listed and not _is_dropped_entry(cells):
            above.read(cells)
        for entry in listed:
            yield entry, [*_beside([*cells, *entry.headings]), *above.doubts(entry)]


def _is_dropped_entry(cells: Sequence[Cell]) -> bool:
    """A line such as `# Tiger,2,sold` heads nothing."""
    return cells[0].text.startswith("#") and any(cell.text.isdigit() for cell in cells)


def _place(where: str) -> tuple[str, int]:
    """The sheet and the line. A sheet's name comes before its first line."""
    found = re.fullmatch(r"(?s)(.*), (?:line|row) ([0-9]+)", where)
    return (found[1], int(found[2])) if found else (where, 0)


def _beside(cells: Sequence[Cell]) -> Iterator[_Doubt]:
    for cell in cells:
        ticked = _UNOWNED.search(cell.heading) and _YES.fullmatch(cell.text)
        denied = _OWNED.search(cell.heading) and _NO.fullmatch(cell.text)
        if ticked or denied or _UNOWNED.search(cell.text):
            yield _Doubt(cell)
        elif _FOREIGN.search(cell.text):
            yield _Doubt(cell, of_army=True)


class _Headings:
    """What the lines so far say of the entries below them.

    A wishlist or another army runs on through lesser headings, such as `Tanks`, until one says otherwise. A heading
    within the table that is not understood is a doubt until the next one.
    """

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._unowned: Cell | None = None
        self._foreign: Cell | None = None
        self._strange: Cell | None = None
        self._nation: Cell | None = None  # It may be written only in the first row of its group.

    def read(self, cells: Sequence[Cell]) -> None:
        for cell in cells:
            if cell.text == cell.heading:
                continue
            self._unowned = _standing(self._unowned, cell, _UNOWNED, _OWNED)
            self._foreign = _standing(self._foreign, cell, _FOREIGN, _GERMAN)
            if cell.divides:
                self._strange, self._nation = None if self._is_plain(cell.text) else cell, None

    def doubts(self, entry: Entry) -> list[_Doubt]:
        if entry.nation.text:
            self._nation = entry.nation
        army = self._nation or self._foreign
        if army and _GERMAN.search(army.text) and not _FOREIGN.search(army.text):
            army = None
        strange = None if self._strange is self._foreign else self._strange
        standing = [(self._unowned, False), (army, True), (strange, False)]
        return [_Doubt(cell, of_army) for cell, of_army in standing if cell]

    def _is_plain(self, heading: str) -> bool:
        """Whether it only sorts things, as `German tanks` or `Box 2` does."""
        things = [recognise(self._book, word) for word in re.findall(r"[^\W\d_]{2,}", _SORT.sub(" ", heading))]
        return all(thing and thing.sort != "allied" for thing in things)


def _standing(doubt: Cell | None, cell: Cell, raises: re.Pattern[str], clears: re.Pattern[str]) -> Cell | None:
    return cell if raises.search(cell.text) else None if clears.search(cell.text) else doubt
