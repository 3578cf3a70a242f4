"""Teams and platoon types as the rules use them: immutable, and shared by every game.

A set of a platoon's teams is a bit mask: bit n stands for `PlatoonType.teams[n]`.
"""

import re
from collections.abc import Sequence
from sys import intern
from typing import Final, final

from scenarios.rhine.data.schema import MobilitySpec, PlatoonSpec, Teams, TeamSpec, WeaponSpec

MOST_TEAMS: Final = 24
SKILLS: Final = ("conscript", "trained", "veteran")
MOTIVATIONS: Final = ("reluctant", "confident", "fearless")
FRONT: Final = 0
SIDE: Final = 1
TOP: Final = 2
_ONES: Final = bytes([mask.bit_count() for mask in range(1 << 12)])
_NUMBERS: Final = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def whole_points(points: float) -> int:
    """A total of team prices, rounded once; halves go up."""
    return int(points + 0.5 + 1e-6)


def shares(values: list[float]) -> list[int]:
    """Each value in whole points, rounded up or down so that together they make the `whole_points` of the total."""
    whole = [int(value + 1e-6) for value in values]
    neediest = sorted(range(len(values)), key=lambda n: whole[n] - values[n])
    for n in neediest[: whole_points(sum(values, 0.0)) - sum(whole)]:
        whole[n] += 1
    return whole


def teams_in(mask: int) -> int:
    """`int.bit_count`, but several times as quick when compiled."""
    return _ONES[mask & 0xFFF] + _ONES[mask >> 12]


@final
class Pace:
    """A mobility class: the hexes that it moves by road, in the open and over rough ground."""

    def __init__(self, spec: MobilitySpec) -> None:
        self.road = spec.road
        self.open = spec.open
        self.rough = spec.rough
        self.barriers: str = intern(spec.barriers)
        self.barred = spec.barred


@final
class Weapon:
    def __init__(self, spec: WeaponSpec) -> None:
        self.name = spec.name
        self.range = spec.range
        self.rof = spec.rof
        self.anti_tank = spec.anti_tank
        self.firepower = spec.firepower
        self.pinned_rof = spec.pinned_rof
        self.steady = spec.steady
        self.no_he = spec.no_he
        self.smoke = spec.smoke
        self.anti_air = spec.anti_air
        self.bunker_buster = spec.bunker_buster
        self.flame = spec.flame
        self.fuel = spec.fuel if spec.flame else 0
        self.demolition = spec.demolition


@final
class Team:
    def __init__(
        self, key: str, teams: Teams, weapons: dict[str, Weapon], paces: dict[str, Pace], saves: dict[str, int]
    ) -> None:
        spec = teams.teams[key]
        self.key = key
        # Teams that are alike as targets share this number.
        self.build = [_as_target(other) for other in teams.teams.values()].index(_as_target(spec))
        self.name = spec.name
        self.kind: str = intern(spec.kind)
        self.armoured = spec.kind == "armour"
        self.vehicle = spec.kind in ("armour", "soft")
        self.bunker = spec.kind == "bunker"
        self.mobility = paces[spec.mobility]
        self.armour: tuple[int, ...] = spec.armour
        self.save = saves.get(spec.kind, 0)
        self.weapons = tuple(weapons[name] for name in spec.weapons)
        self.mgs = tuple(weapons[name] for name in spec.mgs)
        self.barrage = teams.barrages[spec.barrage] if spec.barrage else None
        self.tank_assault = spec.tank_assault
        self.traits: frozenset[str] = frozenset(spec.traits)
        self.all_round = not self.armoured and "shield" not in spec.traits
        self.hull_gun = "hull-gun" in spec.traits
        self.range = max([weapon.range for weapon in self.weapons + self.mgs], default=0)


