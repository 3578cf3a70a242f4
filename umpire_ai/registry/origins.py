"""Remembering how a game or policy was loaded, so that a save can load it again."""

from collections import deque
from dataclasses import dataclass
from typing import Any, Final

_ATTRIBUTE: Final = "_umpire_origin"


@dataclass(frozen=True, slots=True)
class Origin:
    name: str
    options: dict[str, Any]
    seed: int = 0


# A slotted or compiled object takes neither an attribute nor a weak reference, so the latest are held here.
_held: deque[tuple[object, Origin]] = deque(maxlen=256)


def remember(made: object, origin: Origin) -> None:
    try:
        object.__setattr__(made, _ATTRIBUTE, origin)
    except (AttributeError, TypeError):
        _held.append((made, origin))


def origin_of(made: object) -> Origin | None:
    """None for an object that the registry did not make."""
    if isinstance(origin := getattr(made, "__dict__", {}).get(_ATTRIBUTE), Origin):
        return origin
    return next((origin for held, origin in tuple(_held) if held is made), None)
