"""The data files, loaded. The numbers that play reads most are copied out of the pydantic models, which are slow."""

from typing import Final, final

from scenarios.toppling.adjudicator.charts import Charts
from scenarios.toppling.ground import Ground
from scenarios.toppling.network import Railway, Roads
from scenarios.toppling.schema import MONTHS, Files, ForcesFile
from scenarios.toppling.units import Listing

MOST_UNITS: Final = 96
TURNS: Final = 16


def month_of(turn: int) -> str:
    """TOP-1.1: a turn is half a month."""
    return MONTHS[max(0, turn - 1) // 2]


def date_of(turn: int) -> str:
    year = 1944 if turn <= 2 * MONTHS.index("january") else 1945
    return f"{'early' if turn % 2 else 'late'} {month_of(turn).capitalize()} {year}"


def _listings(forces: ForcesFile) -> list[Listing]:
    counters = [(side, spec) for side, specs in enumerate([forces.allies, forces.germans]) for spec in specs]
    return [Listing(index, side, spec, forces.kinds[spec.kind]) for index, (side, spec) in enumerate(counters)]


@final
class Rulebook:
    """Get one from the game's `rulebook_from`, which shares equal ones, and so their caches."""

    def __init__(self, spec: Files) -> None:
        base, ground = spec.base, Ground(spec.map, spec.base)
        self.base, self.ground, self.charts, self.roads = base, ground, Charts(spec.charts), Roads(ground)
        self.railways = [
            Railway(ground.lines, [line[0] for line in ground.lines]),
            Railway(ground.lines + ground.laterals, [line[-1] for line in ground.lines]),
        ]
        self.listings = _listings(spec.forces)
        self.rommel, self.model, self.ob_west = self._named("Rommel"), self._named("Model"), self._named("OB West")
        self.stacking, self.supply_range, self.command_range = base.stacking, base.supply_range, base.command_range
        self.westwall_multiple, self.corps_vp = base.westwall_multiple, base.corps_vp
        self.opening_vp: list[int] = list(base.opening_vp)
        self.attack_cost, self.oversupply_cost = base.attack_cost, base.oversupply_cost
        self.corps_dispatch_cost, self.rommel_move_bonus = base.corps_dispatch_cost, base.rommel_move_bonus
        self.herbstnebel_turn = 2 * MONTHS.index(base.herbstnebel_month) + 1

    def _named(self, name: str) -> int:
        return [listing.name for listing in self.listings].index(name)
