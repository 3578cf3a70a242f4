"""The action numbers. Saves and trained agents depend on them, so they are only ever added to."""

from itertools import permutations
from typing import Final

from scenarios.race_for_victory.data.ground import HEXES
from scenarios.race_for_victory.data.rulebook import KEPT_MISSIONS, MOST_FORMATIONS, MOST_UNITS
from umpire_ai.toolkit import Verbs

# The orders to a whole formation, which are called postures.
RACE: Final = 0
ATTACK: Final = 1
PROBE: Final = 2
STAND: Final = 3
POSTURES: Final = 4
# The ways to share out NATO's sectors. Each has those of the Germans, the British and the US.
ALLOTMENTS: Final = [list(order) for order in permutations(range(3))]

VERBS: Final = Verbs()
DONE: Final = VERBS.add(name="done")  # end, decline or hold fire, depending on the step
ORDER: Final = VERBS.add(POSTURES)  # for the whole formation
REPLAN: Final = VERBS.add(name="replan")
CALL: Final = VERBS.add(KEPT_MISSIONS, name="call")
PICK: Final = VERBS.add(MOST_UNITS, name="select")  # a unit: to order, to arm, or to take opportunity fire
FIRE: Final = VERBS.add(MOST_UNITS, name="fire")
LOAD: Final = VERBS.add(MOST_UNITS, name="load")
UNLOAD: Final = VERBS.add(name="unload")
TAKE_HQ: Final = VERBS.add(name="take_hq")
EXIT: Final = VERBS.add(name="exit")
JOINT_ASSAULT: Final = VERBS.add(6, name="joint_assault")  # by direction
WAIVE: Final = VERBS.add(name="waive")
DESIGNATE: Final = VERBS.add(MOST_FORMATIONS, name="designate")
REQUEST: Final = VERBS.add(MOST_FORMATIONS * KEPT_MISSIONS, name="request")
SMOKE_SHARE: Final = VERBS.add(7, name="choose_smoke")
ALLOT: Final = VERBS.add(len(ALLOTMENTS), name="allot")
DELEGATE: Final = VERBS.add(name="delegate")  # the staff finishes this part of the set-up
AGREE: Final = VERBS.add(name="agree")
HEX: Final = VERBS.add(HEXES, name="move")  # to drop in, move to, assault, aim at or make the objective
