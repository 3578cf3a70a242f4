"""Games as envs and the arena play them."""

from typing import Any

from umpire_ai.kernel.protocols import Game
from umpire_ai.registry import game_options, load_game


def training_options(name: str, options: dict[str, Any]) -> dict[str, Any]:
    """With quick placement, unless `options` ask for another."""
    return {"placement": "quick", **options} if "placement" in game_options(name).get("properties", ()) else options


def training_game(name: str, options: dict[str, Any]) -> Game:
    return load_game(name, **training_options(name, options))
