"""The questions that a collection's file can raise.

What does a name mean? In what unit is a size? Are figures or stands counted? And is an entry really the player's own
Germans, since a file may also list other armies, a wishlist and things sold?
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import Final, NamedTuple

from scenarios.rhine.collection.entries import Entry
from scenarios.rhine.collection.holdings import ANY_INFANTRY, ROAD, catalogue
from scenarios.rhine.collection.names import (
    INCHES,
    Thing,
    candidates,
    is_bare,
    is_outsize,
    name_of,
    recognise,
    unit_named,
    with_unit,
)
from scenarios.rhine.data.rulebook import Rulebook
from umpire_ai.files import Inquiry, fold, quoted
from umpire_ai.files.checklist import unguarded
from umpire_ai.files.grids import Cell
from umpire_ai.files.inquiry import LEAVE

STAND_IN: Final = "(stand-in)"
"""After a name, it says that the game lacks the model."""

_MARKED: Final = re.compile(r"(?i)(.+?) ?\(stand[ -]?in\)")
_SPARE: Final = "stand-in"
_UNITS: Final = {INCHES: "Inches", "cm": "Centimetres", "mm": "Millimetres"}
# A unit that follows a number, as in "15 mm Germans", is a scale or a size, and says nothing of other sizes.
_UNIT: Final = re.compile(r"(?i)(?<![0-9][ -])\b(cms?|mm|(centi|milli)?met(re|er)s?|metric|ft|feet)\b")
_FIGURES: Final = re.compile(
    rf"(?i)(?<!not )(?<!mm )\b({'|'.join(catalogue().figures)})s?\b(?! (per|to|on|an?|each)\b)"
)
_COUNTING: Final = re.compile(r"(?i)\b(counts|counted|counting|qty|quantit|numbers|amounts)")
_STANDS: Final = re.compile(r"(?i)\b(stand|base|team)s?\b")
_FIGURES_A_STAND: Final = (3, 4, 5)
_LOOKED_AT: Final = 1000  # only so many characters of a remark are searched


def _in(cell: str) -> str:
    return f" in {cell}" if cell else ""


def speaks_of_figures(text: str) -> bool:
    return bool(_FIGURES.search(text))


def thing_of(book: Rulebook, entry: Entry, inquiry: Inquiry) -> Thing | None:
    """What the entry names, asking the player if that is in doubt. None until the player answers."""
    if marked := _MARKED.fullmatch(entry.item):
        thing = recognise(book, marked[1])
        return thing if thing and thing.sort in ("spare", "model") else Thing("spare", unguarded(marked[1]))
    if thing := recognise(book, entry.item):
        return thing
    meant, is_terrain = candidates(book, entry.item), entry.is_terrain or bool(entry.size)
    if not meant and not is_terrain:
        return Thing("spare", unguarded(entry.item))
    things = meant or [Thing("terrain", ground) for ground in (*book.mechanics.ground, ROAD) if ground != "open"]
    options = {name_of(book, thing): thing for thing in things}
    names = " or ".join(map(repr, options)) if meant else ", ".join(options)
    text = f"{quoted(entry.item)}{_in(entry.item_cell)} is no German model or terrain that the game has. "
    text += f"Did you mean {names}?" if meant else f"Is it one of these: {names}?"
    choices = {name: f"It is {name}" for name in options}
    if is_terrain:
        fix = "If so, write that. If not, start the line with #."
    else:
        fix = f"If so, write that. If it is another model, write {STAND_IN} after its name."
        options[_SPARE], choices[_SPARE] = Thing("spare", unguarded(entry.item)), "Keep it as a stand-in"
    about = f"name {entry.item_cell or entry.item}"
    answer = inquiry.ask(about, entry.where, text, choices | {LEAVE: "Leave it out"}, fix)
    return Thing("unused") if answer == LEAVE else options.get(answer or "")


class Remarks:
    """What a file's titles, comments and notes say of its entries."""

    def __init__(self, asides: Sequence[Cell], entries: Sequence[Entry], inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        texts = [cell._replace(text=cell.text[:_LOOKED_AT]) for cell in asides]
        self._units = [cell for cell in texts if _UNIT.search(cell.text)]
        self._figures = [cell for cell in texts if speaks_of_figures(cell.text)]
        self._places = {entry.where for entry in entries}
        self._outsize: Entry | None = None

    def note_size(self, entry: Entry, ground: str, count: int) -> None:
        """Note a piece that would be too large in inches. One such piece puts every size with no unit in doubt."""
        if not self._outsize and is_bare(entry.size) and is_outsize(ground, entry.size, count):
            self._outsize = entry

    def size(self, entry: Entry) -> str | None:
        """The entry's size, with the unit added if the player had to be asked for it. None until the player answers."""
        if not is_bare(entry.size) or not (self._units or self._outsize):
            return entry.size
        choices, whose, about = dict(_UNITS), "are the sizes that give none", "units"
        if self._units:
            cell = next((cell for cell in self._units if cell.where == entry.where), self._units[0])
            where, doubt = cell.where, f"{quoted(cell.text)}{_in(cell.name)} names a unit."
            if where == entry.where and sum(cell.where in self._places for cell in self._units) > 1:
                whose, about = f"is {quoted(entry.size)}", "unit"
            choices |= {unit: name for unit, name in (("ft", "Feet"), ("m", "Metres")) if unit in _units_in(cell.text)}
        elif large := self._outsize:
            where = large.where
            doubt = f"{quoted(large.size)}{_in(large.size_cell)} is very large for one piece, if it is in inches."
        fix = "Say so in each size, as in 30x20 cm, or in the heading, as in 'size (cm)'."
        answer = self._inquiry.ask(about, where, f"{doubt} In what unit {whose}?", choices, fix)
        return answer and with_unit(entry.size, answer)

    def stands(self, entry: Entry, key: str, count: int) -> int:
        """The count of an infantry entry in stands, if the file says that it counts figures."""
        cell = self._says_figures(entry) if key in (ANY_INFANTRY, *catalogue().infantry) else None
        if cell is None:
            return count
        text = f"{quoted(cell.text)}{_in(cell.name)} speaks of figures, but the game counts stands. Which are these?"
        choices = {"1": "Stands"} | {str(size): f"Figures, {size} to a stand" for size in _FIGURES_A_STAND}
        fix = "Count the stands, and write 'stands' there in its place."
        return ceil(count / int(self._inquiry.ask("figures", cell.where, text, choices, fix) or 1))

    def _says_figures(self, entry: Entry) -> Cell | None:
        own = [Cell(entry.where, entry.item_cell, entry.item), Cell(entry.where, "", entry.number), *entry.headings]
        cells = [cell for cell in own if speaks_of_figures(cell.text)]
        if not any(_STANDS.search(cell.text) for cell in own):
            beside = [cell for cell in self._figures if cell.where == entry.where and _FIGURES.match(cell.text)]
            cells += beside + [cell for cell in self._figures if _COUNTING.search(cell.text)]
        return next(iter(cells), None)


def _units_in(text: str) -> set[str]:
    return {unit_named(found[0]) for found in _UNIT.finditer(text)}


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
    """A cell which suggests that an entry is not the player's own, or not German."""

    cell: Cell
    of_army: bool = False  # it is about the army, so it does not apply to terrain


def owned(book: Rulebook, entries: Sequence[Entry], asides: Sequence[Cell], inquiry: Inquiry) -> list[Entry]:
    """The entries that count. Another army's are left out, and so are any that the player disowns when asked."""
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
        inquiry.notes.append(f"Left out, since they are another nation's: {_names_of(foreign)}.")
    refused = [entry for cell, group in doubted.values() if _is_refused(cell, group, inquiry) for entry in group]
    left_out = {*foreign, *refused}
    return [entry for entry in entries if entry not in left_out]


def _is_refused(cell: Cell, group: Sequence[Entry], inquiry: Inquiry) -> bool:
    said = quoted(cell.text) + f" in {cell.name}" * bool(cell.name)
    said += f", under {quoted(cell.heading)}," * bool(cell.heading)
    text = f"{said} may mean that you do not own these, or that they are not German: {_names_of(group)}. Do they count?"
    fix = "If so, delete it, or write 'German' or 'owned' in its place. If not, start their lines with #."
    choices = {"read": "Count them", LEAVE: "Leave them out"}
    return inquiry.ask(f"whose {cell.name}".strip(), cell.where, text, choices, fix) == LEAVE


def _names_of(entries: Sequence[Entry]) -> str:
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
    """Whether a line is an entry that has been commented out, such as `# Tiger,2,sold`, and so not a heading."""
    return cells[0].text.startswith("#") and any(cell.text.isdigit() for cell in cells)


def _place(where: str) -> tuple[str, int]:
    """The sheet and line number in a place's description. A sheet's own name is at line 0."""
    found = re.fullmatch(r"(?s)(.*), (?:line|row) ([0-9]+)", where)
    return (found[1], int(found[2])) if found else (where, 0)


def _beside(cells: Sequence[Cell]) -> Iterator[_Doubt]:
    """The doubts that the cells in an entry's own row raise."""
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
        self._unclear: Cell | None = None
        self._nation: Cell | None = None  # it carries on down, since it may be given only in a group's first row

    def read(self, cells: Sequence[Cell]) -> None:
        for cell in cells:
            if cell.text == cell.heading:
                continue
            self._unowned = _standing(self._unowned, cell, _UNOWNED, _OWNED)
            self._foreign = _standing(self._foreign, cell, _FOREIGN, _GERMAN)
            if cell.divides:
                self._unclear, self._nation = None if self._is_plain(cell.text) else cell, None

    def doubts(self, entry: Entry) -> list[_Doubt]:
        if entry.nation.text:
            self._nation = entry.nation
        army = self._nation or self._foreign
        if army and _GERMAN.search(army.text) and not _FOREIGN.search(army.text):
            army = None
        unclear = None if self._unclear is self._foreign else self._unclear
        standing = [(self._unowned, False), (army, True), (unclear, False)]
        return [_Doubt(cell, of_army) for cell, of_army in standing if cell]

    def _is_plain(self, heading: str) -> bool:
        """Whether a heading only groups things, as `German tanks` or `Box 2` does."""
        things = [recognise(self._book, word) for word in re.findall(r"[^\W\d_]{2,}", _SORT.sub(" ", heading))]
        return all(thing and thing.sort != "allied" for thing in things)


def _standing(doubt: Cell | None, cell: Cell, raises: re.Pattern[str], clears: re.Pattern[str]) -> Cell | None:
    """The doubt that holds after `cell`, which may raise a new one or clear the old."""
    return cell if raises.search(cell.text) else None if clears.search(cell.text) else doubt
