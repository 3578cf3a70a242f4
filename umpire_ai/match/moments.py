"""Looking back over a match, as one seat lived through it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from umpire_ai.kernel.errors import UndoError
from umpire_ai.kernel.protocols import Game, State
from umpire_ai.match.history import Decision, Position, thaw


@dataclass(frozen=True, slots=True)
class Moment:
    events: int
    """How long the seat's journal then was."""
    decisions: int
    """How many decisions the seat had made."""
    state: Callable[[], State] = field(repr=False, compare=False)
    """Gives the umpire's state, secrets and all. Show a player only its `view(seat)`."""


def moments_of(game: Game, position: Position, seat: int) -> list[Moment]:
    moments, events, decisions = [], 0, 0
    for number, step in enumerate(position.steps):
        decisions += isinstance(step.cause, Decision) and step.seat == seat
        if seen := sum(seat in event.seen_by for event in step.events):
            events += seen
            moments.append(Moment(events, decisions, partial(_state_after, game, position, number)))
    return moments


def _state_after(game: Game, position: Position, number: int) -> State:
    snapshot = position.steps[number].snapshot
    if snapshot is None and number < len(position.steps) - 1:
        raise UndoError("That moment is too far back: only a saved match keeps them all.")
    return thaw(game, position.state if snapshot is None else snapshot)
