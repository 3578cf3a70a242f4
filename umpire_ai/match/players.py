"""Who plays each seat, and how a save remembers them."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Final

from umpire_ai.kernel.dice import derive_seed
from umpire_ai.kernel.errors import OptionError, SaveError, UmpireError
from umpire_ai.kernel.protocols import Policy, View
from umpire_ai.registry import load_policy
from umpire_ai.registry.construct import json_safe
from umpire_ai.registry.finding import POLICIES, is_registered
from umpire_ai.registry.origins import origin_of

CAPS_A_WAIT: Final = 20

Player = Policy | str | None
"""A policy, a policy's name, or None for a person."""


@dataclass(frozen=True, slots=True)
class Recipe:
    """How to load a policy again."""

    name: str
    seed: int = 0
    options: dict[str, Any] | None = None
    """None if it cannot be loaded by name."""


@dataclass(frozen=True, slots=True)
class AbsentPolicy:
    """Stands in for a saved policy that was not loaded, so that the match can still be read."""

    recipe: Recipe
    reason: str

    def act(self, view: View) -> int:
        raise SaveError(
            f"{view.game.seats[view.seat]} is played by {self.recipe.name!r}. {self.reason} "
            "To play on, pass it in: Match.load(path, players=[...])."
        )


class Waiting:
    """A person's wait for their next decision. Whole battles between computer seats may fall within it."""

    def __init__(self) -> None:
        self.seconds = 0.0

    def act(self, policy: Policy, view: View) -> int:
        """A capped policy that can answer at once does so, when the person has waited long enough."""
        cap, start = getattr(policy, "seconds", None), perf_counter()
        if cap and self.seconds > CAPS_A_WAIT * cap and hasattr(policy, "act_at_once"):
            return int(policy.act_at_once(view))
        action = policy.act(view)
        self.seconds += perf_counter() - start
        return action


def policy_seed(seed: int, seat: int) -> int:
    """It says nothing of the game's seed, and is small enough for any random number library."""
    return derive_seed("policy", seed, seat) % 2**31


def seat_players(
    seats: Sequence[str], seed: int, players: Sequence[Player] | None, saved: Sequence[Recipe | None] = ()
) -> tuple[Policy | None, ...]:
    """A policy or None for each seat. A name that the seat was `saved` with keeps its seed and options."""
    if players is None:
        return (None,) * len(seats)
    if isinstance(players, str) or not isinstance(players, Sequence) or len(players) != len(seats):
        raise OptionError(f"Give a list of {len(seats)} players, one for each of {', '.join(seats)}.")
    hurried = any(player is None for player in players)
    return tuple(
        _policy(player, policy_seed(seed, seat), saved[seat] if saved else None, hurried)
        for seat, player in enumerate(players)
    )


def for_a_person(name: str, seed: int) -> Policy:
    """The policy, with its thinking time capped if it says what a person will wait."""
    policy = load_policy(name, seed)
    seconds = getattr(policy, "seconds_with_a_person", None)
    return policy if seconds is None else load_policy(name, seed, seconds=seconds)


def _policy(player: Player, seed: int, saved: Recipe | None, hurried: bool) -> Policy | None:
    if isinstance(player, str):
        if saved is not None and saved.name == player and saved.options is not None:
            return load_policy(player, saved.seed, **saved.options)
        return for_a_person(player, seed) if hurried else load_policy(player, seed)
    if player is not None and (isinstance(player, type) or not hasattr(player, "act")):
        raise OptionError(f"A player is None, a policy's name or an object with act(view), not {player!r}.")
    return player


def recipe_of(policy: Policy | None) -> Recipe | None:
    if policy is None:
        return None
    if isinstance(policy, AbsentPolicy):
        return policy.recipe
    if origin := origin_of(policy):
        return Recipe(origin.name, origin.seed, json_safe(origin.options))
    return Recipe(type(policy).__name__)


def saved_policy(recipe: Recipe | None) -> Policy | None:
    """The policy that a save names. Only an installed one is ever imported."""
    if recipe is None:
        return None
    if recipe.options is None or not is_registered(POLICIES, recipe.name):
        return AbsentPolicy(recipe, "That is not an installed policy, and a save never imports code.")
    try:
        return load_policy(recipe.name, recipe.seed, **recipe.options)
    except (UmpireError, TypeError, ValueError) as error:
        return AbsentPolicy(recipe, f"It cannot be loaded: {str(error).rstrip('.')}.")
