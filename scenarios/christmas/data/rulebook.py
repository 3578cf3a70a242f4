"""The data files, ready for play. The numbers are copied out of the pydantic models, which are slow to read."""

from typing import Final, final, get_args

from scenarios.christmas.data.ground import POINT, Ground
from scenarios.christmas.data.schema import Armed, Base, Card, CardSpec, Figure, FigureSpec, Files, Force, VehicleSpec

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

RANGES: Final = 32


SQUADS: Final = 6
MOST_UNITS: Final = 19
CARD_KEYS: Final[tuple[Card, ...]] = get_args(Card)
FIGURE_KEYS: Final[tuple[Figure, ...]] = get_args(Figure)


@final
class Profile:
    """What a squad or a vehicle is made of. It never changes: a squad that loses a figure gets another profile."""

    def __init__(self, name: str, mobility: int, move: int, figures: list[int]) -> None:
        self.name, self.mobility, self.move, self.figures = name, mobility, move * POINT, figures
        self.vehicle = mobility != FOOT
        self.size = sum(figures)
        self.crewed = figures[MORTAR] + figures[MACHINE_GUN] > 0
        self.led = figures[OFFICER] > 0
        self.side = self.slots = self.armour = self.seats = 0
        self._dice = bytes(ARMS * 3 * RANGES)

    def dice(self, arm: int, effect: int, distance: int) -> int:
        """BASE-12: the firepower of those that have the range adds up."""
        return self._dice[(arm * 3 + effect) * RANGES + distance]

    def arm_with(self, weapon: Armed, count: int, arm: int) -> None:
        table = list(self._dice)
        for effect, rating in enumerate([weapon.infantry, weapon.suppressive or weapon.infantry, weapon.vehicles]):
            for distance in range(1, int(rating[0]) + 1):
                table[(arm * 3 + effect) * RANGES + distance] += count * int(rating[2])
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


@final
class Listing:
    """A unit as the order of battle has it: with its standard figures, and its standard hex or vehicle."""

    def __init__(self, id_: str, side: int, profile: Profile, place: str) -> None:
        self.id, self.side, self.profile, self.place = id_, side, profile, place


@final
class StrategyCard:
    def __init__(self, spec: CardSpec) -> None:
        self.name, self.cost, self.text, self.dice, self.hit = spec.name, spec.cost, spec.text, spec.dice, spec.hit


@final
class Rulebook:
    """A game's `book`. Games with equal data share one, and so its caches."""

    def __init__(self, spec: Files) -> None:
        base, scenario, forces = spec.tables.base, spec.tables.scenario, [spec.forces.americans, spec.forces.germans]
        self.base, self.terrain, self.ground = base, spec.tables.terrain, Ground(spec.map, spec.tables)
        self.rounds, self.actions, self.starting_cards = scenario.rounds, scenario.actions, scenario.starting_cards
        self.command, self.transfers, self.ladder = base.command, base.transfers, [0, *base.ladder]
        self.slots: int = base.slots
        self.stacking, self.stacked_vehicles = base.stacking, base.stacked_vehicles
        self.exit_cost, self.boarding = scenario.exit_cost * POINT, base.boarding * POINT
        self.shaken_may_board = base.shaken_may_board
        self.assault_cost, self.firing_cost = base.assault_cost * POINT, [cost * POINT for cost in base.firing_cost]
        self.close_hit, self.normal_hit, self.long_hit = base.close_hit, base.normal_hit, base.long_hit
        self.assault_hit, self.save, self.assault_supporters = base.assault_hit, base.save, base.assault_supporters
        self.fog_cover, self.mine_dice, self.mine_hit = base.fog_cover, base.mine_dice, base.mine_hit
        self.cards = [StrategyCard(spec.tables.cards[key]) for key in CARD_KEYS]
        self.decks = [sorted([CARD_KEYS.index(key) for key in force.deck] * base.copies) for force in forces]
        self.camouflage = [force.camouflage for force in forces]
        self.figures = [[spec.forces.figures[key] for key in FIGURE_KEYS] for _ in forces]
        for specs, force in zip(self.figures, forces, strict=True):
            specs[MACHINE_GUN] = specs[MACHINE_GUN].model_copy(update={"infantry": force.machine_gun})
        self._squads: dict[int, Profile] = {}
        self.listings = [Listing("AIR", NOBODY, self.squad(0, [scenario.airmen, 0, 0, 0, 0]), spec.map.objective)]
        self._enlist(0, forces[0], spec.map.americans.standard)
        self._enlist(1, forces[1], spec.map.germans.standard)
        # Filled as play needs them: see `costs_to`.
        self.routes: dict[int, bytes] = {}

    def squad(self, side: int, figures: list[int]) -> Profile:
        """The profile of a squad with so many figures of each kind."""
        key = side = max(side, 0)
        for kind in range(KINDS):
            key = key * 8 + figures[kind]
        if key not in self._squads:
            self._squads[key] = squad_profile(figures.copy(), self.figures[side], self.base)
            self._squads[key].side = side
        return self._squads[key]

    def _enlist(self, side: int, force: Force, places: list[str]) -> None:
        squads = [self.squad(side, [squad.get(key, 0) for key in FIGURE_KEYS]) for squad in force.squads]
        ids = [f"{force.letter}{number + 1}" for number in range(SQUADS)] + [each.id for each in force.vehicles]
        profiles = squads + [vehicle_profile(each) for each in force.vehicles]
        for id_, profile, place in zip(ids, profiles, places, strict=True):
            self.listings.append(Listing(id_, side, profile, place))
