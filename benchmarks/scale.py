"""How `umpire arena` scales: with a second job, and in memory over a long run."""

import argparse
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.common import verdict

ARENA = [sys.executable, "-m", "umpire_ai.cli", "arena", "rhine-battle"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
SPEED_UP = 1.7
GROWTH = 1.1


def seconds_for(games: int, jobs: int) -> float:
    """The whole command, start-up included."""
    start = time.perf_counter()
    subprocess.run([*ARENA, "doctrine", "doctrine", "--games", str(games), "--jobs", str(jobs)], check=True, **QUIET)
    return time.perf_counter() - start


def peaks(games: int) -> tuple[float, float]:
    """The most MB of the command itself, and of its larger worker."""
    own = worker = 0.0
    with TemporaryDirectory() as out:
        process = psutil.Popen(
            [*ARENA, "random", "random", "--games", str(games), "--jobs", "2", "--out", out], **QUIET
        )
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                own = max(own, process.memory_info().rss / 2**20)
                worker = max([worker, *[child.memory_info().rss / 2**20 for child in process.children()]])
            time.sleep(0.05)
        assert Path(out, "games.jsonl").read_bytes().count(b"\n") == games
    return own, worker


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600, help="between doctrines, for the timing")
    games = parser.parse_args().games
    one, two = seconds_for(games, 1), seconds_for(games, 2)
    print(f"{games} games take {one:.1f} s with one job and {two:.1f} s with two: {one / two:.2f} times as fast")
    short, long = peaks(1000), peaks(10_000)
    for name, before, after in zip(("The command", "A worker"), short, long, strict=True):
        print(f"{name} peaks at {before:.0f} MB in 1,000 games, and {after:.0f} MB in 10,000")
    return verdict(["two jobs"] * (one / two < SPEED_UP) + ["flat memory"] * (sum(long) > GROWTH * sum(short)))


if __name__ == "__main__":
    sys.exit(main())
