"""`ismcts`: OpenSpiel's own information-set MCTS bot, with random rollouts, as an outside yardstick."""

import sys
from contextlib import suppress
from math import inf
from numbers import Integral, Real
from time import perf_counter
from typing import Any, Final

import numpy as np

from umpire_ai.kernel.dice import Dice, derive_seed
from umpire_ai.kernel.errors import IllegalActionError, OptionError
from umpire_ai.kernel.protocols import View

SIMULATIONS: Final = 100
# The first simulation only opens the root.
FEWEST: Final = 2
UCT_C: Final = 2.0


class Ismcts:
    """OpenSpiel's information-set MCTS, which knows nothing of the game.

    `simulations` and `seconds` each limit one decision. With only `seconds`, it uses all of them.
    """

    def __init__(self, seed: int = 0, simulations: int | None = None, seconds: float | None = None) -> None:
        if simulations is not None and not (isinstance(simulations, Integral) and simulations >= FEWEST):
            raise OptionError(f"simulations must be a whole number, {FEWEST} or more, not {simulations!r}.")
        if seconds is not None and not (isinstance(seconds, Real) and 0 < seconds < inf):
            raise OptionError(f"seconds must be a number above 0, not {seconds!r}.")
        from umpire_ai.envs import require_openspiel  # It brings in Gymnasium, which a list of policies does not need.

        require_openspiel()
        self.seed = seed
        self.simulations = simulations or (sys.maxsize if seconds else SIMULATIONS)
        self.seconds = seconds

    def act(self, view: View) -> int:
        from open_spiel.python.algorithms.ismcts import ISMCTSBot

        from umpire_ai.envs.spiel import SpielGame

        if not view.legal_actions():
            raise IllegalActionError("This seat has no decision to make.")
        seed = derive_seed("ismcts", self.seed, view.seat, view.decision) % 2**32
        game, dice, rng = SpielGame(view.game), Dice.seeded(seed), np.random.RandomState(seed)
        bot = ISMCTSBot(
            game, _Rollouts(dice), UCT_C, self.simulations, random_state=rng, allow_inconsistent_action_sets=True
        )
        bot.set_resampler(_Worlds(game, view, seed, perf_counter() + (self.seconds or inf)))
        root = game.state_of(view.sample(seed))
        with suppress(_OutOfTimeError):
            return int(bot.step(root))
        actions, chances = zip(*bot.get_final_policy(root, bot.lookup_node(root)), strict=True)
        return int(rng.choice(actions, p=chances))


class _OutOfTimeError(Exception):
    """Stops the bot, which has no clock of its own, when it next asks for a world."""


class _Worlds:
    """Gives the bot sampled worlds until the deadline."""

    def __init__(self, game: Any, view: View, seed: int, deadline: float) -> None:
        self._game, self._view, self._seed, self._deadline = game, view, seed, deadline
        self._drawn = 0

    def __call__(self, state: Any, player: int) -> Any:
        if self._drawn >= FEWEST and perf_counter() >= self._deadline:
            raise _OutOfTimeError
        self._drawn += 1
        return self._game.state_of(self._view.sample(self._seed + self._drawn))


class _Rollouts:
    """As OpenSpiel's RandomRolloutEvaluator, but straight on our states, so the adapter does not slow the bot."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice

    def prior(self, state: Any) -> list[tuple[int, float]]:
        legal = state.umpire.legal_actions()
        return [(action, 1 / len(legal)) for action in legal]

    def evaluate(self, state: Any) -> list[float]:
        world = state.umpire.copy()
        while not world.is_over:
            world.apply(self._dice.pick(world.legal_actions()))
        return list(world.returns())
