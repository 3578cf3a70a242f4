"""What the Gymnasium and PettingZoo envs share: options, rewards, rendering and the action space."""

from collections.abc import Mapping, Sequence
from math import isfinite
from numbers import Integral
from typing import TYPE_CHECKING, Any, Final, cast

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from umpire_ai.envs.entities import Entities
from umpire_ai.kernel.errors import OptionError, UmpireError
from umpire_ai.kernel.protocols import Game, State, View
from umpire_ai.registry import training_game

Observation = Any
"""An array of planes, or the dict of arrays that `Entities` makes."""

RENDER_MODES: Final = ["ansi", "svg"]
MOST_VARIANTS_KEPT: Final = 256


def mask_of(legal: Sequence[int], size: int) -> NDArray[np.int8]:
    mask = np.zeros(size, dtype=np.int8)
    mask[legal] = 1
    return mask


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise OptionError(f"render_mode is None, 'ansi' or 'svg', not {mode!r}.")
    return mode


def checked_max_steps(steps: int | None) -> int | None:
    if steps is not None and not (isinstance(steps, Integral) and steps > 0):
        raise OptionError(f"max_steps is None or a whole number above 0, not {steps!r}.")
    return steps


def entities_for(game: Game, observation: str) -> Entities | None:
    if observation not in ("planes", "entities"):
        raise OptionError(f"observation is 'planes' or 'entities', not {observation!r}.")
    return Entities(game) if observation == "entities" else None


def rendered(view: View, mode: str | None) -> str | None:
    from umpire_ai.cli.drawing import board_text

    return board_text(view.board()) if mode == "ansi" else view.board().to_svg() if mode == "svg" else None


def ending(state: State) -> dict[str, Any]:
    """What the last `info` of an episode adds."""
    return {"outcome": state.outcome} if state.is_over else {}


class GameVariants:
    """The game that an env was made with, and its variants for single episodes. Each reads its files once."""

    def __init__(self, name: str, options: dict[str, Any]) -> None:
        self._name, self._options = name, options
        self.usual = training_game(name, options)
        self._variants: dict[str, Game] = {}

    def for_episode(self, changes: Mapping[str, Any] | None) -> Game:
        """The game with `changes`, the `options` given to `reset`. They may not change its seats or spaces."""
        if changes is not None and not (isinstance(changes, Mapping) and all(isinstance(key, str) for key in changes)):
            raise OptionError(f"options is None or a dict of the game's options, not {changes!r}.")
        if not changes:
            return self.usual
        key = repr(sorted(changes.items()))
        if key not in self._variants:
            if len(self._variants) == MOST_VARIANTS_KEPT:
                del self._variants[next(iter(self._variants))]
            self._variants[key] = self._variant(changes)
        return self._variants[key]

    def _variant(self, changes: Mapping[str, Any]) -> Game:
        game = training_game(self._name, {**self._options, **changes})
        if any(getattr(game, part) != getattr(self.usual, part) for part in ("seats", "num_actions", "tensor_shape")):
            raise OptionError(f"{dict(changes)} would change the env's seats or spaces. Make a new env with them.")
        return game


class Rewards:
    """One seat's rewards: its return at the end, plus `shaping` times each change in the game's potential.

    The potential counts as 0 at the start and the end, so a whole episode's rewards add up to its return.
    """

    def __init__(self, game: Game, shaping: float) -> None:
        if not (isinstance(shaping, int | float) and isfinite(shaping) and shaping >= 0):
            raise OptionError(f"shaping is a number, 0 or more, not {shaping!r}.")
        if shaping and not hasattr(game, "potential"):
            raise OptionError(f"{game.name} has no potential(view), so its reward cannot be shaped.")
        self.shaping: float = shaping
        self._paid: float = 0.0

    def reset(self) -> None:
        self._paid = 0.0

    def next(self, state: State, seat: int, view: View | None = None) -> float:
        """The reward since it was last asked for."""
        if state.is_over:
            due = float(state.returns()[seat])
        elif self.shaping:
            view = view or state.view(seat)
            due = self.shaping * float(cast(Any, view.game).potential(view))
        else:
            return 0.0
        reward, self._paid = due - self._paid, due
        return reward


if TYPE_CHECKING:
    _Discrete = Discrete[np.int64]
else:  # Early releases of Gymnasium 1 take no type argument.
    _Discrete = Discrete


class LegalActions(_Discrete):
    """`sample()` draws among the actions that are legal now, unless it is given a mask."""

    def __init__(self, n: int) -> None:
        super().__init__(n)
        self.legal: list[int] = [0]
        self._drawn: object = None
        self._drawn_before_reset: object = None

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if probability is not None:
            return super().sample(mask, probability)
        if mask is not None:
            return super().sample(np.asarray(mask, dtype=np.int8))
        self._drawn = drawn = np.int64(self.legal[self.np_random.integers(len(self.legal))])
        return drawn

    def note_reset(self) -> None:
        self._drawn_before_reset = self._drawn

    def refreshed(self, action: Any) -> Any:
        """`action`, or a legal stand-in if it is the very object drawn just before a reset.

        Gymnasium's checker samples, then resets, then steps. Any other illegal action is an error.
        """
        stale = isinstance(action, np.int64) and action is self._drawn_before_reset
        if stale and action not in self.legal:
            return self.legal[int(action) % len(self.legal)]
        return action


class NeedsResetError(UmpireError, gymnasium.error.ResetNeeded):
    """No episode has begun."""
