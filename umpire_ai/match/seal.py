"""Sealed dice: the seal that opens a match, the seed that closes it, and the check that the two agree.

The check replays the match with the solver's answers from its own record, so it holds on any machine.
"""

import json
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, version
from typing import Any, Final, cast

from umpire_ai.kernel.actions import whole_seed
from umpire_ai.kernel.dice import derive_seed
from umpire_ai.kernel.errors import UmpireError
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, Outcome, State
from umpire_ai.match.advice import REASON, REASONS
from umpire_ai.match.history import Decision, History, Submission, restore, retry_step
from umpire_ai.match.journal import listen, start
from umpire_ai.match.players import seat_phrase, seat_title
from umpire_ai.optimise.solver import Replay, watching
from umpire_ai.version import VERSION

OPENING: Final = "match_seal"
CLOSING: Final = "match_result"


@dataclass(frozen=True, slots=True)
class Sealed:
    seed: int
    salt: str
    seal: str

    @staticmethod
    def of(seed: int | None) -> "Sealed":
        if seed is None:
            seed, salt = secrets.randbits(128), secrets.token_hex(16)
        else:  # A chosen seed fixes the salt too, so that the whole journal repeats.
            seed = whole_seed(seed)
            salt = f"{derive_seed('salt', seed):032x}"
        return Sealed(seed, salt, seal_of(seed, salt))


def seal_of(seed: int, salt: str) -> str:
    return sha256(f"{salt}:{seed}".encode()).hexdigest()


def opening_event(sealed: Sealed, seats: Sequence[str]) -> Event:
    text = f"The dice are sealed, so that you can check at the end that nobody changed them. The seal is {sealed.seal}."
    return Event(OPENING, None, text, data={"seal": sealed.seal}, seen_by=tuple(range(len(seats))))


def closing_event(sealed: Sealed, seats: Sequence[str], outcome: Outcome, forced: Sequence[int]) -> Event:
    winners = " and ".join(seat_phrase(seats[seat]) for seat in outcome.winners)
    ending = outcome.text or outcome.reason.replace("_", " ")
    text = f"{f'Victory for {winners}' if winners else 'Nobody wins'}. {ending[:1].upper()}{ending[1:].rstrip('.')}."
    text += f" The seed was {sealed.seed} and the salt {sealed.salt}."
    if counts := [f"{seat_title(name)} {count}" for name, count in zip(seats, forced, strict=True) if count]:
        text += f" Forced undos: {', '.join(counts)}."
    data = {
        "winners": [int(seat) for seat in outcome.winners],
        "reason": outcome.reason,
        "text": outcome.text,
        "scores": [float(score) for score in outcome.scores],
        "seed": str(sealed.seed),  # As a number, JavaScript would round it.
        "salt": sealed.salt,
        "seal": sealed.seal,
        "forced_undos": list(forced),
    }
    return Event(CLOSING, None, text, data=data, seen_by=tuple(range(len(seats))), reveals=True)


_UNCONFIRMED: Final = (
    " The dice are honest. Some of the solver's recorded choices are not those that it makes on this machine:"
    " they are legal, but the seal cannot vouch for them."
)
_RETRIED: Final = " It is a second try, so it was played again only from there, with the dice that it then had."
_UNASKED: Final = " Choices that are slow to make, such as simulated hiding places, were only checked to be legal."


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
    """This machine's solver gives every recorded answer that it was asked for. None unless it `matches`."""


@cache
def running_versions() -> str:
    """The versions on which a seeded game depends."""
    try:
        solver = version("ortools")
    except PackageNotFoundError:
        solver = "absent"
    return f"umpire-ai {VERSION} with OR-Tools {solver}"


def verify(game: Game, sealed: Sealed, history: History) -> Verification:
    shown = [event.data.get("seal") for event in history.steps[0].events if event.kind == OPENING]
    seal_ok = shown == [sealed.seal] == [seal_of(sealed.seed, sealed.salt)]
    reason = "The seed matches the seal." if seal_ok else "The seed does not match the seal."
    played_on, running = dict.fromkeys(map(release_in, history.versions)), release_in(running_versions())
    if list(played_on) != [running]:
        cause = f"it was played on {' and '.join(played_on)}, and this is {running}"
        return Verification(seal_ok, False, None, f"{reason} The match cannot be re-simulated: {cause}.")
    agreed: list[bool | None] = []
    with watching() as unrecorded:
        difference = _first_difference(game, sealed.seed, history, agreed)
    if difference and unrecorded:
        cause = "its game does not record its solver's answers, which may be different here"
        return Verification(seal_ok, False, None, f"{reason} The match cannot be re-simulated: {cause}.")
    if difference:
        return Verification(seal_ok, True, False, f"{reason} Re-simulation differs {difference}.")
    reason += " Re-simulation gives the same match." + _UNCONFIRMED * (False in agreed) + _UNASKED * (None in agreed)
    reason += _RETRIED * bool(retry_step(history.steps))
    return Verification(seal_ok, True, True, reason, False not in agreed)


def release_in(versions: str) -> str:
    """The part of `running_versions` that fixes the rules."""
    return versions.partition(" with ")[0]


def _first_difference(game: Game, seed: int, history: History, agreed: list[bool | None]) -> str | None:
    """Replay the match, and say where it first differs; None if it does not.

    `agreed` gains, for each recorded answer of the solver, whether this machine's solver gives it too.
    """
    first, *later = history.steps[retry_step(history.steps) :]
    journal, decisions = Replay(first.events), 0
    try:
        state = restore(game, first.snapshot) if first.cause and first.snapshot else start(game, seed, journal)[0]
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
    return None if _as_stored(state.to_dict()) == _as_stored(history.state.to_dict()) else "in the last state"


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
