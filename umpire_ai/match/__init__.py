"""A game in progress: its players, journal, undo and save file."""

from umpire_ai.match.consent import UndoRequest
from umpire_ai.match.hints import Hint
from umpire_ai.match.history import Decision
from umpire_ai.match.match import Match, play
from umpire_ai.match.moments import Moment
from umpire_ai.match.verify import Verification

__all__ = ["Decision", "Hint", "Match", "Moment", "UndoRequest", "Verification", "play"]
