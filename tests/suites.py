"""Plays random and doctrine through suites, and records their scores, which anchor the ratings.

python -m tests.suites [SUITE...]. With no names, it takes those whose fingerprints have changed.
"""

import json
import os
import sys
from hashlib import sha256

from umpire_ai.arena import suites
from umpire_ai.arena.statistics import Tally
from umpire_ai.arena.workers import pools

HEADER = """\
# Written by `python -m tests.suites`. The anchors' scores are by seat, and `games` is a digest of all their games.
"""


def measure(suite, jobs=1):
    plan = suites.gauntlet_of(suite, suites.ANCHORS, None, None)
    rows = sorted(pools.locally(plan, plan.fixtures(), jobs), key=lambda row: row.number)
    tally = Tally(plan, ("first", "second"))
    for row in rows:
        tally.add(row)
    scores = {each.policy: [seat.score for seat in each.seats] for each in tally.results("", {}).standings}
    games = sha256(json.dumps([(row.seed, row.actions, row.returns) for row in rows]).encode()).hexdigest()[:16]
    return {"fingerprint": suites.fingerprint(suite), "games": games, **{name: scores[name] for name in suites.ANCHORS}}


def record(suite, jobs=1):
    records, new = suites.recorded(), measure(suite, jobs)
    if records.get(suite.name, new)["games"] != new["games"]:
        raise SystemExit(f"The games of {suite.name} have changed. Raise its version, and run this again.")
    tables = [
        f"\n[{name}]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items())
        for name, table in sorted((records | {suite.name: new}).items())
    ]
    (suites.FOLDER / suites.RECORDED).write_text(HEADER + "".join(tables), encoding="utf-8")


def is_stale(suite):
    return suites.recorded().get(suite.name, {}).get("fingerprint") != suites.fingerprint(suite)


if __name__ == "__main__":
    for each in list(map(suites.suite_named, sys.argv[1:])) or filter(is_stale, suites.list_suites()):
        record(each, os.cpu_count())
        print(f"Recorded {each.name}.")
