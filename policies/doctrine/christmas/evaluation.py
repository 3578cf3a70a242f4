"""Who is winning at the start of a round. tuning/christmas.py fits the weights."""

from math import exp
from typing import Final

from policies.doctrine.christmas.combat import strength
from policies.doctrine.christmas.situation import can_get_to, carrier_of, rounds_out, threat_to
from policies.doctrine.weights import weighed, weights_in
from scenarios.christmas.data.ground import POINT
from scenarios.christmas.data.rulebook import FOOT, GERMANS, NOBODY, SEATS
from scenarios.christmas.position import AIRMEN, OVER, Position
from scenarios.christmas.rules.movement import costs_to

FEATURES: Final = (
    "bias", "rounds_out", "late", "round", "aboard", "shaken", "initiative", "moves_first", "home_run", "lift",
    "escort", "threat", "own_near", "enemy_near", "own_ahead", "enemy_ahead", "own", "enemy", "command", "survivors",
)  # fmt: skip
# A model for each holder of the airmen, and each side that might win.
HOLDERS: Final = (*SEATS, "nobody")
MODELS: Final = tuple([f"{holder}_hold_{winner}_win" for holder in HOLDERS for winner in SEATS])
_FITTED: Final = [weights_in("christmas", "evaluation", model) for model in MODELS]
_WEIGHTS: Final = [[fitted[name] for name in FEATURES] for fitted in _FITTED]


def features(position: Position) -> list[float]:
    """As the holder sees it, or the Germans if there is none."""
    airmen, carrier = position.airmen, carrier_of(position, position.airmen)
    side = GERMANS if airmen.side == NOBODY else airmen.side
    trip = rounds_out(position, side, airmen.hex, carrier)
    first = float(position.initiative == side)
    lift = carrier is None and not airmen.harm and _has_a_lift(position)
    late = max(0.0, trip + airmen.harm - (position.book.rounds - position.round))
    facts = [1.0, trip, late, position.round / 4, float(carrier is not None), float(airmen.harm), first]
    facts += [first * float(not airmen.harm), first * float(trip <= 1 and not airmen.harm), float(lift)]
    forces = _forces(position, side)
    facts += [forces[0], threat_to(position, side, airmen.hex) / 10, *forces[1:]]
    ours, theirs = position.armies[side], position.armies[1 - side]
    return [*facts, (ours.command + ours.bid - theirs.command - theirs.bid) / 4, airmen.profile.size / 4]


def _has_a_lift(position: Position) -> bool:
    airmen = position.airmen
    for unit in position.units:
        usable = unit.side == airmen.side and unit.hex >= 0 and unit.profile.vehicle and unit.movement
        if usable and can_get_to(position, airmen, unit.hex, position.book.boarding):
            return True
    return False


def _forces(position: Position, side: int) -> list[float]:
    """The escort's strength; then each side's near the airmen, on their way out, and in all."""
    here, totals = position.airmen.hex, [0.0] * 7
    gaps, to_exit = costs_to(position, FOOT, here), costs_to(position, FOOT, position.ground.exits[side])
    for unit in position.units:
        if unit.hex < 0 or unit.index == AIRMEN:
            continue
        value, enemy = strength(unit) / (20 if unit.shaken else 10), int(unit.side != side)
        totals[0] += value * int(unit.hex == here)
        totals[1 + enemy] += value / (1 + gaps[unit.hex] / (3 * POINT))
        totals[3 + enemy] += value * int(to_exit[unit.hex] < to_exit[here])
        totals[5 + enemy] += value
    return totals


def value_of(position: Position, seat: int) -> float:
    """From -1 to 1. The airmen's death counts as a defeat, so that search never plays for that draw."""
    if position.step == OVER:
        return 1.0 if position.winner == seat else 0.0 if position.airmen.hex >= 0 else -1.0
    facts, models = features(position), 2 * (position.airmen.side % 3)
    return _chance(_WEIGHTS[models + seat], facts) - _chance(_WEIGHTS[models + 1 - seat], facts)


def _chance(weights: list[float], facts: list[float]) -> float:
    return 1 / (1 + exp(-weighed(weights, facts)))
