"""A game's rule pages: whole, as HTML, and rule by rule. A rule is a table row that begins with its id."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Final

from markdown_it import MarkdownIt
from markdown_it.token import Token

from umpire_ai.web.models import Rule, RulePart

_MARKDOWN: Final = MarkdownIt("commonmark", {"html": False}).enable("table")
_ID: Final = re.compile(r"[A-Z]+-\d[\w.]*")
_PAGE: Final = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title><link rel="icon" href="/static/icon.svg"><link rel="stylesheet" href="/static/css/base.css">
<article class="manual">{body}</article></html>"""


@cache
def rules_in(pages: tuple[Path, ...]) -> list[Rule]:
    """An id that is on several pages gets the text of each."""
    rules: dict[str, Rule] = {}
    for page in pages:
        for section, headings, cells in _rows(_tokens(page)):
            if _ID.fullmatch(cells[0]):
                rule = rules.setdefault(cells[0], Rule(id=cells[0], section=section, parts=[]))
                parts = [RulePart(heading=a, text=b) for a, b in zip(headings[1:], cells[1:], strict=True) if b]
                rule.parts += [part for part in parts if part not in rule.parts]
    return list(rules.values())


def page_html(page: Path, pages: Sequence[Path]) -> str:
    """Links to anything but `pages` become plain text."""
    tokens, titles = _tokens(page), []
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            titles.append(_plain(following))
            token.attrSet("id", re.sub(r"[^\w-]", "", titles[-1].lower().replace(" ", "-")))
        _unlink(following.children or [], {"", *[other.name for other in pages]})
    body = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return _PAGE.format(title=escape(titles[0] if titles else page.stem), body=body)


def _tokens(page: Path) -> list[Token]:
    return _MARKDOWN.parse(page.read_text(encoding="utf-8"))


def _plain(inline: Token) -> str:
    return "".join(child.content for child in inline.children or ())


def _unlink(children: list[Token], kept: set[str]) -> None:
    dropping = False
    for child in children:
        if child.type == "link_open":
            dropping = str(child.attrs["href"]).partition("#")[0] not in kept
        if dropping and child.tag == "a":
            child.hidden = True


def _rows(tokens: list[Token]) -> Iterator[tuple[str, list[str], list[str]]]:
    """Each table row's section, column headings and cells."""
    section, headings, cells = "", list[str](), list[str]()
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            section = _plain(following)
        elif token.type == "table_open":
            headings = []
        elif token.type in ("th_open", "td_open"):
            (headings if token.type == "th_open" else cells).append(_plain(following))
        elif token.type == "tr_close" and cells:
            yield section, headings, cells
            cells = []
