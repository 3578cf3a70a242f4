"""`race-for-victory`, as a Game."""

from pathlib import Path
from typing import Annotated, Any, Final, Literal

from pydantic import Field

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory.data.checks import DATA
from scenarios.race_for_victory.data.ground import GRID
from scenarios.race_for_victory.data.rulebook import MOST_IN_A_FORMATION, MOST_UNITS, NATO, SEATS, SOVIETS, Rulebook
from scenarios.race_for_victory.display.board import OFFER_FORM, draw_board
from scenarios.race_for_victory.display.observation import PLANES, observe
from scenarios.race_for_victory.display.overlays import overlays_of, path_of
from scenarios.race_for_victory.display.units import VOCABULARY, situation_of, units_of
from scenarios.race_for_victory.position import STORAGE, Options, Position, new_position
from scenarios.race_for_victory.rules import victory
from scenarios.race_for_victory.rules.setup import open_game
from scenarios.race_for_victory.steps.flow import FLOW
from umpire_ai import FormError, Outcome
from umpire_ai.toolkit import SeatView
from umpire_ai.toolkit.data import Scenario, ScenarioOptions, advanced

# Each unit has a few orders and a reaction at each hex that it enters, and every enemy may fire once.
MOST_DECISIONS_A_CHIT: Final = MOST_IN_A_FORMATION * 30 + MOST_UNITS
# By seat.
GOALS: Final = (
    "To win, have no Soviet ground unit west of the Rhine when the game ends. A bridgehead of your own five hexes deep "
    "on the east bank makes it a major victory.",
    "To win, have a bridgehead west of the Rhine when the game ends: all of Dattenberg, or five hexes deep. Clearing "
    "the east bank and holding two western villages makes it a major victory.",
)


class RaceOptions(ScenarioOptions):
    turn_limit: Annotated[int, Field(ge=1, le=200)] = Field(24, description="The game is scored after this turn.")
    infantry: bool = Field(True, description="Optional rule: only HE attacks infantry.")
    artillery: bool = Field(True, description="Optional rule: Supreme HQ assigns missions, and one is fired a chit.")
    bridges: bool = Field(True, description="Optional rule: airstrikes may bring bridges down.")
    opportunity_fire: Literal["auto", "nato", "soviets", "both"] = advanced(
        "auto", "Which sides are asked at each hex of an enemy's move. The others fire by standing orders."
    )
    reduced_hq: Literal["subtract", "add"] = advanced(
        "subtract", "What a reduced HQ does to its roll for a mission. The scenario subtracts 1, which helps it."
    )


class RaceForVictory(Scenario[Position, RaceOptions, Rulebook]):
    """1985: Soviet paratroops hold a Rhine bridge, and both armies rush in as their chits come out of the cup."""

    Options = RaceOptions
    name = "race-for-victory"
    title = "A Race for Victory"
    rule_pages = (Path(__file__).parent / "rules" / "race-for-victory.md",)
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

    begin = staticmethod(open_game)
    board = staticmethod(draw_board)
    overlays = staticmethod(overlays_of)
    path = staticmethod(path_of)
    units = staticmethod(units_of)
    situation = staticmethod(situation_of)
    observe = staticmethod(observe)

    def configure(self) -> None:
        self.max_decisions = (self.settings.turn_limit + 1) * self.book.most_draws * MOST_DECISIONS_A_CHIT

    def new_position(self) -> Position:
        return new_position(self.book, Options(self.settings))

    def outcome(self, position: Position) -> Outcome:
        level = victory.victory_level(position)
        winners = (NATO,) if level > 0 else (SOVIETS,) if level else ()
        reason = victory.level_name(level).lower().replace(" ", "_")
        return Outcome(winners, reason, (level, -level), victory.verdict(position))

    def returns(self, position: Position) -> list[float]:
        level = victory.victory_level(position)
        return [level / victory.DECISIVE, -level / victory.DECISIVE]

    def goal(self, view: SeatView[Position]) -> str:
        return f"{GOALS[view.seat]} A weapon reads dice/hit number/range."

    def potential(self, view: SeatView[Position]) -> float:
        known = view.known
        level = victory.victory_level(known) / victory.DECISIVE
        lead = (level + victory.losses(known, SOVIETS) - victory.losses(known, NATO)) / 2 if known.turn else 0.0
        return lead if view.seat == NATO else -lead

    def load(self, stored: dict[str, Any]) -> Position:
        position = super().load(stored)
        position.redraw_clutter()
        return position

    def hide(self, known: Position, seat: int) -> None:
        """Besides the dice, which also decide the draws from the cup, only the enemy's objectives are secret."""
        for formation in known.formations:
            if formation.kind.side != seat:
                formation.objective = -1
        if known.active >= 0 and known.acting.kind.side != seat:
            known.waypoint = -1

    def guess(self, position: Position, seat: int) -> None:
        """An enemy order that opportunity fire has interrupted needs some objective, so that it can be finished."""
        if 0 <= position.posture < act.STAND and position.waypoint < 0:
            position.waypoint = position.acting.objective = position.ground.bridgehead[0]

    def secrets(self, position: Position, seat: int) -> dict[str, Any]:
        return {"dice": position.dice.state, "order_of_the_cup": position.dice.origin}

    def submit(self, position: Position, seat: int, form: str, data: Any) -> None:
        if form != OFFER_FORM or not victory.may_offer(position):
            raise FormError(f"The form {form!r} is not open. {OFFER_FORM!r} is, during a turn with no offer yet made.")
        if data:
            raise FormError(f"The form {OFFER_FORM!r} has no fields, so give it an empty object.")
        victory.offer_to_stop(position, seat)
