"""Worker processes in which the computer chooses its moves. A worker is sent a View and nothing more."""

import json
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from typing import Any, Final, TypeVar

import umpire_ai as ua
from umpire_ai import defaults
from umpire_ai.kernel.collector import collect_seldom
from umpire_ai.match.advice import hint_from, reason_for
from umpire_ai.match.players import AbsentPolicy, PolicyRecord, for_a_person, policy_record, stand_in_for

T = TypeVar("T")

WORKERS: Final = max(2, min(4, (os.cpu_count() or 2) - 1))


class AiPool:
    """A pool of worker processes. They start when first needed, and again if one dies."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pool = _new_pool()
        self.closed = False
        self.spare = threading.Lock()
        """Work that no player is waiting for holds this, so that it takes one worker at most."""

    def run(self, work: Callable[..., T], *arguments: Any) -> T:
        pool = self._pool
        try:
            return pool.submit(work, *arguments).result()
        except BrokenProcessPool:
            with self._lock:
                if self._pool is pool and not self.closed:
                    self._pool = _new_pool()
            return self._pool.submit(work, *arguments).result()

    def close(self) -> None:
        with self._lock:
            self.closed = True
        self._pool.shutdown(cancel_futures=True)


class RemotePolicy:
    """Has a worker make one decision for a policy, which the worker loads by name."""

    def __init__(self, pool: AiPool, policy: ua.Policy) -> None:
        self._pool = pool
        self._policy = policy
        self.seconds = getattr(policy, "seconds", None)
        self.reason = ""

    def act(self, view: ua.View, hurried: bool = False) -> int:
        if isinstance(self._policy, AbsentPolicy):
            raise ua.SaveError(f"The opponent {self._policy.record.name!r} cannot play here. {self._policy.reason}")
        action, self.reason = self._pool.run(decide, policy_record(self._policy), view, hurried)
        return action

    def act_at_once(self, view: ua.View) -> int:
        return self.act(view, hurried=True)


def _new_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), start_worker)


def start_worker() -> None:
    """A worker ignores Ctrl-C, runs at low priority, and ends if the server is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(0)


@lru_cache(maxsize=64)
def _policy(name: str, seed: int, options: str) -> Any:
    return ua.load_policy(name, seed, **json.loads(options))


def decide(record: PolicyRecord, view: ua.View, hurried: bool) -> tuple[int, str]:
    """The action, and the reason for it."""
    policy = _policy(record.name, record.seed, json.dumps(record.options))
    action = int(policy.act_at_once(view) if hurried and hasattr(policy, "act_at_once") else policy.act(view))
    return action, reason_for(policy, view, action)


def stand_in(view: ua.View, span: str, value: str | None) -> int | None:
    """The action for a person who has handed over; None once `span` no longer has that `value`."""
    if value is not None and view.board().spans.get(span) != value:
        return None
    return int(_stand_in(stand_in_for(view.game)).act(view))


@lru_cache(maxsize=2)
def _stand_in(name: str) -> ua.Policy:
    return for_a_person(name, 0)


def advise(view: ua.View) -> ua.Hint:
    return hint_from(for_a_person(defaults.OPPONENT, 0), view)
