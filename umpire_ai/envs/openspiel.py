"""Importing this registers each installed game with OpenSpiel, as `umpire_<name>`. That loads them all."""

from contextlib import suppress
from typing import Any, Final

import pyspiel

from umpire_ai.envs.spiel import SpielGame, game_type
from umpire_ai.kernel.errors import UmpireError
from umpire_ai.registry import game_options, list_games, training_game

# A parameter cannot be None, so these stand for an option that is not set.
NO_NUMBER: Final = -1
NO_TEXT: Final = ""


class Registered(SpielGame):
    """What `pyspiel.load_game` makes. Each game has a subclass, since OpenSpiel passes nothing but the parameters."""

    game_name: str
    defaults: dict[str, Any]

    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        given = {key: value for key, value in (parameters or {}).items() if value != self.defaults[key]}
        options = {key: value for key, value in given.items() if key != "seed"}
        super().__init__(training_game(self.game_name, options), given.get("seed"), (self.defaults, given))


def _register(name: str) -> None:
    game, schemas = training_game(name, {}), game_options(name).get("properties", {})
    defaults: dict[str, Any] = {"seed": NO_NUMBER}
    for key, value in getattr(game, "options", {}).items():
        if value is None:
            kinds = [each.get("type") for each in schemas.get(key, {}).get("anyOf", ())]
            defaults[key] = NO_NUMBER if "integer" in kinds else NO_TEXT
        elif isinstance(value, int | float | str):
            defaults[key] = value
    maker = type("Registered", (Registered,), {"game_name": name, "defaults": defaults})
    pyspiel.register_game(game_type(game, defaults), maker)


for _name in list_games():
    # One broken game must not take the others with it. `make_openspiel` reports its fault.
    with suppress(UmpireError):
        _register(_name)
