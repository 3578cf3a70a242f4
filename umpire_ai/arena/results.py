"""What a tournament found."""

from dataclasses import asdict, dataclass
from typing import Any

from umpire_ai.kernel.actions import json_seed


@dataclass(frozen=True, slots=True)
class SeatScore:
    seat: str
    score: float
    low: float
    high: float
    games: int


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


@dataclass(frozen=True, slots=True)
class Pairing:
    """The score is `policy`'s."""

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

    def to_dict(self) -> dict[str, Any]:
        """As JSON, where a long seed is text."""
        plain = asdict(self, dict_factory=lambda items: {k: list(v) if isinstance(v, tuple) else v for k, v in items})
        return plain | {"seed": json_seed(self.seed)}

    def __str__(self) -> str:
        from umpire_ai.arena.tables import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from umpire_ai.arena.report import findings

        return findings(self)
