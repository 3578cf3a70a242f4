"""How often each rule fires in seeded campaigns of one to four forces, under doctrine and random play.

A rule fires when an event cites it. The rules are those of the pages in scenarios/rhine/rules/.
"""

import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.common import arguments, play_out, run_all, seeds_of, verdict
from policies.baselines import RandomPolicy
from policies.doctrine import Doctrine
from scenarios.rhine.battle.actions import EXIT, HOLD
from scenarios.rhine.battle.position import MUSTER
from scenarios.rhine.campaign.actions import ACCEPT, DONE, PROPOSE, VERBS
from scenarios.rhine.campaign.position import BUILD, REFIT
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.events import Event

ERRATIC = "benchmarks.rules_fired:Erratic"
PAGES = Path(__file__).parent.parent / "scenarios" / "rhine" / "rules"
RULE = re.compile(r"^[-|] \W*((?:RFR|BAT|EVT|MAP)-\d+[a-c]?(?:\.\d+)?)", re.MULTILINE)
# Those of the rearguard and of scenario files.
IN_NO_CAMPAIGN = ("BAT-12.4", "BAT-14.")


class Erratic:
    """Random on the campaign map, in fielding and in one battle order in ten; otherwise doctrine.

    It buys little, welcomes pacts and seldom leaves the table, so that it meets the rules that doctrine avoids.
    """

    def __init__(self, seed: int) -> None:
        self.dice = Dice.seeded(seed, "erratic")
        self.doctrine, self.random = Doctrine(seed), RandomPolicy(seed)

    def act(self, view: Any) -> int:
        step, battle, legal = view.known.step, view.known.battle, view.legal_actions()
        if step in (BUILD, REFIT) and self.dice.percent(60):
            return DONE
        if pacts := [action for action in legal if VERBS.split(action)[0] in (PROPOSE, ACCEPT)]:
            return pacts[0]
        fighting = battle is not None and battle.step != MUSTER
        strays = not fighting or (battle.selected >= 0 and self.dice.percent(10))
        action = (self.random if strays else self.doctrine).act(view)
        return HOLD if action == EXIT and self.dice.percent(70) else action


def rules_cited(job: tuple[str, int]) -> Counter[str]:
    """Doctrine alone never builds a company or fights at bad odds, and random play alone never gets far."""
    placement, seed = job
    forces, dice = 1 + seed % 4, Dice.seeded(seed, "players")
    players = [dice.pick(["doctrine", "random", ERRATIC, ERRATIC]) for _ in range(forces)]
    players.append(dice.pick(["doctrine", "random"]))
    options = {"forces": forces, "placement": placement, "choose_losses": "allies" if dice.percent(25) else "nobody"}
    journal: list[Event] = []
    play_out("race-for-the-rhine", options, players, seed, journal)
    return Counter(rule for event in journal for rule in (event.rule, *event.also) if rule)


def main() -> int:
    args = arguments(__doc__, 300)
    rules = dict.fromkeys(rule for page in sorted(PAGES.glob("*.md")) for rule in RULE.findall(page.read_text("utf-8")))
    fired = sum(run_all(rules_cited, [(args.placement, seed) for seed in seeds_of(args)], args.jobs), Counter[str]())
    for rule in sorted(rules, key=lambda rule: -fired[rule]):
        print(f"{rule:10} {fired[rule]:8,}")
    silent = [f"{rule} never fired" for rule in rules if not fired[rule] and not rule.startswith(IN_NO_CAMPAIGN)]
    print(
        f"{args.games} campaigns ended without error; {len(rules.keys() & fired.keys())} of {len(rules)} rules fired."
    )
    return verdict(silent + [f"{rule} is cited, and on no rules page" for rule in fired if rule not in rules])


if __name__ == "__main__":
    sys.exit(main())
