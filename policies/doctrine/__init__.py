"""`doctrine`: a scripted commander for each of our games, which plays either side like a sensible wargamer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import Any, Final, Generic, NamedTuple, TypeVar

from policies.adviser import Adviser, Candidate
from umpire_ai.kernel.errors import IllegalActionError, OptionError
from umpire_ai.kernel.protocols import Game, View
from umpire_ai.toolkit import SeatView, Umpire

P = TypeVar("P")

# The package for each game. The `Adviser` in its `adviser` module gives doctrine's orders.
MODULES: Final = {
    "race-for-the-rhine": "policies.doctrine.rhine",
    "rhine-battle": "policies.doctrine.rhine",
    "race-for-victory": "policies.doctrine.race_for_victory",
    "christmas-on-the-rhine": "policies.doctrine.christmas",
    "toppling-the-reich": "policies.doctrine.toppling",
}
# The same for the `Adviser` that guides search.
GUIDES: Final = MODULES | {"race-for-the-rhine": "policies.brain", "rhine-battle": "policies.brain"}


class Order(NamedTuple):
    action: int
    reason: str


def sentence(view: Any, order: Order) -> str:
    """Empty for routine, such as picking the next platoon."""
    return f"{view.describe(order.action)}: {order.reason}." if order.reason else ""


class GameAdviser(ABC, Generic[P]):
    """Doctrine for a game whose position is a P. It is also search's `Adviser` for that game."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    @abstractmethod
    def decide(self, view: SeatView[P]) -> Order: ...

    @abstractmethod
    def candidates(self, view: SeatView[P]) -> Sequence[Sequence[int]]: ...

    @abstractmethod
    def plan_playout(self, known: P) -> Callable[[P], None]:
        """A function that plays on a position sampled from `known`, to a point that is fixed from `known`."""

    @abstractmethod
    def evaluate(self, state: Umpire[P], seat: int) -> float: ...

    def focus(self, view: SeatView[P]) -> SeatView[P]:
        return view

    def shortlist(self, view: SeatView[P], playouts: int) -> list[Candidate]:
        return [Candidate(actions) for actions in self.candidates(view)]

    def explain(self, view: SeatView[P], action: int) -> str | None:
        order = self.decide(view)
        return sentence(view, order) if action == order.action else None

    def playout_from(self, view: SeatView[P]) -> Callable[[Umpire[P]], None]:
        playout = self.plan_playout(view.known)

        def play_on(state: Umpire[P]) -> None:
            playout(state.position)
            state.refresh()

        return play_on


_module = cache(import_module)


def adviser_for(game: str, seed: int) -> Adviser | None:
    """Search's adviser for one of our games; None for any other."""
    return _module(GUIDES[game] + ".adviser").Adviser(seed) if game in GUIDES else None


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
            raise OptionError(
                f"Doctrine does not know {view.game.name}. It plays {', '.join(MODULES)}. "
                "Choose another policy, such as random or search."
            )
        if not view.legal_actions():
            raise IllegalActionError("This seat has no decision to make.")
        order: Order = _module(MODULES[view.game.name] + ".adviser").Adviser(self.seed).decide(view)
        return order
