"""Round robins, gauntlets and suites between policies, on paired seeds. See docs/arena.md."""

from umpire_ai.arena.plan import Forfeit, Row
from umpire_ai.arena.results import Ending, Pairing, Results, SeatScore, Standing
from umpire_ai.arena.run_folder import read_results, read_rows, replay
from umpire_ai.arena.suites import Suite, list_suites
from umpire_ai.arena.tournament import run, run_suite

__all__ = [
    "Ending",
    "Forfeit",
    "Pairing",
    "Results",
    "Row",
    "SeatScore",
    "Standing",
    "Suite",
    "list_suites",
    "read_results",
    "read_rows",
    "replay",
    "run",
    "run_suite",
]
