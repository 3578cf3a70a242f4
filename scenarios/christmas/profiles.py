"""What a squad or a vehicle is made of, and the firepower that follows from it."""

from typing import Final, final

from scenarios.christmas.ground import POINT
from scenarios.christmas.schema import Armed, Base, FigureSpec, VehicleSpec

NOBODY: Final = -1
AMERICANS: Final = 0
GERMANS: Final = 1
SEATS: Final = ("americans", "germans")
SIDES: Final = ("Americans", "Germans")

REGULAR: Final = 0
ELITE: Final = 1
OFFICER: Final = 2
MORTAR: Final = 3
MACHINE_GUN: Final = 4
KINDS: Final = 5
FIGURES: Final = ("regular", "elite", "officer", "mortar crew", "machine-gun crew")

# Mobilities.
FOOT: Final = 0
TRACKS: Final = 1
WHEELS: Final = 2

# What a unit attacks with: all but its mortars, its mortars, or its machine guns alone.
SMALL_ARMS: Final = 0
MORTARS: Final = 1
MACHINE_GUNS: Final = 2
ARMS: Final = 3

# Effects.
ON_INFANTRY: Final = 0
SUPPRESSIVE: Final = 1
ON_VEHICLES: Final = 2

_RANGES: Final = 32


@final
class Profile:
    """Never changed once made. A squad that loses a figure gets another."""

    def __init__(self, name: str, mobility: int, move: int, figures: list[int]) -> None:
        self.name, self.mobility, self.move, self.figures = name, mobility, move * POINT, figures
        self.vehicle = mobility != FOOT
        self.size = sum(figures)
        self.crewed = figures[MORTAR] + figures[MACHINE_GUN] > 0
        self.led = figures[OFFICER] > 0
        self.slots = self.armour = self.seats = 0
        self._dice = bytes(ARMS * 3 * _RANGES)

    def dice(self, arm: int, effect: int, distance: int) -> int:
        """BASE-12: the firepower of those that have the range adds up."""
        return self._dice[(arm * 3 + effect) * _RANGES + distance]

    def arm_with(self, weapon: Armed, count: int, arm: int) -> None:
        table = list(self._dice)
        for effect, rating in enumerate([weapon.infantry, weapon.suppressive or weapon.infantry, weapon.vehicles]):
            for distance in range(1, int(rating[0]) + 1):
                table[(arm * 3 + effect) * _RANGES + distance] += count * int(rating[2])
        self._dice = bytes(table)


def squad_profile(figures: list[int], specs: list[FigureSpec], base: Base) -> Profile:
    profile = Profile(_squad_name(figures), FOOT, base.squad_move + base.officer_move * (figures[OFFICER] > 0), figures)
    for kind, count in enumerate(figures):
        profile.slots += count * specs[kind].slots
        profile.arm_with(specs[kind], count, MORTARS if kind == MORTAR else SMALL_ARMS)
    profile.arm_with(specs[MACHINE_GUN], figures[MACHINE_GUN], MACHINE_GUNS)
    return profile


def vehicle_profile(spec: VehicleSpec) -> Profile:
    profile = Profile(spec.name, WHEELS if spec.truck else TRACKS, spec.move, [0] * KINDS)
    profile.armour, profile.seats = spec.armour, spec.seats
    profile.arm_with(spec, 1, SMALL_ARMS)
    return profile


def _squad_name(figures: list[int]) -> str:
    for kind, name in ((MORTAR, "mortar"), (MACHINE_GUN, "machine-gun"), (OFFICER, "officer's")):
        if figures[kind]:
            return f"{name} squad"
    return "elite squad" if figures[ELITE] > figures[REGULAR] else "rifle squad"
