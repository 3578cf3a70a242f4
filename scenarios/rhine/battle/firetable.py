"""Volleys already worked out, found by one integer. A playout asks for hundreds."""

from typing import Final, final

from scenarios.rhine.battle.estimates import harm_per_hit
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.volley import Burst, Troops, shot_of, volley
from scenarios.rhine.rulebook import Rulebook

# For each platoon type. A full table is emptied.
MOST_KEPT: Final = 3000


@final
class Fire:
    """One platoon's fire at one sort of target, by range."""

    __slots__ = ("_bursts", "_harm")

    def __init__(self, book: Rulebook, firers: Troops, target: Troops, conditions: int) -> None:
        self._bursts: list[tuple[Burst, ...]] = []
        self._harm: list[float] = []
        weapons = [weapon for team, _ in firers.kind.groups for weapon in team.weapons + team.mgs]
        for limit in sorted({book.long_range, *[weapon.range for weapon in weapons]}):
            bursts = volley(book, firers, target, shot_of(limit, conditions))
            harm = sum([burst.dice * burst.chance * harm_per_hit(burst.hit, target.first) for burst in bursts], 0.0)
            self._bursts += [bursts] * (limit + 1 - len(self._bursts))
            self._harm += [harm] * (limit + 1 - len(self._harm))

    def bursts(self, distance: int) -> tuple[Burst, ...]:
        return self._bursts[distance] if distance < len(self._bursts) else ()

    def harm(self, distance: int) -> float:
        """The teams' worth of damage to expect."""
        return self._harm[distance] if distance < len(self._harm) else 0.0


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
