"""How often each rule fires in seeded campaigns of one to four forces, under doctrine and random play.

A rule fires when an event cites it. The rules are those of the pages in docs/rules/.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from benchmarks.common import arguments, play_out, run_all, seeds_of, verdict
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.events import Event

PAGES = Path(__file__).parent.parent / "docs" / "rules"
RULE = re.compile(r"^[-|] \W*((?:RFR|BAT|EVT)-\d+[a-c]?(?:\.\d+)?)", re.MULTILINE)


def rules_cited(job: tuple[str, int]) -> Counter[str]:
    """A quarter of the seats play at random, since doctrine never builds a company or fights at bad odds."""
    placement, seed = job
    forces, dice = 1 + seed % 4, Dice.seeded(seed, "players")
    players = ["random" if dice.percent(25) else "doctrine" for _ in range(forces + 1)]
    options = {"forces": forces, "placement": placement, "casualties": "choose" if dice.percent(25) else "auto"}
    journal: list[Event] = []
    play_out("race-for-the-rhine", options, players, seed, journal)
    return Counter(rule for event in journal for rule in (event.rule, *event.also) if rule)


def main() -> int:
    args = arguments(__doc__, 300)
    rules = dict.fromkeys(rule for page in sorted(PAGES.glob("*.md")) for rule in RULE.findall(page.read_text("utf-8")))
    fired = sum(run_all(rules_cited, [(args.placement, seed) for seed in seeds_of(args)], args.jobs), Counter[str]())
    for rule in sorted(rules, key=lambda rule: -fired[rule]):
        print(f"{rule:10} {fired[rule]:8,}")
    silent = [f"{rule} never fired" for rule in rules if not fired[rule]]
    print(f"{args.games} campaigns ended without error; {len(rules) - len(silent)} of {len(rules)} rules fired.")
    return verdict(silent + [f"{rule} is cited, and on no rules page" for rule in fired if rule not in rules])


if __name__ == "__main__":
    sys.exit(main())
