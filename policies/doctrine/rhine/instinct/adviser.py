"""What an elite lends to search in the Rhine games, beside the drill and the logistic evaluation."""

from typing import Any, Final

from policies.doctrine import Order
from policies.doctrine.rhine import adviser
from policies.doctrine.rhine.instinct.habits import Habits
from policies.doctrine.rhine.instinct.judgement import Judgement
from policies.doctrine.rhine.instinct.proposals import elite_orders
from policies.doctrine.rhine.instinct.suspicion import resite
from policies.doctrine.rhine.playout.commander import Commander, player_turn
from policies.doctrine.rhine.playout.drill import DRILLS
from policies.doctrine.rhine.playout.evaluation import value_at
from policies.doctrine.rhine.weights import read_numbers
from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.encounter import CONTACT
from scenarios.rhine.battle.knowledge import side_of
from scenarios.rhine.battle.platoon import ALLIES
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.umpire import SeatView, Umpire

HABITS: Final = Habits({name: list(rows.values()) for name, rows in read_numbers("instinct/habits.toml").items()})
JUDGEMENT: Final = Judgement(list(read_numbers("instinct/judgement.toml").values()))
# A position is judged as each of this many player turns begins. The first are the least noisy, the last the truest.
HORIZONS: Final = 4
# In each world, for one playout by instinct.
DRILL_PLAYOUTS: Final = 2


class Suspicions:
    """A battle's view, as far as search reads it, with a better guess at where the Germans hide."""

    def __init__(self, view: SeatView[Battle]) -> None:
        self.view = view
        self.seat = view.seat

    def sample(self, seed: int) -> Umpire[Battle]:
        world, known = self.view.sample(seed), self.view.known
        if side_of(known, self.seat) == ALLIES and known.encounter.cause == CONTACT:
            resite(world.position, Dice.seeded("suspicion", seed))
        return world


class Adviser(adviser.Adviser):
    _first_horizon = 0

    def focus(self, view: SeatView[Any]) -> Any:
        focused = super().focus(view)
        self._first_horizon = max(2, player_turn(focused.known)) + 1
        return Suspicions(focused)

    def playout(self, state: Umpire[Battle]) -> None:
        """Each opinion plays on in its own way, in `evaluate`."""

    def evaluate(self, state: Umpire[Battle], seat: int) -> float:
        """Instinct and the drill misjudge different things, so each has half the say."""
        by_drill = [self._by_drill(state.copy(), seat, attempt) for attempt in range(DRILL_PLAYOUTS)]
        return (self._by_instinct(state.position.copy(), seat) + sum(by_drill) / DRILL_PLAYOUTS) / 2

    def _by_instinct(self, battle: Battle, seat: int) -> float:
        commander, chances = Commander(battle, DRILLS, True, HABITS), 0.0
        for until in range(self._first_horizon, self._first_horizon + HORIZONS):
            commander.play(until)
            chances += JUDGEMENT.allied_chance(battle)
        return value_at(chances / HORIZONS, battle, side_of(battle, seat))

    def _by_drill(self, state: Umpire[Battle], seat: int, attempt: int) -> float:
        state.position.dice = Dice.seeded(state.position.dice.origin, attempt)
        super().playout(state)
        return super().evaluate(state, seat)

    def _battle_orders(self, battle: Battle, legal: list[int], most: int) -> list[Order]:
        """All of an elite's, however few are asked for."""
        return elite_orders(battle, legal, HABITS, super()._battle_orders(battle, legal, adviser.MOST_CANDIDATES))
