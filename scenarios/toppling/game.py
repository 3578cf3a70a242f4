"""`toppling-the-reich`, as a Game."""

from math import tanh
from pathlib import Path
from typing import Any, Final

from scenarios.toppling.data.checks import DATA
from scenarios.toppling.data.ground import GRID
from scenarios.toppling.data.rulebook import ALLIES, GERMANS, MOST_UNITS, SEATS, Rulebook
from scenarios.toppling.data.schema import TopplingOptions
from scenarios.toppling.display.board import draw_board
from scenarios.toppling.display.groups import movers, moves_toward
from scenarios.toppling.display.observation import PLANES, observe
from scenarios.toppling.display.overlays import overlays_of, path_of
from scenarios.toppling.display.units import VOCABULARY, situation_of, units_of
from scenarios.toppling.position import STORAGE, Position
from scenarios.toppling.rules.turn import set_up
from scenarios.toppling.rules.victory import allied_lead, verdict, victory_points
from scenarios.toppling.steps.flow import FLOW
from umpire_ai import Outcome
from umpire_ai.toolkit import SeatView
from umpire_ai.toolkit.data import Scenario

# In a turn a unit moves and attacks at most twice each. A move takes 2 decisions, and an attack fewer than 20.
MOST_DECISIONS_A_TURN: Final = MOST_UNITS * 50
# With a lead of this many VP, `potential` is about 0.75.
_BIG_LEAD: Final = 16


class TopplingTheReich(Scenario[Position, TopplingOptions, Rulebook]):
    """1944-45: from the Meuse to the Ruhr, by the board game's tables and bonus rules on a base game of our own."""

    Options = TopplingOptions
    name = "toppling-the-reich"
    title = "Toppling the Reich"
    rule_pages = (Path(__file__).parent / "rules" / "toppling-the-reich.md",)
    glossary = (Path(__file__).parent / "rules" / "terms.toml",)
    seats: tuple[str, ...] = SEATS
    grid = GRID
    flow = FLOW
    planes = PLANES
    vocabulary = VOCABULARY
    storage = STORAGE
    data_files = DATA
    book_type = Rulebook
    uses_solver = False
    marks_reveals = True

    begin = staticmethod(set_up)
    board = staticmethod(draw_board)
    overlays = staticmethod(overlays_of)
    path = staticmethod(path_of)
    units = staticmethod(units_of)
    situation = staticmethod(situation_of)
    observe = staticmethod(observe)
    group = staticmethod(movers)
    toward = staticmethod(moves_toward)

    def configure(self) -> None:
        self.max_decisions = (self.settings.turn_limit + 1) * MOST_DECISIONS_A_TURN

    def new_position(self) -> Position:
        return Position(self.book, self.settings)

    def outcome(self, position: Position) -> Outcome:
        lead, scores = allied_lead(position), (victory_points(position, ALLIES), victory_points(position, GERMANS))
        winners = (ALLIES,) if lead > 0 else (GERMANS,) if lead else ()
        return Outcome(winners, "more_points" if lead else "equal_points", scores, verdict(position))

    def goal(self, view: SeatView[Position]) -> str:
        return (
            f"To win, have more victory points (VP) after turn {self.settings.turn_limit}. They come from the cities "
            "that you hold, and from enemy corps destroyed. The Allies attack from the west. A counter's 20-5 is "
            "its strength and its movement points. In a battle's result, A and D are the steps that the attacker or "
            "the defender loses, Ex steps that both lose, R the loser's retreat and DR the defender's, S a stalemate "
            "and Bkth a breakthrough. Attacks cost supply points (ASPs)."
        )

    def potential(self, view: SeatView[Position]) -> float:
        lead = tanh(allied_lead(view.known) / _BIG_LEAD)
        return lead if view.seat == ALLIES else -lead

    def load(self, stored: dict[str, Any]) -> Position:
        position = super().load(stored)
        position.count_stacks()
        return position
