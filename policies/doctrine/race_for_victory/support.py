"""Airstrikes, free missions, requests and Designated chits."""

from typing import Final

from policies.doctrine.race_for_victory.plans import CONTACT
from policies.doctrine.race_for_victory.strength import army, near, strength, total
from policies.doctrine.weights import weights_in
from scenarios.race_for_victory.air import bombs_bridge
from scenarios.race_for_victory.cup import abort_chance, designable
from scenarios.race_for_victory.flood import UNREACHED
from scenarios.race_for_victory.ground import GRID, RHINE
from scenarios.race_for_victory.legality import mission_targets
from scenarios.race_for_victory.profiles import NATO, SOVIETS
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.staff.appraisal import best_target, bombing_worth, shelling_worth, through_flak
from scenarios.race_for_victory.staff.routes import field_to, position_of
from scenarios.race_for_victory.units import AIRSTRIKE, SMOKE_MISSION, Formation

_WEIGHTS: Final = weights_in("race_for_victory", "weights")
BRIDGE: Final = _WEIGHTS["bridge"]
FLAK: Final = _WEIGHTS["flak"]
CHIT: Final = _WEIGHTS["chit"]
# About how many hits a bridge stands, and a strike scores.
_SMALL_BRIDGE: Final = 4.5
_RHINE_BRIDGE: Final = 8.0
_HITS_A_STRIKE: Final = 2.0
_HEXES_A_TURN: Final = 5


def hits_to_cut(race: Race, column: int) -> float:
    """Roughly, to bring down every bridge of the river in that column."""
    ground, needed = race.ground, 0.0
    for index, bridge in enumerate(ground.bridges):
        if GRID.column(bridge) == column and bridge not in race.fallen:
            stands = _RHINE_BRIDGE if ground.bank[bridge] == RHINE else _SMALL_BRIDGE
            needed += max(1.0, stands - race.bridge_hits[index])
    return needed


def _bridge_worth(race: Race, bridge: int) -> float:
    """To NATO. Soviets who will be across before the river can be cut do not count."""
    column, centre = GRID.column(bridge), race.ground.bridgehead[0]
    if field_to(race, centre)[race.ground.east_edge[0]] == UNREACHED:
        return 0.0
    needed, beyond = hits_to_cut(race, column), 0.0
    for unit in army(race, SOVIETS):
        if unit.hex < 0 or GRID.column(unit.hex) - column > needed / _HITS_A_STRIKE * _HEXES_A_TURN / 2:
            beyond += strength(race, unit)
    damaged = race.bridge_hits[race.ground.bridges.index(bridge)] / 100
    return BRIDGE * beyond / (needed * (1 + needed / 10)) + damaged


def _mission_worth(race: Race, hex_: int) -> float:
    side = race.side
    if race.mission != AIRSTRIKE:
        return shelling_worth(race, race.mission, hex_)
    gain, through = bombing_worth(race, side, hex_), through_flak(race, side, hex_)
    if bombs_bridge(race, side, hex_):
        gain += _bridge_worth(race, hex_) * (1 if side == NATO else -1)
    return through * gain - FLAK * (1 - through)


def _smoke_worth(race: Race, hex_: int) -> float:
    """Smoke on a hex stops the fire of those in it, and the fire at them."""
    theirs = sum([best_target(race, unit)[1] for unit in race.ground_units_in(hex_)], 0.0)
    ours = 0.0
    for unit in race.on_map(race.side):
        target, worth = best_target(race, unit)
        ours += worth if target >= 0 and race.units[target].hex == hex_ else 0.0
    return theirs - ours


def best_aim_points(race: Race) -> list[int]:
    """Those that are worth the mission, the best first."""
    hexes = mission_targets(race)
    if race.mission == SMOKE_MISSION:
        held = dict.fromkeys([unit.hex for unit in race.on_ground(1 - race.side)])
        ranked = [(-_smoke_worth(race, hex_), hex_) for hex_ in hexes if hex_ in held]
    else:
        ranked = [(-_mission_worth(race, hex_), hex_) for hex_ in hexes]
    return [hex_ for loss, hex_ in sorted(ranked) if loss < 0]


def in_contact(race: Race, formation: Formation) -> bool:
    return len(near(race, 1 - formation.kind.side, position_of(race, formation), CONTACT)) > 0


def _activation_worth(race: Race, formation: Formation) -> float:
    units = race.fielded(formation)
    if not formation.kind.airborne:
        return total(race, units)
    return sum([4 * best_target(race, unit)[1] + unit.kind.value * int(unit.disrupted) for unit in units], 0.0)


def best_designations(race: Race) -> list[int]:
    """Formations, the best first: what an activation is worth, with the chit, if it is not aborted."""
    ranked = [
        (-(1 - abort_chance(formation)) * (_activation_worth(race, formation) + CHIT), formation.kind.index)
        for formation in designable(race)
    ]
    return [index for _, index in sorted(ranked)]
