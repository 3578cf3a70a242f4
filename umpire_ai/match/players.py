"""Who plays each seat, and how a save remembers them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any, Final, cast

from umpire_ai import defaults
from umpire_ai.kernel.dice import derive_seed
from umpire_ai.kernel.errors import OptionError, SaveError, UmpireError
from umpire_ai.kernel.protocols import Game, Policy, View
from umpire_ai.registry import load_policy
from umpire_ai.registry.construct import json_safe, origin_of
from umpire_ai.registry.finding import POLICIES, installed_only, is_registered

LONGEST_WAIT_IN_CAPS: Final = 20
"""Once a person has waited this many times a policy's time cap, it stops looking ahead."""

# A match's caveats: why its result is not simply that of one person against one opponent.
HANDED_OVER: Final = "handed_over"
CHANGED_OPPONENT: Final = "changed_opponent"
SECOND_TRY: Final = "second_try"
LESSON: Final = "lesson"

Player = Policy | str | None
"""A policy, a policy's name, or None for a person."""


@dataclass(frozen=True, slots=True)
class PolicyRecord:
    """How to load a policy again."""

    name: str
    seed: int = 0
    options: dict[str, Any] | None = None
    """None if it cannot be loaded by name."""


@dataclass(frozen=True, slots=True)
class AbsentPolicy:
    """Stands in for a saved policy that was not loaded, so that the match can still be read."""

    record: PolicyRecord
    reason: str

    def act(self, view: View) -> int:
        raise SaveError(
            f"{view.game.seats[view.seat]} is played by {self.record.name!r}. {self.reason} "
            "To play on, pass it in: Match.load(path, players=[...])."
        )


class Conceded:
    """Gives the orders of a seat that has conceded while others play on. It ends each step as soon as it can."""

    def act(self, view: View) -> int:
        done = [choice.action for choice in view.board().choices if choice.group == "Done"]
        return done[0] if done else view.legal_actions()[-1]


@dataclass(frozen=True, slots=True)
class Seating:
    """Who plays each seat, and who has left."""

    players: tuple[Policy | None, ...]
    """By seat; None for a person."""
    away: tuple[int, ...] = ()
    """The seats that were a person's, and have been given to the computer."""
    conceded: tuple[int, ...] = ()
    caveats: tuple[str, ...] = ()
    """For the service record. No undo removes one."""

    @property
    def people(self) -> list[int]:
        """The seats that a person is playing now."""
        return [seat for seat, player in enumerate(self.players) if player is None and seat not in self.conceded]

    @property
    def owners(self) -> list[int]:
        """The seats that are a person's, even one who is away or has conceded."""
        return [seat for seat, player in enumerate(self.players) if player is None or seat in self.away]

    @property
    def abandoned(self) -> bool:
        """Concessions have left one seat, or no person, to play on."""
        alone = len(self.players) - len(self.conceded) < 2
        return bool(self.conceded) and (alone or set(self.owners) <= set(self.conceded))

    @property
    def commanders(self) -> tuple[Policy | None, ...]:
        """Who gives each seat's orders."""
        if not self.conceded or self.abandoned:
            return self.players
        return tuple(Conceded() if seat in self.conceded else player for seat, player in enumerate(self.players))

    def given(self, seat: int, player: Policy | None) -> "Seating":
        """The seating after `seat` is given to `player`."""
        away = {*self.away, seat} if seat in self.owners and player is not None else set(self.away) - {seat}
        players = (*self.players[:seat], player, *self.players[seat + 1 :])
        seating = self if seat in self.owners else self.noting(CHANGED_OPPONENT)
        return replace(seating, players=players, away=tuple(sorted(away)))

    def noting(self, caveat: str) -> "Seating":
        return self if caveat in self.caveats else replace(self, caveats=(*self.caveats, caveat))


class Waiting:
    """How long a person has waited for their next decision. Whole battles between computer seats may pass."""

    def __init__(self) -> None:
        self.seconds = 0.0

    def act(self, policy: Policy, view: View) -> int:
        """The policy's action. Once the person has waited too long, a policy that can answer at once is asked to."""
        cap, start = getattr(policy, "seconds", None), perf_counter()
        if cap and self.seconds > LONGEST_WAIT_IN_CAPS * cap and hasattr(policy, "act_at_once"):
            return int(policy.act_at_once(view))
        action = policy.act(view)
        self.seconds += perf_counter() - start
        return action


