"""Checking that a match was played with the dice that it sealed.

The replay takes the solver's answers from the match's own record, so the check of the dice holds on any machine.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from typing import Any, Final, cast

import umpire_ai
from umpire_ai.kernel.errors import UmpireError
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, State
from umpire_ai.match.history import Decision, Position, Submission
from umpire_ai.match.journal import listen, start
from umpire_ai.match.reasons import REASON, REASONS
from umpire_ai.match.seal import OPENING, Sealed, seal_of
from umpire_ai.optimise.solver import Replay, watching

_UNCONFIRMED: Final = (
    " The dice are honest. Some of the solver's recorded choices are not those that it makes on this machine:"
    " they are legal, but the seal cannot vouch for them."
)


@dataclass(frozen=True, slots=True)
class Verification:
    seal_ok: bool
    """The seed and salt give the seal that was shown at the start."""
    replayed: bool
    """The match was played again from its seed."""
    matches: bool | None
    """That gave the same events and final state. None if it was not replayed."""
    reason: str
    solver_agrees: bool | None = None
    """This machine's solver gives every answer that the match recorded. None unless it `matches`."""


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
    played_on, running = dict.fromkeys(map(release_in, position.versions)), release_in(running_versions())
    if list(played_on) != [running]:
        cause = f"it was played on {' and '.join(played_on)}, and this is {running}"
        return Verification(seal_ok, False, None, f"{reason} The match cannot be re-simulated: {cause}.")
    agreed: list[bool] = []
    with watching() as unrecorded:
        difference = _first_difference(game, sealed.seed, position, agreed)
    if difference and unrecorded:
        cause = "its game does not record its solver's answers, which may be different here"
        return Verification(seal_ok, False, None, f"{reason} The match cannot be re-simulated: {cause}.")
    if difference:
        return Verification(seal_ok, True, False, f"{reason} Re-simulation differs {difference}.")
    reason += f" Re-simulation gives the same match.{'' if all(agreed) else _UNCONFIRMED}"
    return Verification(seal_ok, True, True, reason, all(agreed))


def release_in(versions: str) -> str:
    """The part of `running_versions` that fixes the rules."""
    return versions.partition(" with ")[0]


def _first_difference(game: Game, seed: int, position: Position, agreed: list[bool]) -> str | None:
    """`agreed` gains, for each recorded answer, whether this machine's solver gives it too."""
    first, *later = position.steps
    journal, decisions = Replay(first.events), 0
    try:
        state, _ = start(game, seed, journal)
    except UmpireError:
        return "in the set-up"
    if _rulings(journal) != _rulings(first.events):
        return "in the set-up"
    agreed += journal.agreed
    for step in later:
        # Other steps, such as a request to undo, belong to the match and leave the game as it is.
        if isinstance(step.cause, Decision | Submission):
            journal, decisions = Replay(step.events), decisions + isinstance(step.cause, Decision)
            if not _played(state, step.cause, journal) or _rulings(journal) != _rulings(step.events):
                return f"at decision {decisions}" if decisions else "in the set-up"
            agreed += journal.agreed
    return None if _as_stored(state.to_dict()) == _as_stored(position.state.to_dict()) else "in the last state"


def _played(state: State, cause: Decision | Submission, journal: Replay) -> bool:
    listen(state, journal)
    try:
        if isinstance(cause, Decision):
            state.apply(cause.action)
        else:
            cast(Any, state).submit(cause.seat, cause.form, _as_stored(cause.data))
    except UmpireError:
        return False
    return True


def _rulings(events: Iterable[Event]) -> Any:
    """The game's own events, without the match's."""
    own = [event for event in events if not event.kind.startswith("match_") and event.kind not in (REASON, REASONS)]
    return _as_stored([event.to_dict() for event in own])


def _as_stored(value: Any) -> Any:
    return json.loads(json.dumps(value))
