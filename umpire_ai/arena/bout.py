"""Playing one game between two policies, in a process that does nothing else."""

import random
import traceback
from pathlib import Path
from time import perf_counter
from typing import Final

import numpy as np

from umpire_ai.arena.plan import policy_of
from umpire_ai.arena.records import Fixture, Forfeit, Plan, Row
from umpire_ai.arena.scoresheet import NOBODY, Scoresheet
from umpire_ai.kernel.actions import legal_action
from umpire_ai.kernel.errors import IllegalActionError, UmpireError
from umpire_ai.kernel.protocols import Game, Policy, State
from umpire_ai.match.players import policy_seed

_LONGEST_CAUSE: Final = 500


def overrun(seat: int, limit: float) -> Forfeit:
    return Forfeit(seat, f"took over {limit:g} s for a move")


def play(game: Game, plan: Plan, fixture: Fixture, sheet: Scoresheet) -> Row:
    """The same game as a Match with the fixture's seed. An error outside the policies is the game's, and is raised."""
    state = game.new_state(fixture.seed)
    # Ours never use these, but a stranger's policy that does still repeats.
    random.seed(policy_seed(fixture.seed, NOBODY))
    np.random.seed(policy_seed(fixture.seed, NOBODY))
    try:
        policies = [_seated(plan, fixture, seat, sheet) for seat in (0, 1)]
        forfeit = _play_out(state, policies, plan, sheet)
    except (Exception, SystemExit) as error:
        if sheet.mover == NOBODY:
            raise
        forfeit = Forfeit(sheet.mover, _cause_of(error))
    return sheet.row(plan, fixture, forfeit or (state.returns(), state.outcome.reason if state.outcome else ""))


def _seated(plan: Plan, fixture: Fixture, seat: int, sheet: Scoresheet) -> Policy:
    sheet.begin(seat, timed=False)
    policy = policy_of(plan.entrants[fixture.entrants[seat]], policy_seed(fixture.seed, seat))
    sheet.end()
    return policy


def _play_out(state: State, policies: list[Policy], plan: Plan, sheet: Scoresheet) -> Forfeit | None:
    for _ in range(plan.max_decisions):
        if state.is_over:
            break
        seat = state.to_move
        view = state.view(seat)
        sheet.begin(seat)
        start = perf_counter()
        answer = policies[seat].act(view)
        sheet.end(taken := perf_counter() - start)
        if plan.move_seconds is not None and taken > plan.move_seconds:
            return overrun(seat, plan.move_seconds)
        try:
            action = legal_action(answer, state.legal_actions())
        except IllegalActionError:
            return Forfeit(seat, f"returned the illegal action {repr(answer)[:80]}")
        state.apply(action)
        sheet.note(seat, action)
    if not state.is_over:
        raise UmpireError(f"It outlasted its max_decisions of {plan.max_decisions}.")
    return None


def _cause_of(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{Path(frame.filename).name}, line {frame.lineno}"
    return f"raised {type(error).__name__} at {where}: {error}"[:_LONGEST_CAUSE]
