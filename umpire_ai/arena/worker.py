"""The process in which games are played. It reads a plan and then fixtures, and writes rows."""

import os
import pickle
import signal
import sys
import threading
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from umpire_ai.arena import bout
from umpire_ai.arena.plan import game_with, policy_of
from umpire_ai.arena.records import Plan
from umpire_ai.arena.scoresheet import Scoresheet
from umpire_ai.kernel.errors import UmpireError
from umpire_ai.match.verify import running_versions


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes are kept from the policies, whose prints go to stderr.
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if hasattr(os, "register_at_fork"):
        # A policy's child that held the pipe would keep the referee from hearing of this process's death.
        os.register_at_fork(after_in_child=lambda: os.dup2(0, answers.fileno()))
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(orders, inbox), daemon=True).start()
    doing = "The run cannot start in a worker"
    try:
        plan: Plan = pickle.loads(inbox.get())
        if plan.versions != running_versions():
            raise UmpireError(f"It has {running_versions()}, and the run needs {plan.versions}.")
        game, sheet = game_with(plan.game, plan.options, plan.data), Scoresheet(Path(sys.argv[1]), plan.max_decisions)
        for entrant in plan.entrants:
            policy_of(entrant, 0)
        while True:
            fixture = pickle.loads(inbox.get())
            doing = f"The game itself failed on seed {fixture.seed}"
            _send(answers, bout.play(game, plan, fixture, sheet))
    except Exception as error:
        _send(answers, f"{doing}: {type(error).__name__}: {error}")


def _listen(orders: BinaryIO, inbox: SimpleQueue[bytes]) -> None:
    """It ends the process as soon as the referee has gone, even in mid-game."""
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
