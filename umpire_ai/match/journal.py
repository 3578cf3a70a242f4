"""Collecting a game's events, whether or not it keeps a journal."""

from typing import Any, cast

from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, State
from umpire_ai.registry.construct import accepts


def start(game: Game, seed: int, journal: list[Event] | None = None) -> tuple[State, list[Event]]:
    """A new state, and the events of its set-up, in `journal` if one is given."""
    events = [] if journal is None else journal
    if not accepts(game.new_state, "journal"):
        return game.new_state(seed), events
    return cast(Any, game).new_state(seed, journal=events), events


def listen(state: State, journal: list[Event] | None = None) -> list[Event]:
    """Give the state an empty journal, and return it."""
    events = [] if journal is None else journal
    if hasattr(state, "journal"):
        state.journal = events
    return events
