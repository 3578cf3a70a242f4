"""An observation for learning agents: a stack of named planes, with one cell a hex."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from umpire_ai.kernel.errors import PluginError, did_you_mean

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from pathing import HexGrid


class Planes:
    """They start as zeros. `planes["mines"]` is an array by hex number, so `planes["mines"][[3, 9]] = 1` marks two."""

    def __init__(self, names: Sequence[str], grid: HexGrid) -> None:
        import numpy as np

        self._names, self._grid = names, grid
        self._cells = np.zeros((len(names), grid.size), np.float32)

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        plane: NDArray[np.float32] = self._cells[self._index(name)]
        return plane

    def block(self, first: str, count: int) -> NDArray[np.float32]:
        """`count` planes from the one called `first`, as an array by plane and hex."""
        return self._cells[self._index(first) :][:count]

    def write(self, name: str, facts: Sequence[float]) -> None:
        """Put facts that belong to no hex, such as the turn, in a plane's first cells."""
        if len(facts) > self._grid.size:
            raise PluginError(f"The plane {name!r} has room for {self._grid.size} facts, not {len(facts)}.")
        self[name][: len(facts)] = facts

    def tensor(self) -> NDArray[np.float32]:
        """By plane, row and column, with each value cut to the range -1 to 1."""
        return self._cells.clip(-1, 1).reshape(len(self._names), self._grid.rows, self._grid.columns)

    def _index(self, name: str) -> int:
        if name not in self._names:
            raise PluginError(f"The game has no plane {name!r}. {did_you_mean(name, self._names)}")
        return self._names.index(name)
