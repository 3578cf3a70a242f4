"""A tournament's plan: who plays whom on which seeds. It is checked before any game is played."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations, pairwise
from numbers import Integral, Real
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from umpire_ai.kernel.actions import whole_seed
from umpire_ai.kernel.dice import derive_seed
from umpire_ai.kernel.errors import OptionError, PluginError, UmpireError, did_you_mean
from umpire_ai.kernel.protocols import Game, Policy, State
from umpire_ai.match.save.games import record_of
from umpire_ai.match.seal import running_versions
from umpire_ai.registry import load_game, load_policy, training_game, training_options
from umpire_ai.registry.construct import accepts, construct, json_safe, require_members, split_options
from umpire_ai.registry.finding import GAMES, find

Entrant = str | Callable[..., Any]
"""A policy's name, perhaps with options, or its class."""
Pair = tuple[int, int]


class Watcher(Protocol):
    """Takes notes on one game, in the worker. It sees the true state, and must not change it."""

    def see(self, state: State, /) -> None:
        """Called before the first decision, and after each."""

    def notes(self) -> Any:
        """Called when the game is over. The answer is pickled."""


class Fixture(NamedTuple):
    number: int
    seed: int
    entrants: tuple[int, int]
    """By seat."""
    variant: int = 0


class Block(NamedTuple):
    """Games with consecutive numbers: in each of these legs, one game for each of these pairs."""

    legs: range
    pairs: list[Pair]


class Scale(NamedTuple):
    """What a suite's ratings are measured by."""

    suite: str
    anchors: tuple[tuple[float, float], ...]
    """By seat: the scores of random and of doctrine."""
    faithful: bool
    """Whether this installation plays the suite's games as they were recorded."""


