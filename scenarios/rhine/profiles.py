"""Teams and platoon types as the rules use them: immutable, and shared by every game.

A set of a platoon's teams is a bit mask: bit n stands for `PlatoonType.teams[n]`.
"""

from typing import Final, final

from scenarios.rhine.schema import Mechanics, MobilitySpec, PlatoonSpec, Teams, WeaponSpec

MOST_TEAMS: Final = 24
SKILLS: Final = ("conscript", "trained", "veteran")
MOTIVATIONS: Final = ("reluctant", "confident", "fearless")
FRONT: Final = 0
SIDE: Final = 1
TOP: Final = 2


def whole_points(points: float) -> int:
    """A total of team prices, rounded once; halves go up."""
    return int(points + 0.5 + 1e-6)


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


@final
class Team:
    def __init__(self, key: str, teams: Teams, weapons: dict[str, Weapon], mechanics: Mechanics) -> None:
        spec = teams.teams[key]
        self.key = key
        self.name = spec.name
        self.kind: str = spec.kind
        self.armoured = spec.kind == "armour"
        self.vehicle = spec.kind in ("armour", "soft")
        self.bunker = spec.kind == "bunker"
        self.mobility = mechanics.mobility[spec.mobility]
        self.armour = spec.armour
        self.save = mechanics.shooting.saves.get(spec.kind, 0)
        self.weapons = tuple(weapons[name] for name in spec.weapons)
        self.mgs = tuple(weapons[name] for name in spec.mgs)
        self.barrage = teams.barrages[spec.barrage] if spec.barrage else None
        self.tank_assault = spec.tank_assault
        self.traits: frozenset[str] = frozenset(spec.traits)
        self.range = max([weapon.range for weapon in self.weapons + self.mgs], default=0)


@final
class PlatoonType:
    """One entry of an army list."""

    def __init__(self, key: str, spec: PlatoonSpec, teams: dict[str, Team]) -> None:
        self.key = key
        self.spec = spec
        self.name = spec.name
        self.role: str = spec.role
        self.symbol = spec.symbol
        self.points = spec.points
        self.teams = tuple(teams[name] for name, count in spec.teams.items() for _ in range(count))
        self.prices = _prices(spec, self.teams)
        self.everyone = (1 << len(self.teams)) - 1
        self.transports = self.having("transport")
        self.fighters = self.everyone & ~self.transports
        self.least = spec.least or (self.fighters.bit_count() + 1) // 2
        self.armoured = self.teams[0].armoured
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
        self.battery = sum(mask for team, mask in self.groups if team.barrage)

    def having(self, trait: str) -> int:
        return sum(1 << n for n, team in enumerate(self.teams) if trait in team.traits)

    def members(self, mask: int) -> list[int]:
        """The teams in `mask`, in the order in which they are hit."""
        return [n for n in self.hit_order if mask >> n & 1]

    def value(self, mask: int) -> float:
        return sum([price for n, price in enumerate(self.prices) if mask >> n & 1], 0.0)

    def cut_to(self, fighters: int) -> int:
        """The platoon understrength: its first `fighters` fighting teams, with transport in proportion."""
        full = self.fighters.bit_count()
        transports = -(-self.transports.bit_count() * fighters // full)
        return _lowest(self.fighters, fighters) | _lowest(self.transports, transports)

    def listing(self, mask: int) -> str:
        """Such as `2 Sherman, 1 Firefly`."""
        counts = [((mask & group).bit_count(), team.name) for team, group in self.groups]
        return ", ".join(f"{count} {name}" for count, name in counts if count) or "nothing"

    def _slowest(self, mask: int) -> MobilitySpec:
        return min((self.teams[n].mobility for n in range(len(self.teams)) if mask >> n & 1), key=_pace)


def _pace(mobility: MobilitySpec) -> int:
    return mobility.open


def _prices(spec: PlatoonSpec, teams: tuple[Team, ...]) -> tuple[float, ...]:
    """RFR-18.6: teams share the platoon's points equally, unless priced separately."""
    priced = [spec.prices[team.key] for team in teams if team.key in spec.prices]
    share = (spec.points - sum(priced)) / max(1, len(teams) - len(priced))
    return tuple(float(spec.prices.get(team.key, share)) for team in teams)


def _lowest(mask: int, count: int) -> int:
    bits = [1 << n for n in range(mask.bit_length()) if mask >> n & 1]
    return sum(bits[:count])
