"""Where games are played: on this machine's cores, or on a Dask cluster. Rows come as their games end."""

import threading
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from itertools import islice
from pickle import loads
from queue import SimpleQueue
from typing import Any, Final

from umpire_ai.arena.records import Fixture, Plan, Row
from umpire_ai.arena.referee import Referee, packed
from umpire_ai.kernel.errors import OptionError, PluginError

CONNECT_SECONDS = 30
_QUEUED: Final = 4
"""Games waiting for each worker. Queuing them all would take memory in proportion to the run."""

_on_this_thread = threading.local()


def locally(plan: Plan, fixtures: Iterator[Fixture], jobs: int) -> Generator[Row]:
    parcel = packed(plan)
    referees = [Referee(plan, parcel) for _ in range(jobs)]
    idle: SimpleQueue[Referee] = SimpleQueue()
    for referee in referees:
        idle.put(referee)

    def play(fixture: Fixture) -> Row:
        referee = idle.get()
        try:
            return referee.play(fixture)
        finally:
            idle.put(referee)

    pool = ThreadPoolExecutor(jobs)
    try:
        pending = {pool.submit(play, fixture) for fixture in islice(fixtures, _QUEUED * jobs)}
        while pending:
            # Windows hears Ctrl-C only between waits.
            done, pending = wait(pending, timeout=0.5, return_when=FIRST_COMPLETED)
            pending |= {pool.submit(play, fixture) for fixture in islice(fixtures, len(done))}
            yield from (future.result() for future in sorted(done, key=lambda future: future.exception() is not None))
    finally:
        for referee in referees:
            referee.stop()
        pool.shutdown(cancel_futures=True)
        for referee in referees:
            referee.close()


def on_cluster(plan: Plan, fixtures: Iterator[Fixture], scheduler: str) -> Generator[Row]:
    """Dask plays the games of a lost worker again on another."""
    parcel = packed(plan)
    with _client(scheduler) as client:
        from distributed import as_completed

        pending: Any = as_completed(loop=client.loop)
        try:
            while True:
                room = _QUEUED * max(1, sum(client.nthreads().values())) - pending.count()
                for fixture in islice(fixtures, max(0, room)):
                    pending.add(client.submit(play_on_worker, parcel, fixture, pure=False))
                if not pending.count():
                    return
                yield from (future.result() for future in pending.next_batch())
        except PluginError:
            raise
        except Exception as error:
            raise PluginError(f"The cluster at {scheduler} failed: {type(error).__name__}: {error}") from error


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


def play_on_worker(parcel: bytes, fixture: Fixture) -> Row:
    """Each of a Dask worker's threads keeps the referee of its latest run."""
    here = _on_this_thread
    if getattr(here, "parcel", None) != parcel:
        if hasattr(here, "referee"):
            here.referee.close()
        here.referee, here.parcel = Referee(loads(parcel), parcel), parcel
    row: Row = here.referee.play(fixture)
    return row
