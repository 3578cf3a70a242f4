"""A game's progress, kept in a memory-mapped file so that the supervisor can read it if the worker dies."""

import mmap
import time
from pathlib import Path
from typing import Final

from umpire_ai.arena.plan import Fixture, Forfeit, Plan, Row

NOBODY: Final = -1
_MOVER: Final = 0
_SINCE: Final = 1
_COUNT: Final = 2
_DECISIONS: Final = 3
_SECONDS: Final = 5
_ACTIONS: Final = 7


class Progress:
    def __init__(self, path: Path, max_decisions: int) -> None:
        size = 8 * (_ACTIONS + max_decisions)
        with path.open("r+b") as file:
            if path.stat().st_size < size:
                file.truncate(size)
            self._map = mmap.mmap(file.fileno(), size)
        self._cells = memoryview(self._map).cast("d")

    def clear(self) -> None:
        for cell in range(_ACTIONS):
            self._cells[cell] = NOBODY if cell == _MOVER else 0

    @property
    def mover(self) -> int:
        """The seat whose policy is running."""
        return int(self._cells[_MOVER])

    @property
    def waited(self) -> float:
        """How long the present move has taken."""
        since = self._cells[_SINCE]
        return time.monotonic() - since if since else 0.0

    def begin(self, seat: int, timed: bool = True) -> None:
        self._cells[_MOVER], self._cells[_SINCE] = seat, time.monotonic() if timed else 0

    def end(self, seconds: float = 0.0) -> None:
        self._cells[_SECONDS + self.mover] += seconds
        self._cells[_SINCE], self._cells[_MOVER] = 0, NOBODY

    def note(self, seat: int, action: int) -> None:
        self._cells[_ACTIONS + int(self._cells[_COUNT])] = action
        self._cells[_COUNT] += 1
        self._cells[_DECISIONS + seat] += 1

    def row(self, plan: Plan, fixture: Fixture, ending: Forfeit | tuple[list[float], str]) -> Row:
        """The finished game's row. `ending` is a forfeit, or else the returns and the reason that the game ended."""
        forfeit = ending if isinstance(ending, Forfeit) else None
        returns, reason = ([-1, 1][:: 1 - 2 * ending.seat], "forfeit") if isinstance(ending, Forfeit) else ending
        first = 0.5 if returns[0] == returns[1] else float(returns[0] > returns[1])
        cells = self._cells
        return Row(
            number=fixture.number,
            seed=fixture.seed,
            players=(plan.names[fixture.entrants[0]], plan.names[fixture.entrants[1]]),
            scores=(first, 1 - first),
            returns=(float(returns[0]), float(returns[1])),
            reason=reason,
            forfeit=forfeit,
            decisions=(int(cells[_DECISIONS]), int(cells[_DECISIONS + 1])),
            seconds=(round(cells[_SECONDS], 6), round(cells[_SECONDS + 1], 6)),
            actions=tuple(map(int, cells[_ACTIONS : _ACTIONS + int(cells[_COUNT])])),
        )

    def close(self) -> None:
        self._cells.release()
        self._map.close()


def overrun(seat: int, limit: float) -> Forfeit:
    return Forfeit(seat, f"took over {limit:g} s for a move")
