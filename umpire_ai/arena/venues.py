"""Where games are played: on this machine's cores, or on a Dask cluster. Rows come as their games end."""

import threading
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from pickle import loads
from typing import Any, Final
from uuid import uuid4

from umpire_ai.arena.dealer import Dealer
from umpire_ai.arena.records import Fixture, Plan, Row
from umpire_ai.arena.referee import Referee, packed
from umpire_ai.kernel.errors import OptionError, PluginError

CONNECT_SECONDS = 30
_QUEUED: Final = 4
"""Games waiting for each Dask worker. Queuing them all would take memory in proportion to the run."""

_referees: dict[tuple[str, int], Referee] = {}
"""On a Dask worker, by run and thread."""


def locally(plan: Plan, fixtures: Iterator[Fixture], jobs: int) -> Generator[Row]:
    parcel = packed(plan)
    referees = [Referee(plan, parcel) for _ in range(jobs)]
    dealer, pool = Dealer(fixtures, jobs), ThreadPoolExecutor(jobs)
    pending: dict[Future[Row], int] = {}

    def give_game(worker: int) -> None:
        if fixture := dealer.deal(worker):
            pending[pool.submit(referees[worker].play, fixture)] = worker

    try:
        for worker in range(jobs):
            give_game(worker)
        while pending:
            # Windows hears Ctrl-C only between waits.
            done, _ = wait(pending, timeout=0.5, return_when=FIRST_COMPLETED)
            for future in sorted(done, key=lambda future: future.exception() is not None):
                row = future.result()
                give_game(pending.pop(future))
                yield row
    finally:
        for referee in referees:
            referee.stop()
        pool.shutdown(cancel_futures=True)
        for referee in referees:
            referee.close()


def on_cluster(plan: Plan, fixtures: Iterator[Fixture], scheduler: str) -> Generator[Row]:
    """Dask plays the games of a lost worker again on another."""
    parcel, run = packed(plan), uuid4().hex
    with _client(scheduler) as client:
        from distributed import as_completed

        pending: Any = as_completed(loop=client.loop)
        try:
            while True:
                room = _QUEUED * max(1, sum(client.nthreads().values())) - pending.count()
                for fixture in islice(fixtures, max(0, room)):
                    pending.add(client.submit(play_on_worker, run, parcel, fixture, pure=False))
                if not pending.count():
                    return
                yield from (future.result() for future in pending.next_batch())
        except PluginError:
            raise
        except Exception as error:
            raise PluginError(f"The cluster at {scheduler} failed: {type(error).__name__}: {error}") from error
        finally:
            with suppress(Exception):
                client.cancel(list(pending.futures))
                client.run(dismiss, run, on_error="ignore")


def _client(scheduler: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise PluginError('A scheduler needs Dask: pip install "umpire-ai[cluster]".') from None
    try:
        client = distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise OptionError(f"No Dask scheduler answers at {scheduler}: {error}") from None
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError:
        client.close()
        raise OptionError(f"The scheduler at {scheduler} has no workers. Start some with dask worker.") from None
    return client


def play_on_worker(run: str, parcel: bytes, fixture: Fixture) -> Row:
    key = run, threading.get_ident()
    if key not in _referees:
        _referees[key] = Referee(loads(parcel), parcel)
    return _referees[key].play(fixture)


def dismiss(run: str) -> None:
    """End a run's processes on a Dask worker. One may be in mid-game, so its files are left to the collector."""
    for key in [key for key in list(_referees) if key[0] == run]:
        _referees.pop(key).stop()
