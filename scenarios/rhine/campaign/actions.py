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
DONE: Final = VERBS.add(name="done")
READY_ROSTER: Final = VERBS.add(name="ready_roster")
ACCEPT: Final = VERBS.add(name="accept")
DECLINE: Final = VERBS.add(name="decline")
DISSOLVE: Final = VERBS.add(name="dissolve")
# The argument is the invited force's seat.
PROPOSE: Final = VERBS.add(MOST_FORCES, name="propose")
# The argument is the company's place in the data, or the platoon type's place in the company's list.
COMMAND: Final = VERBS.add(MOST_COMPANIES, name="command")
BUY: Final = VERBS.add(MOST_LISTED, name="buy")
# The argument is the platoon's place on the roster. For REPLACE it is that times MOST_SORTS, plus the sort of team.
REFILL: Final = VERBS.add(MOST_PLATOONS, name="refill")
REPLACE: Final = VERBS.add(MOST_PLATOONS * MOST_SORTS, name="replace")
DISBAND: Final = VERBS.add(MOST_PLATOONS, name="disband")
# The argument is the size of battle, 0 being the smallest.
FIGHT: Final = VERBS.add(3, name="fight")
AVOID: Final = VERBS.add(name="avoid")
# The argument is the direction.
MARCH: Final = VERBS.add(6, name="march")
# With the tabletop option: where a battle is fought.
ON_TABLE: Final = VERBS.add(name="on_table")
ON_SCREEN: Final = VERBS.add(name="on_screen")
AUTO_RESOLVE: Final = VERBS.add(name="auto_resolve")
RESULT_ONLY: Final = VERBS.add(name="result_only")
