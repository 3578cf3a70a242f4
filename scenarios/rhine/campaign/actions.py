"""The campaign's action numbers, which follow the battle's. Saves depend on them, so add only at the end."""

from typing import Final

from scenarios.rhine.battle import actions as battle
from scenarios.rhine.forces.roster import MOST_PLATOONS
from umpire_ai.toolkit import Verbs

MOST_FORCES: Final = 4
MOST_SORTS: Final = 6
MOST_COMPANIES: Final = 8
MOST_LISTED: Final = 32

VERBS: Final = Verbs(battle.VERBS.end)
DONE: Final = VERBS.add()
READY_ROSTER: Final = VERBS.add()
ACCEPT: Final = VERBS.add()
DECLINE: Final = VERBS.add()
DISSOLVE: Final = VERBS.add()
# The argument is the invited force's seat.
PROPOSE: Final = VERBS.add(MOST_FORCES)
# The argument is the company's place in the data, or the platoon type's place in the company's list.
COMMAND: Final = VERBS.add(MOST_COMPANIES)
BUY: Final = VERBS.add(MOST_LISTED)
# The argument is the platoon's place on the roster. For REPLACE it is that times MOST_SORTS, plus the sort of team.
REFILL: Final = VERBS.add(MOST_PLATOONS)
REPLACE: Final = VERBS.add(MOST_PLATOONS * MOST_SORTS)
DISBAND: Final = VERBS.add(MOST_PLATOONS)
# The argument is the size of battle, 0 being the smallest.
FIGHT: Final = VERBS.add(3)
AVOID: Final = VERBS.add()
# The argument is the direction.
MARCH: Final = VERBS.add(6)
# With the tabletop option: where a battle is fought.
ON_TABLE: Final = VERBS.add()
ON_SCREEN: Final = VERBS.add()
AUTO_RESOLVE: Final = VERBS.add()
RESULT_ONLY: Final = VERBS.add()
