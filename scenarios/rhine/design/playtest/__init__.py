"""Playtesting a scenario: many games on the arena, set up exactly as a person's game is."""

import os
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any, Final

from scenarios.rhine.battle.platoon import ALLIES, GERMANS
from scenarios.rhine.design.model import SIDES, Design
from scenarios.rhine.design.playtest import findings
from scenarios.rhine.design.playtest.record import Record, Recorder
from scenarios.rhine.design.writing import to_toml
from umpire_ai import OptionError, UmpireError
from umpire_ai.arena.series import Share, Spoilt, play_series, share_of

GAMES: Final = 200
MOST_GAMES: Final = 10_000
MOST_JOBS: Final = 64
PLAYERS: Final = ("doctrine", "doctrine")
# Each worker takes some memory and a second or two to start, so a large machine does not use every core unasked.
_USUAL_JOBS: Final = 8

Progress = Callable[[int, int], object]


@dataclass(frozen=True, slots=True)
class Playtest:
    design: Design
    players: tuple[str, str]
    seed: int
    planned: int
    records: tuple[Record, ...]
    """The games that were played to their end. Every figure is of these alone."""
    spoilt: tuple[Spoilt, ...]
    data: str | None = None
    """The folder of the player's own data."""

    @property
    def games(self) -> int:
        return len(self.records)

    @property
    def cancelled(self) -> bool:
        return self.games + len(self.spoilt) < self.planned

    @property
    def share(self) -> Share:
        """Of the games that the Allies won."""
        return share_of(sum(record.allied_win for record in self.records), self.games)

    @property
    def endings(self) -> dict[str, int]:
        """The commonest first."""
        return dict(Counter(record.ending for record in self.records).most_common())

    @property
    def headline(self) -> str:
        if not self.games:
            return "No game was finished."
        value, low, high = self.share
        won = f"The Allies won {value:.0%} of {self.games:,} game{'s' * (self.games != 1)}"
        return f"{won}; their true chance is likely {low:.0%} to {high:.0%}. {findings.verdict(self.share)}"

    @property
    def warnings(self) -> list[str]:
        """Why there are fewer games than were asked for."""
        lines = [f"It was stopped after {self.games:,} of {self.planned:,} games."] if self.cancelled else []
        for seat in (ALLIES, GERMANS, None):
            if own := [each for each in self.spoilt if each.seat == seat]:
                count = f"{len(own):,} of {self.planned:,} games, which count for neither side"
                who = "The umpire failed in" if seat is None else f"{self._player(seat)} forfeited"
                lines.append(f"{who} {count}. In the first, on seed {own[0].seed}, it {own[0].cause}")
        return lines

    def _player(self, side: int) -> str:
        return f"The {findings.ADJECTIVES[side]} player, {self.players[side]},"

    def to_dict(self) -> dict[str, Any]:
        """JSON-safe. With no finished game, `allied_wins` and the means are None."""
        records, share = self.records, self.share
        return {
            "title": self.design.title,
            "players": list(self.players),
            "seed": self.seed if abs(self.seed) < 2**53 else str(self.seed),
            "games": self.games,
            "planned": self.planned,
            "cancelled": self.cancelled,
            "allied_wins": share.value if records else None,
            "low": share.low,
            "high": share.high,
            "endings": self.endings,
            "ending_texts": {ending: findings.ending_text(ending) for ending in self.endings},
            "turns": _mean([record.turn for record in records]),
            "losses": {name: _mean([record.losses[side] for record in records]) for side, name in enumerate(SIDES)},
            "headline": self.headline,
            "findings": findings.findings(records),
            "warnings": self.warnings,
            "spoilt": [
                {
                    "seed": each.seed,
                    "forfeited_by": None if each.seat is None else SIDES[each.seat],
                    "cause": each.cause,
                }
                for each in self.spoilt
            ],
        }


def playtest(
    design: Design,
    games: int = GAMES,
    *,
    jobs: int | None = None,
    players: Sequence[str] = PLAYERS,
    seed: int = 0,
    progress: Progress | None = None,
    cancelled: Callable[[], bool] | None = None,
    data: str | None = None,
    first: int = 0,
) -> Playtest:
    """Play the scenario `games` times, `players[0]` as the Allies. The result does not depend on `jobs`.

    Any thread may call it. `progress(done, total)` and `cancelled()` are called on that thread, the latter at least
    twice a second. Once that is true the workers are ended, and the games so far are returned.
    `first` is the number of the first game, to carry on from an earlier playtest with the same seed.
    """
    _check_count("games", games, MOST_GAMES)
    jobs = usual_jobs() if jobs is None else _check_count("jobs", jobs, MOST_JOBS)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file = Path(folder, "scenario.toml")
        file.write_text(to_toml(design), encoding="utf-8")
        # The arena's own default is quick placement, and people play against thorough.
        options = {"scenario": str(file), "placement": "thorough"} | ({} if data is None else {"data": data})
        records, spoilt = play_series(
            *("rhine-battle", options, players, Recorder, range(first, first + games)),
            seed=seed,
            jobs=jobs,
            progress=progress,
            cancelled=cancelled,
        )
    test = Playtest(design, (players[0], players[1]), seed, games, tuple(records), tuple(spoilt), data)
    if not records and not test.cancelled:
        raise UmpireError(" ".join([test.headline, *test.warnings]))
    return test


def usual_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(_USUAL_JOBS, cores or 1)


def _check_count(name: str, count: int, most: int) -> int:
    if type(count) is not int or not 1 <= count <= most:
        raise OptionError(f"The number of {name} must be a whole number from 1 to {most:,}, not {count!r:.40}.")
    return count


def _mean(values: list[int]) -> float | None:
    return round(fmean(values), 2) if values else None
