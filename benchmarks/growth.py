"""How processor time and memory grow when a match, a force or a map is ten times the usual size."""

import argparse
import gc
import io
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import pathing
import umpire_ai as ua
from benchmarks.common import verdict
from scenarios.rhine.battle.position import Battle, Purse
from scenarios.rhine.data.rulebook import shipped
from scenarios.rhine.forces import generator
from tests.toy import Toy
from umpire_ai.cli.interactive.prompt import Prompt
from umpire_ai.cli.interactive.session import Session
from umpire_ai.cli.output.terminal import Terminal
from umpire_ai.toolkit import Umpire
from umpire_ai.web.live_match import LiveMatch
from umpire_ai.web.seat_payload import seat_payload

Work = Callable[[], object]

DECISIONS = 2700  # As in a whole game of Toppling the Reich, our longest.
LAST = 300
POINTS = 1000
COLUMNS, ROWS = 25, 16  # Ten times as many hexes are just within the limit.
SLACK = 1.5


class Long(Toy):
    """The cheapest rules that there are, so that the cost is the match's own."""

    def __init__(self, decisions: int = DECISIONS) -> None:
        super().__init__()
        self.options = {"decisions": decisions, "give_up": False}
        self.turns, self.max_decisions = decisions // 3, decisions + 6

    @classmethod
    def restore(cls, options: dict, data: dict) -> "Long":
        return cls(options["decisions"])


class Patient:
    """It never searches, so the game lasts until nightfall."""

    def act(self, view: ua.View) -> int:
        return view.legal_actions()[-1]


def long_match(scale: int) -> ua.Match:
    return ua.Match(Long(DECISIONS * scale), 1, [Patient(), Patient()])


def unsaved(scale: int, file: Path) -> Work:
    return long_match(scale).advance


def loading(scale: int, file: Path) -> Work:
    match = long_match(scale)
    match.advance()
    match.save(file)
    return lambda: ua.Match.load(file, game=Long()).verify()


def near_the_end(scale: int, file: Path) -> ua.Match:
    """A saved match between two persons, with a little more than its `LAST` decisions to go."""
    match = ua.Match(Long(DECISIONS * scale), 1)
    for _ in range(DECISIONS * scale - LAST - 3):
        match.apply(match.state.legal_actions()[-1])
    match.save(file)
    return match


def saved(scale: int, file: Path) -> Work:
    match = near_the_end(scale, file)
    return lambda: [match.apply(match.state.legal_actions()[-1]) for _ in range(LAST)]


def terminal(scale: int, file: Path) -> Work:
    prompt = Prompt(Session(near_the_end(scale, file), Terminal(), resumed=True))

    def play() -> None:
        # The second choice is a move, or else Wait.
        with patch("sys.stdin", io.StringIO("2\n" * LAST)), redirect_stdout(io.StringIO()), suppress(EOFError):
            prompt.run()
        assert len(prompt.session.match.decisions) == DECISIONS * scale - 3

    return play


def server(scale: int, file: Path) -> Work:
    near_the_end(scale, file)
    live, cursors = LiveMatch(file, lambda path: ua.Match.load(path, game=Long()), None), {}

    def order() -> None:
        with live.visit() as match:
            view = match.state.view(match.state.to_move)
            given = view.seat, view.decision, view.legal_actions()[-1]
            assert not live.has_given(*given)
            live.act(*given)
            cursors[view.seat] = seat_payload(live, view.seat, cursors.get(view.seat, ""))["cursor"]

    for _ in range(3):
        order()
    return lambda: [order() for _ in range(LAST)]


def forces(scale: int, file: Path) -> Work:
    generator.draft_force.cache_clear()
    book = shipped()
    jobs = [(sector, seed) for sector in book.armoured_percent for seed in range(5)]
    return lambda: [generator.generate_force(book, POINTS * scale, *job) for job in jobs]


