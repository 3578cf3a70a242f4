"""Race for the Rhine, February 1945: the campaign and its battles. docs/library.md describes the public calls."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scenarios.rhine.aids.forces import Force, ForcePlatoon, generate_force
    from scenarios.rhine.aids.odds import FireOdds, fire_odds
else:
    _HOMES = {"forces": ("Force", "ForcePlatoon", "generate_force"), "odds": ("FireOdds", "fire_odds")}

    def __getattr__(name: str) -> object:
        """The rules load on first use, since every `umpire` command imports this package."""
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.aids.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = ["FireOdds", "Force", "ForcePlatoon", "fire_odds", "generate_force"]
