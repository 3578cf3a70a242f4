"""The presentation model: all that a front-end needs to draw any game and take its orders.

Hexes are flat-topped, in columns; odd columns (counting from 0) sit half a hex lower. Everything
refers to a hex by its label. Any text may hold what a player typed, so a front-end must escape it.
"""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from umpire_ai.kernel.errors import DataError
from umpire_ai.kernel.events import from_known
from umpire_ai.render.svg import board_svg


@dataclass(frozen=True, slots=True)
class Look:
    """How to draw a kind of terrain or a mark, and what it means."""

    name: str
    colour: str
    """As `#rrggbb`."""
    glyph: str
    """One ASCII character, for terminals and for readers who cannot tell the colours apart."""
    meaning: str = ""
    art: str = ""
    """What a graphical front-end may draw in place of the glyph. Terrain: woods, buildings, hedges, fields, rise,
    mud, water, ditch, span, causeway, bridge, hamlet or hatching. Marks: smoke, mines, wire, obstacle, wreck, vehicle,
    aircraft, goal, flag, trail, rampart, shade, stud or region. The hexes of a region are named together, and a
    front-end should show the whole map while there are any."""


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
    medical, recovery, bunker, carrier, helicopter, machine-gun, aircrew, paratroop or leader."""
    strength: str
    status: tuple[str, ...] = ()
    detail: str = ""
    """Its teams and ratings, for a player who asks."""
    selected: bool = False
    facing: int | None = None
    """Where it matters: 0 for north, and on clockwise to 5."""
    badge: str = ""
    """Up to four characters to print beside it, such as the odds of the selected counter's shot at it."""
    note: str = ""
    """What the badge means."""
    colour: str = ""
    """As `#rrggbb`, for a stripe that tells its formation."""
    data: dict[str, Any] = field(default_factory=dict, compare=False)
    """Its entry in `view.units()`, if the view has that."""
    label: str = ""
    """A real name of about eight letters, such as `Sherman`, for the face of the counter."""
    figure: str = ""
    """Its silhouette, such as `half-track`, from `umpire_ai.render.symbols.FIGURES`. By default, that of its symbol."""
    pips: tuple[int, int] | None = None
    """How many teams or steps it has, and how many it has at full strength."""
    factors: str = ""
    """Up to five characters to print on its face, such as `20-5`."""
    card: tuple[tuple[str, str], ...] = ()
    """What `detail` says, as rows of (name, value)."""
    weapons: tuple[tuple[str, ...], ...] = ()
    """A table for its card: the headings, and then a row for each weapon."""
    factors_note: str = ""
    """What `factors` means, such as `Combat 20, move 5`."""


@dataclass(frozen=True, slots=True)
class Status:
    """How to show a counter's status, and what it means."""

    name: str
    """The status, or its first words: `bailed` also stands for `bailed 2`."""
    icon: str
    """One of `umpire_ai.render.symbols.ICONS`. Without one, the status is only on the counter's card."""
    meaning: str = ""
    harmful: bool = False


@dataclass(frozen=True, slots=True)
class Panel:
    """Facts, as rows of (name, value)."""

    title: str
    rows: tuple[tuple[str, str], ...]
    wide: bool = False
    """Its values are long, so it is better under the map than beside it."""


