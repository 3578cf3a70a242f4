"""The JSON records inside a save: writing them, and trusting nothing when reading them."""

import json
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, cast

from umpire_ai.kernel.events import Event
from umpire_ai.match.games import GameRecord
from umpire_ai.match.history import Decision, Notice, Submission
from umpire_ai.match.packing import compress, encode
from umpire_ai.match.players import Recipe
from umpire_ai.match.seal import Sealed


@dataclass(frozen=True, slots=True)
class Setup:
    """What never changes."""

    game: GameRecord
    sealed: Sealed


@dataclass(frozen=True, slots=True)
class Head:
    """What each transaction replaces."""

    steps: int
    players: tuple[Recipe | None, ...]
    forced_undos: tuple[int, ...]
    versions: tuple[str, ...]
    away: tuple[int, ...] = ()
    conceded: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class StepRecord:
    cause: Decision | Submission | Notice | None
    events: tuple[Event, ...]


Record = TypeVar("Record", Setup, Head, StepRecord)


def dump(record: Setup | Head | StepRecord) -> bytes:
    return compress(encode(_plain(record)))


def parse(kind: type[Record], text: bytes) -> Record:
    """Raises ValueError unless `text` is such a record."""
    try:
        return cast(Record, _adapter(cast(type, kind)).validate_python(json.loads(text, parse_constant=_refuse)))
    except (ValueError, RecursionError):
        # The details could quote a secret.
        raise ValueError("a record is not in the form of a save") from None


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not JSON")


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    return [_plain(part) for part in value] if isinstance(value, tuple) else value


@cache
def _adapter(kind: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
