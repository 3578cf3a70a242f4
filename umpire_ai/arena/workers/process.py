"""The worker process. It reads a plan and then one fixture at a time, plays each game, and writes its row."""

import os
import pickle
import random
import signal
import sys
import threading
import traceback
from dataclasses import fields
from pathlib import Path
from queue import SimpleQueue
from time import perf_counter
from typing import Any, BinaryIO, Final

import numpy as np

from umpire_ai.arena.plan import Fixture, Forfeit, Plan, Row, WatchedRow, Watcher, policy_of
from umpire_ai.arena.workers.progress import NOBODY, Progress, overrun
from umpire_ai.kernel.actions import legal_action
from umpire_ai.kernel.collector import collect_seldom
from umpire_ai.kernel.errors import IllegalActionError, UmpireError
from umpire_ai.kernel.protocols import Game, Policy, State
from umpire_ai.match.players import policy_seed
from umpire_ai.match.seal import running_versions

_LONGEST_CAUSE: Final = 500


def play(game: Game, plan: Plan, fixture: Fixture, progress: Progress, watcher: Watcher | None = None) -> Row:
    """Play the game that a Match with this seed would. A policy's error is a forfeit; any other is raised."""
    state = game.new_state(fixture.seed)
    # Our policies never use the global generators, but a user's may, and its games should repeat too.
    random.seed(policy_seed(fixture.seed, NOBODY))
    np.random.seed(policy_seed(fixture.seed, NOBODY))
    try:
        policies = [_seated(plan, fixture, seat, progress) for seat in (0, 1)]
        forfeit = _play_out(state, policies, plan, progress, watcher)
    except (Exception, SystemExit) as error:
        if progress.mover == NOBODY:
            raise
        forfeit = Forfeit(progress.mover, _cause_of(error))
    return progress.row(plan, fixture, forfeit or (state.returns(), state.outcome.reason if state.outcome else ""))


def play_watched(game: Game, plan: Plan, fixture: Fixture, progress: Progress, watcher: Watcher) -> Row:
    """A failure of the game itself spoils only this row, and does not stop the run."""
    notes = failure = None
    try:
        row = play(game, plan, fixture, progress, watcher)
        if row.forfeit:
            return row
        notes = watcher.notes()
    except Exception as error:
        row, failure = progress.row(plan, fixture, ([0, 0], "failure")), _cause_of(error)
    return WatchedRow(**{f.name: getattr(row, f.name) for f in fields(row)}, notes=notes, failure=failure)


def _seated(plan: Plan, fixture: Fixture, seat: int, progress: Progress) -> Policy:
    progress.begin(seat, timed=False)
    policy = policy_of(plan.entrants[fixture.entrants[seat]], policy_seed(fixture.seed, seat))
    progress.end()
    return policy


def _play_out(
    state: State, policies: list[Policy], plan: Plan, progress: Progress, watcher: Watcher | None
) -> Forfeit | None:
    if watcher:
        watcher.see(state)
    for _ in range(plan.max_decisions):
        if state.is_over:
            break
        seat = state.to_move
        view = state.view(seat)
        progress.begin(seat)
        start = perf_counter()
        answer = policies[seat].act(view)
        progress.end(taken := perf_counter() - start)
        if plan.move_seconds is not None and taken > plan.move_seconds:
            return overrun(seat, plan.move_seconds)
        try:
            action = legal_action(answer, state.legal_actions())
        except IllegalActionError:
            return Forfeit(seat, f"returned the illegal action {repr(answer)[:80]}")
        state.apply(action)
        progress.note(seat, action)
        if watcher:
            watcher.see(state)
    if not state.is_over:
        raise UmpireError(f"It outlasted its max_decisions of {plan.max_decisions}.")
    return None


def _cause_of(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{Path(frame.filename).name}, line {frame.lineno}"
    return f"raised {type(error).__name__} at {where}: {error}"[:_LONGEST_CAUSE]


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    # Keep the pipes for ourselves: whatever a policy prints goes to stderr.
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if hasattr(os, "register_at_fork"):
        # A policy's child that held the pipe would keep the supervisor from hearing of this process's death.
        os.register_at_fork(after_in_child=lambda: os.dup2(0, answers.fileno()))
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(orders, inbox), daemon=True).start()
    doing = "The run cannot start in a worker"
    try:
        plan: Plan = pickle.loads(inbox.get())
        if plan.versions != running_versions():
            raise UmpireError(f"It has {running_versions()}, and the run needs {plan.versions}.")
        games, progress = plan.games_by_variant(), Progress(Path(sys.argv[1]), plan.max_decisions)
        for entrant in plan.entrants:
            policy_of(entrant, 0)
        while True:
            fixture = pickle.loads(inbox.get())
            game, doing = games[fixture.variant], f"The game itself failed on seed {fixture.seed}"
            if plan.watcher:
                _send(answers, play_watched(game, plan, fixture, progress, plan.watcher()))
            else:
                _send(answers, play(game, plan, fixture, progress))
    except Exception as error:
        _send(answers, f"{doing}: {type(error).__name__}: {error}")


def _listen(orders: BinaryIO, inbox: SimpleQueue[bytes]) -> None:
    """Queue the supervisor's messages. End the process as soon as it has gone, even in mid-game."""
    try:
        while True:
            inbox.put(pickle.load(orders))
    finally:
        os._exit(0)


def _send(answers: BinaryIO, answer: Any) -> None:
    sys.stdout.flush()
    pickle.dump(answer, answers)
    answers.flush()


if __name__ == "__main__":
    main()
