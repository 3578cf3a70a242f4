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
DONE: Final = VERBS.add()  # end, decline or hold fire, depending on the step
ORDER: Final = VERBS.add(POSTURES)  # for the whole formation
REPLAN: Final = VERBS.add()
CALL: Final = VERBS.add(KEPT_MISSIONS)
PICK: Final = VERBS.add(MOST_UNITS)  # a unit: to order, to arm, or to take opportunity fire
FIRE: Final = VERBS.add(MOST_UNITS)
LOAD: Final = VERBS.add(MOST_UNITS)
UNLOAD: Final = VERBS.add()
TAKE_HQ: Final = VERBS.add()
EXIT: Final = VERBS.add()
JOINT_ASSAULT: Final = VERBS.add(6)  # by direction
WAIVE: Final = VERBS.add()
DESIGNATE: Final = VERBS.add(MOST_FORMATIONS)
REQUEST: Final = VERBS.add(MOST_FORMATIONS * KEPT_MISSIONS)
SMOKE_SHARE: Final = VERBS.add(7)
ALLOT: Final = VERBS.add(len(ALLOTMENTS))
DELEGATE: Final = VERBS.add()  # the staff finishes this part of the set-up
AGREE: Final = VERBS.add()
HEX: Final = VERBS.add(HEXES)  # to drop in, move to, assault, aim at or make the objective
