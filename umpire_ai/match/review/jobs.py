"""Reviews in the background, for a server: one at a time, each in a process of its own."""

import logging
import multiprocessing
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, Literal

import umpire_ai as ua
from umpire_ai.match.review import review, usual_effort
from umpire_ai.match.review.model import Review
from umpire_ai.match.review.record import Record

KEPT: Final = 100
MOST_UNFINISHED: Final = 6

_log = logging.getLogger("umpire_ai.web")


class Job:
    def __init__(self) -> None:
        self.status: Literal["waiting", "running", "done", "failed"] = "waiting"
        self.progress = 0.0
        self.review: Review | None = None
        self.fault: str | None = None


class Reviews:
    """The latest reviews are kept until the server stops. Each process first calls `prepare`."""

    def __init__(self, prepare: Callable[[], None]) -> None:
        self._prepare = prepare
        self._lock = threading.Lock()
        self._turn = threading.Lock()
        self._jobs: dict[Hashable, Job] = {}
        self._process: Any = None
        self._closed = False

    def of(self, path: Path, record: Record) -> Job | None:
        """Starts it if need be; None if too many are waiting. A failure is told once, and then tried again."""
        # An undo can give the same battle another ending.
        key = path, record.seat, hash(tuple(repr(step.cause) for step in record.steps))
        with self._lock:
            if key not in self._jobs:
                if sum(job.status in ("waiting", "running") for job in self._jobs.values()) >= MOST_UNFINISHED:
                    return None
                self._jobs = dict([*self._jobs.items(), (key, Job())][-KEPT:])
                threading.Thread(target=self._run, args=(self._jobs[key], record), daemon=True).start()
            return self._jobs.pop(key) if self._jobs[key].status == "failed" else self._jobs[key]

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._process is not None and self._process.is_alive():
                self._process.kill()

    def _run(self, job: Job, record: Record) -> None:
        with self._turn:
            try:
                if not self._closed:
                    self._follow(job, record)
            finally:
                if job.status != "done":
                    job.fault, job.status = job.fault or "The review failed: see the server's window.", "failed"

    def _follow(self, job: Job, record: Record) -> None:
        job.status, context = "running", multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        with ours:
            with theirs:
                given = theirs, self._prepare, record, usual_effort()
                process = context.Process(target=_work, args=given, daemon=True)
                process.start()
            self._process = process
            with suppress(EOFError, OSError):
                while True:
                    vars(job).update(ours.recv())
        process.join()


def _work(pipe: Any, prepare: Callable[[], None], record: Record, effort: float) -> None:
    """In the review's process. It sends changes to its Job's fields."""
    prepare()
    told = 0.0

    def progress(share: float, draft: Review | None) -> None:
        nonlocal told
        if draft is not None or share >= told + 0.01:
            pipe.send({"progress": (told := share)} | ({} if draft is None else {"review": draft}))

    try:
        pipe.send({"review": review(record, effort, progress), "progress": 1.0, "status": "done"})
    except ua.UmpireError as error:
        pipe.send({"fault": str(error)})
    except Exception:
        _log.exception("A review failed.")
