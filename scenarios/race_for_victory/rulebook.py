"""The data files, loaded. The numbers that play reads most are copied out of the pydantic models, which are slow."""

from typing import Final, final

from scenarios.race_for_victory.ground import Ground
from scenarios.race_for_victory.profiles import INFANTRY, FormationType, Listing, UnitType
from scenarios.race_for_victory.schema import Files, ForcesFile, PostureSpec
from scenarios.race_for_victory.sight import Sight

MOST_UNITS: Final = 120
MOST_FORMATIONS: Final = 24
MOST_IN_A_FORMATION: Final = 20


@final
class Posture:
    """See staff.toml."""

    def __init__(self, spec: PostureSpec) -> None:
        self.progress, self.spread, self.caution = spec.progress, spec.spread, spec.caution
        self.prospect, self.cover, self.capture = spec.prospect, spec.cover, spec.capture
        self.wary, self.stray, self.assault = spec.wary, spec.stray, spec.assault


@final
class Rulebook:
    """Get one from the game's `rulebook_from`, which shares equal ones, and so their caches."""

    def __init__(self, spec: Files) -> None:
        base, staff = spec.tables.base, spec.staff
        self.base, self.scenario, self.rolls = base, spec.tables.scenario, spec.tables.rolls
        self.terrain, self.support, self.staff = spec.tables.terrain, spec.forces.support, staff
        self.ground = Ground(spec.map, spec.tables)
        self.sight = Sight(self.ground, base.horizon)
        self.types: list[UnitType] = []
        self.formations: list[FormationType] = []
        self.listings: list[Listing] = []
        self._enlist(spec.forces)
        self.aircraft = UnitType(len(self.types), spec.forces.aircraft)
        self.stacking, self.command_range, self.leadership = base.stacking, base.command_range, base.leadership
        self.missile_minimum, self.soft_save, self.most_draws = base.missile_minimum, base.soft_save, base.most_draws
        self.assault_hit, self.disrupted_assault_hit = base.assault_hit, base.disrupted_assault_hit
        self.opportunity, self.dismount, self.remount = staff.opportunity, staff.dismount, staff.remount
        self.near = staff.routes.near
        postures = staff.postures
        self.postures = [Posture(each) for each in (postures.race, postures.attack, postures.probe, postures.stand)]
        # Filled as play needs them: see staff.routes and staff.appraisal.
        self.fields: dict[int, bytes] = {}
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

    def _enlist(self, forces: ForcesFile) -> None:
        kinds = {key: self._add_type(forces, key) for key in forces.types}
        for name, spec in forces.formations.items():
            formation = FormationType(len(self.formations), name, spec, len(self.listings))
            for entry in [entry for entry, count in spec.units.items() for _ in range(count)]:
                self.listings += [
                    Listing(len(self.listings) + n, formation, kinds[key]) for n, key in enumerate(entry.split("+", 1))
                ]
                if "+" in entry:
                    self.listings[-2].rider = len(self.listings) - 1
            formation.end, formation.flies = len(self.listings), self.listings[-1].kind.flies
            self.formations.append(formation)
