"""The events that the manual and the rule pages promise, read from their tables."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import umpire_ai as ua

API = Path(__file__).parents[2] / "docs" / "api.md"
_HEADER = re.compile(r"\| (?:`kind`|Kind|Event) \|")


class Entry(NamedTuple):
    """A row of a table. Where it has several kinds, each key is of at least one."""

    kinds: list[str]
    keys: list[str]


def entries_for(game: str) -> list[Entry]:
    """`match` stands for the events that any match adds."""
    return [entry for page in ([API] if game == "match" else ua.load_game(game).rule_pages) for entry in entries(page)]


def entries(page: Path) -> Iterator[Entry]:
    text = page.read_text(encoding="utf-8")
    shared = re.findall(r"Each of these has `(\w+)` in its `data`", text)
    for table in re.findall(r"(?m)(?:^\|.*\n)+", text):
        header, _, *rows = [row.split("|")[1:-1] for row in table.splitlines()]
        columns = [place for place, title in enumerate(header) if "`data`" in title or "Keys" in title]
        if _HEADER.match(table) and columns:
            yield from (Entry(_names(row[0]), shared + _keys(row[columns[0]])) for row in rows)


def _keys(cell: str) -> list[str]:
    """Values are in brackets, or follow their key and a colon. Later sentences are remarks."""
    return _names(re.split(r"\. |(?<=`): ", re.sub(r"\(.*?\)", "", cell))[0])


def _names(text: str) -> list[str]:
    return re.findall(r"`(\w+)`", text)