def policy_seed(seed: int, seat: int) -> int:
    """A seat's policy seed. It gives nothing of the game's seed away, and suits any random number library."""
    return derive_seed("policy", seed, seat) % 2**31


def seat_players(
    seats: Sequence[str], seed: int, players: Sequence[Player] | None, saved: Sequence[PolicyRecord | None] = ()
) -> tuple[Policy | None, ...]:
    """A policy or None for each seat. A name that the seat was `saved` with keeps its seed and options."""
    if players is None:
        return (None,) * len(seats)
    if isinstance(players, str) or not isinstance(players, Sequence) or len(players) != len(seats):
        raise OptionError(f"Give a list of {len(seats)} players, one for each of {', '.join(seats)}.")
    hurried = any(player is None for player in players)
    return tuple(
        policy_for(player, policy_seed(seed, seat), saved[seat] if saved else None, hurried)
        for seat, player in enumerate(players)
    )


def can_play(policy: Policy | None, game: Game) -> bool:
    return not hasattr(policy, "can_play") or bool(cast(Any, policy).can_play(game))


def require_able(policies: Sequence[Policy | None], game: Game) -> None:
    for policy in policies:
        if (record := policy_record(policy)) and not can_play(policy, game):
            raise OptionError(f"{record.name} cannot play {game.name}. Choose another, such as {defaults.OPPONENT}.")


def stand_in_for(game: Game) -> str:
    """The policy that plays for a person who hands over."""
    return defaults.POLICY if can_play(load_policy(defaults.POLICY), game) else defaults.OPPONENT


def for_a_person(name: str, seed: int) -> Policy:
    """The policy, with the time cap that it asks for when a person is waiting."""
    policy = load_policy(name, seed)
    seconds = getattr(policy, "seconds_with_a_person", None)
    return policy if seconds is None else load_policy(name, seed, seconds=seconds)


def policy_for(player: Player, seed: int, saved: PolicyRecord | None, hurried: bool) -> Policy | None:
    if isinstance(player, str):
        if saved is not None and saved.name == player and saved.options is not None:
            with installed_only(but=player):
                return load_policy(player, saved.seed, **saved.options)
        return for_a_person(player, seed) if hurried else load_policy(player, seed)
    if player is not None and (isinstance(player, type) or not hasattr(player, "act")):
        raise OptionError(f"A player is None, a policy's name or an object with act(view), not {player!r}.")
    return player


def policy_record(policy: Policy | None) -> PolicyRecord | None:
    if policy is None:
        return None
    if isinstance(policy, AbsentPolicy):
        return policy.record
    if origin := origin_of(policy):
        return PolicyRecord(origin.name, origin.seed, json_safe(origin.options))
    return PolicyRecord(type(policy).__name__)


def saved_policy(record: PolicyRecord | None) -> Policy | None:
    """The policy that a save names. Only an installed one is ever imported."""
    if record is None:
        return None
    if record.options is None or not is_registered(POLICIES, record.name):
        return AbsentPolicy(record, "That is not an installed policy, and a save never imports code.")
    try:
        with installed_only():
            return load_policy(record.name, record.seed, **record.options)
    except (UmpireError, TypeError, ValueError) as error:
        return AbsentPolicy(record, f"It cannot be loaded: {str(error).rstrip('.')}.")


def seat_title(name: str) -> str:
    """A seat's name as the browser shows it: `force-1` is "Force 1"."""
    words = re.sub(r"(\D)[-_]+", r"\1 ", name)
    words = re.sub(r"\b(us|hq|nato)\b", lambda word: word[0].upper(), words)
    return words[:1].upper() + words[1:]


def seat_phrase(name: str) -> str:
    """A seat's name within a sentence: "the Germans", "NATO" or "Force 1"."""
    return f"the {seat_title(name)}" if name.endswith("s") else seat_title(name)


def player_title(name: str) -> str:
    """A policy's name as people are shown it, without any options."""
    bare = name.partition(":")[0] if "=" in name else name
    return "Tree search" if bare == "ismcts" else seat_title(bare)
