"""The data files, loaded. The numbers that play reads are copied out of the pydantic models, which are slow."""

from typing import Final, final, get_args

from scenarios.christmas.ground import POINT, Ground
from scenarios.christmas.profiles import KINDS, MACHINE_GUN, NOBODY, Profile, squad_profile, vehicle_profile
from scenarios.christmas.schema import Card, CardSpec, Figure, Files, Force

SQUADS: Final = 6
MOST_UNITS: Final = 19
CARD_KEYS: Final[tuple[Card, ...]] = get_args(Card)
FIGURE_KEYS: Final[tuple[Figure, ...]] = get_args(Figure)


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
    """Get one from the game's `rulebook_from`, which shares equal ones, and so their caches."""

    def __init__(self, spec: Files) -> None:
        base, scenario, forces = spec.tables.base, spec.tables.scenario, [spec.forces.americans, spec.forces.germans]
        self.base, self.terrain, self.ground = base, spec.tables.terrain, Ground(spec.map, spec.tables)
        self.rounds, self.actions, self.starting_cards = scenario.rounds, scenario.actions, scenario.starting_cards
        self.command, self.transfers, self.ladder = base.command, base.transfers, [0, *base.ladder]
        self.slots: int = base.slots
        self.stacking, self.stacked_vehicles = base.stacking, base.stacked_vehicles
        self.exit_cost, self.boarding = scenario.exit_cost * POINT, base.boarding * POINT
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
        # Filled as play needs them: see routes.py.
        self.routes: dict[int, bytes] = {}

    def squad(self, side: int, figures: list[int]) -> Profile:
        """The profile of a squad with so many figures of each kind."""
        key = side = max(side, 0)
        for kind in range(KINDS):
            key = key * 8 + figures[kind]
        if key not in self._squads:
            self._squads[key] = squad_profile(figures.copy(), self.figures[side], self.base)
        return self._squads[key]

    def _enlist(self, side: int, force: Force, places: list[str]) -> None:
        squads = [self.squad(side, [squad.get(key, 0) for key in FIGURE_KEYS]) for squad in force.squads]
        ids = [f"{force.letter}{number + 1}" for number in range(SQUADS)] + [each.id for each in force.vehicles]
        for id_, profile, place in zip(
            ids, squads + [vehicle_profile(each) for each in force.vehicles], places, strict=True
        ):
            self.listings.append(Listing(id_, side, profile, place))
