"""The data files, loaded. The numbers that play reads most are copied out of the pydantic models, which are slow."""

import json
from functools import cache, lru_cache
from typing import Final, final

from pathing.errors import PathingError
from scenarios.toppling.adjudicator.charts import Charts
from scenarios.toppling.ground import Ground
from scenarios.toppling.network import Railway, Roads
from scenarios.toppling.schema import MONTHS, Files, ForcesFile
from scenarios.toppling.units import Listing
from umpire_ai.kernel.errors import DataError
from umpire_ai.kernel.options import validated
from umpire_ai.kernel.scenario import data_text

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
    if len(counters) > MOST_UNITS or len({spec.id for _, spec in counters}) < len(counters):
        raise DataError(f"forces.toml may have up to {MOST_UNITS} counters, each with an id of its own.")
    for _, spec in counters:
        if spec.kind not in forces.kinds:
            raise DataError(f"{spec.name} is of the unknown kind {spec.kind!r}.")
    return [Listing(index, side, spec, forces.kinds[spec.kind]) for index, (side, spec) in enumerate(counters)]


@final
class Rulebook:
    """Get one from `rulebook_from`, which shares equal ones, and so their caches."""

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
        for listing in self.listings:
            if listing.name == name:
                return listing.index
        raise DataError(f"forces.toml has no counter for {name}.")


@cache
def shipped_data() -> str:
    return data_text("scenarios.toppling", ["charts", "base", "map", "forces"])


@lru_cache(maxsize=8)
def rulebook_from(text: str) -> Rulebook:
    try:
        return Rulebook(validated(Files, json.loads(text), "The data of toppling-the-reich", DataError))
    except PathingError as fault:
        raise DataError(f"The data of toppling-the-reich: {fault}") from None
