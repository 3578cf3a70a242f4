"""A real Dask scheduler and two workers, each a process on 127.0.0.1."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import umpire_ai as ua
from tests.umpire_ai.arena.helpers import FIELD, ROGUES, rows_of, run, untimed
from umpire_ai.arena.workers import pools

LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_until(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    raise TimeoutError


@pytest.fixture
def dask(tmp_path):
    """Starts a part of the cluster."""
    processes = []

    def start(part, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{part}", *LOCAL, *map(str, arguments)]
        processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def scheduler(dask, tmp_path):
    file = tmp_path / "scheduler.json"
    dask("scheduler", "--port", 0, "--scheduler-file", file)
    wait_until(lambda: file.exists() and file.read_text(encoding="utf-8").rstrip().endswith("}"))
    return next(word for word in file.read_text(encoding="utf-8").split('"') if word.startswith("tcp://127.0.0.1"))


def test_a_cluster_that_loses_a_worker_gives_the_results_of_one_process(dask, scheduler, tmp_path):
    def worker():
        return dask("worker", scheduler, "--no-nanny", "--nthreads", 1, "--local-directory", tmp_path)

    policies, rows = [*FIELD, f"{ROGUES}:Raises"], tmp_path / "cluster" / "games.jsonl"
    # The only worker so far is sure to hold games when it dies.
    doomed = worker()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(run, policies, games=40, scheduler=scheduler, out=rows.parent)
        wait_until(lambda: running.done() or (rows.exists() and rows.stat().st_size > 0))
        assert not running.done(), running.result()
        doomed.kill()
        doomed.wait()
        assert 0 < len(rows_of(rows.parent)) < 240
        worker()
        worker()
        results = running.result(timeout=120)
    assert untimed(results) == untimed(run(policies, games=40, out=tmp_path / "local"))
    assert rows_of(rows.parent) == rows_of(tmp_path / "local")


def test_a_scheduler_with_no_workers_is_a_clear_error(scheduler, monkeypatch):
    monkeypatch.setattr(pools, "CONNECT_SECONDS", 2)
    with pytest.raises(ua.OptionError, match="has no workers"):
        run(scheduler=scheduler)
