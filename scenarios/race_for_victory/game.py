"""`race-for-victory`, as a Game."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any, Final, Literal

from pydantic import Field

from scenarios.race_for_victory import actions, decisions, knowledge, legality, planes, setup, storage, turn
from scenarios.race_for_victory.checks import DATA
from scenarios.race_for_victory.choices import race_choices
from scenarios.race_for_victory.picture import OFFER_FORM, may_offer, race_board
from scenarios.race_for_victory.profiles import NATO, SEATS, SOVIETS
from scenarios.race_for_victory.race import Race, Terms
from scenarios.race_for_victory.rulebook import MOST_IN_A_FORMATION, MOST_UNITS, Rulebook
from scenarios.race_for_victory.victory import DECISIVE, level_name, losses, standing
from scenarios.unported import OneStep
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import FormError
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Outcome
from umpire_ai.toolkit import SeatView
from umpire_ai.toolkit.data import Scenario, ScenarioOptions, advanced

# Each unit's own few orders and a reaction at each hex that it enters, and a shot from every enemy.
MOST_DECISIONS_A_CHIT: Final = MOST_IN_A_FORMATION * 30 + MOST_UNITS
_ASKS: Final = ("auto", "nato", "soviets", "both")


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


class RaceForVictory(Scenario[Race, RaceOptions, Rulebook]):
    """1985: Soviet paratroops hold a Rhine bridge, and both armies rush in as their chits come out of the cup."""

    Options = RaceOptions
    name = "race-for-victory"
    title = "A Race for Victory"
    rule_pages = (Path(__file__).parent / "rules" / "race-for-victory.md",)
    seats: tuple[str, ...] = SEATS
    tensor_shape = planes.SHAPE
    data_files = DATA
    book_type = Rulebook
    uses_solver = False
    marks_reveals = True

    flow = OneStep(actions.VERBS, decisions.to_move, legality.legal_actions, decisions.apply)
    dump = staticmethod(storage.dump_race)
    redact = staticmethod(knowledge.redact)
    choices = staticmethod(race_choices)
    board = staticmethod(race_board)
    tensor = staticmethod(planes.race_planes)

    def configure(self) -> None:
        chosen = self.settings
        modifier, asks = 1 if chosen.reduced_hq == "add" else -1, _ASKS.index(chosen.opportunity_fire)
        self.terms = Terms(chosen.turn_limit, chosen.infantry, chosen.artillery, chosen.bridges, modifier, asks)
        self.max_decisions = (chosen.turn_limit + 1) * self.book.most_draws * MOST_DECISIONS_A_CHIT

    def set_up(self, seed: int, journal: list[Event] | None) -> Race:
        race = setup.blank_race(self.book, self.terms, Dice.seeded(seed, self.name))
        race.keep_journal(journal)
        text = "Set-up: Soviet paratroops hold Dattenberg, and everyone else is still on the road"
        race.tell("set_up", "RFV-01 RFV-02 RFV-05", text, heading=True)
        setup.go_on(race)
        return race

    def outcome(self, position: Race) -> Outcome:
        level = standing(position)
        winners = (NATO,) if level > 0 else (SOVIETS,) if level else ()
        return Outcome(winners, level_name(level).lower().replace(" ", "_"), (level, -level), turn.ending(position))

    def returns(self, position: Race) -> list[float]:
        level = standing(position)
        return [level / DECISIVE, -level / DECISIVE]

    def potential(self, view: SeatView[Race]) -> float:
        race = view.known
        lead = (standing(race) / DECISIVE + losses(race, SOVIETS) - losses(race, NATO)) / 2 if race.turn else 0.0
        return lead if view.seat == NATO else -lead

    def load(self, stored: dict[str, Any]) -> Race:
        return storage.load_race(self.book, self.terms, stored)

    def secrets(self, position: Race, seat: int) -> dict[str, Any]:
        return knowledge.secrets(position)

    def sample(self, known: Race, seat: int, dice: Dice) -> Race:
        return knowledge.imagine(known, dice)

    def submit(self, position: Race, seat: int, form: str, data: Any) -> None:
        if form != OFFER_FORM or not may_offer(position):
            raise FormError(f"The form {form!r} is not open. {OFFER_FORM!r} is, during a turn with no offer yet made.")
        if data:
            raise FormError(f"The form {OFFER_FORM!r} has no fields, so give it an empty object.")
        turn.offer_to_stop(position, seat)
