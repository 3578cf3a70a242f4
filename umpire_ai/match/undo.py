"""How far an undo goes, what it costs the seat, and whose play it takes back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, cast

from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import UndoError, UndoNeedsConsentError, UndoNeedsForceError
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import Game, State
from umpire_ai.match.history import NOTICES, Decision, Notice, Position, Step, Submission, events_of, thaw
from umpire_ai.match.journal import listen
from umpire_ai.match.routine import only_choice

UndoCost = Literal["none", "free", "forced", "consent"]

SAMPLES: Final = 100
"""In how many sampled worlds a plug-in game's decision is tried, to see whether its outcome could have differed."""


@dataclass(frozen=True, slots=True)
class Undo:
    """Taking back a seat's last decision or form, and all that has followed it."""

    seat: int
    cut: int
    """The number of the first step that goes."""
    state: State
    """The state before that step."""
    learnt: str | None
    """What the seat has found out since, if anything. It makes the undo a forced one."""
    losers: tuple[int, ...]
    """The other people whose decisions or forms go."""
    asked: tuple[int, ...]
    """Those, and any other person who is to move: whether they have begun may be a secret."""

    @property
    def cost(self) -> UndoCost:
        return "consent" if self.asked else "forced" if self.learnt else "free"

    def require_free(self, seats: Sequence[str]) -> None:
        if self.losers:
            names = " and ".join(seats[seat] for seat in self.losers)
            since = f" You have seen {self.learnt} since that decision." if self.learnt else ""
            raise UndoNeedsConsentError(f"That undo takes back decisions of {names}, who must agree to it.{since}")
        if self.learnt:
            raise UndoNeedsForceError(
                f"You have seen {self.learnt} since that decision, so the undo must be forced. "
                "Forced undos are counted in the result."
            )


def undo_of(game: Game, position: Position, seat: int, choices_only: bool) -> Undo:
    cut, state = _last_step(game, position, seat, choices_only)
    others = [person for person in position.seating.people if person != seat]
    acted = {step.seat for step in position.steps[cut:]}
    losers = tuple(person for person in others if person in acted)
    asked = tuple(person for person in others if person in acted or person == position.state.to_move)
    return Undo(seat, cut, state, _learnt(game, position, cut, state, seat), losers, asked)


def _last_step(game: Game, position: Position, seat: int, choices_only: bool) -> tuple[int, State]:
    """The number of the step to take back, and the state before it."""
    steps = position.steps
    if seat in position.seating.conceded:
        raise UndoError(f"The seat {game.seats[seat]} has conceded, which cannot be undone.")
    for number in reversed(range(len(steps))):
        cause = steps[number].cause
        if isinstance(cause, Notice) and cause.notice in ("player", "concession"):
            raise UndoError("An undo cannot go back past a concession or a change of player.")
        if steps[number].seat != seat:
            continue
        snapshot = steps[number - 1].snapshot
        if snapshot is None:
            raise UndoError("That decision was a policy's, and is too far back: only a saved match keeps them all.")
        state = thaw(game, snapshot)
        if not choices_only or isinstance(cause, Submission) or only_choice(state) is None:
            return number, state
    raise UndoError(f"There is nothing for {game.seats[seat]} to undo.")


def _learnt(game: Game, position: Position, cut: int, before: State, seat: int) -> str | None:
    """Judged by the seat's own views and events, so that the answer gives no secret away."""
    steps = position.steps[cut:]
    seen = _rulings(steps, seat)
    if any(event.rolls for event in seen):
        return "dice rolled"
    if any(event.reveals for event in seen):
        return "something revealed"
    if _rulings([step for step in steps if step.seat != seat], seat):
        return "another seat's move"
    if getattr(game, "marks_reveals", False):
        # It marks with `reveals` every outcome that a secret could have changed.
        return "another seat's move" if _changed_by_others(game, position, cut, seat) else None
    return "an outcome that a secret could have changed" if _could_differ(before, steps, position.state, seat) else None


def _rulings(steps: Sequence[Step], seat: int) -> list[Event]:
    return [event for event in events_of(steps, seat) if event.kind not in NOTICES]


def _changed_by_others(game: Game, position: Position, cut: int, seat: int) -> bool:
    """An enemy who holds fire makes no event, but the seat sees play go on."""
    steps = position.steps
    first = next((number for number in range(cut, len(steps)) if steps[number].seat not in (seat, None)), None)
    if first is None:
        return False
    snapshot = steps[first - 1].snapshot
    return snapshot is None or thaw(game, snapshot).view(seat).to_dict() != position.state.view(seat).to_dict()


def _could_differ(before: State, steps: Sequence[Step], now: State, seat: int) -> bool:
    """Whether the seat's steps look different to it in any of the worlds that it thought possible."""
    view, own = before.view(seat), [step.cause for step in steps if step.seat == seat]
    truth = _outlook(now, _rulings(steps, seat), seat)
    for seed in range(SAMPLES if hasattr(view, "sample") else 0):
        try:
            world, dice = view.sample(seed), Dice.seeded("replies", seed)
            events = listen(world)
            for cause in own:
                _repeat(world, cause, dice)
            if now.to_move in (seat, -1):
                _let_others_play(world, seat, dice)
            if _outlook(world, events, seat) != truth:
                return True
        except Exception:  # The steps cannot be taken in this world, or the game fails. Neither shows them safe.
            return True
    return False


def _repeat(world: State, cause: Decision | Submission | Notice | None, dice: Dice) -> None:
    if isinstance(cause, Decision):
        _let_others_play(world, cause.seat, dice)
        world.apply(cause.action)
    elif isinstance(cause, Submission):
        cast(Any, world).submit(cause.seat, cause.form, cause.data)


def _let_others_play(world: State, seat: int, dice: Dice) -> None:
    while world.to_move not in (seat, -1):
        world.apply(dice.pick(world.legal_actions()))


def _outlook(state: State, events: Sequence[Event], seat: int) -> object:
    return [event.text for event in events if seat in event.seen_by], state.view(seat).to_dict()
