"""The exact outcome of a volley, worked out by putting every roll of the dice through the rules."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import groupby, product
from math import comb
from typing import NamedTuple

from scenarios.rhine.battle.volley import (
    BAILED,
    KILLED,
    UNHARMED,
    Burst,
    Hit,
    Troops,
    firing_line,
    roll_harm,
    roll_save,
)
from scenarios.rhine.profiles import Team
from scenarios.rhine.rulebook import Rulebook
from umpire_ai.kernel.dice import Dice

Tally = dict[tuple[int, int], Fraction]


class Odds(NamedTuple):
    outcomes: Tally  # by (teams destroyed, vehicles newly bailed out)
    pinned: Fraction  # for a target that is not yet pinned and has taken no hit in this step

    @property
    def any_destroyed(self) -> Fraction:
        return sum((chance for (destroyed, _), chance in self.outcomes.items() if destroyed), Fraction())

    @property
    def mean_destroyed(self) -> Fraction:
        return sum((destroyed * chance for (destroyed, _), chance in self.outcomes.items()), Fraction())

    @property
    def mean_bailed(self) -> Fraction:
        return sum((bailed * chance for (_, bailed), chance in self.outcomes.items()), Fraction())


@cache
def harm_odds(hit: Hit, team: Team) -> tuple[Fraction, Fraction, Fraction]:
    """The chances that one hit leaves the team UNHARMED, BAILED and KILLED."""
    counts = [0, 0, 0]
    for rolls in product(range(1, 7), repeat=2):
        dice = Dice.scripted(rolls)
        counts[roll_harm(dice, hit, team, roll_save(dice, hit, team))] += 1
    return Fraction(counts[UNHARMED], 36), Fraction(counts[BAILED], 36), Fraction(counts[KILLED], 36)


def pass_odds(need: int, reroll: bool = False) -> Fraction:
    """That a D6 scores `need` or more."""
    miss = min(Fraction(need - 1, 6), Fraction(1))
    return 1 - (miss * miss if reroll else miss)


@lru_cache(maxsize=2048)
def volley_odds(book: Rulebook, bursts: tuple[Burst, ...], target: Troops, bailed: int, nerve: Fraction) -> Odds:
    """`nerve` is the target's chance to pass a motivation test. Medics and passengers are left out."""
    line = firing_line(target.kind, target.teams, bailed)
    runs = [(hit, _hit_counts(list(run))) for hit, run in groupby(bursts, key=lambda burst: burst.hit)]
    outcomes: Tally = defaultdict(Fraction)
    pinned = Fraction()
    for counts in product(*(range(len(chances)) for _, chances in runs)):
        chance, hits = Fraction(1), []
        for (hit, chances), count in zip(runs, counts, strict=True):
            chance *= chances[count]
            hits += [hit] * count
        teams = [
            (target.kind.teams[n], bool(bailed >> n & 1), tuple(hits[at :: len(line)])) for at, n in enumerate(line)
        ]
        for outcome, share in _tally(tuple(teams), nerve).items():
            outcomes[outcome] += chance * share
        if len(hits) >= book.mechanics.shooting.pinning_hits and not target.first.armoured:
            pinned += chance
    if target.first.bunker:
        return _bunker_odds(outcomes)
    return Odds(dict(sorted(outcomes.items())), pinned)


def _bunker_odds(outcomes: Tally) -> Odds:
    destroyed = outcomes[1, 0]
    return Odds({(0, 0): 1 - destroyed, (1, 0): destroyed}, outcomes[0, 1])


def _hit_counts(bursts: Sequence[Burst]) -> list[Fraction]:
    """The chance of each number of hits."""
    chances = [Fraction(1)]
    for burst in bursts:
        p = pass_odds(burst.need, burst.reroll)
        own = [comb(burst.dice, k) * p**k * (1 - p) ** (burst.dice - k) for k in range(burst.dice + 1)]
        merged = [Fraction()] * (len(chances) + burst.dice)
        for (i, before), (k, now) in product(enumerate(chances), enumerate(own)):
            merged[i + k] += before * now
        chances = merged
    return chances


@lru_cache(maxsize=8192)
def _tally(teams: tuple[tuple[Team, bool, tuple[Hit, ...]], ...], nerve: Fraction) -> Tally:
    """Once the hits are dealt, the teams' fates are independent."""
    if not teams:
        return {(0, 0): Fraction(1)}
    team, was_bailed, hits = teams[0]
    sound, bailed = (Fraction(0), Fraction(1)) if was_bailed else (Fraction(1), Fraction(0))
    for hit in hits:
        unharmed, bails, _ = harm_odds(hit, team)
        sound, bailed = (sound * unharmed, sound * bails + bailed * (unharmed + bails * (1 if team.bunker else nerve)))
    fates = {(0, 0): sound + bailed} if was_bailed else {(0, 0): sound, (0, 1): bailed}
    fates[1, 0] = 1 - sound - bailed
    tally: Tally = defaultdict(Fraction)
    for (fate, chance), (rest, share) in product(fates.items(), _tally(teams[1:], nerve).items()):
        if chance:
            tally[fate[0] + rest[0], fate[1] + rest[1]] += chance * share
    return tally
