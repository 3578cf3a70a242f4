"""Round robins between policies, on paired seeds. See docs/arena.md."""

from umpire_ai.arena.plan import Forfeit, Row
from umpire_ai.arena.results import Pairing, Results, SeatScore, Standing
from umpire_ai.arena.run_folder import read_results, read_rows, replay
from umpire_ai.arena.tournament import run

__all__ = [
    "Forfeit",
    "Pairing",
    "Results",
    "Row",
    "SeatScore",
    "Standing",
    "read_results",
    "read_rows",
    "replay",
    "run",
]
