"""A game in progress: its players, journal, undo and save file."""

from umpire_ai.match.advice import Hint
from umpire_ai.match.history import Decision
from umpire_ai.match.journal import Moment
from umpire_ai.match.match import Match, play
from umpire_ai.match.seal import Verification
from umpire_ai.match.undo import UndoRequest

__all__ = ["Decision", "Hint", "Match", "Moment", "UndoRequest", "Verification", "play"]
