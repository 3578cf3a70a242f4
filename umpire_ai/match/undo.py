"""How far an undo goes, and whether it is free."""

from collections.abc import Sequence
from dataclasses import replace

from umpire_ai.kernel.errors import UndoError, UndoNeedsForceError
from umpire_ai.kernel.protocols import Game
from umpire_ai.match.history import Position, Step, events_of, thaw


def undone(game: Game, position: Position, seat: int, force: bool) -> Position:
    """The position just before the seat's last decision or form."""
    steps = position.steps
    cut = next((number for number in reversed(range(len(steps))) if steps[number].seat == seat), None)
    if cut is None:
        raise UndoError(f"There is nothing for {game.seats[seat]} to undo.")
    snapshot = steps[cut - 1].snapshot
    if snapshot is None:
        raise UndoError("That decision was a policy's, and is too far back: only a saved match keeps them all.")
    forced = list(position.forced_undos)
    if learnt := _learnt(steps[cut:], seat):
        if not force:
            raise UndoNeedsForceError(
                f"You have seen {learnt} since that decision, so the undo must be forced. "
                "Forced undos are counted in the result."
            )
        forced[seat] += 1
    return replace(position, state=thaw(game, snapshot), steps=steps[:cut], forced_undos=tuple(forced))


def _learnt(steps: Sequence[Step], seat: int) -> str | None:
    """What the seat has learnt in `steps`, judged by its own events alone."""
    seen = events_of(steps, seat)
    if any(event.rolls for event in seen):
        return "dice rolled"
    if any(event.reveals for event in seen):
        return "something revealed"
    if events_of((step for step in steps if step.seat != seat), seat):
        return "another seat's move"
    return None
