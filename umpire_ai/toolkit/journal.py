"""Writing the journal."""

import re
from typing import Any, Final

from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.events import Event

_VOWEL_SOUND: Final = re.compile(r"(?!US|[Uu]ni|[Uu]s[eu]|[Oo]ne\b)[AEIOUaeiou]|8|1[18](?![0-9])|(HQ|MG|SS)\b")


def add_event(
    journal: list[Event],
    dice: Dice | None,
    seen_by: tuple[int, ...],
    kind: str,
    rules: str,
    text: str,
    data: dict[str, Any],
) -> None:
    """Append an event, with the dice rolled since the last one.

    So every roll must be told, to the seats that may know of it, before anything else is.
    `rules` are ids parted by spaces, the main one first. `reveals` and `heading` in `data` are the Event's.
    """
    ids = rules.split()
    reveals, heading = data.pop("reveals", False), data.pop("heading", False)
    rolls = dice.take_rolls() if dice else ()
    journal.append(Event(kind, ids[0] if ids else None, text, rolls, data, seen_by, tuple(ids[1:]), reveals, heading))


def clash(side: int, by: str, verb: str, on: str, origins: list[str], target: str | None) -> dict[str, Any]:
    """The `clash` in the data of an attack's event: who does what to whom, and from which hexes to which."""
    return {"side": side, "by": by, "verb": verb, "on": on, "from": origins, "to": target}


def counted(count: int, thing: str, things: str = "") -> str:
    """Such as `1 hit` or `3 hits`."""
    return f"{count} {thing if count == 1 else things or thing + 's'}"


def with_article(words: str) -> str:
    """Such as `an infantry team`, `a US company` or `an 800-point battle`."""
    return f"{'an' if _VOWEL_SOUND.match(words) else 'a'} {words}"
