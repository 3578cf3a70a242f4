"""A match's story as one printable page, which needs no other file."""

from collections.abc import Iterable
from html import escape
from typing import Final

from umpire_ai.kernel.board import Board
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game
from umpire_ai.match.history import CONCESSION, PLAYER, RETRY

_PAGE: Final = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 11pt/1.4 Georgia, serif; color: #222 }}
h2 {{ margin: 1.4em 0 .3em; border-bottom: 1px solid #999; font-size: 1.2em; break-after: avoid }}
p {{ margin: .25em 0; white-space: pre-line; overflow-wrap: anywhere }}
figure {{ margin: .8em 0; break-inside: avoid; print-color-adjust: exact }}
</style>
<h1>{title}</h1>
{body}
</html>
"""


def diary_page(game: Game, events: Iterable[Event]) -> str:
    """The events that the game's `in_diary` keeps, or else all of them, with their maps."""
    wanted = getattr(game, "in_diary", bool)
    kept = [event for event in events if event.kind in (PLAYER, CONCESSION, RETRY) or wanted(event)]
    title = f"{getattr(game, 'title', game.name)}: the diary"
    return _PAGE.format(title=escape(title), body="\n".join(map(_entry, kept)))


def _entry(event: Event) -> str:
    tag = "h2" if event.heading else "p"
    picture = f"<figure>{Board.from_dict(event.data['board']).to_svg()}</figure>" if "board" in event.data else ""
    return f"<{tag}>{escape(event.text)}</{tag}>{picture}"
