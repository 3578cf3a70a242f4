"""How far an undo goes, and whether it is free."""

from collections.abc import Sequence
from dataclasses import replace

from umpire_ai.kernel.errors import UndoError, UndoNeedsForceError
from umpire_ai.kernel.protocols import Game, State
from umpire_ai.match.history import Position, Step, Submission, events_of, thaw
from umpire_ai.match.routine import only_choice


def undone(game: Game, position: Position, seat: int, force: bool, choices_only: bool = False) -> Position:
    """The position just before the seat's last decision or form."""
    steps = position.steps
    cut, state = _last_step(game, steps, seat, choices_only)
    forced = list(position.forced_undos)
    if learnt := _learnt(steps[cut:], seat):
        if not force:
            raise UndoNeedsForceError(
                f"You have seen {learnt} since that decision, so the undo must be forced. "
                "Forced undos are counted in the result."
            )
        forced[seat] += 1
    return replace(position, state=state, steps=steps[:cut], forced_undos=tuple(forced))


def _last_step(game: Game, steps: Sequence[Step], seat: int, choices_only: bool) -> tuple[int, State]:
    """The number of the step to take back, and the state before it."""
    for number in reversed(range(len(steps))):
        if steps[number].seat != seat:
            continue
        snapshot = steps[number - 1].snapshot
        if snapshot is None:
            raise UndoError("That decision was a policy's, and is too far back: only a saved match keeps them all.")
        state = thaw(game, snapshot)
        if not choices_only or isinstance(steps[number].cause, Submission) or only_choice(state) is None:
            return number, state
    raise UndoError(f"There is nothing for {game.seats[seat]} to undo.")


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
