"""Estimates who is winning, at the start of a player turn. tuning/toppling.py fits the weights."""

from math import sqrt, tanh
from typing import Final

from policies.doctrine.weights import weighed, weights_in
from scenarios.toppling.data.ground import FAR
from scenarios.toppling.data.rulebook import ALLIES, GERMANS, SEATS
from scenarios.toppling.position import OVER, WAITING, Position, strength_of
from scenarios.toppling.rules.attacks import in_contact
from scenarios.toppling.rules.supply import supply_area
from scenarios.toppling.rules.victory import allied_lead

# ASPs are left out: a side that is winning anyway saves them, so a fit would teach search to hoard.
_SIDE_FACTS: Final = ("steps", "corps", "last_steps", "unsupplied", "staff", "closeness", "garrisons")
_FACTS: Final = (
    "bias", "lead", "antwerp", "rail", "westwall", "bridges", "ground", "rommel", "across", "contact",
    *[f"{seat}_{fact}" for seat in SEATS for fact in _SIDE_FACTS],
)  # fmt: skip
# Each fact has one weight for the start of the game and one for the end.
FEATURES: Final = tuple([f"{fact}_{when}" for fact in _FACTS for when in ("early", "late")])
_FITTED: Final = [weights_in("toppling", "evaluation", seat) for seat in SEATS]
_WEIGHTS: Final = [[fitted[name] for name in FEATURES] for fitted in _FITTED]


def _side_facts(position: Position, side: int) -> list[float]:
    area, steps, corps, last, unsupplied, staff = supply_area(position, side), 0, 0, 0, 0, 0
    for unit in position.forces[side]:
        if unit.hex >= 0 or (unit.fate == WAITING and unit.fights):
            steps += unit.steps
            staff += 0 if unit.fights else 1
            corps += 1 if unit.listing.corps else 0
            last += 1 if unit.listing.corps and unit.steps == 1 else 0
            unsupplied += unit.steps if unit.hex >= 0 and area[unit.hex] == FAR else 0
    closeness, garrisons = 0.0, 0
    for city in position.ground.cities:
        if position.control[city] == side:
            garrisons += position.ground.vp[city] * position.stacked[side][city]
        else:
            closeness += position.ground.vp[city] / (2.0 + _nearest_corps_mp(position, side, city))
    return [steps / 10, corps / 4, last / 4, unsupplied / 10, staff / 4, closeness, garrisons / 8]


def _nearest_corps_mp(position: Position, side: int, city: int) -> int:
    costs, least = position.ground.mp_to(city), FAR
    for unit in position.forces[side]:
        if unit.hex >= 0 and unit.listing.corps:
            least = min(least, costs[unit.hex])
    return least


def features(position: Position) -> list[float]:
    """The values of FEATURES. `control` is 0 for the Allies and 1 for the Germans, so its sum counts German hexes."""
    ground, control = position.ground, position.control
    facts = [1.0, allied_lead(position) / 4, float(control[ground.port] == ALLIES), sum(position.railheads) / 10]
    facts.append(sum([control[hex_] for hex_ in ground.wall]) / 4)
    facts.append(sum([control[bridge[1]] for bridge in ground.bridges]) / 2 - 3.0)
    facts += [sum(control) / 40 - 4.0, float(position.rommel.hex >= 0)]
    across = [unit for unit in position.on_map(ALLIES) if unit.fights and ground.east_of_rhine[unit.hex]]
    facts += [sqrt(len(across)) / 2, strength_of([x for x in in_contact(position, ALLIES) if x.supplied]) / 200]
    facts += _side_facts(position, ALLIES) + _side_facts(position, GERMANS)
    late = (position.turn / position.options.turn_limit) ** 2
    return [fact * share for fact in facts for share in (1.0 - late, late)]


def allied_chances(position: Position) -> float:
    """From -1 for a sure German win to 1 for an Allied one."""
    if position.step == OVER:
        return float(max(-1, min(1, allied_lead(position))))
    return tanh(weighed(_WEIGHTS[position.phasing], features(position)) / 2)
