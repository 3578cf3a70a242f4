"""The campaign's actions, which follow the battle's. Only add at the end."""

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
# By seat.
PROPOSE: Final = VERBS.add(MOST_FORCES)
# By place in the data: among the companies, or in the company's list.
COMMAND: Final = VERBS.add(MOST_COMPANIES)
BUY: Final = VERBS.add(MOST_LISTED)
# By place on the roster; a replacement also by the platoon's sorts of team.
REFILL: Final = VERBS.add(MOST_PLATOONS)
REPLACE: Final = VERBS.add(MOST_PLATOONS * MOST_SORTS)
DISBAND: Final = VERBS.add(MOST_PLATOONS)
# By size of battle, smallest first.
FIGHT: Final = VERBS.add(3)
AVOID: Final = VERBS.add()
# By direction.
MARCH: Final = VERBS.add(6)
# With the tabletop option: where a battle is fought.
ON_TABLE: Final = VERBS.add()
ON_SCREEN: Final = VERBS.add()
AUTO_RESOLVE: Final = VERBS.add()
RESULT_ONLY: Final = VERBS.add()
