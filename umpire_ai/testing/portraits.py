"""States and views as plain values, to compare."""

from dataclasses import asdict
from typing import Any

from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, State, View
from umpire_ai.testing.faults import through_json


def stored(state: State) -> Any:
    return through_json(state.to_dict(), "State.to_dict()")


def portrait(view: View) -> dict[str, Any]:
    """All that a view shows."""
    legal = list(view.legal_actions())
    return {
        "seat": view.seat,
        "to_move": view.to_move,
        "decision": view.decision,
        "to_dict()": through_json(view.to_dict(), "View.to_dict()"),
        "legal_actions()": legal,
        "describe()": [view.describe(action) for action in legal],
        "tensor()": view.tensor().tolist(),
        "board()": through_json(view.board().to_dict(), "the board"),
    }


def portraits(game: Game, state: State) -> list[dict[str, Any]]:
    return [portrait(state.view(seat)) for seat in range(len(game.seats))]


def told(events: list[Event]) -> Any:
    return through_json([asdict(event) for event in events], "an event")
