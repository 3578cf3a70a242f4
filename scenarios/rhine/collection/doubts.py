"""The questions that a collection's entries raise: what a name means, the unit of a size, and figures or stands."""

import re
from collections.abc import Sequence
from math import ceil
from typing import Final

from scenarios.rhine.collection.catalogue import catalogue
from scenarios.rhine.collection.entries import Entry
from scenarios.rhine.collection.holdings import ANY_INFANTRY, ROAD
from scenarios.rhine.collection.naming import Thing, candidates, name_of, recognise
from scenarios.rhine.collection.sizes import INCHES, is_bare, is_outsize, unit_named, with_unit
from scenarios.rhine.data.rulebook import Rulebook
from umpire_ai.files import Inquiry, quoted
from umpire_ai.files.checklist import unguarded
from umpire_ai.files.grids import Cell
from umpire_ai.files.inquiry import LEAVE

STAND_IN: Final = "(stand-in)"
"""After a name, it says that the game lacks the model."""

_MARKED: Final = re.compile(r"(?i)(.+?) ?\(stand[ -]?in\)")
_SPARE: Final = "stand-in"
_UNITS: Final = {INCHES: "Inches", "cm": "Centimetres", "mm": "Millimetres"}
# After a number, as in "15 mm Germans", it is a scale or a measure of its own.
_UNIT: Final = re.compile(r"(?i)(?<![0-9][ -])\b(cms?|mm|(centi|milli)?met(re|er)s?|metric|ft|feet)\b")
_FIGURES: Final = re.compile(
    rf"(?i)(?<!not )(?<!mm )\b({'|'.join(catalogue().figures)})s?\b(?! (per|to|on|an?|each)\b)"
)
_COUNTING: Final = re.compile(r"(?i)\b(counts|counted|counting|qty|quantit|numbers|amounts)")
_STANDS: Final = re.compile(r"(?i)\b(stand|base|team)s?\b")
_FIGURES_A_STAND: Final = (3, 4, 5)
_LOOKED_AT: Final = 1000  # characters of a remark


def _in(cell: str) -> str:
    return f" in {cell}" if cell else ""


def speaks_of_figures(text: str) -> bool:
    return bool(_FIGURES.search(text))


def thing_of(book: Rulebook, entry: Entry, inquiry: Inquiry) -> Thing | None:
    """None if the player has yet to say, or says to leave it out."""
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


class Hints:
    """What a file's titles, comments and notes say of its entries."""

    def __init__(self, asides: Sequence[Cell], entries: Sequence[Entry], inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        texts = [cell._replace(text=cell.text[:_LOOKED_AT]) for cell in asides]
        self._units = [cell for cell in texts if _UNIT.search(cell.text)]
        self._figures = [cell for cell in texts if speaks_of_figures(cell.text)]
        self._places = {entry.where for entry in entries}
        self._outsize: Entry | None = None

    def weigh(self, entry: Entry, ground: str, count: int) -> None:
        """One piece that is too large in inches puts every size with no unit in doubt."""
        if not self._outsize and is_bare(entry.size) and is_outsize(ground, entry.size, count):
            self._outsize = entry

    def size(self, entry: Entry) -> str | None:
        """With its unit, if that was in doubt. None until the player says."""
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
