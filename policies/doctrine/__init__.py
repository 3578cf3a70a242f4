"""`doctrine`: a scripted commander for each of our games, which plays either side like a sensible wargamer."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Final, NamedTuple

from policies.adviser import Adviser
from umpire_ai.kernel.errors import IllegalActionError, OptionError
from umpire_ai.kernel.protocols import Game, View

# The module whose `decide(view, seed)` plays each game. Its `adviser` module guides search.
MODULES: Final = {
    "race-for-the-rhine": "policies.doctrine.rhine",
    "rhine-battle": "policies.doctrine.rhine",
    "race-for-victory": "policies.doctrine.race_for_victory",
    "christmas-on-the-rhine": "policies.doctrine.christmas",
    "toppling-the-reich": "policies.doctrine.toppling",
}


class Order(NamedTuple):
    action: int
    reason: str


def sentence(view: Any, order: Order) -> str:
    """Empty for routine, such as picking the next platoon."""
    return f"{view.describe(order.action)}: {order.reason}." if order.reason else ""


def adviser_for(game: str, seed: int) -> Adviser | None:
    """Search's adviser for one of our games; None for any other."""
    return import_module(MODULES[game] + ".adviser").Adviser(seed) if game in MODULES else None


class Doctrine:
    """Chooses from its seed and the view alone, and remembers nothing."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def can_play(self, game: Game) -> bool:
        return game.name in MODULES

    def act(self, view: View) -> int:
        return self._decide(view).action

    def explain(self, view: View, action: int) -> str:
        order = self._decide(view)
        if action == order.action:
            return sentence(view, order)
        return f"{view.describe(action)} is not doctrine's choice. {sentence(view, order)}".strip()

    def _decide(self, view: View) -> Order:
        if not self.can_play(view.game):
            raise OptionError(f"Doctrine does not know {view.game.name}. It plays {', '.join(MODULES)}.")
        if not view.legal_actions():
            raise IllegalActionError("This seat has no decision to make.")
        decide: Callable[[Any, int], Order] = import_module(MODULES[view.game.name]).decide
        return decide(view, self.seed)
