"""The one place that runs OR-Tools: every solve is repeatable, checked, and can be recorded in the journal.

Several answers may be equally good, and which is found depends on the system and the version of OR-Tools. So a
replay goes on with the answer that was recorded, provided that the rules allow it.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Final

from umpire_ai.kernel.dice import derive_seed
from umpire_ai.kernel.errors import UmpireError
from umpire_ai.kernel.events import Event

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from ortools.sat.python.cp_model import CpModel, CpSolver

# Tuning for a few hundred Booleans, where simplifying the model takes longer than solving it.
SMALL_MODEL: Final[dict[str, float]] = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
    "linearization_level": 2,
    "add_lp_constraints_lazily": False,
    "cut_level": 0,
}

_RUNS: Final[ContextVar[list[str]]] = ContextVar("runs")


class UndecidedError(UmpireError):
    """The solver stopped with neither an answer nor a proof that there is none."""


@contextmanager
def watching() -> Iterator[list[str]]:
    """Yields a list that gains the solver's name at each solve. An inner `watching` keeps its solves to itself."""
    runs: list[str] = []
    token = _RUNS.set(runs)
    try:
        yield runs
    finally:
        _RUNS.reset(token)


def new_model() -> CpModel:
    from ortools.sat.python import cp_model

    return cp_model.CpModel()


def solve(model: CpModel, *, seed: int, effort: float, **tuning: float) -> CpSolver | None:
    """The solver holding the best answer found, or None if there is provably no answer.

    `effort` is in CP-SAT's deterministic seconds, and UndecidedError means that it was too little.
    `tuning` sets further CP-SAT parameters.
    """
    from ortools.sat.python import cp_model

    _RUNS.get([]).append("CP-SAT")
    solver = cp_model.CpSolver()
    # Threads or a wall clock would make the answer depend on the machine's load.
    solver.parameters.num_workers = 1
    solver.parameters.max_deterministic_time = effort
    solver.parameters.random_seed = derive_seed("cp-sat", seed) % 2**31
    # CP-SAT's own handler makes Ctrl-C abort the process, even after the solve.
    solver.parameters.catch_sigint_signal = False
    for name, value in tuning.items():
        setattr(solver.parameters, name, value)
    status = solver.solve(model)
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return solver
    if status == cp_model.INFEASIBLE:
        return None
    if status == cp_model.MODEL_INVALID:
        reason = (model.validate() or solver.solution_info()).partition("\n")[0]
        raise UmpireError(f"CP-SAT refused the model: {reason}")
    raise UndecidedError("CP-SAT ran out of effort before it found an answer. Simplify the problem.")


def solve_matrix_game(payoffs: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The best mix of rows for a player who wants a high payoff, and of columns for his opponent."""
    import numpy as np
    from ortools.linear_solver import pywraplp

    _RUNS.get([]).append("GLOP")
    # Shifting and scaling change neither mix, and suit GLOP's fixed tolerances.
    scaled = (payoffs - payoffs.min()) / (np.ptp(payoffs) or 1.0)
    program: Any = pywraplp.Solver.CreateSolver("GLOP")
    shares = [program.NumVar(0, program.infinity(), "") for _ in scaled]
    value = program.NumVar(-program.infinity(), program.infinity(), "")
    whole = program.Constraint(1, 1)
    for share in shares:
        whole.SetCoefficient(share, 1)
    replies = [program.Constraint(-program.infinity(), 0) for _ in scaled.T]
    for reply, column in zip(replies, scaled.T.round(9).tolist(), strict=True):
        reply.SetCoefficient(value, 1)
        for share, payoff in zip(shares, column, strict=True):
            reply.SetCoefficient(share, -payoff)
    program.Maximize(value)
    if program.Solve() != pywraplp.Solver.OPTIMAL:
        raise UndecidedError("GLOP could not solve the matrix game.")
    rows = np.array([share.solution_value() for share in shares])
    columns = np.array([reply.dual_value() for reply in replies])
    for mix in (rows, columns):
        mix[mix < 1e-9] = 0
        mix /= mix.sum()
    return rows, columns


ANSWER: Final = "solver_answer"


class Replay(list[Event]):
    """The journal of a step that is being played again. `recorded` are the step's events from the first time."""

    def __init__(self, recorded: Iterable[Event]) -> None:
        super().__init__()
        self.answers = deque(event.data for event in recorded if event.kind == ANSWER)
        self.agreed: list[bool | None] = []
        """For each answer, whether this machine's solver gives it too; None if it was not asked."""


def answered(
    journal: list[Event] | None,
    question: str,
    solve: Callable[[], Any],
    allowed: Callable[[Any, Any], bool],
    recheck: bool = True,
) -> Any:
    """Call `solve`, and record its answer in the journal for the umpire alone. In a replay, use the recorded one.

    The answer must be plain JSON, and `solve` must roll none of the game's dice. Call this outside any cache.
    `allowed(recorded, ours)` judges a recorded answer that differs from this machine's; `ours` is None if it found
    none. Without `recheck`, a replay does not call `solve`, which suits a slow one.
    """
    again = solve if recheck else None
    answer = _recorded(journal, question, again, allowed) if isinstance(journal, Replay) else solve()
    if journal is not None:
        text = f"The solver's choice of {question} is recorded."
        journal.append(Event(ANSWER, None, text, data={"question": question, "answer": answer}))
    return answer


def _recorded(
    replay: Replay, question: str, solve: Callable[[], Any] | None, allowed: Callable[[Any, Any], bool]
) -> Any:
    if not replay.answers or (record := replay.answers.popleft()).get("question") != question:
        raise UmpireError(f"The solver's choice of {question} is not on record.")
    answer, ours = record.get("answer"), None if solve is None else _own_answer(solve)
    replay.agreed.append(None if solve is None else ours is not None and answer == ours)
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
