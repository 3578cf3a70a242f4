"""`toppling-the-reich`, as a Game."""

from __future__ import annotations

from math import tanh
from pathlib import Path
from typing import Annotated, Any, Final, Literal

from pydantic import Field

from scenarios.toppling import actions, decisions, legality, planes, storage
from scenarios.toppling.checks import DATA
from scenarios.toppling.choices import war_choices
from scenarios.toppling.deployment import lay_out
from scenarios.toppling.picture import war_board
from scenarios.toppling.rulebook import MOST_UNITS, TURNS, Rulebook
from scenarios.toppling.units import ALLIES, GERMANS, SEATS
from scenarios.toppling.victory import allied_lead, verdict, victory_points
from scenarios.toppling.war import Terms, War
from scenarios.unported import OneStep
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Outcome
from umpire_ai.toolkit import SeatView
from umpire_ai.toolkit.data import Scenario, ScenarioOptions, advanced

# A unit moves twice, and makes two attacks of its own at most; none of those takes 20 decisions.
MOST_DECISIONS_A_TURN: Final = MOST_UNITS * 50
# The lead in VP at which the potential is about three-quarters of its limit.
_BIG_LEAD: Final = 16


class TopplingOptions(ScenarioOptions):
    corps_reserves: bool = Field(True, description="Bonus rule: an HQ may send a whole corps to a battle, for 1 ASP.")
    rommel: bool = Field(
        True, description="Bonus rule: Rommel commands in Model's place. It is best with corps reserves."
    )
    variable_rail: bool = Field(True, description="Bonus rule: the Allies roll for the rail hexes that they repair.")
    turn_limit: Annotated[int, Field(ge=1, le=TURNS)] = advanced(
        TURNS, "The game is scored after this turn. Only the whole campaign is balanced."
    )
    choose_losses: Literal["nobody", "allies", "germans", "both"] = advanced(
        "nobody", "Which sides pick the units that lose steps. The umpire picks for the others."
    )


class TopplingTheReich(Scenario[War, TopplingOptions, Rulebook]):
    """1944-45: from Flanders to the Ruhr, by the board game's tables and bonus rules on a base game of our own."""

    Options = TopplingOptions
    name = "toppling-the-reich"
    title = "Toppling the Reich"
    rule_pages = (Path(__file__).parent / "rules" / "toppling-the-reich.md",)
    seats: tuple[str, ...] = SEATS
    tensor_shape = planes.SHAPE
    data_files = DATA
    book_type = Rulebook
    uses_solver = False
    marks_reveals = True

    flow = OneStep(actions.VERBS, decisions.to_move, legality.legal_actions, decisions.apply)
    dump = staticmethod(storage.dump_war)
    choices = staticmethod(war_choices)
    board = staticmethod(war_board)
    tensor = staticmethod(planes.war_planes)

    def configure(self) -> None:
        chosen = self.settings
        chooses = [chosen.choose_losses in (seat, "both") for seat in SEATS]
        self.terms = Terms(chosen.turn_limit, chosen.corps_reserves, chosen.rommel, chosen.variable_rail, chooses)
        self.max_decisions = (chosen.turn_limit + 1) * MOST_DECISIONS_A_TURN

    def set_up(self, seed: int, journal: list[Event] | None) -> War:
        war = War(self.book, self.terms, Dice.seeded(seed, self.name))
        war.keep_journal(journal)
        lay_out(war)
        rules = "TOP-2.1 TTR-09" + " TTR-12 TTR-13" * self.terms.rommel
        war.tell("set_up", rules, "Set-up: the Germans deploy first", heading=True)
        return war

    def outcome(self, position: War) -> Outcome:
        lead, scores = allied_lead(position), (victory_points(position, ALLIES), victory_points(position, GERMANS))
        winners = (ALLIES,) if lead > 0 else (GERMANS,) if lead else ()
        return Outcome(winners, "more_points" if lead else "equal_points", scores, verdict(position))

    def returns(self, position: War) -> list[float]:
        sign = max(-1, min(1, allied_lead(position)))
        return [float(sign), float(-sign)]

    def potential(self, view: SeatView[War]) -> float:
        lead = tanh(allied_lead(view.known) / _BIG_LEAD)
        return lead if view.seat == ALLIES else -lead

    def load(self, stored: dict[str, Any]) -> War:
        return storage.load_war(self.book, self.terms, stored)

    def secrets(self, position: War, seat: int) -> dict[str, Any]:
        """Every counter is in plain sight."""
        return {"dice": position.dice.origin}

    def redact(self, position: War, seat: int) -> War:
        return self.sample(position, seat, Dice())

    def sample(self, known: War, seat: int, dice: Dice) -> War:
        war = known.copy()
        war.dice = dice
        return war
