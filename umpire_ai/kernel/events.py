"""What the umpire says."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from umpire_ai.kernel.errors import DataError

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Event:
    """One ruling or happening, with its rule, its dice and a sentence."""

    kind: str
    rule: str | None
    text: str
    rolls: tuple[int, ...] = ()
    data: dict[str, Any] = field(default_factory=dict)
    """JSON-safe. A `board` key holds a `Board.to_dict()` to show beside the text.

    A `hand_over` key names one of the board's spans, which the seat has just chosen to leave to the computer."""
    seen_by: tuple[int, ...] = ()
    """The seats that may see it, for good. Empty for the umpire's own notes."""
    also: tuple[str, ...] = ()
    """Further rules that the ruling applied."""
    reveals: bool = False
    """It tells its seats a secret, or an outcome that a secret could have changed. Undoing it must be forced."""
    heading: bool = False
    """It opens a part of the journal: a day, a battle, a turn."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "rule": self.rule,
            "text": self.text,
            "rolls": list(self.rolls),
            "data": self.data,
            "seen_by": list(self.seen_by),
            "also": list(self.also),
            "reveals": self.reveals,
            "heading": self.heading,
        }

    @staticmethod
    def from_dict(stored: dict[str, Any]) -> "Event":
        """The event that `to_dict` stored. Keys with defaults may be left out, and unknown ones are ignored."""
        try:
            tuples = {key: tuple(stored[key]) for key in ("rolls", "seen_by", "also") if key in stored}
            return from_known(Event, stored, **tuples)
        except TypeError as fault:
            raise DataError(f"This is not a stored event: {fault}.") from None


def from_known(kind: type[T], stored: Mapping[str, Any], **read: Any) -> T:
    """A dataclass from the keys that are its fields: a later release may have added others."""
    names = cast(Any, kind).__dataclass_fields__
    return kind(**{key: value for key, value in {**stored, **read}.items() if key in names})
