"""Writing the solver's answers in the journal, so that a match can be played again on any machine.

Several answers may be equally good, and which one is found depends on the system and on the version of OR-Tools. So a
replay goes on with the answer that was recorded, provided that the rules allow it.
"""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, Final

from umpire_ai.kernel.errors import UmpireError
from umpire_ai.kernel.events import Event
from umpire_ai.optimise.solver import watching

ANSWER: Final = "solver_answer"


class Replay(list[Event]):
    """The journal of a step that is being played again. `recorded` are the step's events from the first time."""

    def __init__(self, recorded: Iterable[Event]) -> None:
        super().__init__()
        self.answers = deque(event.data for event in recorded if event.kind == ANSWER)
        self.agreed: list[bool] = []
        """For each answer, whether this machine's solver gives it too."""


def answered(
    journal: list[Event] | None, question: str, solve: Callable[[], Any], allowed: Callable[[Any, Any], bool]
) -> Any:
    """What `solve` gives, which must be plain JSON and roll none of the game's dice. Only the umpire is told.

    Ask outside any cache. In a replay, `allowed(recorded, ours)` judges a recorded answer that is not this machine's
    own; `ours` is None if it found none.
    """
    answer = _recorded(journal, question, solve, allowed) if isinstance(journal, Replay) else solve()
    if journal is not None:
        text = f"The solver's choice of {question} is recorded."
        journal.append(Event(ANSWER, None, text, data={"question": question, "answer": answer}))
    return answer


def _recorded(replay: Replay, question: str, solve: Callable[[], Any], allowed: Callable[[Any, Any], bool]) -> Any:
    if not replay.answers or (record := replay.answers.popleft()).get("question") != question:
        raise UmpireError(f"The solver's choice of {question} is not on record.")
    answer, ours = record.get("answer"), _own_answer(solve)
    replay.agreed.append(ours is not None and answer == ours)
    if replay.agreed[-1]:
        return ours
    try:
        if allowed(answer, ours):
            return answer
    except (AttributeError, LookupError, TypeError, ValueError):
        pass
    raise UmpireError(f"The rules do not allow the recorded choice of {question}.")


def _own_answer(solve: Callable[[], Any]) -> Any:
    try:
        with watching():  # Whoever watches the replay is looking for solves that are not on record.
            return solve()
    except Exception:  # The dice can be checked even where OR-Tools does not work.
        return None