@dataclass(frozen=True, slots=True)
class Victory:
    """How the seat wins, and how that stands."""

    aim: str
    """The chief way to win, in a line: `Get 3 platoons off the far edge`."""
    standing: str
    """How near that is, and the time left, in a line: `1 of 3 off, turn 4 of 6 to 8`."""
    terms: tuple[tuple[str, str], ...] = ()
    """Every way to win or lose, as (a sentence, how it stands). The second may be empty."""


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
    """It is costly, so a front-end should ask again."""
    data: dict[str, Any] = field(default_factory=dict, compare=False)
    """Its entry in `view.orders()`, if the view has that."""
    warning: str = ""
    """What it costs, in whole sentences, to show when asking again. A choice that has one has `confirm` too."""
    at: str | None = None
    """A hex where it is offered besides any others there, such as the one by which a unit would leave the map."""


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
    great_rivers: tuple[tuple[str, str], ...] = ()
    """Those of `rivers` that can be crossed only by a road."""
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
    light: str = ""
    """`night` or `murk`, if the map should look it."""
    edges: dict[str, str] = field(default_factory=dict)
    """Captions for the `north` and `south` edges of the map."""
    screen: dict[str, Any] = field(default_factory=dict)
    """JSON-safe data for one of the game's own screens, with its `name`. The choices are enough without it."""
    road_name: str = "road"
    """What to call `roads`, such as `railway`."""
    victory: Victory | None = None
    """None once the game is over, or if the game does not say."""
    weather: tuple[str, ...] = ()
    """Any of `snow`, `fog` and `rain`, if the map should show them."""
    statuses: tuple[Status, ...] = ()
    """The key to the counters' statuses."""
    overlays: tuple[str, ...] = ()
    """The names that `view.overlay` takes now, such as `sight` and `enemy-guns`."""

    def to_dict(self) -> dict[str, Any]:
        """The board as JSON-safe data, in the shape that `schema` publishes."""
        return {
            "title": self.title,
            "columns": self.columns,
            "rows": self.rows,
            "hexes": [_hex_dict(cell) for cell in self.hexes],
            "legend": [_flat_dict(look) for look in self.legend],
            "roads": [list(pair) for pair in self.roads],
            "rivers": [list(pair) for pair in self.rivers],
            "great_rivers": [list(pair) for pair in self.great_rivers],
            "marks": [_flat_dict(mark) for mark in self.marks],
            "counters": [_counter_dict(counter) for counter in self.counters],
            "panels": [_flat_dict(panel) | {"rows": [list(row) for row in panel.rows]} for panel in self.panels],
            "prompt": self.prompt,
            "choices": [_flat_dict(choice) for choice in self.choices],
            "forms": deepcopy(self.forms),
            "spans": dict(self.spans),
            "focus": self.focus,
            "light": self.light,
            "edges": dict(self.edges),
            "screen": deepcopy(self.screen),
            "road_name": self.road_name,
            "weather": list(self.weather),
            "statuses": [_flat_dict(status) for status in self.statuses],
            "victory": self.victory and _flat_dict(self.victory) | {"terms": [list(t) for t in self.victory.terms]},
            "overlays": list(self.overlays),
        }

    @staticmethod
    def from_dict(stored: dict[str, Any]) -> "Board":
        """The board that `to_dict` stored. Keys with defaults may be left out, and unknown ones are ignored."""
        try:
            parts: dict[str, Any] = {
                key: tuple(read(item) for item in stored[key]) for key, read in _READERS.items() if key in stored
            }
            dicts: dict[str, Any] = {key: deepcopy(stored[key]) for key in _DICTS if key in stored}
            if victory := stored.get("victory"):
                parts["victory"] = from_known(Victory, victory, terms=tuple(map(_pair, victory.get("terms", ()))))
            return from_known(Board, stored, **parts, **dicts)
        except (KeyError, TypeError, ValueError) as fault:
            raise DataError(f"This is not a stored board: {fault}.") from None

    @staticmethod
    def schema() -> dict[str, Any]:
        """The JSON Schema of `to_dict`."""
        from pydantic import ConfigDict, TypeAdapter

        # pydantic takes a config for plain dataclasses only through a type that wraps them.
        adapter = TypeAdapter(list[Board], config=ConfigDict(use_attribute_docstrings=True))
        parts = adapter.json_schema()["$defs"]
        return {**parts.pop("Board"), "$defs": parts}

    def to_svg(self) -> str:
        """A standalone picture of the map, its counters and a legend."""
        return board_svg(self.to_dict())

    def _repr_svg_(self) -> str:
        return self.to_svg()


def _flat_dict(part: Look | Mark | Counter | Status | Panel | Victory | Choice) -> dict[str, Any]:
    return {name: getattr(part, name) for name in part.__dataclass_fields__}


def _counter_dict(counter: Counter) -> dict[str, Any]:
    return _flat_dict(counter) | {
        "status": list(counter.status),
        "pips": counter.pips and list(counter.pips),
        "card": [list(row) for row in counter.card],
        "weapons": [list(row) for row in counter.weapons],
    }


def _read_counter(stored: Any) -> Counter:
    return from_known(
        Counter,
        stored,
        status=tuple(stored.get("status", ())),
        pips=_pair(stored["pips"]) if stored.get("pips") else None,
        card=tuple(map(_pair, stored.get("card", ()))),
        weapons=tuple(map(tuple, stored.get("weapons", ()))),
    )


def _hex_dict(cell: Hex) -> dict[str, Any]:
    """Spelt out, because a board has hundreds."""
    return {
        "label": cell.label,
        "column": cell.column,
        "row": cell.row,
        "terrain": cell.terrain,
        "name": cell.name,
        "badge": cell.badge,
        "note": cell.note,
    }


def _pair(stored: Any) -> tuple[Any, Any]:
    first, second = stored
    return first, second


_DICTS = ("forms", "spans", "edges", "screen")
_READERS: dict[str, Callable[[Any], Any]] = {
    "hexes": lambda stored: from_known(Hex, stored),
    "legend": lambda stored: from_known(Look, stored),
    "roads": _pair,
    "rivers": _pair,
    "great_rivers": _pair,
    "marks": lambda stored: from_known(Mark, stored),
    "counters": _read_counter,
    "weather": str,
    "statuses": lambda stored: from_known(Status, stored),
    "panels": lambda stored: from_known(Panel, stored, rows=tuple(_pair(row) for row in stored["rows"])),
    "overlays": str,
    "choices": lambda stored: from_known(Choice, stored),
}
