"""The action numbers. Saves and trained agents depend on them, so they are only ever added to."""

from typing import Final

from scenarios.toppling.ground import HEXES
from scenarios.toppling.rulebook import MOST_UNITS
from umpire_ai.toolkit import Verbs

VERBS: Final = Verbs()
DONE: Final = VERBS.add()  # end, stay, decline or roll, as the step has it
DECLARE: Final = VERBS.add()  # Herbstnebel
ATTRITION: Final = VERBS.add()
PAY: Final = VERBS.add()  # an ASP, to oversupply an attack or to help the railways
AIR: Final = VERBS.add()
ASSETS: Final = VERBS.add()
PICK: Final = VERBS.add(MOST_UNITS)  # to move, hold back, lose a step, advance or take a replacement
DISPATCH: Final = VERBS.add(MOST_UNITS)  # from an army HQ to the battle
FORWARD: Final = VERBS.add(MOST_UNITS)  # from a higher HQ to an army HQ
LEAD: Final = VERBS.add(MOST_UNITS)  # to the battle, with Rommel
HEX: Final = VERBS.add(HEXES)  # to deploy in, move to, attack or repair
