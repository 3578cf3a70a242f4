"""Reporting a fault, with the seed and decision at which it shows."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from umpire_ai.kernel.errors import UmpireError


class ConformanceError(UmpireError, AssertionError):
    """A game breaks the protocols."""

    fault: str = ""
    """The kind of fault, such as `legality` or `leak`."""
    seed: int = 0
    """As given to `new_state`."""
    decision: int = 0
    """How many decisions had been made, by all seats."""


class FaultError(Exception):
    """A fault's kind and description, on their way to `checking`."""


@contextmanager
def checking(game: object, seed: int, decision: int) -> Iterator[None]:
    """Turn a fault, or any exception from the game, into a ConformanceError."""
    try:
        yield
    except ConformanceError:
        raise
    except Exception as cause:
        found = isinstance(cause, FaultError)
        fault, detail = cause.args if found else ("crash", f"{type(cause).__name__}: {cause}")
        name = getattr(game, "name", type(game).__name__)
        error = ConformanceError(f"{name} fails on {fault}: {detail} (seed {seed}, decision {decision})")
        error.fault, error.seed, error.decision = fault, seed, decision
        raise error from (cause.__cause__ if found else cause)


@contextmanager
def blaming(fault: str, doing: str) -> Iterator[None]:
    """Report an exception from the game as this kind of fault."""
    try:
        yield
    except FaultError:
        raise
    except Exception as cause:
        raise FaultError(fault, f"{doing} raised {type(cause).__name__}: {cause}") from cause


def require(sound: object, fault: str, detail: str) -> None:
    if not sound:
        raise FaultError(fault, detail)


def require_same(found: Any, expected: Any, fault: str, detail: str) -> None:
    if found != expected:
        raise FaultError(fault, f"{detail}: {_difference(found, expected, '')}")


def through_json(value: Any, what: str) -> Any:
    """A detached copy of `value`, as JSON gives it back."""
    with blaming("serialisation", f"writing {what} as JSON"):
        return json.loads(json.dumps(value, allow_nan=False))


def _difference(found: Any, expected: Any, path: str) -> str:
    """Where two JSON values first differ."""
    if isinstance(found, dict) and isinstance(expected, dict) and found.keys() == expected.keys():
        key = next(key for key in found if found[key] != expected[key])
        return _difference(found[key], expected[key], f"{path}.{key}" if path else str(key))
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        place = next(place for place, part in enumerate(found) if part != expected[place])
        return _difference(found[place], expected[place], f"{path}[{place}]")
    return f"{path or 'it'} is {repr(found)[:200]}, not {repr(expected)[:200]}"
