"""Leaving a game: handing a seat to the computer, conceding, and the result that a concession gives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, SupportsIndex, cast

from umpire_ai.kernel.board import Board
from umpire_ai.kernel.errors import IllegalActionError
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.facts import OrderFacts
from umpire_ai.kernel.protocols import Outcome, Policy, State, View
from umpire_ai.match.history import CONCESSION, PLAYER
from umpire_ai.match.players import Seating, player_title, policy_record, seat_phrase


def player_event(seats: Sequence[str], seat: int, policy: Policy | None) -> Event:
    name = record.name if (record := policy_record(policy)) else None
    text = f"{f'The computer ({player_title(name)})' if name else 'A person'} now plays {seat_phrase(seats[seat])}."
    return Event(PLAYER, None, text, data={"seat": seat, "player": name}, seen_by=tuple(range(len(seats))))


def concession_event(seats: Sequence[str], seat: int, seating: Seating) -> Event:
    text = f"The game is conceded by {seat_phrase(seats[seat])}."
    text += "" if seating.abandoned else " That seat cannot win, and stands still while the others play on."
    return Event(CONCESSION, None, text, data={"seat": seat}, seen_by=tuple(range(len(seats))), heading=True)


def after_concessions(state: State, seats: Sequence[str], seating: Seating) -> State:
    """The state itself, unless a concession ends the game or changes who has won it."""
    if not seating.conceded:
        return state
    left = [seat for seat in range(len(seats)) if seat not in seating.conceded]
    outcome = state.outcome
    if outcome is None and seating.abandoned:
        text = f"The game was conceded by {' and '.join(seat_phrase(seats[seat]) for seat in seating.conceded)}"
        outcome = Outcome(tuple(left) if len(left) == 1 else (), "conceded", (0.0,) * len(seats), text)
        returns = [float(seat in outcome.winners) for seat in range(len(seats))]
    elif outcome is None:
        return state
    else:
        outcome = replace(outcome, winners=tuple(seat for seat in outcome.winners if seat in left))
        returns = state.returns()
    ended = _EndedState(state, outcome, tuple(value if seat in left else -1.0 for seat, value in enumerate(returns)))
    return cast(State, ended)


class _Ended:
    """A state or view that a concession has ended. What it does not define comes from the game's own object."""

    _inner: Any
    to_move = -1

    def legal_actions(self) -> list[int]:
        return []

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._inner, name)


@dataclass(frozen=True)
class _EndedState(_Ended):
    _inner: State
    outcome: Outcome
    _returns: tuple[float, ...]
    is_over = True

    def apply(self, action: SupportsIndex) -> None:
        raise IllegalActionError("No action is legal: the game is over.")

    def returns(self) -> list[float]:
        return list(self._returns)

    def copy(self) -> "_EndedState":
        return replace(self, _inner=self._inner.copy())

    def view(self, seat: int) -> "_EndedView":
        return _EndedView(self._inner.view(seat))


@dataclass(frozen=True)
class _EndedView(_Ended):
    _inner: View

    def orders(self) -> list[OrderFacts]:
        return []

    def board(self) -> Board:
        return replace(self._inner.board(), prompt="", choices=(), forms={}, screen={}, spans={}, victory=None)
