"""What a review says. Every chance is that of the reviewed seat, from 0 to 1, with a draw counted as a half."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Turn:
    """What one turn did to the chance. `dice` and `orders` add up to the change."""

    turn: int
    dice: float
    orders: float
    """Both sides' orders, and whatever the forecast had missed."""
    moment: int
    """The length of the seat's journal as the turn ended."""


@dataclass(frozen=True, slots=True)
class Roll:
    """One ruling in which the dice fell far from their average."""

    turn: int
    swing: float
    text: str
    moment: int


@dataclass(frozen=True, slots=True)
class Place:
    """Where an order is on the map."""

    counters: tuple[str, ...]
    """Those that carry it out."""
    hex: str | None
    """Where they go, or what they attack."""


@dataclass(frozen=True, slots=True)
class Mistake:
    decision: int
    """How many decisions the seat had made before it."""
    played: str
    better: str
    cost: float
    """The chance after the better order, less that after the one played, by what the seat knew then."""
    error: float
    """The standard error of `cost`."""
    chance: float
    """After the order that was played."""
    turn: int
    reason: str
    """For the better order. It may be empty."""
    played_action: int
    better_actions: tuple[int, ...]
    played_place: Place
    better_place: Place
    remark: str = ""
    """Why the review's `chances` do not show so great a fall. Empty if they do."""


@dataclass(frozen=True, slots=True)
class Review:
    title: str
    seat: int
    seats: tuple[str, ...]
    period: str
    """The game's word for a turn, such as `round`."""
    chances: tuple[float, ...]
    """As the first of `turns` began, and then after each of them. The last is the result."""
    turns: tuple[Turn, ...]
    moment: int
    """The length of the seat's journal as the first turn began."""
    luck: tuple[float, ...]
    """By seat: all that the dice added to its chance. Zeros unless `judged`."""
    rolls: tuple[Roll, ...]
    """The greatest swing first."""
    mistakes: tuple[Mistake, ...]
    """The costliest first."""
    judged: bool
    """If not, as for a battle at a real table, only the chances are known."""
    notes: tuple[str, ...]
