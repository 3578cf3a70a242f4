"""The battle's actions. Their numbers are stored in saves and learnt by agents, so only add at the end."""

from typing import Any, Final

from scenarios.rhine.battle.table import HEXES
from scenarios.rhine.data.profiles import MOST_TEAMS
from umpire_ai.toolkit import Verbs

PLATOONS_A_SIDE: Final = 48

VERBS: Final = Verbs()
DONE: Final = VERBS.add()
HOLD: Final = VERBS.add()
DIG_IN: Final = VERBS.add()
EXIT: Final = VERBS.add()
MOUNT: Final = VERBS.add()
DISMOUNT: Final = VERBS.add()
FIELD_ALL: Final = VERBS.add()
COUNTERATTACK: Final = VERBS.add()
BREAK_OFF: Final = VERBS.add()
STAND: Final = VERBS.add()
DISENGAGE: Final = VERBS.add()
# By direction.
CLEAR: Final = VERBS.add(6)
# By team.
TEAM: Final = VERBS.add(MOST_TEAMS)
# By a platoon's index on its own side.
SELECT: Final = VERBS.add(PLATOONS_A_SIDE)
ATTACH: Final = VERBS.add(PLATOONS_A_SIDE)
# By an enemy platoon's number, which is its order of appearance.
FIRE: Final = VERBS.add(PLATOONS_A_SIDE)
BOMBARD: Final = VERBS.add(PLATOONS_A_SIDE)
SMOKE: Final = VERBS.add(PLATOONS_A_SIDE)
SPOT: Final = VERBS.add(PLATOONS_A_SIDE)
STRIKE: Final = VERBS.add(PLATOONS_A_SIDE)
CHARGE: Final = VERBS.add(PLATOONS_A_SIDE)
# By hex: deploy there, or move there.
GO: Final = VERBS.add(HEXES)
WITHDRAW: Final = VERBS.add()
# At a real table: the answers to a German card, and by ending, the result of a battle played without the umpire.
ROLL: Final = VERBS.add()
CANT_SEE: Final = VERBS.add()
OUT_OF_RANGE: Final = VERBS.add()
CANT_GET_THERE: Final = VERBS.add()
ENDING: Final = VERBS.add(8)

# Typed as objects, so that compiled code hands them on and does not make each anew.
_GO_TO: Final[list[Any]] = list(range(GO, GO + HEXES))


def going_to(hexes: list[int]) -> list[int]:
    actions: list[Any] = [_GO_TO[hex_] for hex_ in hexes]
    return actions