@final
class PlatoonType:
    """One entry of an army list."""

    def __init__(self, key: str, spec: PlatoonSpec, teams: dict[str, Team]) -> None:
        self.key = key
        self.spec = spec
        self.name = spec.name
        self.role: str = intern(spec.role)
        self.symbol = spec.symbol
        self.points = spec.points
        self.teams = tuple(teams[name] for name, count in spec.teams.items() for _ in range(count))
        self.prices = _prices(spec, self.teams)
        self.everyone = (1 << len(self.teams)) - 1
        self._whole = self._sum(self.everyone)
        self.transports = self.having("transport")
        self.pioneers = self.having("pioneer")
        self.flails = self.having("flail")
        self.overloaded = self.having("overloaded")
        self.petards = sum(1 << n for n, team in enumerate(self.teams) if any(w.demolition for w in team.weapons))
        self.fuel = max([weapon.fuel for team in self.teams for weapon in team.weapons], default=0)
        self.fighters = self.everyone & ~self.transports
        self.least = spec.least or (self.fighters.bit_count() + 1) // 2
        self.armoured = self.teams[0].armoured
        self.anti_tank_guns = spec.symbol == "anti-tank" and self.teams[0].kind == "gun"
        self.observed = spec.observer
        self.recce = spec.symbol == "recce"
        self.shares_hex = spec.role in ("hq", "observer", "recovery")
        # Only these count as platoons, for company morale and for leaving the table.
        self.counts = spec.role in ("combat", "support")
        self.on_foot = self._slowest(self.fighters)
        self.riding = self._slowest(self.transports or self.fighters)
        # BAT-3.4: the cheapest teams are hit first, and the command team last among its equals.
        self.hit_order = tuple(sorted(range(len(self.teams)), key=lambda n: (self.prices[n], n == 0)))
        sorts = dict.fromkeys(self.teams)
        self.groups = tuple((sort, sum(1 << n for n, t in enumerate(self.teams) if t is sort)) for sort in sorts)
        self.range = max([team.range for team in self.teams])  # of direct fire
        self.battery = sum(mask for team, mask in self.groups if team.barrage)
        self.fire: dict[int, object] = {}  # a cache of fire estimates

    def having(self, trait: str) -> int:
        return sum(1 << n for n, team in enumerate(self.teams) if trait in team.traits)

    def members(self, mask: int) -> list[int]:
        """The teams in `mask`, in the order in which they are hit."""
        return [n for n in self.hit_order if mask >> n & 1]

    def value(self, mask: int) -> float:
        return self._whole if mask == self.everyone else self._sum(mask)

    def _sum(self, mask: int) -> float:
        points = 0.0
        for price in self.prices:
            if mask & 1:
                points += price
            mask >>= 1
        return points

    def first_of(self, mask: int) -> Team:
        return self.teams[(mask & -mask).bit_length() - 1]

    def cut_to(self, fighters: int) -> int:
        """The platoon understrength: its first `fighters` fighting teams, with transport in proportion."""
        return _lowest(self.fighters, fighters) | _lowest(self.transports, self.transports_for(fighters))

    def transports_for(self, fighters: int) -> int:
        return -(-teams_in(self.transports) * fighters // teams_in(self.fighters))

    def listing(self, mask: int) -> str:
        """Such as `2 Sherman, 1 Firefly`."""
        counts = [((mask & group).bit_count(), team.name) for team, group in self.groups]
        return ", ".join(f"{count} {name}" for count, name in counts if count) or "nothing"

    def spoken(self, mask: int) -> str:
        """The `listing` for a sentence: `2 Shermans and 1 Firefly`, `3 pioneer teams` or `two 25-pdrs`."""
        counts = [((mask & group).bit_count(), team) for team, group in self.groups]
        return in_words([_so_many(count, team) for count, team in counts if count] or ["nothing"])

    def _slowest(self, mask: int) -> Pace:
        return min((self.teams[n].mobility for n in range(len(self.teams)) if mask >> n & 1), key=_pace)


def _so_many(count: int, team: Team) -> str:
    """A number in figures would run into a name that begins with one."""
    name = f"{team.name} team" if team.kind == "infantry" and not team.name.endswith("team") else team.name
    if count > 1 and not name.endswith("s"):
        name = re.sub("(?<=[^aeiou])y$", "ie", name) + ("es" if name.endswith(("x", "ch", "sh")) else "s")
    return f"{_NUMBERS[count - 1] if name[:1].isdigit() and count <= len(_NUMBERS) else count} {name}"


def abilities(teams: Sequence[Team]) -> list[str]:
    """What these teams can do that their numbers do not show, for a player to read."""
    weapons = [weapon for team in teams for weapon in team.weapons]
    traits = {trait for team in teams for trait in team.traits}
    has = {
        "flame ignores cover and saves, and always pins": any(weapon.flame for weapon in weapons),
        "smashes bunkers and troops in bulletproof cover, and clears wire and obstacles beside it": any(
            weapon.demolition for weapon in weapons
        ),
        "clears mines and wire by driving into them": "flail" in traits,
        "seldom bogs": "wide-tracks" in traits,
        "bogs easily": "overloaded" in traits,
    }
    return [words for words, holds in has.items() if holds]


def _as_target(spec: TeamSpec) -> tuple[object, ...]:
    return spec.kind, spec.armour, "shield" in spec.traits, "concrete" in spec.traits


def _pace(mobility: Pace) -> int:
    return mobility.open


def _prices(spec: PlatoonSpec, teams: tuple[Team, ...]) -> tuple[float, ...]:
    """RFR-18.6: teams share the platoon's points equally, unless priced separately."""
    priced = [spec.prices[team.key] for team in teams if team.key in spec.prices]
    share = (spec.points - sum(priced)) / max(1, len(teams) - len(priced))
    return tuple(float(spec.prices.get(team.key, share)) for team in teams)


def _lowest(mask: int, count: int) -> int:
    bits = [1 << n for n in range(mask.bit_length()) if mask >> n & 1]
    return sum(bits[:count])


def in_words(items: list[str], last: str = "and") -> str:
    """Such as `A, B and C`."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else items[0]
