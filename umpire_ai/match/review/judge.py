"""What a review needs to know about a game. A judge is an entry point with the game's name."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, cast

from umpire_ai.kernel.errors import OptionError
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, State, View
from umpire_ai.registry.finding import JUDGES, find, is_registered, last_seen

Actions = tuple[int, ...]
"""One whole order, such as the picking of a unit and then its move."""
Playout = Callable[[int, Sequence[Actions]], list[float]]
"""Samples the world with that number, plays each order out in it, and gives the seat's chance after each."""


class Episode(NamedTuple):
    """A game, or one battle of a campaign."""

    title: str
    first: int
    """The step after which it begins."""
    last: int | None
    """The step in which it ends; None if it has not."""
    seats: tuple[int, ...]
    """Those in it. The last is against the others."""
    winners: tuple[int, ...]


class Budget(NamedTuple):
    sieve: int
    """The short playouts that choose the finalists among all the decisions."""
    proof: int
    """The worlds in which each finalist is then played out at length."""


class Judge(Protocol):
    """`rivals`, `playout` and `reason` get only a View, so no secret can change the judgement of an order."""

    budget: Budget
    period: str
    """The game's word for a turn."""

    def battles(self, steps: Sequence[Sequence[Event]]) -> list[Episode] | None:
        """A campaign's battles, from each step's events. None for a game that is reviewed whole."""

    def turn(self, view: View) -> int:
        """0 during the set-up."""

    def unseen(self, state: State) -> str:
        """Why the dice and the orders of this episode cannot be judged; empty if they can."""

    def chance(self, state: State, seat: int, effort: float) -> float:
        """A quick opinion, by which a roll is weighed."""

    def forecast(self, state: State, seat: int, effort: float) -> float:
        """A more careful one, as a turn begins."""

    def usual_chance(self, state: State, action: int, seat: int, effort: float, seed: object) -> float | None:
        """The mean `chance` after the action, with other dice. None if it rolls none."""

    def rivals(self, view: View, action: int) -> list[Actions]:
        """The orders to compare it with."""

    def playout(self, view: View, long: bool) -> Playout: ...

    def reason(self, view: View, action: int, better: Actions) -> str: ...

    def redealt(self, state: State, seed: int) -> State:
        """The same position, with a future that follows from the seed alone."""


def has_judge(game: str) -> bool:
    return game in last_seen(JUDGES)


def judge_of(game: Game) -> Judge:
    if not is_registered(JUDGES, game.name):
        raise OptionError(
            f"{game.name} cannot be reviewed, since the computer has no way to tell who is winning it. "
            f"These can be: {', '.join(sorted(last_seen(JUDGES)))}."
        )
    return cast(Judge, find(JUDGES, game.name)(game))
