"""A game in progress: its players, journal, undo and save file."""

from umpire_ai.match.advice import Hint
from umpire_ai.match.consent import UndoRequest
from umpire_ai.match.history import Decision
from umpire_ai.match.journal import Moment
from umpire_ai.match.match import Match, play
from umpire_ai.match.seal import Verification

__all__ = ["Decision", "Hint", "Match", "Moment", "UndoRequest", "Verification", "play"]
