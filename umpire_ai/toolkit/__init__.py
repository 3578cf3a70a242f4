"""Write a game as a position and a set of steps. See docs/tutorial.md and docs/toolkit.md."""

from umpire_ai.kernel.dice import derive_seed
from umpire_ai.kernel.errors import did_you_mean
from umpire_ai.toolkit.board import Order, hex_at, hexes_of, in_use, labelled, marks_on, raised
from umpire_ai.toolkit.detection import Detection
from umpire_ai.toolkit.facts import labels_of
from umpire_ai.toolkit.hidden import HIDDEN, appear, deal, in_order_seen, unseen
from umpire_ai.toolkit.journal import add_event, clash, counted, with_article
from umpire_ai.toolkit.overlays import Overlays, areas_on, hex_asked
from umpire_ai.toolkit.planes import Planes
from umpire_ai.toolkit.position import Position
from umpire_ai.toolkit.rules import Rules
from umpire_ai.toolkit.steps import Automatic, Flow, Step, Verbs
from umpire_ai.toolkit.umpire import SeatView, Umpire

__all__ = [
    "HIDDEN",
    "Automatic",
    "Detection",
    "Flow",
    "Order",
    "Overlays",
    "Planes",
    "Position",
    "Rules",
    "SeatView",
    "Step",
    "Umpire",
    "Verbs",
    "add_event",
    "appear",
    "areas_on",
    "clash",
    "counted",
    "deal",
    "derive_seed",
    "did_you_mean",
    "hex_asked",
    "hex_at",
    "hexes_of",
    "in_order_seen",
    "in_use",
    "labelled",
    "labels_of",
    "marks_on",
    "raised",
    "unseen",
    "with_article",
]
