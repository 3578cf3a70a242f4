"""What never changes about a weapon, a type of unit or a formation."""

from typing import Final, final

from scenarios.race_for_victory.schema import Armed, FormationSpec, TypeSpec

NATO: Final = 0
SOVIETS: Final = 1
SEATS: Final = ("nato", "soviets")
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


@final
class Weapon:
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
        self.sort, self.symbol = SORTS.index(spec.sort), spec.symbol
        self.flies = self.sort in (HELICOPTER, AIRCRAFT)
        self.weapons = weapons_of(spec) + (weapons_of(extra) if extra else [])
        self.longest = max([weapon.longest for weapon in self.weapons], default=0)
        self.armour, self.save = int(spec.armour[0]), int(spec.armour[2])
        self.assault, self.move, self.value = spec.assault, spec.move, float(spec.value)
        self.carries, self.flak = spec.carries, spec.flak
        self.armed: list[UnitType] = []  # by support weapon, counting none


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
