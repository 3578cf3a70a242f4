"""`christmas-on-the-rhine`, as a Game."""

from pathlib import Path
from typing import Any, Final, Literal

from scenarios.christmas.data.checks import DATA
from scenarios.christmas.data.ground import GRID
from scenarios.christmas.data.rulebook import FOOT, MOST_UNITS, NOBODY, SEATS, Rulebook
from scenarios.christmas.display.board import draw_board
from scenarios.christmas.display.observation import PLANES, observe
from scenarios.christmas.display.overlays import overlays_of, path_of
from scenarios.christmas.display.units import VOCABULARY, situation_of, units_of
from scenarios.christmas.position import OVER, STORAGE, UNKNOWN_CARD, Options, Position, new_position
from scenarios.christmas.rules.airmen import ending, reason
from scenarios.christmas.rules.movement import costs_to
from scenarios.christmas.rules.setup import open_game
from scenarios.christmas.steps.flow import FLOW
from umpire_ai import Outcome
from umpire_ai.toolkit import SeatView, deal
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


class ChristmasOnTheRhine(Scenario[Position, ChristmasOptions, Rulebook]):
    """1944: find four downed airmen in the snowy woods, and get them out before the enemy does. The shortest game."""

    Options = ChristmasOptions
    name = "christmas-on-the-rhine"
    title = "Christmas on the Rhine"
    rule_pages = (Path(__file__).parent / "rules" / "christmas-on-the-rhine.md",)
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
        self.max_decisions = self.book.rounds * MOST_ACTIONS_A_ROUND * MOST_DECISIONS_AN_ACTION

    def new_position(self) -> Position:
        return new_position(self.book, Options(self.settings.heavy_fog, self.settings.choose_losses == "both"))

    def outcome(self, position: Position) -> Outcome:
        """The winner scores the airmen who got out."""
        scores = tuple(position.airmen.profile.size * (seat == position.winner) for seat in range(2))
        winners = () if position.winner == NOBODY else (position.winner,)
        return Outcome(winners, reason(position), scores, ending(position))

    def goal(self, view: SeatView[Position]) -> str:
        own, enemy = (GRID.label(view.known.ground.exits[seat]) for seat in (view.seat, 1 - view.seat))
        return (
            f"To win, take control of the airmen and lead them off the map at {own}, with an escort there, before "
            f"round {self.book.rounds} ends. The enemy wants them at {enemy}. Anything else is a draw."
        )

    def potential(self, view: SeatView[Position]) -> float:
        """For the side that controls the airmen: a half, and up to a half more as they near its exit."""
        known, airmen = view.known, view.known.airmen
        if airmen.side == NOBODY or airmen.hex < 0:
            return 0.0
        costs = costs_to(known, FOOT, known.ground.exits[airmen.side])
        lead = max(0.0, 1 - costs[airmen.hex] / costs[known.ground.objective] / 2)
        return lead if view.seat == airmen.side else -lead

    def hide(self, known: Position, seat: int) -> None:
        """Only the enemy's hand is secret, and only until the end."""
        if known.step != OVER:
            enemy = known.armies[1 - seat]
            enemy.hand = [UNKNOWN_CARD] * len(enemy.hand)

    def guess(self, position: Position, seat: int) -> None:
        if position.step != OVER:
            enemy = position.armies[1 - seat]
            enemy.hand = sorted(deal(position.dice, position.unseen_cards(1 - seat), len(enemy.hand)))

    def secrets(self, position: Position, seat: int) -> dict[str, Any]:
        """A hand is no secret if it is empty, or if only one is possible."""
        hand = position.armies[1 - seat].hand
        cards = hand + position.unseen_cards(1 - seat)
        in_doubt = 0 < len(hand) < len(cards) and len(set(cards)) > 1
        return super().secrets(position, seat) | ({"enemy_hand": hand.copy()} if in_doubt else {})
