"""A trial's results in words: strength, pace and silliness."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import fmean

import numpy as np

from benchmarks.trials.play import Conduct
from benchmarks.trials.setups import Options, game_of
from benchmarks.trials.statistics import Estimate, SequentialTest, plain_mean
from benchmarks.trials.trial import Pair, Trial, estimate_of


def report(trial: Trial, pairs: list[Pair], test: SequentialTest | None) -> Iterator[str]:
    seats = game_of(trial.game, trial.setups()[0].options).seats
    player = _title(trial.player, {key: trial.options[key] for key in trial.baseline_options if key in trial.options})
    baseline = trial.baseline and _title(trial.baseline, trial.baseline_options)
    who = f"{player}, less {baseline}," if baseline else player
    yield f"{who} against {', '.join(trial.opponents)}: {trial.game}, {len(pairs)} pairs from seed {trial.first_seed}"
    yield from _strength(trial, pairs, seats)
    yield "Processor time, memory, and dug-in guns that left their pits on turn 1:"
    games = [game for pair in pairs for game in pair.games]
    conduct = {
        player: [(game.seat, game.own) for game in games],
        "its opponents": [(1 - game.seat, game.opponent) for game in games],
        "the baseline": [(game.seat, game.own) for pair in pairs for game in pair.baseline],
    }
    for name, records in conduct.items():
        for seat in sorted({seat for seat, _ in records}):
            yield f"  {name} as {seats[seat]}: {_conduct([record for at, record in records if at == seat])}"
    if test:
        yield _verdict(test, estimate_of(pairs), len(pairs))


def _title(spec: str, options: Options) -> str:
    return " ".join([spec, *[f"{key}={value}" for key, value in options.items()]])


def _strength(trial: Trial, pairs: list[Pair], seats: tuple[str, ...]) -> Iterator[str]:
    def line(name: str, part: list[Pair]) -> str:
        figures = [plain_mean([pair.score for pair in part]), estimate_of(part)]
        sign = "+" if trial.baseline else ""
        cells = [f"{100 * each.mean:{sign}6.1f} +/- {100 * each.margin:4.1f}" for each in figures]
        return f"  {name:24}{len(part):6}  {'    '.join(cells)}"

    yield f"  {'Wins in 100':24}{'pairs':>6}  {'as played':>15}    {'without luck':>15}"
    yield line("all", pairs)
    for n, seat in enumerate(trial.seats if len(trial.seats) > 1 else ()):
        halves = [pair._replace(games=pair.games[n : n + 1], baseline=pair.baseline[n : n + 1]) for pair in pairs]
        yield line(f"as {seats[seat]}", halves)
    for name, part in [*_split(pairs, lambda p: f"against {p.opponent}"), *_split(pairs, lambda p: p.setup)]:
        yield line(name, part)
    if trial.baseline:
        own = estimate_of([pair._replace(baseline=[]) for pair in pairs])
        other = estimate_of([pair._replace(games=pair.baseline, baseline=[]) for pair in pairs])
        yield f"Without luck, the player scores {_percent(own)}, and the baseline {_percent(other)}."
    if any(pair.luck for pair in pairs) and len(pairs) > 1:
        saved = 1 - (estimate_of(pairs).error / plain_mean([pair.score for pair in pairs]).error) ** 2
        luck = plain_mean([pair.luck for pair in pairs])
        yield f"Luck was {_percent(luck)}. Taking it out saved {saved:.0%} of the variance."


def _split(pairs: list[Pair], name_of: Callable[[Pair], str]) -> list[tuple[str, list[Pair]]]:
    """The parts that are large enough to have an interval, unless there is only one."""
    parts = defaultdict(list)
    for pair in pairs:
        parts[name_of(pair)].append(pair)
    return [(name, part) for name, part in sorted(parts.items()) if 1 < len(part) < len(pairs)]


def _percent(estimate: Estimate) -> str:
    return f"{100 * estimate.mean:.1f} +/- {100 * estimate.margin:.1f}"


def _conduct(records: list[Conduct]) -> str:
    parts = [f"{fmean(record.seconds for record in records):.2f} s a game"]
    if turns := [seconds for record in records for seconds in record.turns]:
        middle, slow, longest = np.percentile(turns, [50, 95, 100])
        parts.append(f"a turn's median {middle:.2f} s, 95% within {slow:.2f}, longest {longest:.2f}")
    parts.append(f"{max(record.megabytes for record in records)} MB")
    if turns:
        parts.append(f"pits left in {sum(record.pits_left > 0 for record in records)} of {len(records)} games")
    return "; ".join(parts)


def _verdict(test: SequentialTest, estimate: Estimate, pairs: int) -> str:
    word = {True: "PASSED", False: "FAILED", None: "UNDECIDED"}[test.passed(estimate, pairs)]
    return (
        f"{word}: the evidence for {100 * test.high:g} over {100 * test.low:g} is {test.evidence(estimate):+.2f}. "
        f"It takes +/-{test.bound:.2f}, and {test.least_pairs} pairs."
    )
