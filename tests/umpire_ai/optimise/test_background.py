"""Slow answers, worked out in another process."""

import os
import signal
import threading
from shlex import split

import pytest

from umpire_ai import UmpireError
from umpire_ai.optimise import background

WORKER = """
import os, time

def whose(request):
    print("Chatter, with no end of line", end="")
    return [request, os.getpid()]

def only_here(pid):
    return 1 // (os.getpid() == int(pid))

def interrupted(request):
    raise KeyboardInterrupt

def for_ever(request):
    time.sleep(600)
"""


@pytest.fixture
def work(tmp_path, monkeypatch):
    (tmp_path / "slow_work.py").write_text(WORKER)
    monkeypatch.syspath_prepend(tmp_path)
    yield __import__("slow_work")
    background.stop()


def test_work_that_was_begun_is_done_once_and_elsewhere(work):
    told = []
    background.begin(work.whose, "ß")
    request, pid = background.finish(work.whose, "ß", "")
    background.begin(work.whose, "ß")
    with background.telling(told.append):
        assert background.finish(work.whose, "ß", "Wait.") == [request, pid]
    assert request == "ß" and pid != os.getpid() and not told


def test_work_that_was_not_begun_or_that_failed_is_done_here_and_the_person_is_told(work):
    told = []
    background.begin(work.only_here, str(os.getpid()))
    with background.telling(told.append):
        assert background.finish(work.only_here, str(os.getpid()), "First.") == 1
        assert background.finish(split, "a b", "Second.") == ["a", "b"]
    assert told == ["First.", "Second."]


def test_ctrl_c_ends_a_wait_and_stopping_ends_the_process(work, request):
    # A shell's background job starts with Ctrl-C ignored.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, usual))
    background.begin(work.for_ever, "")
    job = background._jobs[work.for_ever, ""]
    interrupt = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    with background.telling(lambda why: interrupt.start()), pytest.raises(KeyboardInterrupt):
        background.finish(work.for_ever, "", "")
    background.stop()
    assert job.done.wait(60) and job.process.returncode != 0


def test_work_that_ctrl_c_has_ended_is_not_done_here_but_may_be_begun_again(work):
    background.begin(work.interrupted, "")
    first = background._jobs[work.interrupted, ""]
    with pytest.raises(UmpireError, match="interrupted"):
        background.finish(work.interrupted, "", "")
    background.begin(work.interrupted, "")
    assert background._jobs[work.interrupted, ""] is not first


def test_the_oldest_of_too_many_jobs_is_stopped(work, monkeypatch):
    monkeypatch.setattr(background, "MOST_JOBS", 1)
    background.begin(work.for_ever, "old")
    old = background._jobs[work.for_ever, "old"]
    background.begin(work.for_ever, "new")
    assert old.done.wait(60) and list(background._jobs) == [(work.for_ever, "new")]
