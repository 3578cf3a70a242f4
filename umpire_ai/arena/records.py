"""What a tournament is to play, and what each game gives."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from umpire_ai.kernel.dice import derive_seed

Entrant = str | Callable[..., Any]
"""A policy's name, perhaps with options, or its class."""


class Fixture(NamedTuple):
    number: int
    seed: int
    entrants: tuple[int, int]
    """By seat."""


@dataclass(frozen=True, slots=True)
class Plan:
    game: str
    options: dict[str, Any]
    entrants: tuple[Entrant, ...]
    """As any process can load them."""
    names: tuple[str, ...]
    """As they were typed."""
    games: int
    seed: int
    move_seconds: float | None
    max_decisions: int
    versions: str
    data: Any = None
    """The data in force, if the option `data` names a folder: it may change, or be on no worker's disk."""

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.names)), 2))

    @property
    def total(self) -> int:
        return self.games * len(self.pairs)

    def fixtures(self) -> Iterator[Fixture]:
        """Every pairing plays each seed from both seats. A longer run begins with the games of a shorter."""
        pairs = self.pairs
        for number in range(self.total):
            leg, (first, second) = number // len(pairs), pairs[number % len(pairs)]
            seed = derive_seed("arena", self.seed, leg // 2) % 2**48
            yield Fixture(number, seed, (second, first) if leg % 2 else (first, second))


@dataclass(frozen=True, slots=True)
class Forfeit:
    seat: int
    cause: str


@dataclass(frozen=True, slots=True)
class Row:
    """One game. Each pair is by seat."""

    number: int
    seed: int
    players: tuple[str, str]
    scores: tuple[float, float]
    """1 for a win, a half for a draw."""
    returns: tuple[float, float]
    reason: str
    forfeit: Forfeit | None
    decisions: tuple[int, int]
    seconds: tuple[float, float]
    actions: tuple[int, ...]
