"""Working a slow answer out in another process, while a person thinks about something else.

A thread would share the interpreter's lock with the front-end, and a compiled loop never lets that go.
"""

import atexit
import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from importlib import import_module
from pathlib import Path
from typing import Any, Final

from umpire_ai.kernel.collector import collect_seldom
from umpire_ai.kernel.errors import UmpireError

Work = Callable[[str], Any]
"""A function at the top of an installed module. It gives plain JSON, which depends on its argument alone."""

# When there are more jobs than this, the oldest is stopped or forgotten.
MOST_JOBS: Final = 8
GLANCE_SECONDS: Final = 0.1
INTERRUPTED: Final = (-signal.SIGINT, 0xC000013A)  # how a process ends after Ctrl-C, and how it does on Windows

_TELLER: Final[ContextVar[Callable[[str], object]]] = ContextVar("teller")
_LOCK: Final = threading.Lock()


class _Job:
    def __init__(self, work: Work, request: str) -> None:
        self.done = threading.Event()
        self.output = b""
        # The process finds modules where this one does, and nowhere else.
        paths = os.pathsep.join(str(Path(path).absolute()) for path in sys.path)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, work.__module__, work.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": paths},
        )
        threading.Thread(target=self._converse, args=(request,), daemon=True).start()

    def _converse(self, request: str) -> None:
        try:
            self.output = self.process.communicate(request.encode())[0]
        finally:
            self.done.set()


_jobs: Final[dict[tuple[Work, str], _Job]] = {}


def begin(work: Work, request: str) -> None:
    """Start on `work(request)`, unless that is under way or done. If no process can be started, nothing is."""
    with _LOCK, suppress(OSError):
        job = _jobs.get((work, request))
        if sys.executable and (job is None or job.process.returncode in INTERRUPTED):
            _jobs[work, request] = _Job(work, request)
            if len(_jobs) > MOST_JOBS:
                _jobs.pop(next(iter(_jobs))).process.kill()


def finish(work: Work, request: str, why: str) -> Any:
    """`work(request)`, from the process that began it. If there was none, or it failed, the work is done here.

    `why` is the sentence for a person who has to wait.
    """
    job = _jobs.get((work, request))
    if job is None or not job.done.is_set() or job.process.returncode != 0:
        _TELLER.get(lambda sentence: None)(why)
    while job is not None and not job.done.wait(GLANCE_SECONDS):
        pass  # On Windows, one long wait would not notice Ctrl-C.
    if job is not None and job.process.returncode == 0:
        return json.loads(job.output.splitlines()[-1])
    if job is not None and job.process.returncode in INTERRUPTED:
        # Only the main thread gets a KeyboardInterrupt. Starting afresh in another would keep a server from stopping.
        raise UmpireError("The computer was interrupted while it was thinking. Try again.")
    return work(request)


@contextmanager
def telling(teller: Callable[[str], object]) -> Iterator[None]:
    """Within it, `teller` is given the reason for each wait."""
    token = _TELLER.set(teller)
    try:
        yield
    finally:
        _TELLER.reset(token)


@atexit.register
def stop() -> None:
    """End every job, and forget the answers."""
    while _jobs:
        _jobs.popitem()[1].process.kill()


if __name__ == "__main__":
    collect_seldom()
    _work = getattr(import_module(sys.argv[1]), sys.argv[2])
    print("\n" + json.dumps(_work(sys.stdin.buffer.read().decode())))
