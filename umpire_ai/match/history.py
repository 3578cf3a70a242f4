"""What a match remembers: each step, and the position that the steps have led to."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal

from umpire_ai.kernel.errors import SaveError
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, State
from umpire_ai.match.packing import Packed
from umpire_ai.match.players import Seating

UNDO: Final = "match_undo"
PLAYER: Final = "match_player"
CONCESSION: Final = "match_concession"
NOTICES: Final = (UNDO, PLAYER, CONCESSION)
"""The kinds of event that are about the players, and not the game. No undo removes them."""


@dataclass(frozen=True, slots=True)
class Decision:
    seat: int
    action: int
    sentence: str
    """As the seat's view described the action. It may be a secret from the other seats."""


@dataclass(frozen=True, slots=True)
class Submission:
    seat: int
    form: str
    data: Any


@dataclass(frozen=True, slots=True)
class Notice:
    """Business among the players, which leaves the game's state alone."""

    seat: int
    notice: Literal["undo_asked", "undo_agreed", "undo_closed", "player", "concession"]
    asked: tuple[int, ...] = ()
    """With `choices_only`, the terms of a request for an undo."""
    choices_only: bool = False


@dataclass(slots=True)
class Step:
    """A decision, a form, a notice or the set-up, with all that followed from it."""

    cause: Decision | Submission | Notice | None
    events: tuple[Event, ...]
    snapshot: State | Packed | None = None
    """The state afterwards: a plain copy until the match is saved."""

    @property
    def seat(self) -> int | None:
        """Whose decision or form it is."""
        return self.cause.seat if isinstance(self.cause, Decision | Submission) else None


@dataclass(frozen=True, slots=True)
class Position:
    """All that play changes. A match swaps one for the next in a single assignment."""

    state: State
    steps: Sequence[Step]
    seating: Seating
    forced_undos: tuple[int, ...]
    versions: tuple[str, ...]
    """Those of the software that has played the steps."""
    stamp: str = ""
    """Names the transaction that saved this position."""


def events_of(steps: Iterable[Step], seat: int | None) -> list[Event]:
    return [event for step in steps for event in step.events if seat is None or seat in event.seen_by]


def thaw(game: Game, snapshot: State | Packed) -> State:
    """A state to play on, leaving the snapshot as it is."""
    if not isinstance(snapshot, Packed):
        return snapshot.copy()
    text = snapshot.text()
    try:
        return game.state_from_dict(json.loads(text))
    except Exception as error:  # A game need not foresee every way in which a file can be wrong.
        raise SaveError(f"{game.name} cannot read a snapshot in the save: {error}") from error


def pack_all(position: Position) -> None:
    """Pack every snapshot that is still a plain copy, and the present state."""
    previous, last = None, position.steps[-1]
    for number, step in enumerate(position.steps):
        if step is last and not isinstance(step.snapshot, Packed):
            step.snapshot = Packed.of(position.state.to_dict(), number, previous)
        elif step.snapshot is not None and not isinstance(step.snapshot, Packed):
            step.snapshot = Packed.of(step.snapshot.to_dict(), number, previous)
        previous = step.snapshot if isinstance(step.snapshot, Packed) else previous
