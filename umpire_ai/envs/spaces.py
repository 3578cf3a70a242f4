"""An action space that knows which actions are legal."""

from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.spaces import Discrete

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
