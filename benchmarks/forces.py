"""Check the German force generator at every budget, and measure its speed and variety. Exits 1 on a miss.

    python benchmarks/forces.py [--every N]

The check reads the army list's raw data, and shares no code with the generator.
"""

import argparse
import json
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import Any

from tqdm import tqdm

from scenarios.rhine.data.rulebook import Rulebook, shipped
from scenarios.rhine.forces.generator import GermanForce, draft_force, generate_force

BUDGETS = range(300, 3751, 5)
DRAWS = 200
DISTINCT = 150


class Inspector:
    """Says what is illegal about a force."""

    def __init__(self, book: Rulebook) -> None:
        data = json.loads(book.text)
        self.listed: dict[str, Any] = data["germans"]["platoons"]
        self.rule: dict[str, Any] = data["germans"]["generator"]
        self.teams: dict[str, Any] = data["teams"]["teams"]

    def faults(self, force: GermanForce, sector: str, with_armour: bool = False) -> list[str]:
        bought = [(draft.kind.key, self._price(draft.kind.key, draft.teams)) for draft in force.platoons]
        spent = sum(price for _, price in bought)
        armour = sum(price for key, price in bought if self._make_up(key)[0]["kind"] == "armour")
        hqs = sum(self.listed[key].get("role") == "hq" for key, _ in bought)
        most = self.rule["platoons"] + force.budget // self.rule["points_a_platoon"]
        armoured = force.archetype == "armoured"
        broken = {
            "mispriced": spent != force.spent,
            "over budget": spent > force.budget,
            "underspent": 100 * spent < (95 if force.budget >= 900 else 85) * force.budget,
            "not one HQ": hqs != 1,
            "fewer than two platoons": len(bought) - hqs < 2,
            "too many platoons": len(bought) - hqs > most,
            "too little armour": armoured and armour / spent < self.rule["armoured_share"],
            "too much armour": not armoured and armour / spent > self.rule["other_share"],
            "no armour": with_armour and not armour,
        }
        return [fault for fault, found in broken.items() if found] + list(self._list_faults(force, sector))

    def _list_faults(self, force: GermanForce, sector: str) -> Iterator[str]:
        lots = ceil(force.budget / self.rule["points_a_lot"])
        for key, copies in Counter(draft.kind.key for draft in force.platoons).items():
            if not self.listed[key].get("percent", {}).get(sector):
                yield f"{key} is not in the sector"
            if copies > self.listed[key].get("most", 1) * lots:
                yield f"too many {key}"
        for draft in force.platoons:
            fights = ["transport" not in team.get("traits", ()) for team in self._make_up(draft.kind.key)]
            strength = sum(fighter for n, fighter in enumerate(fights) if draft.teams >> n & 1)
            if strength not in self.listed[draft.kind.key].get("sizes", [sum(fights)]):
                yield f"{draft.kind.key} has {strength} teams"

    def _keys(self, key: str) -> list[str]:
        return [team for team, count in self.listed[key]["teams"].items() for _ in range(count)]

    def _make_up(self, key: str) -> list[dict[str, Any]]:
        return [self.teams[team] for team in self._keys(key)]

    def _price(self, key: str, present: int) -> int:
        teams, priced = self._keys(key), self.listed[key].get("prices", {})
        rest = self.listed[key]["points"] - sum(priced.get(team, 0) for team in teams)
        share = rest / max(1, sum(team not in priced for team in teams))
        return int(sum(priced.get(team, share) for n, team in enumerate(teams) if present >> n & 1) + 0.500001)


def sweep(book: Rulebook, every: int) -> int:
    """Both archetypes, and infantry that must have armour, at each budget in each sector. Returns the misses."""
    inspector, times, unspent, misses = Inspector(book), [], [], 0
    kinds = [("armoured", False), ("infantry", False), ("infantry", True)]
    cases = [
        (budget, sector, *kind) for budget in BUDGETS[::every] for sector in book.armoured_percent for kind in kinds
    ]
    for seed, (budget, sector, archetype, with_armour) in enumerate(tqdm(cases, disable=None, leave=False)):
        start = time.process_time()
        force = draft_force(book, budget, sector, archetype, seed, with_armour)
        times.append(1000 * (time.process_time() - start))
        unspent.append(budget - force.spent)
        if faults := inspector.faults(force, sector, with_armour):
            misses += 1
            print(f"MISS {budget} {sector} {archetype} {with_armour=} {seed=}: {', '.join(faults)}")
    print(f"{len(cases):,} forces, {misses} illegal; median {statistics.median(unspent):g} points unspent")
    print(f"CPU time a force: mean {statistics.mean(times):.1f} ms, p99 {sorted(times)[len(times) * 99 // 100]:.0f} ms")
    return misses


def variety(book: Rulebook) -> int:
    """Returns the number of sectors with too few distinct forces."""
    misses = 0
    for sector in book.armoured_percent:
        distinct = len({generate_force(book, 1000, sector, seed).platoons for seed in range(DRAWS)})
        print(f"{sector}: {distinct} distinct forces in {DRAWS} draws at 1,000 points (target {DISTINCT})")
        misses += distinct < DISTINCT
    return misses


def main() -> int:
    parser = argparse.ArgumentParser(description="Check and time the German force generator.")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth budget")
    every, book = max(1, parser.parse_args().every), shipped()
    generate_force(book, 1000, "panzer", -1)  # Loads OR-Tools before the clock starts.
    return int(sweep(book, every) + variety(book) > 0)


if __name__ == "__main__":
    sys.exit(main())