def battle(scale: int, seed: int) -> Umpire[Battle]:
    """The Germans have so many points, whatever the Allies have."""
    game, points = ua.load_game("rhine-battle", prepared=False), POINTS * scale
    with patch(
        "scenarios.rhine.battle.rules.setup.encounter.roll_purse", return_value=Purse(points, 100, False, 0, points)
    ):
        return game.new_state(seed)


def hiding(scale: int, file: Path) -> Work:
    generator.draft_force.cache_clear()
    return lambda: [battle(scale, seed) for seed in range(3)]


def country(scale: int) -> pathing.HexMap:
    grid, chance = pathing.HexGrid(round(COLUMNS * scale**0.5), round(ROWS * scale**0.5)), Random(1)
    return pathing.HexMap(grid, chance.choices(["open", "woods"], [6, 1], k=grid.size))


def routes(scale: int, file: Path) -> Work:
    """Ten usual maps against one large one. A single usual graph stays in the processor's cache, which flatters it."""

    def find() -> None:
        mobility = pathing.Mobility({"open": 1, "woods": 3})
        graphs = [pathing.movement_graph(country(scale), mobility) for _ in range(10 // scale)]
        for start, graph in product(range(10), graphs):
            pathing.least_risk_route(graph, start, [len(graph) - 1], {})

    return find


def reach(scale: int, file: Path) -> Work:
    hexmap = country(scale)
    table = pathing.MovementTable(pathing.movement_graph(hexmap, pathing.Mobility({"open": 1, "woods": 3})))
    return lambda: [table.reach(origin, 4) for origin in range(hexmap.grid.size)]


def sight(scale: int, file: Path) -> Work:
    return pathing.SightTable(country(scale), {"woods"}).matrix


class Job(NamedTuple):
    prepare: Callable[[int, Path], Work]
    title: str
    needs: float
    """By how much its cost has to grow."""


JOBS = {
    job.prepare.__name__: job
    for job in (
        Job(unsaved, "Play a match", 10),
        Job(loading, "Load and verify it", 10),
        Job(saved, f"Make and save its last {LAST} decisions", 1),
        Job(terminal, "Make them in the terminal", 1),
        Job(server, "Make them on the server, each with its standing", 1),
        Job(forces, "Generate 20 forces", 10),
        Job(hiding, "Set up three battles, hiding the force thoroughly", 10),
        Job(routes, "Build ten maps, or one as large as all, and find ten routes across each", 1),
        Job(reach, "Find every hex's moves", 10),
        Job(sight, "Find the sight between all pairs of hexes", 100),
    )
}


@contextmanager
def prepared(job: Job, scale: int) -> Iterator[Work]:
    with TemporaryDirectory() as scratch:
        work = job.prepare(scale, Path(scratch, "match.umpire"))
        gc.collect()
        yield work


def seconds(job: Job, scale: int) -> float:
    """The best of three, since some jobs take only milliseconds."""
    return min(_once(job, scale) for _ in range(3))


def _once(job: Job, scale: int) -> float:
    with prepared(job, scale) as work:
        start = time.process_time()
        work()
        return time.process_time() - start


def megabytes(job: Job, scale: int) -> float:
    """The peak of what Python and numpy allocate."""
    with prepared(job, scale) as work:
        tracemalloc.start()
        work()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak / 2**20


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"of {', '.join(JOBS)}; by default all")
    parser.add_argument("--no-memory", action="store_true", help="tracing memory takes most of the time")
    args, misses = parser.parse_args(), []
    for job in [JOBS[name] for name in args.jobs or JOBS]:
        _once(job, 1)  # Imports and caches.
        for measure, unit in [(seconds, "s"), (megabytes, "MB")][: 1 if args.no_memory else 2]:
            usual, large = measure(job, 1), measure(job, 10)
            print(f"{job.title}: {usual:.3g} to {large:.3g} {unit}, {large / usual:.1f} times (needs {job.needs})")
            misses += [f"{job.title} ({unit})"] * (large > SLACK * job.needs * usual)
    return verdict(misses)


if __name__ == "__main__":
    sys.exit(main())
