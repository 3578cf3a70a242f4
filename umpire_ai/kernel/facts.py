"""A view's units, orders and situation as plain data, for programs. docs/facts.md says which game has which keys.

A hex is its label and a unit is its counter's id, as on the Board and in events. Distances are in hexes.
"""

from dataclasses import dataclass
from typing import NotRequired, Protocol, TypedDict

from umpire_ai.kernel.protocols import View


class WeaponFacts(TypedDict):
    name: str
    range: int
    dice: int
    """For all the unit's weapons of this sort together."""
    need: NotRequired[int]
    anti_tank: NotRequired[int]
    firepower: NotRequired[int]
    """The score that destroys what it has hit, so lower is better."""


class UnitFacts(TypedDict):
    id: str
    side: int
    mine: bool
    """The view's seat commands it."""
    hex: str | None
    """None while it is off the map."""
    name: str
    symbol: str
    teams: int
    """The teams, figures or steps that it has left to fight with."""
    state: list[str]
    """Words such as `pinned`."""
    in_hand: bool
    """The seat's decision is about this unit."""
    full_teams: NotRequired[int]
    """The teams that it began with."""
    points: NotRequired[float]
    move: NotRequired[int]
    """How far it goes over open ground."""
    armour: NotRequired[int]
    side_armour: NotRequired[int]
    range: NotRequired[int]
    """The longest of its weapons' ranges."""
    anti_tank: NotRequired[int]
    """The best of its weapons'."""
    weapons: NotRequired[list[WeaponFacts]]
    barrage_range: NotRequired[int]
    strength: NotRequired[int]
    """Its combat factors, or its dice in an assault."""
    formation: NotRequired[str]
    aboard: NotRequired[str]
    """The vehicle that carries it."""
    skill: NotRequired[int]
    """Higher is better."""
    morale: NotRequired[int]
    """Higher is better."""
    bailed: NotRequired[int]
    bogged: NotRequired[int]
    stragglers: NotRequired[int]
    """The vehicles that it has left behind, and that may yet rejoin it."""
    facing: NotRequired[int]
    """0 for the first row, and on clockwise to 5."""
    cover: NotRequired[int]
    """What its hex gives. 0 is none."""
    to_goal: NotRequired[int]
    to_enemy: NotRequired[int]
    """To the nearest enemy that the seat knows of. It is left out if there is none."""
    seen_by: NotRequired[list[str]]
    """The known enemies that have a line of sight to its hex."""


class OrderFacts(TypedDict):
    action: int
    verb: str
    unit: NotRequired[str]
    """The unit that it picks, or that carries it out."""
    target: NotRequired[str]
    """The unit that it is aimed at."""
    hex: NotRequired[str]
    odds: NotRequired[dict[str, float]]
    option: NotRequired[str]
    """Which one, for a verb that chooses among things that are neither units nor hexes."""
    points: NotRequired[float]
    """What it buys, spends or gives up."""
    amount: NotRequired[int]
    """How many, for a verb that chooses a number."""
    formation: NotRequired[str]
    cost: NotRequired[float]
    """In movement points."""
    distance: NotRequired[int]
    """From the unit to the hex or the target."""
    double: NotRequired[bool]
    """It is a move at the double."""
    going: NotRequired[int]
    """The worst ground on the way. 0 is easy."""
    works: NotRequired[int]
    """The hexes of known mines, wire and obstacles on the way."""
    cover: NotRequired[int]
    to_goal: NotRequired[int]
    to_enemy: NotRequired[int]
    seen_by: NotRequired[list[str]]
    """The known enemies that have a line of sight to the hex."""
    may_fire: NotRequired[bool]
    """The unit may still fire after the move."""
    supplied: NotRequired[bool]
    road: NotRequired[bool]


class Goal(TypedDict):
    """A hex that the game is fought for."""

    kind: str
    hex: str
    side: NotRequired[int]
    """The side that must reach it, unless both must."""


class Situation(TypedDict):
    step: str
    side: int
    """The seat's."""
    columns: int
    rows: int
    goals: list[Goal]
    numbers: dict[str, float]
    """The turn, the score and the like."""


@dataclass(frozen=True)
class Vocabulary:
    """All the words that a game's facts use, so that they can be laid out as tables. A release may add words."""

    verbs: tuple[str, ...]
    steps: tuple[str, ...] = ()
    states: tuple[str, ...] = ()
    goals: tuple[str, ...] = ()
    unit_numbers: tuple[str, ...] = ()
    """The optional keys of a unit that hold a number."""
    order_numbers: tuple[str, ...] = ()
    """The keys of an order, besides `action`, that hold a number or a flag."""
    odds: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()
    """The keys of the situation's `numbers`."""


class FactsView(View, Protocol):
    """A View with the optional members that give facts. Each call returns new, JSON-safe data."""

    def units(self) -> list[UnitFacts]:
        """One for each of the board's counters, and for any other unit that an order names."""

    def orders(self) -> list[OrderFacts]:
        """One for each legal action, in the same order."""

    def situation(self) -> Situation: ...
