"""Sealed dice, and the events with which a match opens and closes."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Final

from umpire_ai.kernel.actions import whole_seed
from umpire_ai.kernel.dice import derive_seed
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Outcome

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
    text = f"The dice are sealed: {sealed.seal}."
    return Event(OPENING, None, text, data={"seal": sealed.seal}, seen_by=tuple(range(len(seats))))


def closing_event(sealed: Sealed, seats: Sequence[str], outcome: Outcome, forced: Sequence[int]) -> Event:
    winners = " and ".join(seats[seat] for seat in outcome.winners)
    ending = outcome.text or outcome.reason.replace("_", " ")
    text = f"{f'Victory for {winners}' if winners else 'Nobody wins'}: {ending.rstrip('.')}."
    text += f" The seed was {sealed.seed} and the salt {sealed.salt}."
    if counts := [f"{name} {count}" for name, count in zip(seats, forced, strict=True) if count]:
        text += f" Forced undos: {', '.join(counts)}."
    data = {
        "winners": [int(seat) for seat in outcome.winners],
        "reason": outcome.reason,
        "scores": [float(score) for score in outcome.scores],
        "seed": str(sealed.seed),  # As a number, JavaScript would round it.
        "salt": sealed.salt,
        "seal": sealed.seal,
        "forced_undos": list(forced),
    }
    return Event(CLOSING, None, text, data=data, seen_by=tuple(range(len(seats))), reveals=True)
