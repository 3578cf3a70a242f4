"""The data files, ready for play. The numbers are copied out of the pydantic models, which are slow to read."""

from typing import Final, final

from pathing import CostTable
from scenarios.race_for_victory.data.ground import Ground, Sight
from scenarios.race_for_victory.data.schema import Armed, Files, ForcesFile, FormationSpec, PostureSpec, Side, TypeSpec

NATO: Final = 0
SOVIETS: Final = 1
SEATS: Final[tuple[Side, ...]] = ("nato", "soviets")
SIDES: Final = ("NATO", "the Soviets")
NATIONS: Final = ("German", "British", "US", "Soviet")

VEHICLE: Final = 0
INFANTRY: Final = 1
HELICOPTER: Final = 2
AIRCRAFT: Final = 3
SORTS: Final = ("vehicle", "infantry", "helicopter", "aircraft")

AP: Final = 0
HE: Final = 1
MISSILE: Final = 2
SAM: Final = 3
WEAPONS: Final = ("AP", "HE", "missile", "anti-air missile")

# Support missions. A formation can keep the first three kinds. An airstrike is used at once.
HE_MISSION: Final = 0
SMOKE_MISSION: Final = 1
HEAVY_MISSION: Final = 2
AIRSTRIKE: Final = 3
MISSIONS: Final = ("HE", "smoke", "heavy", "airstrike")
KEPT_MISSIONS: Final = 3

MOST_UNITS: Final = 120
MOST_FORMATIONS: Final = 24
MOST_IN_A_FORMATION: Final = 20


@final
class Weapon:
    """`rating` is dice/hit number/range. A gun reaches to twice its range, and `pierces` means that it is anti-tank."""

    def __init__(self, sort: int, rating: str) -> None:
        self.sort, self.rating = sort, rating
        dice, need, reach = rating.split("/")
        self.dice, self.need, self.range = int(dice), int(need), int(reach)
        self.gun = sort in (AP, HE)
        self.pierces = sort in (AP, MISSILE)
        self.longest = self.range * (2 if self.gun else 1)


def weapons_of(spec: Armed) -> list[Weapon]:
    ratings = (spec.ap, spec.he, spec.missile, spec.sam)
    return [Weapon(sort, rating) for sort, rating in enumerate(ratings) if rating is not None]


@final
class UnitType:
    """Infantry with a support weapon is a type of its own. `support` numbers that weapon from 1."""

    def __init__(self, index: int, spec: TypeSpec, support: int = 0, extra: Armed | None = None) -> None:
        self.index, self.support = index, support
        self.name = spec.name + (f" with {extra.name}" if extra else "")
        self.short = (spec.short or spec.name) + ((" AA" if extra.sam else " AT") if extra else "")
        self.label = self.name if len(self.name) <= 10 else self.short  # on its counter, and in sentences
        self.sort, self.symbol = SORTS.index(spec.sort), spec.symbol
        self.flies = self.sort in (HELICOPTER, AIRCRAFT)
        self.weapons = weapons_of(spec) + (weapons_of(extra) if extra else [])
        self.longest = max([weapon.longest for weapon in self.weapons], default=0)
        self.armour, self.save = int(spec.armour[0]), int(spec.armour[2])
        self.assault, self.move, self.value = spec.assault, spec.move, float(spec.value)
        self.carries = spec.carries
        # WAW-10.2: the weapon, if any, with which it fires at airstrikes.
        self.flak = next((w for w in self.weapons if w.sort == SAM or (w.sort == HE and spec.flak)), None)
        self.armed: list[UnitType] = []  # the same type with no support weapon, and then with each


@final
class FormationType:
    def __init__(self, index: int, name: str, spec: FormationSpec, first_unit: int) -> None:
        self.index, self.name, self.letter, self.colour = index, name, spec.letter, spec.colour
        self.nation = NATIONS.index(spec.nation)
        self.side = SOVIETS if spec.nation == "Soviet" else NATO
        self.chits, self.morale, self.airborne = spec.chits, spec.morale, spec.airborne
        # Its units are those numbered from `first` up to `end`.
        self.first = self.end = first_unit
        self.flies = False


@final
class Listing:
    """A counter of the order of battle. `rider` is the unit that it carries at first, or -1."""

    def __init__(self, index: int, formation: FormationType, kind: UnitType) -> None:
        self.index, self.formation, self.kind = index, formation, kind
        self.id = formation.letter + chr(ord("a") + index - formation.first)
        self.rider = -1


@final
class Posture:
    """The weights by which the staff carries out one kind of order. They are explained in staff.toml."""

    def __init__(self, spec: PostureSpec) -> None:
        self.progress, self.spread, self.caution = spec.progress, spec.spread, spec.caution
        self.prospect, self.cover, self.capture = spec.prospect, spec.cover, spec.capture
        self.wary, self.stray, self.assault = spec.wary, spec.stray, spec.assault


@final
class Rulebook:
    """Games with equal data share one rulebook, and so its caches."""

    def __init__(self, spec: Files) -> None:
        base, staff = spec.tables.base, spec.staff
        self.base, self.scenario, self.rolls = base, spec.tables.scenario, spec.tables.rolls
        self.terrain, self.support, self.staff = spec.tables.terrain, spec.forces.support, staff
        self.ground = Ground(spec.map, spec.tables)
        self.sight = Sight(self.ground, base.horizon)
        self.types: list[UnitType] = []
        self.formations: list[FormationType] = []
        self.listings: list[Listing] = []
        self._add_formations(spec.forces)
        self.aircraft = UnitType(len(self.types), spec.forces.aircraft)
        self.stacking, self.command_range, self.leadership = base.stacking, base.command_range, base.leadership
        self.missile_minimum, self.soft_save, self.most_draws = base.missile_minimum, base.soft_save, base.most_draws
        self.assault_hit, self.disrupted_assault_hit = base.assault_hit, base.disrupted_assault_hit
        self.opportunity, self.dismount, self.remount = staff.opportunity, staff.dismount, staff.remount
        self.near, self.bridging, self.walkover = staff.routes.near, base.bridging, base.walkover
        postures = staff.postures
        self.postures = [Posture(each) for each in (postures.race, postures.attack, postures.probe, postures.stand)]
        # Filled as play needs them: see `costs_to` and `harm_table`.
        self.fields: dict[int, bytes] = {}
        self.goings: dict[int, CostTable] = {}
        self.harms: dict[int, bytes] = {}

    def _add_type(self, forces: ForcesFile, key: str) -> UnitType:
        first, spec = len(self.types), forces.types[key]
        family = [UnitType(first, spec)]
        if family[0].sort == INFANTRY:
            family += [UnitType(first + n, spec, n, extra) for n, extra in enumerate(forces.support, 1)]
        for kind in family:
            kind.armed = family
        self.types += family
        return family[0]

    def _add_formations(self, forces: ForcesFile) -> None:
        kinds = {key: self._add_type(forces, key) for key in forces.types}
        for name, spec in forces.formations.items():
            formation = FormationType(len(self.formations), name, spec, len(self.listings))
            for entry in [entry for entry, count in spec.units.items() for _ in range(count)]:
                for key in entry.split("+", 1):
                    self.listings.append(Listing(len(self.listings), formation, kinds[key]))
                if "+" in entry:
                    self.listings[-2].rider = len(self.listings) - 1
            formation.end, formation.flies = len(self.listings), self.listings[-1].kind.flies
            self.formations.append(formation)
