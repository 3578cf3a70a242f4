"""Reading a collection from TOML, CSV or .xlsx."""

from collections import Counter
from collections.abc import Sequence
from os import PathLike, fspath
from typing import Final, NamedTuple

from scenarios.rhine.collection import holdings
from scenarios.rhine.collection.entries import Entry, count_of, read_entries
from scenarios.rhine.collection.holdings import Collection, Models, Pieces
from scenarios.rhine.collection.names import LONGEST_NAME, Thing, candidates, name_of, read_size, recognise
from scenarios.rhine.collection.questions import STAND_IN, Remarks, owned, speaks_of_figures, thing_of
from scenarios.rhine.data.rulebook import Rulebook
from umpire_ai import DataError
from umpire_ai.files import Inquiry, quoted
from umpire_ai.files.checklist import unguarded
from umpire_ai.files.grids import Cell
from umpire_ai.files.inquiry import Heading, Reading, ReadRow
from umpire_ai.toolkit.data import printable

LARGEST_COUNT: Final = 9999
_MOST_NAMED: Final = 20


class CollectionFile(NamedTuple):
    collection: Collection
    unread: list[str]  # sentences that say what was not read, or was kept only as a stand-in


class _Lot(NamedTuple):
    """An entry, as far as it is understood."""

    entry: Entry
    thing: Thing | None = None
    number: int | None = None
    sides: tuple[int, int] | None = None


def read_collection(book: Rulebook, path: str | PathLike[str]) -> CollectionFile:
    """Entries for the same thing add up, in any order. Raises DataError with a line for each question and fault."""
    inquiry = Inquiry(fspath(path))
    lots = _read_lots(book, inquiry)
    inquiry.require_settled("collection")
    return CollectionFile(_collected(lots), inquiry.notes)


def review_collection(book: Rulebook, inquiry: Inquiry) -> Reading:
    # A name that the player chose to leave out is not shown, or it would be asked about again.
    """What the file was read as, for the player to check in the browser."""
    lots = [lot for lot in _read_lots(book, inquiry) if lot.thing != Thing("unused") or recognise(book, lot.entry.item)]
    names = [*holdings.model_names(book).values(), *book.mechanics.ground, holdings.ROAD]
    columns = [
        Heading("item", "Model or terrain", suggestions=names),
        Heading("count", "Count", numeric=True),
        Heading("size", "Size of a piece"),
        Heading("meaning", "Read as", editable=False),
    ]
    rows = [ReadRow(lot.entry.line, _cells(book, lot), faults=inquiry.faults_at(lot.entry.where)) for lot in lots]
    totals = _totals(lots)
    counts = {"Models": "model", "Stand-ins": "spare", "Terrain pieces": "terrain"}
    sums = {name: sum(n for (thing, _), n in totals.items() if thing.sort == sort) for name, sort in counts.items()}
    summary = " ".join(f"{name}: {count:,}." for name, count in sums.items())
    return inquiry.reading(columns, rows, [lot.entry.where for lot in lots], summary)


def stands_in_for(book: Rulebook, spare: str) -> str:
    """What a spare stands in for, in words."""
    return holdings.model_names(book).get(holdings.likeness(spare) or "", "any model, as a last resort")


def _read_lots(book: Rulebook, inquiry: Inquiry) -> list[_Lot]:
    entries, asides = read_entries(book, inquiry)
    asides += [entry.nation._replace(divides=True) for entry in entries if _is_mere_nation(entry)]
    entries = [entry for entry in entries if not _is_mere_nation(entry)]
    texts = [entry for entry in entries if _is_mere_text(book, entry)]
    asides += [Cell(each.where, each.item_cell, each.item, divides=True) for each in texts]
    entries = owned(book, [entry for entry in entries if not _is_mere_text(book, entry)], asides, inquiry)
    remarks = Remarks(asides, entries, inquiry)
    lots = [_counted(book, entry, remarks, inquiry) for entry in entries]
    lots = [_sized(lot, remarks, inquiry) for lot in lots]
    held = [(lot.entry.item, lot.thing) for lot in lots if lot.thing and lot.number != 0]
    if not entries:
        inquiry.notes.append("It lists nothing, so the Germans and the terrain may be any.")
    notes = {
        "Taken as headings, since they have no count": [quoted(entry.item) for entry in texts],
        "Kept as stand-ins, since the game lacks them": [quoted(each.key) for _, each in held if each.sort == "spare"],
        "Left out, since no German force or table uses them": [quoted(item) for item, each in held if not each.key],
    }
    for what, names in notes.items():
        if listed := list(dict.fromkeys(names)):
            inquiry.notes.append(f"{what}: {', '.join(listed[:_MOST_NAMED])}{', ...' * (len(listed) > _MOST_NAMED)}.")
    return lots


