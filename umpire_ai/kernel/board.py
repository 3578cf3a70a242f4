"""The presentation model: all that a front-end needs to draw any game and take its orders.

Hexes are flat-topped, in columns; odd columns (counting from 0) sit half a hex lower. Everything
refers to a hex by its label. Any text may hold what a player typed, so a front-end must escape it.
"""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Look:
    """How to draw a kind of terrain or a mark, and what it means."""

    name: str
    colour: str
    """As `#rrggbb`."""
    glyph: str
    """One ASCII character, for terminals and for readers who cannot tell the colours apart."""
    meaning: str = ""


@dataclass(frozen=True, slots=True)
class Hex:
    label: str
    column: int
    row: int
    terrain: str
    """The name of a Look in the board's legend."""
    name: str = ""
    """A place name."""
    badge: str = ""
    """Up to three characters to print in the hex, such as a contact chance."""
    note: str = ""
    """What a player learns by pointing at the hex."""


@dataclass(frozen=True, slots=True)
class Mark:
    """Something lying on a hex: smoke, wire, a planned route."""

    hex: str
    kind: str
    """The name of a Look in the board's legend."""


@dataclass(frozen=True, slots=True)
class Counter:
    id: str
    """Two or three characters, unique on the board. It is printed on the counter and can be typed."""
    hex: str | None
    """None while it is off the map."""
    side: int
    """0 for the first side, 1 for the German or Soviet side."""
    name: str
    symbol: str
    """infantry, armour, recce, anti-tank, artillery, anti-air, engineer, hq, observer, supply,
    medical, recovery or bunker."""
    strength: str
    status: tuple[str, ...] = ()
    detail: str = ""
    """Its teams and ratings, for a player who asks."""
    selected: bool = False


@dataclass(frozen=True, slots=True)
class Panel:
    """Facts, as rows of (name, value)."""

    title: str
    rows: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Choice:
    """A legal action."""

    action: int
    label: str
    group: str
    """Choices of one kind share a group, such as `Move` or `Fire`."""
    counter: str | None = None
    """The counter to click for it."""
    hex: str | None = None
    """The hex to click for it. No two choices share a hex."""
    hint: str = ""
    confirm: bool = False
    """It gives up a battle or the like, so a front-end should ask again."""


@dataclass(frozen=True, slots=True)
class Board:
    title: str
    columns: int
    rows: int
    hexes: tuple[Hex, ...]
    legend: tuple[Look, ...]
    roads: tuple[tuple[str, str], ...] = ()
    """Pairs of neighbouring hexes that a road joins."""
    rivers: tuple[tuple[str, str], ...] = ()
    """Pairs of neighbouring hexes that a river parts."""
    marks: tuple[Mark, ...] = ()
    counters: tuple[Counter, ...] = ()
    panels: tuple[Panel, ...] = ()
    prompt: str = ""
    choices: tuple[Choice, ...] = ()
    forms: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The JSON Schema of each form that the seat may give to `Match.submit` now."""
    spans: dict[str, str] = field(default_factory=dict)
    """The stretches of play under way, shortest first, such as `{"turn": "2.3", "battle": "2"}`.
    To finish one for a player, let a policy decide until its value changes or goes."""
    focus: str | None = None
    """The hex to keep in sight when the whole map does not fit."""
