"""An automated umpire and AI opponent for wargames. docs/promises.md says what is public."""

from types import FunctionType

from umpire_ai.kernel.board import Board, Choice, Counter, Hex, Look, Mark, Panel, Status, Victory
from umpire_ai.kernel.coaching import Coaching
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import (
    DataError,
    FormError,
    IllegalActionError,
    OptionError,
    PluginError,
    SaveError,
    UmpireError,
    UndoError,
    UndoNeedsConsentError,
    UndoNeedsForceError,
)
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.facts import FactsView, Goal, OrderFacts, Situation, UnitFacts, Vocabulary, WeaponFacts
from umpire_ai.kernel.groups import Group
from umpire_ai.kernel.overlays import Area, MovePath, Overlay, OverlayView, Risk
from umpire_ai.kernel.protocols import Game, Outcome, Policy, State, View
from umpire_ai.match import Decision, Hint, Match, Moment, UndoRequest, Verification, play
from umpire_ai.registry import game_options, list_games, list_policies, load_game, load_policy
from umpire_ai.version import VERSION

__version__ = VERSION


def build() -> str:
    """`compiled` if mypyc compiled this install, else `pure`. Both play the same games."""
    return "pure" if isinstance(Dice.roll, FunctionType) else "compiled"


__all__ = [
    "Area",
    "Board",
    "Choice",
    "Coaching",
    "Counter",
    "DataError",
    "Decision",
    "Dice",
    "Event",
    "FactsView",
    "FormError",
    "Game",
    "Goal",
    "Group",
    "Hex",
    "Hint",
    "IllegalActionError",
    "Look",
    "Mark",
    "Match",
    "Moment",
    "MovePath",
    "OptionError",
    "OrderFacts",
    "Outcome",
    "Overlay",
    "OverlayView",
    "Panel",
    "PluginError",
    "Policy",
    "Risk",
    "SaveError",
    "Situation",
    "State",
    "Status",
    "UmpireError",
    "UndoError",
    "UndoNeedsConsentError",
    "UndoNeedsForceError",
    "UndoRequest",
    "UnitFacts",
    "Verification",
    "Victory",
    "View",
    "Vocabulary",
    "WeaponFacts",
    "__version__",
    "build",
    "game_options",
    "list_games",
    "list_policies",
    "load_game",
    "load_policy",
    "play",
]
