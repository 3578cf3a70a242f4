"""The exact outcome of a volley, worked out by putting every roll of the dice through the rules."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import groupby, product
from math import prod

from scenarios.rhine.battle.rules.gunnery.volley import (
    BAILED,
    KILLED,
    UNHARMED,
    Burst,
    Hit,
    Troops,
    firing_line,
    has_flame,
    roll_harm,
    roll_save,
)
from scenarios.rhine.data.profiles import Team
from scenarios.rhine.data.rulebook import Rulebook
from umpire_ai import Dice

Tally = dict[tuple[int, int], Fraction]
Ways = dict[tuple[int, int], int]
# The ways that two dice can fall: a roll and its re-roll, or a save and a firepower test.
PAIRS = 36


@dataclass(frozen=True)
class Odds:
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

    @cached_property
    def summary(self) -> dict[str, float]:
        """It is shared, so copy it."""
        exact = {
            "kill": self.any_destroyed,
            "kills": self.mean_destroyed,
            "bails": self.mean_bailed,
            "pin": self.pinned,
        }
        return {name: float(value) for name, value in exact.items()}


@cache
def _ways_to_harm(hit: Hit, team: Team) -> tuple[int, int, int]:
    counts = [0, 0, 0]
    for rolls in product(range(1, 7), repeat=2):
        dice = Dice.scripted(rolls)
        counts[roll_harm(dice, hit, team, roll_save(dice, hit, team))] += 1
    return counts[UNHARMED], counts[BAILED], counts[KILLED]


def harm_odds(hit: Hit, team: Team) -> tuple[Fraction, ...]:
    """The chances that one hit leaves the team UNHARMED, BAILED and KILLED."""
    return tuple(Fraction(ways, PAIRS) for ways in _ways_to_harm(hit, team))


@cache
def pass_odds(need: int, reroll: bool = False) -> Fraction:
    """That a D6 scores `need` or more."""
    miss = min(Fraction(need - 1, 6), Fraction(1))
    return 1 - (miss * miss if reroll else miss)


@lru_cache(maxsize=4096)
def volley_odds(book: Rulebook, bursts: tuple[Burst, ...], target: Troops, bailed: int, nerve: Fraction) -> Odds:
    """`nerve` is the target's chance to pass a motivation test. Medics and passengers are left out.

    It counts ways in whole numbers, which is as exact as fractions and far quicker.
    """
    line, dice = firing_line(target.kind, target.teams, bailed), sum(burst.dice for burst in bursts)
    runs = [(hit, _ways_to_hit(list(run))) for hit, run in groupby(bursts, key=lambda burst: burst.hit)]
    outcomes: Ways = defaultdict(int)
    pinned, a_hit = 0, PAIRS * nerve.denominator
    for counts in product(*(range(len(ways)) for _, ways in runs)):
        hits = [hit for (hit, _), count in zip(runs, counts, strict=True) for _ in range(count)]
        ways = prod(ways[count] for (_, ways), count in zip(runs, counts, strict=True))
        if len(hits) >= book.mechanics.shooting.pinning_hits and not target.first.armoured:
            pinned += ways
        dealt = [tuple(hits[first :: len(line)]) for first in range(len(line))]
        teams = tuple((target.kind.teams[n], bool(bailed >> n & 1), own) for n, own in zip(line, dealt, strict=True))
        ways *= a_hit ** (dice - len(hits))
        for outcome, share in _fates(teams, nerve.numerator, nerve.denominator).items():
            outcomes[outcome] += ways * share
    tally = {outcome: Fraction(ways, (PAIRS * a_hit) ** dice) for outcome, ways in sorted(outcomes.items())}
    odds = _bunker_odds(tally) if target.first.bunker else Odds(tally, Fraction(pinned, PAIRS**dice))
    if has_flame(bursts):
        return replace(odds, pinned=1 - odds.any_destroyed if target.first.bunker else Fraction(1))
    return odds


def _bunker_odds(outcomes: Tally) -> Odds:
    destroyed = outcomes.get((1, 0), Fraction())
    return Odds({(0, 0): 1 - destroyed, (1, 0): destroyed}, outcomes.get((0, 1), Fraction()))


def _ways_to_hit(bursts: Sequence[Burst]) -> list[int]:
    """For each number of hits, out of PAIRS ways a die."""
    ways = [1]
    for burst in bursts:
        hits = int(PAIRS * pass_odds(burst.need, burst.reroll))
        for _ in range(burst.dice):
            ways = [same * (PAIRS - hits) + fewer * hits for same, fewer in zip([*ways, 0], [0, *ways], strict=True)]
    return ways


@lru_cache(maxsize=8192)
def _fates(teams: tuple[tuple[Team, bool, tuple[Hit, ...]], ...], passes: int, tests: int) -> Ways:
    """Once the hits are dealt, the teams' fates are independent. Each hit has PAIRS * `tests` ways."""
    if not teams:
        return {(0, 0): 1}
    team, was_bailed, hits = teams[0]
    sound, bailed = int(not was_bailed), int(was_bailed)
    for hit in hits:
        unharmed, bails, _ = _ways_to_harm(hit, team)
        stays = unharmed * tests + bails * (tests if team.bunker else passes)
        sound, bailed = sound * unharmed * tests, sound * bails * tests + bailed * stays
    fates = {(0, 0): sound + bailed} if was_bailed else {(0, 0): sound, (0, 1): bailed}
    fates[1, 0] = (PAIRS * tests) ** len(hits) - sound - bailed
    tally: Ways = defaultdict(int)
    for (fate, ways), (rest, share) in product(fates.items(), _fates(teams[1:], passes, tests).items()):
        if ways:
            tally[fate[0] + rest[0], fate[1] + rest[1]] += ways * share
    return tally
