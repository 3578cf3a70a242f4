"""A tournament's results, their tables as text, and the HTML report with its plots."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from html import escape
from math import ceil
from typing import Any, Final, NamedTuple

from umpire_ai.kernel.actions import json_seed

Table = list[list[str]]
"""The first row has the headings."""

_LEFT: Final = 270
_SPAN: Final = 520
_LINE: Final = 28
_LONGEST_LABEL: Final = 36
_MOST_ENDINGS: Final = 12
_UNFAITHFUL: Final = (
    "NOT COMPARABLE: this installation does not play the suite's games as they were recorded. "
    "Its rules, data or doctrine have been changed, or this machine rounds numbers differently."
)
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
<p>A draw scores a half, and the intervals treat the seed as the unit of chance. {scale}</p></html>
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


@dataclass(frozen=True, slots=True)
class SeatScore:
    seat: str
    score: float
    low: float
    high: float
    games: int
    rating: float | None = None
    """In a suite's standings: on the seat's own scale."""
    rating_low: float | None = None
    rating_high: float | None = None


@dataclass(frozen=True, slots=True)
class Ending:
    """How a policy did in the games that ended for one `reason`."""

    reason: str
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, slots=True)
class Standing:
    policy: str
    score: float
    low: float
    high: float
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    """They are among the losses."""
    rating: float
    rating_low: float
    rating_high: float
    seats: tuple[SeatScore, ...]
    seconds_per_decision: float
    seconds_per_game: float
    first_forfeit: str | None
    """The cause in the lowest-numbered game that it forfeited."""
    endings: tuple[Ending, ...]


@dataclass(frozen=True, slots=True)
class Pairing:
    """How `policy` scored against one `opponent`."""

    policy: str
    opponent: str
    score: float
    low: float
    high: float
    games: int
    seats: tuple[SeatScore, ...]


@dataclass(frozen=True, slots=True)
class Results:
    game: str
    options: dict[str, Any]
    seed: int
    games: int
    """For each pairing."""
    versions: dict[str, str]
    standings: tuple[Standing, ...]
    """The highest score first."""
    pairings: tuple[Pairing, ...]
    planned: int
    """The games in the whole run."""
    opponents: tuple[Standing, ...]
    """A gauntlet's, which are not among the `standings`."""
    seat: str | None
    """The only seat that the policies took."""
    suite: str | None
    comparable: bool | None
    """For a suite: whether all its games were played, and this installation plays them as they were recorded."""

    def to_dict(self) -> dict[str, Any]:
        """The results as JSON. A seed too long for JavaScript is a string."""
        plain = asdict(self, dict_factory=lambda items: {k: list(v) if isinstance(v, tuple) else v for k, v in items})
        return plain | {"seed": json_seed(self.seed)}

    def __str__(self) -> str:
        # Two policies have one pairing, which the standings already show.
        shown = [table for name, table in _tables(self).items() if name != "Pairings" or len(self.pairings) > 1]
        return "\n\n".join([_heading(self), *map(_aligned, shown), *_warnings(self)])

    def _repr_html_(self) -> str:
        return _as_html(self)


def _score_text(entry: Standing | Pairing | SeatScore) -> str:
    return f"{entry.score:.1%} ({100 * entry.low:.1f} to {100 * entry.high:.1f})" if entry.games else "-"


def _rating_text(entry: Standing | SeatScore, signed: bool) -> str:
    marks = [entry.rating, entry.rating_low, entry.rating_high]
    texts = [format(round(mark), "+" if signed else "") for mark in marks if mark is not None]
    return "{} ({} to {})".format(*texts) if texts else "-"


def _played(results: Results) -> int:
    return sum(each.games for each in results.pairings)


def _heading(results: Results) -> str:
    played, planned = _played(results), results.planned
    stopped = f" The run has played only {played:,} of its {planned:,} games." if played < planned else ""
    seat = f", as {results.seat} only" if results.seat else ""
    if results.suite:
        games = f"Suite {results.suite}{seat}: {planned // len(results.standings):,} games for each policy."
        return f"{games} Random is rated 0 and doctrine 100. Intervals are 95%.{stopped}"
    games = f"{results.games:,} games a pairing{seat}, from seed {results.seed}"
    return f"{results.game}: {games}. Intervals are 95%.{stopped}"


