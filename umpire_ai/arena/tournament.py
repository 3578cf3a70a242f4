"""Running a round robin, a gauntlet or a suite."""

import os
from collections.abc import Sequence
from contextlib import closing, nullcontext
from os import PathLike
from typing import Any

from tqdm import tqdm

from umpire_ai.arena.plan import Entrant, Plan, at_least_one, game_with, plan_of
from umpire_ai.arena.results import Results
from umpire_ai.arena.run_folder import RunFolder, read_rows, versions
from umpire_ai.arena.statistics import Tally
from umpire_ai.arena.suites import suite_plan
from umpire_ai.arena.workers import pools
from umpire_ai.arena.workers.supervisor import IN_A_WORKER
from umpire_ai.kernel.errors import OptionError

GAMES = 100


def run(
    game: str,
    policies: Sequence[Entrant],
    *,
    games: int = GAMES,
    seed: int = 0,
    options: dict[str, Any] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    move_seconds: float | None = None,
    out: str | PathLike[str] | None = None,
    progress: bool = True,
    against: Sequence[Entrant] = (),
    seat: int | str | None = None,
) -> Results:
    """Play `games` games between each pair of policies, each seed from both seats.

    With `against`, each policy meets only those opponents. With `seat`, the policies take only that seat; if no
    opponents are given, they are all but the first policy.
    With `out`, the run is kept in that folder, and one that was stopped resumes.
    """
    _check_workers(jobs, scheduler)
    plan = plan_of(game, options or {}, policies, games, seed, move_seconds, against, seat)
    return _keep_and_play(game, plan, out, jobs, scheduler, progress)


def run_suite(
    suite: str,
    policies: Sequence[Entrant],
    *,
    seat: int | str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    move_seconds: float | None = None,
    out: str | PathLike[str] | None = None,
    progress: bool = True,
) -> Results:
    """Play each policy through a suite's games. A standing's `rating` is then 0 for random and 100 for doctrine."""
    _check_workers(jobs, scheduler)
    plan = suite_plan(suite, policies, seat, move_seconds)
    return _keep_and_play(plan.game, plan, out, jobs, scheduler, progress)


def _check_workers(jobs: int, scheduler: str | None) -> None:
    if os.environ.get(IN_A_WORKER):
        raise OptionError("A policy's file runs the arena as it loads. Put that under: if __name__ == '__main__':")
    if at_least_one("jobs", jobs) > 1 and scheduler:
        raise OptionError("Give jobs or a scheduler, not both: a cluster uses all of its workers.")


def _keep_and_play(
    game: str, plan: Plan, out: str | PathLike[str] | None, jobs: int, scheduler: str | None, progress: bool
) -> Results:
    folder = None if out is None else RunFolder(out, game, plan)
    with folder.claimed() if folder else nullcontext(plan) as continued:
        return _play(game, continued, folder, jobs, scheduler, progress)


def _play(game: str, plan: Plan, folder: RunFolder | None, jobs: int, scheduler: str | None, progress: bool) -> Results:
    tally = Tally(plan, tuple(game_with(plan.game, plan.options, plan.data).seats))
    for row in read_rows(folder.path) if folder else ():
        tally.add(row)
    fixtures = (fixture for fixture in plan.fixtures() if not tally.has(fixture.number))
    jobs = min(jobs, plan.total)
    rows = pools.on_cluster(plan, fixtures, scheduler) if scheduler else pools.locally(plan, fixtures, jobs)
    bar = tqdm(total=plan.total, initial=tally.count, unit="game", leave=False, disable=not progress, smoothing=0.05)
    with bar, closing(rows):
        for row in rows:
            if folder:
                folder.add(row)
            tally.add(row)
            bar.update()
    results = tally.results(game, versions())
    if folder:
        folder.finish(results)
    return results
