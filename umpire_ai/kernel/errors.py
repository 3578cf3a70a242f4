"""The errors that the library raises on purpose."""

from collections.abc import Iterable
from difflib import get_close_matches


class UmpireError(Exception):
    """Base of every error raised on purpose. Its message names the cause and, if there is one, the fix."""


class IllegalActionError(UmpireError):
    """The action is not among the legal ones. Nothing has changed."""


class OptionError(UmpireError):
    """An unknown game, policy, seat or option, or a value that an option cannot take."""


class DataError(UmpireError):
    """A data file, roster or stored state cannot be used."""


class FormError(UmpireError):
    """A submitted form is unknown, not open to the seat, or wrongly filled in. Nothing has changed."""


class PluginError(UmpireError):
    """A game, policy or command is known by name, but its code cannot be imported."""


class SaveError(UmpireError):
    """A save cannot be read or written. The file and the match are as they were."""


class UndoError(UmpireError):
    """The seat cannot take back a decision. Nothing has changed."""


class UndoNeedsForceError(UndoError):
    """The seat has learnt something since its decision, so only a forced undo can take it back."""


class UndoNeedsConsentError(UndoNeedsForceError):
    """The undo would take back another person's decisions. Ask them, or as the host, force it."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to follow a complaint about `word`: the nearest known name, or else all of them."""
    names = list(known)
    close = get_close_matches(word, names, n=1)
    return f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(names)}."
