"""The Allies' chances, from a position at the start of a player turn. tuning/toppling.py fits the weights."""

from math import sqrt, tanh
from typing import Final

from policies.doctrine.weights import weighed, weights_in
from scenarios.toppling.attacks import in_contact
from scenarios.toppling.ground import FAR
from scenarios.toppling.supply import supply_area
from scenarios.toppling.units import ALLIES, GERMANS, SEATS, WAITING, strength_of
from scenarios.toppling.victory import allied_lead
from scenarios.toppling.war import OVER, War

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


def _side_facts(war: War, side: int) -> list[float]:
    area, steps, corps, last, unsupplied, staff = supply_area(war, side), 0, 0, 0, 0, 0
    for unit in war.forces[side]:
        if unit.hex >= 0 or (unit.fate == WAITING and unit.fights):
            steps += unit.steps
            staff += 0 if unit.fights else 1
            corps += 1 if unit.listing.corps else 0
            last += 1 if unit.listing.corps and unit.steps == 1 else 0
            unsupplied += unit.steps if unit.hex >= 0 and area[unit.hex] == FAR else 0
    closeness, garrisons = 0.0, 0
    for city in war.ground.cities:
        if war.control[city] == side:
            garrisons += war.ground.vp[city] * war.stacked[side][city]
        else:
            closeness += war.ground.vp[city] / (2.0 + _march_to(war, side, city))
    return [steps / 10, corps / 4, last / 4, unsupplied / 10, staff / 4, closeness, garrisons / 8]


def _march_to(war: War, side: int, city: int) -> int:
    marches, least = war.book.roads.marches_to(city), FAR
    for unit in war.forces[side]:
        if unit.hex >= 0 and unit.listing.corps:
            least = min(least, marches[unit.hex])
    return least


def features(war: War) -> list[float]:
    """Allied control is 0 and German 1, so a sum of `control` counts German hexes."""
    ground, control = war.ground, war.control
    facts = [1.0, allied_lead(war) / 4, float(control[ground.port] == ALLIES), sum(war.railheads) / 10]
    facts.append(sum([control[hex_] for hex_ in ground.wall]) / 4)
    facts.append(sum([control[bridge[1]] for bridge in ground.bridges]) / 2 - 3.0)
    facts += [sum(control) / 40 - 4.0, float(war.rommel.hex >= 0)]
    across = [unit for unit in war.on_map(ALLIES) if unit.fights and ground.beyond[unit.hex]]
    facts += [sqrt(len(across)) / 2, strength_of([x for x in in_contact(war, ALLIES) if x.supplied]) / 200]
    facts += _side_facts(war, ALLIES) + _side_facts(war, GERMANS)
    late = (war.turn / war.terms.turns) ** 2
    return [fact * share for fact in facts for share in (1.0 - late, late)]


def prospect(war: War) -> float:
    """From -1 for a sure German win to 1 for an Allied one."""
    if war.step == OVER:
        return float(max(-1, min(1, allied_lead(war))))
    return tanh(weighed(_WEIGHTS[war.phasing], features(war)) / 2)