def _tables(results: Results) -> dict[str, Table]:
    standings, in_suite = results.standings, results.suite is not None
    seats = [f"As {each.seat}" for each in standings[0].seats]
    rated = [f"Rating as {each.seat}" for each in standings[0].seats] if in_suite else seats
    return {
        "Standings": [
            ["Policy", "Score", "Won", "Drawn", "Lost", "Rating"],
            *[_standing_row(each, in_suite) for each in standings],
        ],
        "By seat, and time": [
            ["Policy", *rated, "ms a decision", "s a game"],
            *[_seat_row(each, in_suite) for each in standings],
        ],
        "Pairings": [
            ["Policy", "Against", "Score", *seats],
            *[[p.policy, p.opponent, _score_text(p), *map(_score_text, p.seats)] for p in results.pairings],
        ],
        "Endings": _endings(standings),
    }


def _warnings(results: Results) -> list[str]:
    unfaithful = results.comparable is False and _played(results) == results.planned
    return [_UNFAITHFUL] * unfaithful + [
        f"{each.policy} forfeited {each.forfeits} of {each.games} games. In the first, it {each.first_forfeit}"
        for each in (*results.standings, *results.opponents)
        if each.forfeits
    ]


def _standing_row(each: Standing, in_suite: bool) -> list[str]:
    counts = map(str, (each.wins, each.draws, each.losses))
    return [each.policy, _score_text(each), *counts, _rating_text(each, not in_suite)]


def _seat_row(each: Standing, in_suite: bool) -> list[str]:
    seats = [_rating_text(seat, False) if in_suite else _score_text(seat) for seat in each.seats]
    return [each.policy, *seats, f"{1000 * each.seconds_per_decision:.2f}", f"{each.seconds_per_game:.2f}"]


def _endings(standings: Sequence[Standing]) -> Table:
    """The commonest reasons for a game's end, with a column for each policy."""
    totals: Counter[str] = Counter()
    for each in standings:
        totals.update({end.reason: end.wins + end.draws + end.losses for end in each.endings})
    cells = [{end.reason: f"{end.wins}-{end.draws}-{end.losses}" for end in each.endings} for each in standings]
    return [
        ["Ending (won-drawn-lost)", *[each.policy for each in standings]],
        *[[reason, *[cell.get(reason, "-") for cell in cells]] for reason, _ in totals.most_common(_MOST_ENDINGS)],
    ]


def _aligned(table: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)


def report_page(results: Results, command: str) -> str:
    settings = json.dumps({"options": results.options, "versions": results.versions}, ensure_ascii=False)
    scale = "Ratings are Bradley-Terry strengths on the Elo scale."
    scale = "A rating is the score, rescaled so that random has 0 and doctrine 100." if results.suite else scale
    parts = {"game": results.suite or results.game, "command": command, "settings": settings, "scale": scale}
    return PAGE.format(findings=_as_html(results), **{key: escape(text) for key, text in parts.items()})


def _as_html(results: Results) -> str:
    standings, percents = results.standings, [(n / 4, f"{25 * n}%") for n in range(5)]
    scores = [Whisker(each.policy, each.score, each.low, each.high) for each in standings]
    ratings = [Whisker(each.policy, each.rating, each.rating_low, each.rating_high) for each in standings]
    pairings = [Whisker(f"{p.policy} v {p.opponent}", p.score, p.low, p.high) for p in results.pairings]
    step = 50 * ceil(max(abs(bound) for each in ratings for bound in (*each[1:], 1)) / 100)
    least = -2 if min(each.low for each in ratings) < -step or not results.suite else -1
    plots = {
        "Standings": plot("Score", scores, percents)
        + plot("Rating", ratings, [(n * step, str(n * step)) for n in range(least, 3)]),
        "Pairings": plot("The first policy's score", pairings, percents),
    }
    notes = "".join(f"<p>{escape(line)}</p>" for line in (_heading(results), *_warnings(results)))
    sections = [f"<h2>{name}</h2>{html_table(table)}{plots.get(name, '')}" for name, table in _tables(results).items()]
    return notes + "".join(sections)
