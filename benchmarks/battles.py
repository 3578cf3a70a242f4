"""Seeded battles: that they all end, who wins, and how doctrine compares with random play and simple plans."""

import sys
from collections import Counter
from statistics import mean
from typing import NamedTuple

from benchmarks.common import arguments, paired, play_out, run_all, seeds_of, share, verdict
from scenarios.rhine.battle.position import Result

PLANS = {"dash": "benchmarks.simple_plans:Dash", "stand still": "benchmarks.simple_plans:StandStill"}


class Job(NamedTuple):
    allies: str
    germans: str
    points: int
    placement: str
    seed: int


def fight(job: Job) -> Result:
    options = {"points": job.points, "placement": job.placement}
    result: Result = play_out("rhine-battle", options, [job.allies, job.germans], job.seed).position.result
    return result


def main() -> int:
    args, misses, played = arguments(__doc__, 200), [], 0

    def series(allies: str, germans: str, points: int = 1500) -> list[Result]:
        nonlocal played
        played += args.games
        return run_all(
            fight, [Job(allies, germans, points, args.placement, seed) for seed in seeds_of(args)], args.jobs
        )

    mirror = {points: series("doctrine", "doctrine", points) for points in (1500, 2100)}
    for points, results in mirror.items():
        wins = [result.allied_win for result in results]
        print(f"Doctrine on both sides, {points} points: the Allies win {share(wins)}")
        endings = dict(Counter(result.reason for result in results).most_common())
        print(f"  mean victory points {mean(result.victory_points for result in results):.0f}; {endings}")
        misses += [f"Allied wins at {points} points"] * (not 0.5 <= mean(wins) <= 0.8)
    for name, plan in PLANS.items():
        pairs = list(zip(mirror[1500], series(plan, "doctrine"), strict=True))
        lead = [ours.allied_win - theirs.allied_win for ours, theirs in pairs]
        points_lead = paired([ours.victory_points - theirs.victory_points for ours, theirs in pairs], 1)
        print(f"Plan '{name}' wins {share([theirs.allied_win for _, theirs in pairs])}")
        print(f"  doctrine leads by {paired(lead)} wins in 100, and {points_lead} victory points")
        misses += [f"doctrine against '{name}'"] * (mean(lead) <= 0)
    attack = [result.allied_win for result in series("doctrine", "random")]
    defence = [not result.allied_win for result in series("random", "doctrine")]
    scores = [(a + d) / 2 for a, d in zip(attack, defence, strict=True)]
    print(f"Doctrine against random scores {paired(scores)}%")
    print(f"  {share(attack)} as the Allies, {share(defence)} as the Germans")
    misses += ["doctrine against random"] * (mean(scores) < 0.85)
    print(f"{played:,} battles ended without error.")
    return verdict(misses)


if __name__ == "__main__":
    sys.exit(main())
