"""Games and policies, found by name.

A name is an entry point, `package.module:Class` or `path/to/file.py:Class`.
"""

from collections.abc import Mapping
from typing import Any, cast

from umpire_ai.kernel.actions import whole_seed
from umpire_ai.kernel.protocols import Game, Policy
from umpire_ai.registry.construct import (
    Origin,
    accepts,
    construct,
    options_schema,
    remember,
    require_members,
    split_options,
)
from umpire_ai.registry.finding import GAMES, POLICIES, find, registered

_GAME_MEMBERS = ("name", "seats", "new_state", "state_from_dict")


def list_games() -> list[str]:
    """The names of the installed games, sorted."""
    return sorted(registered(GAMES))


def list_policies() -> list[str]:
    """The names of the installed policies, sorted."""
    return sorted(registered(POLICIES))


def game_options(name: str) -> dict[str, Any]:
    """A game's options, as JSON Schema."""
    return options_schema(find(GAMES, name))


def load_game(name: str, /, **options: Any) -> Game:
    """The game called `name`, with its options validated and fixed."""
    game = construct(find(GAMES, name), name, options)
    require_members(game, name, "game", _GAME_MEMBERS)
    remember(game, Origin(name, options))
    return cast(Game, game)


def load_policy(name: str, /, seed: int = 0, **options: Any) -> Policy:
    """The policy called `name`, which may end in options of its own. Its class is given `seed` if it accepts it."""
    name, typed = split_options(name) if isinstance(name, str) else (name, {})
    seed, options = whole_seed(typed.pop("seed", seed)), options | typed
    maker = find(POLICIES, name)
    policy = construct(maker, name, {**options, "seed": seed} if accepts(maker, "seed") else options)
    require_members(policy, name, "policy", ("act",))
    remember(policy, Origin(name, options, seed))
    return cast(Policy, policy)


def defaults_for_people(name: str, players: Mapping[str, str | None]) -> dict[str, Any]:
    """The options whose default is another in a match with people, by `for_person` and `against` in their schemas.

    `players` has each seat's policy by name, or None for a person.
    """
    defaults: dict[str, Any] = {}
    if None not in players.values():
        return defaults
    for key, schema in game_options(name).get("properties", {}).items():
        for seat, player in players.items():
            if player is None and seat in schema.get("for_person", {}):
                defaults[key] = schema["for_person"][seat]
            elif player and (policy := split_options(player)[0]) in schema.get("against", {}).get(seat, {}):
                defaults.setdefault(key, schema["against"][seat][policy])
    return defaults


def training_options(name: str, options: dict[str, Any]) -> dict[str, Any]:
    """The options as envs and the arena use them. The defaults are quick placement and each schema's `for_training`."""
    schemas = game_options(name).get("properties", {})
    usual = {key: each["for_training"] for key, each in schemas.items() if "for_training" in each}
    return ({"placement": "quick"} if "placement" in schemas else {}) | usual | options


def training_game(name: str, options: dict[str, Any]) -> Game:
    return load_game(name, **training_options(name, options))
