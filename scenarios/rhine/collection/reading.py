"""Reading a collection from TOML, CSV or .xlsx."""

from collections import Counter
from os import PathLike, fspath
from typing import Final, NamedTuple

from scenarios.rhine.collection.catalogue import identify, model_names, unknown
from scenarios.rhine.collection.entries import Entry, read_entries
from scenarios.rhine.collection.holdings import LINEAR, Collection, Models, Pieces
from scenarios.rhine.collection.sizes import read_size
from scenarios.rhine.rulebook import Rulebook
from umpire_ai.files import quoted, whole_number
from umpire_ai.kernel.errors import DataError

LARGEST_COUNT: Final = 9999
_FAULTS_SHOWN: Final = 20
_LONGEST_NAME: Final = 100


class CollectionFile(NamedTuple):
    collection: Collection
    unread: list[str]  # sentences on what was passed over


def read_collection(book: Rulebook, path: str | PathLike[str]) -> CollectionFile:
    """Entries for the same thing add up, in any order. Raises DataError with a line for each fault."""
    entries, unread, faults = read_entries(book, fspath(path))
    counts: Counter[tuple[str, int, int]] = Counter()
    for entry in entries:
        try:
            key = _key(book, entry)
            counts[key, *_size(book, key, entry)] += _count(key, entry)
        except DataError as fault:
            faults.append(f"{entry.where}: {fault}")
    if faults:
        raise DataError(_complaint(faults))
    held, names = sorted((+counts).items()), model_names(book)
    models = [Models(key, count) for (key, _, _), count in held if key in names]
    terrain = [Pieces(key, count, length, width) for (key, length, width), count in held if key not in names]
    return CollectionFile(Collection(tuple(models), tuple(terrain)), unread)


def _complaint(faults: list[str]) -> str:
    if len(faults) == 1:
        return faults[0]
    more = [f"And {len(faults) - _FAULTS_SHOWN:,} more."] * (len(faults) > _FAULTS_SHOWN)
    return "\n  ".join([f"The collection has {len(faults):,} faults.", *faults[:_FAULTS_SHOWN], *more])


def _key(book: Rulebook, entry: Entry) -> str:
    if not entry.item:
        raise DataError("the item has no name. Name a model or terrain, or take the entry out.")
    key = identify(book, entry.item) if len(entry.item) <= _LONGEST_NAME else None
    if key is None:
        raise DataError(unknown(book, entry.item))
    return key


def _size(book: Rulebook, key: str, entry: Entry) -> tuple[int, int]:
    if entry.size and key in model_names(book):
        raise DataError(f"{quoted(entry.item)} is a model, and only terrain has a size. Leave the size empty.")
    return read_size(key, entry.size, entry.unit)


def _count(key: str, entry: Entry) -> int:
    if not entry.number:
        if key in LINEAR and entry.size:
            return 1
        raise DataError(f"{quoted(entry.item)} has no count. Say how many you own, or 0.")
    count = whole_number(entry.number)
    if count is None or count > LARGEST_COUNT:
        raise DataError(f"{quoted(entry.number)} is no count. Give a whole number from 0 to {LARGEST_COUNT:,}.")
    return count
