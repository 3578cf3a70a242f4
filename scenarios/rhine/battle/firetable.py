"""Volleys already worked out, found by one integer. A playout asks for hundreds."""

from functools import lru_cache
from typing import Final, final

from scenarios.rhine.battle.estimates import harm_from
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.volley import Burst, Troops, shot_of, volley
from scenarios.rhine.profiles import PlatoonType
from scenarios.rhine.rulebook import Rulebook

# For each platoon type. A full table is emptied.
MOST_KEPT: Final = 4000
GRAIN: Final = 2048.0


@final
class Fire:
    """One platoon's fire at one sort of target. Each band of ranges is worked out when it is first asked for."""

    __slots__ = ("_book", "_firers", "_target", "_conditions", "_bands", "_bursts", "_harm")

    def __init__(self, book: Rulebook, firers: Troops, target: Troops, conditions: int) -> None:
        self._book = book
        self._firers = firers
        self._target = target
        self._conditions = conditions
        self._bands = _bands(book, firers.kind)
        self._bursts: list[tuple[Burst, ...] | None] = [None] * (self._bands[-1] + 1)
        # Two bytes a band, in steps of 1 / GRAIN, plus one so that 0 can mean "not yet known".
        self._harm = bytearray(2 * len(self._bursts))

    def bursts(self, distance: int) -> tuple[Burst, ...]:
        if distance >= len(self._bands):
            return ()
        bursts = self._bursts[self._bands[distance]]
        if bursts is None:
            bursts = volley(self._book, self._firers, self._target, shot_of(distance, self._conditions))
            self._bursts[self._bands[distance]] = bursts
        return bursts

    def harm(self, distance: int) -> float:
        """The teams' worth of damage to expect."""
        if distance >= len(self._bands):
            return 0.0
        at = 2 * self._bands[distance]
        grains = self._harm[at] | self._harm[at + 1] << 8
        if not grains:
            grains = 1 + min(0xFFFE, round(GRAIN * harm_from(self.bursts(distance), self._target.first)))
            self._harm[at], self._harm[at + 1] = grains & 0xFF, grains >> 8
        return (grains - 1) / GRAIN


@lru_cache(maxsize=1024)
def _bands(book: Rulebook, kind: PlatoonType) -> bytes:
    """For each distance in range, a number that it shares with those at which the fire is the same."""
    ranges = {weapon.range for team, _ in kind.groups for weapon in team.weapons + team.mgs}
    limits = {book.long_range, *ranges}
    return bytes([sum(limit < distance for limit in limits) for distance in range(max(ranges, default=0) + 1)])


def fire_of(book: Rulebook, firer: Platoon, teams: int, target: Platoon, conditions: int) -> Fire:
    """What the firer's `teams` would do to the target, in `conditions`, a mask of those in `volley`."""
    victim = target.kind.first_of(target.body)
    key = (((victim.index << 2 | target.skill) << 2 | firer.skill) << 7 | conditions) << 24 | teams
    kept = firer.kind.fire
    found = kept.get(key)
    if isinstance(found, Fire):
        return found
    if len(kept) >= MOST_KEPT:
        kept.clear()
    firers, targets = Troops(firer.kind, teams, firer.skill), Troops(target.kind, target.body, target.skill)
    fire = kept[key] = Fire(book, firers, targets, conditions)
    return fire