def _is_mere_nation(entry: Entry) -> bool:
    """Whether the row has only a nation, and so is a heading."""
    return bool(entry.nation.text) and not (entry.item or entry.number or entry.size)


def _is_mere_text(book: Rulebook, entry: Entry) -> bool:
    """Whether the row is a heading within the table, or a footnote."""
    if entry.number or entry.size or not entry.item_cell or entry.item.endswith(STAND_IN):
        return False
    thing = recognise(book, entry.item)
    return not thing.key if thing else not candidates(book, entry.item)


def _counted(book: Rulebook, entry: Entry, remarks: Remarks, inquiry: Inquiry) -> _Lot:
    if fault := _name_fault(book, entry.item):
        inquiry.fault(entry.where, fault)
        return _Lot(entry)
    thing = thing_of(book, entry, inquiry)
    if thing is None or not thing.key:
        return _Lot(entry, thing)
    count = 1 if not entry.number and thing.key in holdings.LINEAR and entry.size else count_of(entry.number)
    if count is None or count > LARGEST_COUNT:
        wrong = f"{quoted(entry.number)} is no count. Give a whole number from 0 to {LARGEST_COUNT:,}."
        missing = f"{quoted(entry.item)} has no count. Say how many you own, or 0."
        inquiry.fault(entry.where, wrong if entry.number else missing)
        return _Lot(entry, thing)
    if thing.sort == "terrain":
        remarks.note_size(entry, thing.key, count)
    return _Lot(entry, thing, remarks.stands(entry, thing.key, count))


def _name_fault(book: Rulebook, item: str) -> str:
    if not item:
        return "the item has no name. Name a model or terrain, or take the entry out."
    length = len(unguarded(item).removesuffix(f" {STAND_IN}"))
    if not recognise(book, item) and (length > LONGEST_NAME or not printable(item) or item.startswith("#")):
        return f"{quoted(item)} is no name. Write up to {LONGEST_NAME} characters on one line, with no # before them."
    return ""


def _sized(lot: _Lot, remarks: Remarks, inquiry: Inquiry) -> _Lot:
    entry, thing = lot.entry, lot.thing
    if thing is None or not thing.key:
        return lot
    if thing.sort != "terrain" and entry.size:
        inquiry.fault(entry.where, f"{quoted(entry.item)} is a model, and only terrain has a size. Leave that empty.")
        return lot
    if (size := remarks.size(entry)) is None:
        return lot
    lot = lot._replace(entry=entry._replace(size=size))
    try:
        return lot._replace(sides=read_size(thing.key, size))
    except DataError as fault:
        inquiry.fault(entry.where, str(fault))
        return lot


def _totals(lots: Sequence[_Lot]) -> Counter[tuple[Thing, tuple[int, int]]]:
    totals: Counter[tuple[Thing, tuple[int, int]]] = Counter()
    for _, thing, number, sides in lots:
        if thing and number:
            totals[thing, sides or (0, 0)] += number
    return totals


def _collected(lots: Sequence[_Lot]) -> Collection:
    totals = sorted(_totals(lots).items())
    models = [Models(thing.key, count) for (thing, _), count in totals if thing.sort != "terrain"]
    terrain = [Pieces(thing.key, count, *sides) for (thing, sides), count in totals if thing.sort == "terrain"]
    return Collection(tuple(sorted(models)), tuple(terrain))


def _cells(book: Rulebook, lot: _Lot) -> dict[str, str]:
    """The row as the browser shows it. The player's answers are written in, so that they are not asked again."""
    entry, thing, number, _ = lot
    item, count = entry.item, entry.number if number is None else str(number)
    if thing and thing.key and (recognise(book, item) != thing or speaks_of_figures(item)):
        item = name_of(book, thing)
        item += f" {STAND_IN}" * (recognise(book, item) != thing)
    return {"item": item, "count": count, "size": entry.size, "meaning": _meaning(book, lot)}


def _meaning(book: Rulebook, lot: _Lot) -> str:
    if lot.thing is None:
        return ""
    sort, key = lot.thing
    if not key:
        return "Left out"
    if sort == "spare":
        return f"Stands in for {stands_in_for(book, key)}"
    inches = " x ".join(f"{round(side / holdings.MM_AN_INCH, 1):g}" for side in lot.sides or () if side)
    return f"{key}, {inches} inches" if inches else holdings.model_names(book).get(key, key)
