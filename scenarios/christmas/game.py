"""`christmas-on-the-rhine`, as a Game."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Final, Literal

from scenarios.christmas import actions, decisions, knowledge, legality, planes, setup, storage
from scenarios.christmas.checks import DATA
from scenarios.christmas.choices import mission_choices
from scenarios.christmas.ending import ending, reason
from scenarios.christmas.mission import Mission, Terms
from scenarios.christmas.picture import mission_board
from scenarios.christmas.profiles import FOOT, NOBODY, SEATS
from scenarios.christmas.routes import costs_to
from scenarios.christmas.rulebook import MOST_UNITS, Rulebook
from scenarios.unported import OneStep
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Outcome
from umpire_ai.toolkit import SeatView
from umpire_ai.toolkit.data import Scenario, ScenarioOptions, advanced

# An order and a reaction at each of 14 hexes, a shot and a casualty from every enemy, and its own attack's aftermath.
MOST_DECISIONS_AN_ACTION: Final = 2 * 14 + 3 * MOST_UNITS + 20
# Each unit's, both whole decks', and the set-up or the end of a round counted as two more.
MOST_ACTIONS_A_ROUND: Final = MOST_UNITS + 2 * 8 + 2


class ChristmasOptions(ScenarioOptions):
    heavy_fog: bool = advanced(True, "The scenario's Heavy Fog. Without it, units may fire out to double range.")
    choose_losses: Literal["nobody", "both"] = advanced(
        "nobody", "Which sides pick the figures that fall, and where their units retreat to."
    )


class ChristmasOnTheRhine(Scenario[Mission, ChristmasOptions, Rulebook]):
    """1944: find four downed airmen in the snowy woods, and get them out before the enemy does. The shortest game."""

    Options = ChristmasOptions
    name = "christmas-on-the-rhine"
    title = "Christmas on the Rhine"
    rule_pages = (Path(__file__).parent / "rules" / "christmas-on-the-rhine.md",)
    seats: tuple[str, ...] = SEATS
    tensor_shape = planes.SHAPE
    data_files = DATA
    book_type = Rulebook
    uses_solver = False
    marks_reveals = True

    flow = OneStep(actions.VERBS, decisions.to_move, legality.legal_actions, decisions.apply)
    dump = staticmethod(storage.dump_mission)
    secrets = staticmethod(knowledge.secrets)
    redact = staticmethod(knowledge.redact)
    sample = staticmethod(knowledge.imagine)
    choices = staticmethod(mission_choices)
    board = staticmethod(mission_board)
    tensor = staticmethod(planes.mission_planes)

    def configure(self) -> None:
        self.terms = Terms(self.settings.heavy_fog, self.settings.choose_losses == "both")
        self.max_decisions = self.book.rounds * MOST_ACTIONS_A_ROUND * MOST_DECISIONS_AN_ACTION

    def set_up(self, seed: int, journal: list[Event] | None) -> Mission:
        mission = setup.blank_mission(self.book, self.terms, Dice.seeded(seed, self.name))
        mission.keep_journal(journal)
        setup.open_mission(mission)
        return mission

    def outcome(self, position: Mission) -> Outcome:
        """The winner scores the airmen who got out."""
        scores = tuple(position.airmen.profile.size * (seat == position.winner) for seat in range(2))
        winners = () if position.winner == NOBODY else (position.winner,)
        return Outcome(winners, reason(position), scores, ending(position))

    def returns(self, position: Mission) -> list[float]:
        return [0.0 if position.winner == NOBODY else 1.0 if seat == position.winner else -1.0 for seat in range(2)]

    def potential(self, view: SeatView[Mission]) -> float:
        """For the side that controls the airmen: a half, and up to a half more as they near its exit."""
        mission, airmen = view.known, view.known.airmen
        if airmen.side == NOBODY or airmen.hex < 0:
            return 0.0
        costs = costs_to(mission, FOOT, mission.ground.exits[airmen.side])
        lead = max(0.0, 1 - costs[airmen.hex] / costs[mission.ground.objective] / 2)
        return lead if view.seat == airmen.side else -lead

    def load(self, stored: dict[str, Any]) -> Mission:
        return storage.load_mission(self.book, self.terms, stored)
