"""Looking back over a match, as one seat lived through it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from umpire_ai.kernel.protocols import State


@dataclass(frozen=True, slots=True)
class Moment:
    events: int
    """How long the seat's journal then was."""
    decisions: int
    """How many decisions the seat had made."""
    state: Callable[[], State] = field(repr=False, compare=False)
    """Gives the umpire's state, secrets and all. Show a player only its `view(seat)`."""
