"""Checking that a match was played with the dice that it sealed."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from typing import Any, cast

import umpire_ai
from umpire_ai.kernel.errors import UmpireError
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game
from umpire_ai.match.history import Decision, Position, Submission
from umpire_ai.match.journal import listen, start
from umpire_ai.match.reasons import REASON, REASONS
from umpire_ai.match.seal import CLOSING, OPENING, Sealed, seal_of


@dataclass(frozen=True, slots=True)
class Verification:
    seal_ok: bool
    """The seed and salt give the seal that was shown at the start."""
    replayed: bool
    """The match was played again from its seed."""
    matches: bool | None
    """That gave the same events and final state. None if it was not replayed."""
    reason: str


@cache
def running_versions() -> str:
    """The versions on which a seeded game depends."""
    try:
        solver = version("ortools")
    except PackageNotFoundError:
        solver = "absent"
    return f"umpire-ai {umpire_ai.__version__} with OR-Tools {solver}"


def verify(game: Game, sealed: Sealed, position: Position) -> Verification:
    shown = [event.data.get("seal") for event in position.steps[0].events if event.kind == OPENING]
    seal_ok = shown == [sealed.seal] == [seal_of(sealed.seed, sealed.salt)]
    reason = "The seed matches the seal." if seal_ok else "The seed does not match the seal."
    if position.versions != (running_versions(),):
        reason += (
            f" The match cannot be re-simulated: it was played on {' and '.join(position.versions)}, "
            f"and this is {running_versions()}."
        )
        return Verification(seal_ok, False, None, reason)
    if difference := _first_difference(game, sealed.seed, position):
        return Verification(seal_ok, True, False, f"{reason} Re-simulation differs {difference}.")
    return Verification(seal_ok, True, True, f"{reason} Re-simulation gives the same match.")


def _first_difference(game: Game, seed: int, position: Position) -> str | None:
    state, events = start(game, seed)
    decisions = 0
    for step in position.steps:
        try:
            if isinstance(step.cause, Decision):
                decisions += 1
                state.apply(step.cause.action)
            elif isinstance(step.cause, Submission):
                cast(Any, state).submit(step.cause.seat, step.cause.form, _as_stored(step.cause.data))
            same = _rulings(events) == _rulings(step.events)
        except UmpireError:
            same = False
        if not same:
            return f"at decision {decisions}" if decisions else "in the set-up"
        events = listen(state)
    return None if _as_stored(state.to_dict()) == _as_stored(position.state.to_dict()) else "in the last state"


def _rulings(events: Iterable[Event]) -> Any:
    return _as_stored([event.to_dict() for event in events if event.kind not in (OPENING, CLOSING, REASON, REASONS)])


def _as_stored(value: Any) -> Any:
    return json.loads(json.dumps(value))
