"""The after-action review's calibration, on games between regulars.

`forecasts` sets its chances against the results, and checks that luck averages nothing. `blunders` plants one bad order
in each game, and measures it and every reported mistake again, in worlds that the review never sees.
"""

import sys
from math import sqrt
from statistics import correlation, fmean, median, stdev
from time import process_time

import umpire_ai as ua
from benchmarks.common import Z95, paired, parser_for, run_all, seeds_of, share, verdict
from policies.search.portfolio import give
from umpire_ai.match.review import review
from umpire_ai.match.review.chances import chart
from umpire_ai.match.review.judge import judge_of
from umpire_ai.match.review.record import record_of

MISSIONS = ("breakthrough", "objectives", "strongpoint", "defence", "rearguard")
BANDS = 5
# An order is planted if it costs this much in so many short playouts. It is a blunder if that is borne out.
SUSPECT, GLANCES, BLUNDER = 0.12, 20, 0.1
WORLDS = 300


def new_match(name, placement, seed):
    options = {"placement": placement, "mission": MISSIONS[seed % len(MISSIONS)]} if name == "rhine-battle" else {}
    return ua.Match(ua.load_game(name, **options), seed)


def forecasts(job):
    name, placement, effort, seed = job
    match, regular = new_match(name, placement, seed), ua.load_policy("regular", seed)
    while not match.state.is_over:
        match.apply(regular.act(match.state.view(match.state.to_move)))
    return chart(record_of(match, 0), effort)


def report_forecasts(reviews):
    misses = []
    for band in range(BANDS):
        games = [
            [(chance, each.chances[-1]) for chance in each.chances[:-1] if min(int(chance * BANDS), BANDS - 1) == band]
            for each in reviews
        ]
        if len(games := [game for game in games if game]) < 2:
            continue
        pairs = [pair for game in games for pair in game]
        forecast, won = fmean(chance for chance, _ in pairs), fmean(result for _, result in pairs)
        # The turns of one game share its result, so the error is reckoned by games.
        error = sqrt(sum(sum(result - won for _, result in game) ** 2 for game in games)) / len(pairs)
        error = max(error, sqrt(forecast * (1 - forecast) / len(pairs)))
        print(f"Forecast {forecast:.0%}: scored {won:.0%} +/- {Z95 * error:.0%}, in {len(pairs)} turns")
        misses += [f"forecasts of {forecast:.0%} scored {won:.0%}"] * (abs(won - forecast) > 3 * error)
    brier = [fmean((chance - each.chances[-1]) ** 2 for chance in each.chances[:-1]) for each in reviews]
    lucks, swings = [each.luck[0] for each in reviews], [each.chances[-1] - each.chances[0] for each in reviews]
    print(f"Brier score: {fmean(brier):.3f} +/- {Z95 * stdev(brier) / sqrt(len(brier)):.3f}")
    print(f"Luck, in points: {paired(lucks)}, with a standard deviation of {100 * stdev(lucks):.0f}")
    print(f"Its correlation with the result less the opening chance: {correlation(lucks, swings):.2f}")
    return misses + ["luck does not average nothing"] * (abs(fmean(lucks)) > 3 * stdev(lucks) / sqrt(len(lucks)))


def true_cost(judge, view, played, better):
    """To the end of the game where that is quick, and else by long playouts. The review has no negative worlds."""
    if not judge.forecasts:
        playout = judge.playout(view, long=True)
        return fmean(b - a for a, b in (playout(-1000 - n, [played, better]) for n in range(judge.budget.proof)))

    def result(order, world):
        state = view.sample(-1000 - world)
        give(list(order), view.seat, state)
        judge.play_to_the_end(state)
        return judge.opinion(state, view.seat)

    return fmean(result(better, world) - result(played, world) for world in range(WORLDS))


def suspect_order(judge, view, usual, dice):
    """A random order, or the end of the step, if that looks costly. Withdrawing would be too easy to find."""
    choices = [choice.action for choice in view.board().choices if choice.group != "Withdraw"]
    action = dice.pick([choices[0], dice.pick(choices)])
    if action == usual or not judge.turn(view):
        return None
    playout = judge.playout(view, long=False)
    cost = fmean(b - a for a, b in (playout(-1 - n, [(action,), (usual,)]) for n in range(GLANCES)))
    return action if cost >= SUSPECT else None


def blunders(job):
    """The planted order's cost and whether it was found; each mistake's two costs; and the review's seconds."""
    name, placement, effort, seed = job
    match, regular, dice = new_match(name, placement, seed), ua.load_policy("regular", seed), ua.Dice(seed)
    judge, seat, planted = judge_of(match.game), seed % 2, None
    while not match.state.is_over:
        view = match.state.view(match.state.to_move)
        action = regular.act(view)
        if view.seat == seat and not planted and (bad := suspect_order(judge, view, action, dice)) is not None:
            planted, action = (view.decision, true_cost(judge, view, (bad,), (action,))), bad
        match.apply(action)
    if planted is None:
        return None
    record, start = record_of(match, seat), process_time()
    mistakes = review(record, effort).mistakes
    seconds = process_time() - start
    views = [record.move_at(each.decision).before.view(seat) for each in mistakes]
    costs = [
        (each.cost, true_cost(judge, view, (each.played_action,), each.better_actions))
        for each, view in zip(mistakes, views, strict=True)
    ]
    return planted[1], planted[0] in [each.decision for each in mistakes], costs, seconds


def report_blunders(rows):
    rows = [row for row in rows if row]
    found = [was_found for cost, was_found, _, _ in rows if cost >= BLUNDER]
    costs = [pair for row in rows for pair in row[2]]
    if not found or len(costs) < 2:
        return ["too few blunders were planted: play more games"]
    print("Planted:", ", ".join(f"{row[0]:.2f}{'' if row[1] else ' (not listed)'}" for row in sorted(rows)))
    print(f"Of {len(found)} that cost {100 * BLUNDER:.0f} points or more, it lists {share(found)}")
    print(f"{len(costs)} mistakes in {len(rows)} reviews were said to cost {paired([said for said, _ in costs])}")
    real = [cost > 0 for _, cost in costs]
    print(f"Measured again, they cost {paired([cost for _, cost in costs])}, and {sum(real)} cost more than nothing")
    print(
        f"A review took a median of {median(row[3] for row in rows):.0f} s, and at most {max(r[3] for r in rows):.0f}"
    )
    return ["under 80% of blunders are found"] * (fmean(found) < 0.8) + ["under 90% are real"] * (fmean(real) < 0.9)


PARTS = {"forecasts": (forecasts, report_forecasts), "blunders": (blunders, report_blunders)}


def main():
    parser = parser_for(__doc__, 100)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--game", default="rhine-battle")
    parser.add_argument("--effort", type=float, default=1.0)
    args = parser.parse_args()
    work, report = PARTS[args.part]
    jobs = [(args.game, args.placement, args.effort, seed) for seed in seeds_of(args)]
    return verdict(report(run_all(work, jobs, args.jobs)))


if __name__ == "__main__":
    sys.exit(main())
