"""Finding a table's header, and its columns in that."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from umpire_ai.files.words import fold, quoted
from umpire_ai.kernel.errors import DataError


class Column(NamedTuple):
    name: str
    aliases: tuple[str, ...] = ()
    required: bool = False
    # Headings that might mean this column or something else, and so are refused.
    doubtful: tuple[str, ...] = ()
    # If the column is missing, so are headings that have any of these words, or their plurals.
    telltale: tuple[str, ...] = ()

    def is_headed(self, heading: str) -> bool:
        return _word(heading) in map(fold, (self.name, *self.aliases))


def _word(heading: str) -> str:
    """Without a remark such as `(optional)`."""
    return fold(re.sub(r"\([^()]*\)", "", heading[:100]))


def headed(cells: Sequence[str], columns: Sequence[Column]) -> list[Column]:
    """The columns that this row would head."""
    headings = set(cells)
    return [column for column in columns if any(map(column.is_headed, headings))]


def positions(header: Sequence[str], columns: Sequence[Column], where: str) -> dict[str, int]:
    """Where each column is. A heading that may be a slip is refused, since ignoring it would misread the table."""
    found = {}
    others = [heading for heading in header if heading and not headed([heading], columns)]
    for column in columns:
        places = [at for at, heading in enumerate(header) if column.is_headed(heading)]
        if len(places) > 1:
            first, second = (quoted(header[at]) for at in places[:2])
            raise DataError(f"{where}: both {first} and {second} head the {column.name} column. Rename one.")
        if places:
            found[column.name] = places[0]
        _refuse_doubts(column, others, bool(places), where)
        if column.required and not places:
            raise DataError(f"{where}: the header has no {column.name!r} column. Add one.")
    return found


def _refuse_doubts(column: Column, others: Sequence[str], found: bool, where: str) -> None:
    spellings = [fold(name) for name in (column.name, *column.aliases)]
    for heading in others:
        word, words = _word(heading), {each.removesuffix("s") for each in re.findall("[a-z]+", heading.lower())}
        alike = get_close_matches(word, spellings, cutoff=0.75) or words.intersection(column.telltale)
        if word in map(fold, column.doubtful) or (alike and not found):
            raise DataError(
                f"{where}: the heading {quoted(heading)} is unclear. "
                f"Call it {column.name!r} if it is that, or 'notes' to have it ignored."
            )
