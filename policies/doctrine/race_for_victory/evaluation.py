"""How a game is likely to end, by a logistic model that tuning/race_for_victory.py fits."""

from math import log, sqrt, tanh
from typing import Final

from policies.doctrine.race_for_victory.combat import hits_to_cut
from policies.doctrine.race_for_victory.movement import is_coming, strength
from policies.doctrine.weights import weighed, weights_in
from scenarios.race_for_victory.data.ground import GRID, UNREACHED, WEST
from scenarios.race_for_victory.data.rulebook import NATO, SOVIETS
from scenarios.race_for_victory.position import ABSENT, OVER, Position
from scenarios.race_for_victory.rules.staff import costs_to
from scenarios.race_for_victory.rules.victory import DECISIVE, victory_level

_BASIC: Final = (
    "constant", "nato_strength", "soviet_strength", "nato_distance", "soviet_distance", "odds", "soviets_across",
    "platoons_across", "dattenberg", "nato_winning", "soviets_winning", "villages", "river_cut", "helicopters",
)  # fmt: skip
# Each has a weight for the start of the game and one for its end, and they are blended in between.
FEATURES: Final = tuple([f"{name}_{when}" for when in ("early", "late") for name in _BASIC])
_FITTED: Final = weights_in("race_for_victory", "evaluation")
_WEIGHTS: Final = [_FITTED[name] for name in FEATURES]
_HEXES_A_TURN: Final = 6.0
_USUAL_LENGTH: Final = 24
_TURNS_TO_ARRIVE: Final = 6.0


def level_value(level: int) -> float:
    """A level of victory as a value to NATO, from -1 to 1. Winning at all counts for more than the level."""
    return 0.8 * (int(level > 0) - int(level < 0)) + 0.2 * level / DECISIVE


def _forces(position: Position, side: int, left: float) -> tuple[float, float]:
    """The side's strength that can reach the bridgehead in time, and a tenth of the mean turns that it needs."""
    ground = position.ground
    field = costs_to(position, ground.bridgehead[0])
    edge = field[ground.entries[1] if side == NATO else ground.east_edge[GRID.rows // 2]]
    in_time = way = 0.0
    for unit in position.units:
        if unit.side == side and (unit.on_ground or is_coming(position, unit)):
            cost = field[unit.hex] if unit.hex >= 0 else edge
            turns = cost / _HEXES_A_TURN + (_TURNS_TO_ARRIVE if unit.place == ABSENT else 0.0)
            if cost != UNREACHED:
                share = strength(position, unit) * (left + 1) / (left + 1 + turns * turns / 2)
                in_time, way = in_time + share, way + share * turns
    return in_time, way / (in_time + 20) / 10


def _villages(position: Position) -> float:
    held = [position.holders[hex_] for hexes in position.ground.villages for hex_ in hexes]
    return (held.count(NATO + 1) - held.count(SOVIETS + 1)) / len(held)


def features(position: Position) -> list[float]:
    """The inputs of the model. A higher value of any is better for NATO."""
    ground, left, level = position.ground, float(position.options.turn_limit - position.turn), victory_level(position)
    nato, nato_way = _forces(position, NATO, left)
    soviets, soviet_way = _forces(position, SOVIETS, left)
    across = [strength(position, unit) for unit in position.on_ground(SOVIETS) if ground.bank[unit.hex] == WEST]
    held = len([hex_ for hex_ in ground.bridgehead if position.holders[hex_] == SOVIETS + 1]) / len(ground.bridgehead)
    cut = min([hits_to_cut(position, GRID.column(bridge)) for bridge in ground.bridges], default=0.0)
    flying = [1 - 2 * unit.side for unit in position.units if unit.kind.flies and unit.hex >= 0]
    basic = [1.0, nato / 100, -soviets / 100, -nato_way, soviet_way, log((nato + 20) / (soviets + 20))]
    basic += [-sum(across, 0.0) / 100, -sqrt(len(across)), -held, float(level > 0), -float(level < 0)]
    basic += [_villages(position), -cut / 10, sum(flying) / 3]
    early = min(1.0, left / _USUAL_LENGTH)
    return [value * early for value in basic] + [value * (1 - early) for value in basic]


def evaluate(position: Position) -> float:
    """The expected result for NATO, from -1 to 1."""
    if position.step == OVER:
        return level_value(victory_level(position))
    return tanh(weighed(_WEIGHTS, features(position)) / 2)
