"""What a match remembers: each step with its events, and the state that they have led to."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Final, Literal, TypeVar, overload

from umpire_ai.kernel.errors import SaveError
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, State
from umpire_ai.match.players import Seating
from umpire_ai.match.snapshots import Packed

UNDO: Final = "match_undo"
PLAYER: Final = "match_player"
CONCESSION: Final = "match_concession"
RETRY: Final = "match_retry"
NOTICES: Final = (UNDO, PLAYER, CONCESSION, RETRY)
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
    """A step that is not part of the game, such as a request for an undo or a change of player."""

    seat: int
    notice: Literal["undo_asked", "undo_agreed", "undo_closed", "player", "concession", "retry"]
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
    implied: bool = False
    """It was made for the person, as part of an earlier order."""
    by_computer: bool = False
    """The computer chose it, for its own seat or for a person who had handed over."""

    @property
    def seat(self) -> int | None:
        """Whose decision or form it is."""
        return self.cause.seat if isinstance(self.cause, Decision | Submission) else None


@dataclass(frozen=True, slots=True)
class History:
    """All that play changes. A match replaces it in one assignment, so an interrupt cannot leave it half changed."""

    state: State
    steps: Sequence[Step]
    seating: Seating
    forced_undos: tuple[int, ...]
    versions: tuple[str, ...]
    """Those of the software that has played the steps."""
    stamp: str = ""
    """Names the transaction that saved this history."""


def retry_step(steps: Sequence[Step]) -> int:
    """The number of the step from which the match is a second try at another; 0 if it is not one."""
    causes = enumerate(step.cause for step in steps)
    return max((number for number, cause in causes if isinstance(cause, Notice) and cause.notice == "retry"), default=0)


def events_of(steps: Iterable[Step], seat: int | None) -> list[Event]:
    return [event for step in steps for event in step.events if seat is None or seat in event.seen_by]


def restore(game: Game, snapshot: State | Packed) -> State:
    """A new state to play on, made from the snapshot."""
    if not isinstance(snapshot, Packed):
        return snapshot.copy()
    text = snapshot.text()
    try:
        return game.state_from_dict(json.loads(text))
    except Exception as error:  # A game need not foresee every way in which a file can be wrong.
        raise SaveError(f"{game.name} cannot read a snapshot in the save: {error}") from error


def pack_all(history: History) -> None:
    """Compress every snapshot that is still a plain copy, and the present state."""
    previous, last = None, history.steps[-1]
    for number, step in enumerate(history.steps):
        if step is last and not isinstance(step.snapshot, Packed):
            step.snapshot = Packed.of(history.state.to_dict(), number, previous)
        elif step.snapshot is not None and not isinstance(step.snapshot, Packed):
            step.snapshot = Packed.of(step.snapshot.to_dict(), number, previous)
        previous = step.snapshot if isinstance(step.snapshot, Packed) else previous


T = TypeVar("T")


class Prefix(Sequence[T]):
    """An immutable sequence that can be extended in constant time: the start of a shared, append-only list."""

    __slots__ = ("_items", "_length")

    def __init__(self, items: list[T], length: int) -> None:
        self._items = items
        self._length = length

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        return islice(self._items, self._length)

    @overload
    def __getitem__(self, at: int) -> T: ...

    @overload
    def __getitem__(self, at: slice) -> Sequence[T]: ...

    def __getitem__(self, at: int | slice) -> T | Sequence[T]:
        places = range(self._length)[at]
        if isinstance(places, int):
            return self._items[places]
        if places.start == 0 and places.step == 1:
            return Prefix(self._items, len(places))
        return tuple([self._items[place] for place in places])


def extended(earlier: Sequence[T], item: T) -> Prefix[T]:
    """`earlier` with one more item. It is copied only if it has already been extended, as after an undo."""
    items = earlier._items if isinstance(earlier, Prefix) and len(earlier._items) == len(earlier) else list(earlier)
    items.append(item)
    return Prefix(items, len(items))
