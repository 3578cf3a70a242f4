"""The parts of the HTML report: its page, its tables and its plots."""

from collections.abc import Sequence
from html import escape
from typing import Final, NamedTuple

Table = list[list[str]]
"""The first row has the headings."""

_LEFT: Final = 270
_SPAN: Final = 520
_LINE: Final = 28
_LONGEST_LABEL: Final = 36
PAGE: Final = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Arena: {game}</title>
<style>
body {{ max-width: 56rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.45 system-ui, sans-serif; color: #222 }}
table {{ width: 100%; border-collapse: collapse }}
th, td {{ padding: .3rem .8rem .3rem 0; border-bottom: 1px solid #ccc; text-align: left }}
pre {{ padding: .7rem; background: #f3f3ef; white-space: pre-wrap; overflow-wrap: anywhere }}
</style>
<h1>Arena</h1>{findings}
<h2>To repeat it</h2><pre>{command}</pre><pre>{settings}</pre>
<p>A draw scores a half. Each seed is played from both seats, and the intervals treat the seed as the unit of chance.
Ratings are Bradley-Terry strengths on the Elo scale.</p></html>
"""


class Whisker(NamedTuple):
    """One line of a plot: a value and its interval."""

    label: str
    value: float
    low: float
    high: float


def html_table(table: Table) -> str:
    tags = ["th", *["td"] * (len(table) - 1)]
    rows = ["".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) for tag, row in zip(tags, table, strict=True)]
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def plot(title: str, whiskers: Sequence[Whisker], ticks: Sequence[tuple[float, str]]) -> str:
    def x(value: float) -> str:
        return f"{_LEFT + _SPAN * (value - ticks[0][0]) / (ticks[-1][0] - ticks[0][0]):.1f}"

    bottom = _LINE * (len(whiskers) + 1.5)
    parts = [f'<text x="{_LEFT}" y="28" font-weight="bold">{escape(title)}</text>']
    for value, label in ticks:
        parts.append(f'<path d="M{x(value)} 38V{bottom}" stroke="#ccc"/>')
        parts.append(f'<text x="{x(value)}" y="{bottom + 16}" text-anchor="middle">{label}</text>')
    for place, (label, value, low, high) in enumerate(whiskers):
        y, shown = _LINE * (place + 2), label if len(label) <= _LONGEST_LABEL else f"…{label[1 - _LONGEST_LABEL :]}"
        parts.append(f'<text x="{_LEFT - 12}" y="{y + 4}" text-anchor="end">{escape(shown)}</text>')
        parts.append(f'<path d="M{x(low)} {y}H{x(high)}" stroke="#1f4f86" stroke-width="3"/>')
        parts.append(f'<circle cx="{x(value)}" cy="{y}" r="5" fill="#1f4f86"/>')
    box = f"0 0 {_LEFT + _SPAN + 30} {bottom + 24}"
    return f'<svg viewBox="{box}" role="img" font-size="13" fill="currentColor">{"".join(parts)}</svg>'
