"""Seeded solo campaigns with doctrine on both sides: that they all end, and how often each company arrives."""

import sys
from collections import Counter
from statistics import mean

from benchmarks.common import arguments, play_out, run_all, seeds_of, share, verdict
from scenarios.rhine.data.rulebook import shipped


def race(job: tuple[str, str, int]) -> tuple[bool, int, int, int]:
    company, placement, seed = job
    options = {"company": company, "placement": placement}
    campaign = play_out("race-for-the-rhine", options, ["doctrine", "doctrine"], seed).position
    force = campaign.forces[0]
    return force.arrived, campaign.day, force.won, force.lost


def main() -> int:
    args, misses = arguments(__doc__, 50), []
    for company in shipped().companies:
        rows = run_all(race, [(company, args.placement, seed) for seed in seeds_of(args)], args.jobs)
        arrived, _, won, lost = zip(*rows, strict=True)
        days = dict(sorted(Counter(day for there, day, _, _ in rows if there).items()))
        print(f"{company} reaches the Rhine in {share(arrived)}, by day {days}")
        print(f"  battles a campaign: {mean(won):.1f} won, {mean(lost):.1f} lost")
        misses += [company] * (not 0.25 <= mean(arrived) <= 0.75)
    print(f"{args.games * len(shipped().companies):,} campaigns ended without error.")
    return verdict(misses)


if __name__ == "__main__":
    sys.exit(main())
