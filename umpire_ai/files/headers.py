"""Working out which of a table's columns is which.

A column with no known heading is tried in each role. If that could change an entry, the player is asked.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from typing import Final, NamedTuple

from umpire_ai.files.grids import Grid, Line, cell_name
from umpire_ai.files.inquiry import LEAVE, Inquiry
from umpire_ai.files.words import fold, quoted, whole_number, words_of

Record = Mapping[str, str]

# Headings that say what their cells are, and that it is nothing that a game reads.
_NOTES: Final = re.compile(r"\b(note|comment|remark)s?\b")
_BOOKKEEPING: Final = re.compile(
    r"\b(point|pt|cost|price|value|paid|id|ref|code|sku|date|year|bought|updated|version|edition|page|scale"
    r"|weight|(un)?painted|primed|based|built|assembled|status|condition|priority|rating|shelf|drawer|tray|case"
    r"|location|storage|maker|manufacturer|brand|category|type|kind|class|role|army|faction|nation|formation)s?\b"
    r"|\b(crew|kill|armou?r|range|wishlist)s?\b|^box( no| number)?$"
)
# Headings of numbers that may add to a count, take from it, or be the true one.
_QUANTITY: Final = re.compile(
    r"\b(total|sum|all|count|qty|quantity|amount|number|num|no|x|times|each|per|size|boxe|pack|set|blister|copie|own|owned"
    r"|have|left|lost|losse|casualtie|sold|broken|spare|extra|more|plus|new|actual|current|now|available|fielded"
    r"|model|figure|men|team|stand|base|tank|vehicle|gun|piece|platoon)s?\b"
)
# A remark in a heading, as in `Teams (optional)`, that has any of these says only that a cell may be empty.
_OPTIONAL: Final = frozenset({"optional", "opt", "blank", "empty"})
_FILLERS: Final = frozenset(
    {
        "a",
        "approx",
        "as",
        "each",
        "full",
        "if",
        "in",
        "max",
        "no",
        "not",
        "number",
        "of",
        "one",
        "or",
        "required",
        "the",
    }
)
_FEWEST_ROW_NUMBERS: Final = 3


class Column(NamedTuple):
    name: str
    meaning: str  # follows "It is", as in "the number of teams"
    aliases: tuple[str, ...] = ()
    required: bool = False
    stems: tuple[str, ...] = ()  # Any heading that starts with one heads it.
    # Headings that are taken for it only if it has no other, and their cells are not row numbers.
    vague: tuple[str, ...] = ()
    holds: str = ""  # If given, a pattern that every cell under a vague heading must match.
    numeric: bool = False
    measure: bool = False  # It is numeric, but is no count.
    remarks: tuple[str, ...] = ()  # Other words that a numeric column's heading may have.
    telltale: tuple[str, ...] = ()  # If it is missing, a heading with one of these words may be meant for it.

    def is_headed(self, heading: str) -> bool:
        word = _word(heading)
        return word in _folded((self.name, *self.aliases)) or word.startswith(self.stems)

    def may_be_headed(self, heading: str) -> bool:
        return self.is_headed(heading) or _word(heading) in _folded(self.vague)


class Layout(NamedTuple):
    """A kind of table. An entry names a thing in the column `key`, and says how many in the column `figure`."""

    columns: Sequence[Column]
    key: str
    figure: str
    knows: Callable[[str], bool]  # whether a text names such a thing
    meaning: Callable[[Record], object]  # what an entry comes to, to compare with another's; None if it is no entry
    most: int  # entries
    entries: str  # what they are called

    def blank(self) -> dict[str, str]:
        return {column.name: "" for column in self.columns}

    def score(self, line: Line) -> tuple[bool, bool, int]:
        """Rate it as a header: whether the required columns are named clearly, or at all, and how many columns are."""
        headings = set(line.cells.values())
        plain = {column for column in self.columns if any(map(column.is_headed, headings))}
        found = {column for column in self.columns if any(map(column.may_be_headed, headings))}
        required = {column for column in self.columns if column.required}
        return required <= plain, required <= found, len(found)


@cache
def _folded(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(fold, names))


def _word(heading: str) -> str:
    """The heading folded for comparison, without a remark such as `(optional)`."""
    return fold(re.sub(r"\([^()]*\)", "", heading[:100]))


def is_bookkeeping(heading: str) -> bool:
    words = " ".join(words_of(heading))
    return bool(_NOTES.search(words) or _BOOKKEEPING.search(words))


class Block:
    """A header and the lines under it. `places` has the columns of each role, of which a line fills one at most."""

    def __init__(self, layout: Layout, grid: Grid, header: Line, lines: list[Line]) -> None:
        self.layout, self.grid, self.header, self.lines = layout, grid, header, lines
        self.places: dict[str, list[int]] = {}
        self._joined: set[int] = set()  # columns whose cells were added to the key's
        for column in layout.columns:
            for at, heading in header.cells.items():
                if column.is_headed(heading) and not self._clashes(column.name, at):
                    self.places.setdefault(column.name, []).append(at)
        for column in layout.columns:
            for at in sorted({*header.cells, *(at for line in lines for at in line.cells)}):
                if column.name not in self.places and not self.is_read(at) and self._suits(column, at):
                    self.places[column.name] = [at]

    def is_read(self, at: int) -> bool:
        return at in self._joined or any(at in places for places in self.places.values())

    def filled(self, line: Line) -> dict[str, int]:
        """The column in which the line has each role."""
        return {name: at for name, places in self.places.items() for at in places if at in line.cells}

    def record(self, line: Line) -> dict[str, str]:
        return self.layout.blank() | {name: line.cells[at] for name, at in self.filled(line).items()}

    def missing(self) -> list[Column]:
        return [column for column in self.layout.columns if column.required and column.name not in self.places]

    def settle(self, inquiry: Inquiry) -> None:
        """Ask about each column whose role is in doubt, and follow the answers."""
        unread = sorted({at for line in self.lines for at in line.cells if not self.is_read(at)})
        records = [self.record(line) for line in self.lines]
        for at, roles in [(at, self._roles_for(at, records)) for at in unread]:
            if roles:
                self._ask_role(at, roles, inquiry)
            elif self._completes_names(at, records):
                self._ask_to_join(at, inquiry)
        for column in self.layout.columns:
            for at in self.places.get(column.name, [])[:]:
                if self._cells(at) and not self._confirm(column, at, inquiry):
                    self.places[column.name].remove(at)

    def _cells(self, at: int) -> list[str]:
        return [line.cells[at] for line in self.lines if at in line.cells]

    def _clashes(self, name: str, at: int) -> bool:
        others = self.places.get(name, [])
        return any(at in line.cells and not line.cells.keys().isdisjoint(others) for line in self.lines)

    def _suits(self, column: Column, at: int) -> bool:
        heading = self.header.cells.get(at)
        # Cells that can be only one thing, such as units, need no heading.
        headed = column.may_be_headed(heading) if heading else column.holds and not column.numeric
        if not headed or self._is_row_numbers(at):
            return False
        return not column.holds or all(re.fullmatch(column.holds, cell, re.IGNORECASE) for cell in self._cells(at))

    def _is_row_numbers(self, at: int) -> bool:
        numbers = [whole_number(cell.strip("#.")) for cell in self._cells(at)]
        counting = list(range(len(numbers) + 1))
        return len(numbers) >= _FEWEST_ROW_NUMBERS and numbers in (counting[:-1], counting[1:])

    def _roles_for(self, at: int, records: Sequence[Record]) -> list[Column]:
        """The roles in which this unread column could change the result."""
        heading, layout = self.header.cells.get(at, ""), self.layout
        if _NOTES.search(heading.lower()):
            return []
        pairs = [(record, line.cells[at]) for record, line in zip(records, self.lines, strict=True) if at in line.cells]
        if all(self._repeats(record, cell) for record, cell in pairs):
            return []
        if resembled := [column for column in layout.columns if self._resembles(column, heading)]:
            return resembled
        numeric = [column for column in layout.columns if column.numeric]
        if is_bookkeeping(heading) or self._is_row_numbers(at):
            numeric = [column for column in numeric if column in self.missing()]
        elif self._has_plain_count() and words_of(heading) and not _QUANTITY.search(" ".join(words_of(heading))):
            numeric = [column for column in numeric if column.measure]
        return [
            column
            for column in layout.columns
            if (column in numeric and self._changes(column, pairs))
            or (column.name == layout.key and self._names_things(heading, pairs))
        ]

    def _repeats(self, record: Record, cell: str) -> bool:
        """Whether the cell only says again how many the entry has."""
        meant = self.layout.meaning(record)
        return meant is not None and meant == self.layout.meaning({**record, self.layout.figure: cell})

    def _has_plain_count(self) -> bool:
        column = next(column for column in self.layout.columns if column.name == self.layout.figure)
        return any(column.is_headed(self.header.cells.get(at, "")) for at in self.places.get(column.name, []))

    def _changes(self, role: Column, pairs: Sequence[tuple[Record, str]]) -> bool:
        """Whether any of the cells would change its entry. A measure is one only if most entries can have it."""
        meaning = self.layout.meaning
        numbers = [(record, cell) for record, cell in pairs if re.search("[0-9]", cell[:100])]
        tried = [(meaning({**record, role.name: cell}), meaning(record), cell) for record, cell in numbers]
        if role.measure and sum(-1 if new is None else 1 for new, _, cell in tried if cell != "0") < 0:
            return False
        return any(new not in (None, old) for new, old, _ in tried)

    def _names_things(self, heading: str, pairs: Sequence[tuple[Record, str]]) -> bool:
        """Whether the column holds known names. One with a heading must hold more of them than the name column."""
        knows, key = self.layout.knows, self.layout.key
        if not heading:
            return any(knows(cell) for _, cell in pairs)
        return 2 * sum(not knows(record[key]) and knows(cell) for record, cell in pairs) > len(pairs)

    def _completes_names(self, at: int, records: Sequence[Record]) -> bool:
        """Whether the column finishes the names beside it, as `II` does beside `Tiger`."""
        layout = self.layout
        if is_bookkeeping(self.header.cells.get(at, "")):
            return False
        for record, line in zip(records, self.lines, strict=True):
            name = f"{record[layout.key]} {line.cells.get(at, '')}"
            if not fold(line.cells.get(at, "")[:100]).isalpha() or not layout.knows(name):
                continue
            if layout.meaning({**record, layout.key: name}) not in (None, layout.meaning(record)):
                return True
        return False

    def _resembles(self, column: Column, heading: str) -> bool:
        if column.name in self.places or not heading:
            return column.is_headed(heading)
        spellings = _folded((column.name, *column.aliases))
        telltale = {word.removesuffix("s") for word in words_of(heading)}.intersection(column.telltale)
        return bool(telltale or get_close_matches(_word(heading), spellings, cutoff=0.75))

    def _described(self, at: int) -> str:
        line = next(line for line in self.lines if at in line.cells)
        first = f"{quoted(line.cells[at])} in {cell_name(line.number, at)}"
        if at not in self.header.cells:
            return f"the column with {first} is under no heading"
        return f"the column {quoted(self.header.cells[at])} ({cell_name(self.header.number, at)}) has {first}"

    def _ask_role(self, at: int, roles: Sequence[Column], inquiry: Inquiry) -> None:
        text = f"{self._described(at)}. Is that {' or '.join(role.meaning for role in roles)}?"
        choices = {role.name: f"It is {role.meaning}" for role in roles} | {LEAVE: "Leave it out"}
        names = " or ".join(repr(role.name) for role in roles)
        fix = f"If so, make it the only column headed {names}. If not, head it 'notes'."
        answer = inquiry.ask(f"column {at}", self.grid.where(self.header.number), text, choices, fix)
        # Until the answer comes, it fills a role that the table cannot do without.
        role = answer or next((role.name for role in roles if role in self.missing()), LEAVE)
        if role != LEAVE:
            self.places[role] = [at]

    def _ask_to_join(self, at: int, inquiry: Inquiry) -> None:
        text = f"{self._described(at)}. Is that part of the name beside it?"
        choices = {"join": "It is part of the name", LEAVE: "Leave it out"}
        fix = "If so, write the whole name in one cell. If not, head it 'notes'."
        if inquiry.ask(f"column {at}", self.grid.where(self.header.number), text, choices, fix) != "join":
            return
        self._joined.add(at)
        for line in self.lines:
            if at in line.cells and (key := self.filled(line).get(self.layout.key)) is not None:
                line.cells[key] += f" {line.cells.pop(at)}"

    def _confirm(self, column: Column, at: int, inquiry: Inquiry) -> bool:
        """Whether a column that has a role is to be read, though it is hidden or its heading says more."""
        heading, where = self.header.cells.get(at, ""), self.grid.where(self.header.number)
        if not column.required and any(at in hidden for hidden in self.grid.hidden_columns):
            doubt, fix = "is hidden", "Show the column, or delete it."
        elif column.numeric and column.may_be_headed(heading) and (word := _strange_word(column, heading)):
            doubt, fix = f"its heading says {quoted(word)}", f"If so, head it {column.name!r}. If not, correct it."
        else:
            return True
        text = f"{self._described(at)}, but {doubt}. Is that {column.meaning}?"
        choices = {column.name: f"It is {column.meaning}", LEAVE: "Leave it out"}
        return inquiry.ask(f"heading {at}", where, text, choices, fix) != LEAVE


def _strange_word(column: Column, heading: str) -> str:
    """A word that may change what the numbers count, as `boxes` does in `Qty (boxes)`."""
    words = words_of(heading)
    known = {*words_of(" ".join([column.name, *column.aliases, *column.vague])), *column.remarks, *_FILLERS}
    strange = [
        word for word in words if not {word, word.removesuffix("s")} & known and not word.startswith(column.stems)
    ]
    plain = "(" not in heading and _word(heading) in _folded((column.name, *column.aliases))
    return "" if plain or not strange or _OPTIONAL.intersection(words) else strange[0]