@dataclass(frozen=True)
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
    watcher: Callable[[], Watcher] | None = None
    """For a series: it makes each game's watcher."""
    opponents: int = 0
    """In a gauntlet, so many of the entrants come first. They meet each of the others, who meet nobody else."""
    seat: int | None = None
    """In a gauntlet, the only seat that the others take."""
    variants: tuple[dict[str, Any], ...] = ({},)
    """Further options, which the seeds take in turn."""
    limits: tuple[int, ...] = ()
    """By opponent, if some play fewer than `games`."""
    earlier: tuple[tuple[int, int], ...] = ()
    """The run's entrants and games, as they stood each time that policies were added."""
    scale: Scale | None = None

    @property
    def pairs(self) -> list[Pair]:
        return list(self._games_by_pair(len(self.names), self.games))

    def _games_by_pair(self, entrants: int, games: int) -> dict[Pair, int]:
        if not self.opponents:
            return dict.fromkeys(combinations(range(entrants), 2), games)
        limits = self.limits or (games,) * self.opponents
        return {(a, b): limits[b] for a in range(self.opponents, entrants) for b in range(self.opponents)}

    @cached_property
    def _blocks(self) -> list[Block]:
        """A run that has grown begins with the games that it had before, so no game's number ever changes."""
        blocks: list[Block] = []
        done: dict[Pair, int] = {}
        for size in (*self.earlier, (len(self.names), self.games)):
            wanted = self._games_by_pair(*size)
            for first, end in pairwise(sorted({0, *done.values(), *wanted.values()})):
                pairs = [pair for pair, games in wanted.items() if done.get(pair, 0) <= first < games]
                blocks.append(Block(range(first, end), pairs))
            done = wanted
        return blocks

    @cached_property
    def total(self) -> int:
        return sum(len(legs) * len(pairs) for legs, pairs in self._blocks)

    @property
    def seeds(self) -> int:
        return self.games if self.seat is not None else (self.games + 1) // 2

    def place_of(self, number: int) -> tuple[int, Pair, int]:
        """The index of that game's seed, its pair, and the seat of the first of the pair."""
        for legs, pairs in self._blocks:
            if number < len(legs) * len(pairs):
                leg, pair = legs[number // len(pairs)], pairs[number % len(pairs)]
                return (leg // 2, pair, leg % 2) if self.seat is None else (leg, pair, self.seat)
            number -= len(legs) * len(pairs)
        raise IndexError(number)

    def fixture(self, number: int) -> Fixture:
        index, (first, second), seat = self.place_of(number)
        entrants = (second, first) if seat else (first, second)
        return Fixture(number, seed_at(self.seed, index), entrants, index % len(self.variants))

    def fixtures(self) -> Iterator[Fixture]:
        """Every pairing plays each seed from both seats, unless a `seat` is set."""
        return map(self.fixture, range(self.total))

    def games_by_variant(self) -> list[Game]:
        return [game_with(self.game, self.options | variant, self.data) for variant in self.variants]


def seed_at(seed: int, index: int) -> int:
    return derive_seed("arena", seed, index) % 2**48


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


@dataclass(frozen=True, slots=True)
class WatchedRow(Row):
    """A watched game that no policy forfeited. Its scores mean nothing if it has a `failure`."""

    notes: Any
    failure: str | None
    """What went wrong in the game itself."""


def plan_of(
    game: str,
    options: dict[str, Any],
    policies: Sequence[Entrant],
    games: int,
    seed: int,
    move_seconds: float | None,
    against: Sequence[Entrant] = (),
    seat: int | str | None = None,
) -> Plan:
    rules = training_game(game, options)
    if len(rules.seats) != 2:
        raise OptionError(f"The arena plays games of two seats, and this {rules.name} has {len(rules.seats)}.")
    policies, opponents = _field(policies, against, seat is not None)
    if move_seconds is not None and not (isinstance(move_seconds, Real) and move_seconds > 0):
        raise OptionError(f"The seconds for a move must be above 0, not {move_seconds!r}.")
    chosen = json_safe(getattr(rules, "options", None) or training_options(game, options))
    if chosen is None:
        raise OptionError("The game's options must be plain numbers and text, so that a run can be repeated.")
    for entrant in policies:
        _try_out(entrant)
    return Plan(
        game=located(game),
        options=chosen,
        entrants=tuple(located(each) if isinstance(each, str) else each for each in policies),
        names=tuple(map(name_of, policies)),
        games=at_least_one("games", games),
        seed=whole_seed(seed),
        move_seconds=move_seconds,
        max_decisions=rules.max_decisions,
        versions=running_versions(),
        data=record_of(rules).data
        if (chosen.get("data") or chosen.get("scenario")) and hasattr(rules, "restore")
        else None,
        opponents=opponents,
        seat=None if seat is None else _seat_number(seat, rules.seats),
    )


def _field(policies: Sequence[Entrant], against: Sequence[Entrant], one_sided: bool) -> tuple[list[Entrant], int]:
    """All the entrants, and how many at the start are a gauntlet's opponents."""
    if isinstance(against, str) or not isinstance(against, Sequence):
        raise OptionError(f"Give the opponents as a list, such as ['doctrine'], not {against!r}.")
    if isinstance(policies, str) or not isinstance(policies, Sequence) or len(policies) < (1 if against else 2):
        wanted = "one policy to meet its opponents" if against else "two policies, such as doctrine and random"
        raise OptionError(f"An arena needs a list of at least {wanted}.")
    if one_sided and not against:
        policies, against = policies[:1], policies[1:]
    return [*against, *policies], len(against)


def _seat_number(seat: int | str, seats: Sequence[str]) -> int:
    for number, name in enumerate(seats):
        if str(seat).casefold() in (name.casefold(), str(number)):
            return number
    raise OptionError(f"There is no seat {seat!r}. {did_you_mean(str(seat), seats)}")


def game_with(name: str, options: dict[str, Any], data: Any) -> Game:
    """The game with these options, and with the stored `data` if there is any."""
    game: Game = load_game(name, **options) if data is None else find(GAMES, name).restore(options, data)
    return game


def at_least_one(name: str, count: Any) -> int:
    if not isinstance(count, Integral) or int(count) < 1:
        raise OptionError(f"{name} must be a whole number, 1 or more, not {count!r}.")
    return int(count)


def name_of(entrant: Entrant) -> str:
    if isinstance(entrant, partial):
        given = [*map(repr, entrant.args), *[f"{key}={value!r}" for key, value in entrant.keywords.items()]]
        return f"{name_of(entrant.func)}({', '.join(given)})"
    return entrant if isinstance(entrant, str) else getattr(entrant, "__name__", type(entrant).__name__)


def file_of(name: str) -> Path | None:
    place = split_options(name)[0].rpartition(":")[0]
    return Path(place) if place.lower().endswith(".py") else None


def located(name: str) -> str:
    """The name with any file's absolute path, for a worker that runs in another folder."""
    file = file_of(name)
    place = split_options(name)[0].rpartition(":")[0]
    return name if file is None else f"{file.expanduser().resolve()}{name[len(place) :]}"


def policy_of(entrant: Entrant, seed: int) -> Policy:
    if isinstance(entrant, str):
        return load_policy(entrant, seed)
    if not callable(entrant):
        raise OptionError(f"Give a policy's name or its class, not {entrant!r}: each game gets a new one.")
    policy: Policy = construct(entrant, name_of(entrant), {"seed": seed} if accepts(entrant, "seed") else {})
    require_members(policy, name_of(entrant), "policy", ("act",))
    return policy


def _try_out(entrant: Entrant) -> None:
    try:
        policy_of(entrant, 0)
    except UmpireError:
        raise
    except Exception as error:
        raise PluginError(f"Cannot make the policy {name_of(entrant)}: {type(error).__name__}: {error}") from error
