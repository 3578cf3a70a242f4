"""Search's adviser in the Rhine games: the brain in a battle, and the planner on the campaign map."""

from collections.abc import Callable
from functools import lru_cache
from statistics import fmean
from typing import Any, Final

from policies.adviser import Candidate
from policies.brain.advice import reason_for, shortlist
from policies.brain.commander import Commander, player_turn
from policies.brain.evaluation import value_of
from policies.brain.scoring import STYLES
from policies.doctrine import Order, sentence
from policies.doctrine.rhine.adviser import battle_in
from policies.doctrine.rhine.campaign import planned_order
from policies.doctrine.rhine.movement import hopeless
from policies.doctrine.rhine.plans import battle_order
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.knowledge import side_of
from scenarios.rhine.battle.platoon import ALLIES
from scenarios.rhine.battle.position import DEPLOYMENT, Battle
from scenarios.rhine.campaign.actions import MOST_FORCES
from scenarios.rhine.data.migrations import MIGRATIONS
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.games.battle import RhineBattle
from scenarios.rhine.tabletop.steps.flow import is_report
from umpire_ai import Dice
from umpire_ai.toolkit import SeatView, Umpire

MOST_CANDIDATES: Final = 7
# A playout stops as this many more player turns begin. One from before the battle goes on for twice as long.
HORIZON: Final = 3
# The worlds that it takes to judge how the battle stands.
GLANCES: Final = 4
# The most that it gives up to vary where its first platoon deploys.
WHIM: Final = 0.03
# It withdraws from a battle that it cannot win in time, if its value is below this.
LOST: Final = -0.85


def horizon(battle: Battle) -> int:
    return player_turn(battle) + (HORIZON if battle.turn else 2 * HORIZON)


def at_stake(value: float) -> float:
    """How much an order can change a battle that stands at `value`, as a share of what it can in an even one."""
    return 1 - 0.9 * value * value


class _CampaignBattle(RhineBattle):
    """A battle with the seats of a campaign for the most forces."""

    seats = tuple(f"seat-{n}" for n in range(MOST_FORCES + 1))


@lru_cache(maxsize=16)
def battles_of(book: Rulebook) -> _CampaignBattle:
    data = {"version": MIGRATIONS.version, "rulebook": book.text, "roster": None, "kit": None, "scenario": None}
    return _CampaignBattle.restore({"mission": book.campaign_missions.contact}, data)


class Adviser:
    def __init__(self, seed: int) -> None:
        self.seed = seed

    def shortlist(self, view: SeatView[Any], playouts: int) -> list[Candidate]:
        battle = self._battle_to_command(view)
        candidates = [] if battle is None else shortlist(battle, view.legal_actions(), MOST_CANDIDATES)
        if battle is not None and battle.step == DEPLOYMENT and candidates and not battle.on_table(ALLIES):
            candidates = self._varied(candidates)
        if len(candidates) < 2 or not playouts:
            return candidates or [Candidate([self._otherwise(view).action])]
        scale = at_stake(self._standing(view))
        return [Candidate(actions, *[scale * number for number in numbers]) for actions, *numbers in candidates]

    def explain(self, view: SeatView[Any], action: int) -> str:
        battle, legal = self._battle_to_command(view), view.legal_actions()
        if battle is None or not shortlist(battle, legal, 1):
            return sentence(view, self._otherwise(view))
        return sentence(view, Order(action, reason_for(battle, legal, action) or ""))

    def focus(self, view: SeatView[Any]) -> SeatView[Battle]:
        """The battle under way, as a game that ends with it. It is played out by the screen rules."""
        battle = battle_in(view)
        assert battle is not None
        if battle.tabletop is not None:
            battle = battle.copy()
            battle.tabletop = None
        elif battle is view.known:
            return view
        return SeatView(battles_of(battle.book), battle, view.seat, view.to_move, view.decision, view.legal_actions())

    def playout_from(self, view: SeatView[Battle]) -> Callable[[Umpire[Battle]], None]:
        until, allied = horizon(view.known), side_of(view.known, view.seat) == ALLIES

        def play_on(state: Umpire[Battle]) -> None:
            """The enemy's style goes with the world."""
            state.position.clues = None
            enemy = STYLES[state.position.dice.origin % len(STYLES)]
            Commander(state.position, [STYLES[0], enemy] if allied else [enemy, STYLES[0]], True).play(until)
            state.refresh()

        return play_on

    def evaluate(self, state: Umpire[Battle], seat: int) -> float:
        return value_of(state.position, side_of(state.position, seat))

    def _varied(self, candidates: list[Candidate]) -> list[Candidate]:
        """So that an attack on the same table does not always come the same way."""
        dice = Dice.seeded(self.seed, "axis")
        ranked = sorted(candidates, key=lambda candidate: -candidate.lead - WHIM * dice.below(100) / 100)
        return [candidate._replace(lead=min(0.0, candidate.lead - ranked[0].lead)) for candidate in ranked]

    def _standing(self, view: SeatView[Any]) -> float:
        battle = self.focus(view)
        return fmean(self.evaluate(battle.sample(n), view.seat) for n in range(GLANCES)) if battle.known.turn else 0.0

    def _battle_to_command(self, view: SeatView[Any]) -> Battle | None:
        battle = battle_in(view)
        if battle is None or (battle.tabletop is not None and is_report(battle)):
            return None
        return (
            None
            if act.WITHDRAW in view.legal_actions() and hopeless(battle) and self._standing(view) < LOST
            else battle
        )

    def _otherwise(self, view: SeatView[Any]) -> Order:
        """What the brain does not decide: the campaign, withdrawal, medics, casualties and hiding the Germans."""
        battle, legal = battle_in(view), view.legal_actions()
        if battle is None:
            return planned_order(view.known, view.seat, legal, self.seed)
        given_up = self._battle_to_command(view) is None
        return battle_order(battle, [action for action in legal if given_up or action != act.WITHDRAW], self.seed)
