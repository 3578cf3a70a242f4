"""A base class for the position of a game in plain Python."""

from copy import copy, deepcopy
from typing import Any, Self

from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.events import Event
from umpire_ai.toolkit.journal import add_event

_UNCHANGING = (int, float, str, bool, type(None))


class Position:
    """Everything about a game in progress. Declare its fields in a dataclass, or in `__init__`.

    The rules fill in `game`, `dice` and `journal`. A class that must be fast can do without this base: it needs only
    `step`, `dice`, `journal`, and a `copy()` whose journal is None.
    """

    game: Any
    dice: Dice
    journal: list[Event] | None = None

    def copy(self) -> Self:
        twin, seen = copy(self), dict[int, Any]()
        twin.dice, twin.journal = self.dice.copy(), None
        for name, value in vars(self).items():
            if type(value) not in _UNCHANGING and name not in ("game", "dice", "journal"):
                setattr(twin, name, deepcopy(value, seen))
        return twin

    def tell(self, kind: str, text: str, *, rule: str = "", to: tuple[int, ...] | None = None, **data: Any) -> None:
        """Add an event to the journal, for the seats `to`, or for everyone. See `add_event`."""
        if self.journal is not None:
            seats = tuple(range(len(self.game.seats))) if to is None else to
            add_event(self.journal, self.dice, seats, kind, rule, text, data)
