"""Colours, text and groups, for the parts of the SVG picture."""

import re
from collections.abc import Iterable
from html import escape
from typing import Any

from umpire_ai.render.shapes import Point

Part = dict[str, Any]
"""A board, or one of its hexes, looks or counters, as `Board.to_dict` gives it."""

PAPER = "#f6f1e4"
INK = "#2b2820"

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def escaped(words: str) -> str:
    return escape(_NOT_XML.sub("", words))


def text(at: Point, words: str, size: float, style: str = "") -> str:
    return f'<text x="{at[0]:.1f}" y="{at[1]:.1f}" font-size="{size:g}" {style}>{escaped(words)}</text>'


def group(at: Point, content: str, tip: Iterable[str] = (), scale: float = 1) -> str:
    lines = "\n".join(line for line in tip if line)
    title = f"<title>{escaped(lines)}</title>" if lines else ""
    return f'<g transform="translate({at[0]:.1f} {at[1]:.1f}) scale({scale:.3g})">{title}{content}</g>'


def filled(path: str, colour: str, style: str = "") -> str:
    return f'<path d="{path}" fill="{colour}" {style}/>' if path else ""


def stroked(path: str, colour: str, width: float, style: str = 'stroke-linecap="round"') -> str:
    return filled(path, "none", f'stroke="{colour}" stroke-width="{width:g}" stroke-linejoin="round" {style}')


def safe_colour(colour: str) -> str:
    """`colour` if it is `#rrggbb`, or else a neutral grey."""
    return colour if re.fullmatch("#[0-9a-fA-F]{6}", colour) else "#cccccc"


def is_dark(colour: str) -> bool:
    """Whether white reads better than black on `#rrggbb`."""
    red, green, blue = bytes.fromhex(safe_colour(colour)[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue < 128


def ink_on(colour: str) -> str:
    return "#ffffff" if is_dark(colour) else INK


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(safe_colour(colour)[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(int(own + (added - own) * share + 0.5) for own, added in pairs).hex()
