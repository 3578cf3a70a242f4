"""Quick figures for what fire is likely to cost its target, in points. Placement and doctrine weigh by them."""

from functools import cache, lru_cache
from typing import Final

from scenarios.rhine.battle.odds import harm_odds
from scenarios.rhine.battle.volley import BAILED, KILLED, Burst, Hit, Shot, Troops, volley
from scenarios.rhine.profiles import Team
from scenarios.rhine.rulebook import Rulebook

# A bailed crew misses a turn or more, and is half way to fleeing.
BAIL_WORTH: Final = 0.35
# Bunkers and observers cost no points, but are worth killing.
LEAST_WORTH: Final = 50.0


@cache
def harm_per_hit(hit: Hit, team: Team) -> float:
    """The share of a team's worth that one hit takes."""
    odds = harm_odds(hit, team)
    return float(odds[KILLED] + BAIL_WORTH * odds[BAILED])


@lru_cache(maxsize=8192)
def worth(target: Troops) -> float:
    """The points at stake. Transports put about half of their passengers at risk."""
    kind = target.kind
    riders = kind.value(kind.fighters) / 2 if target.teams & kind.transports else 0.0
    return kind.value(target.teams) + riders if kind.points else LEAST_WORTH


def share_lost(target: Troops, harm: float) -> float:
    """The points that `harm` teams' worth of damage takes, allowing for overkill."""
    teams = target.teams.bit_count()
    return worth(target) * harm / (teams + harm / 2) if harm < 2 * teams else worth(target)


def harm_from(bursts: tuple[Burst, ...], victim: Team) -> float:
    """In teams' worth of damage."""
    return sum([burst.dice * burst.chance * harm_per_hit(burst.hit, victim) for burst in bursts], 0.0)


@lru_cache(maxsize=30_000)
def expected_loss(book: Rulebook, firers: Troops, target: Troops, shot: Shot) -> float:
    return share_lost(target, harm_from(volley(book, firers, target, shot), target.first))
