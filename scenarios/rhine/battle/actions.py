"""The battle's actions. Their numbers are stored in saves and learnt by agents, so only add at the end."""

from typing import Any, Final

from scenarios.rhine.battle.table import HEXES
from scenarios.rhine.data.profiles import MOST_TEAMS
from umpire_ai.toolkit import Verbs

PLATOONS_A_SIDE: Final = 48

VERBS: Final = Verbs()
DONE: Final = VERBS.add(name="done")
HOLD: Final = VERBS.add(name="hold")
DIG_IN: Final = VERBS.add(name="dig_in")
EXIT: Final = VERBS.add(name="exit")
MOUNT: Final = VERBS.add(name="mount")
DISMOUNT: Final = VERBS.add(name="dismount")
FIELD_ALL: Final = VERBS.add(name="field_all")
COUNTERATTACK: Final = VERBS.add(name="counterattack")
BREAK_OFF: Final = VERBS.add(name="break_off")
STAND: Final = VERBS.add(name="stand")
DISENGAGE: Final = VERBS.add(name="disengage")
# By direction.
CLEAR: Final = VERBS.add(6, name="clear")
# By team.
TEAM: Final = VERBS.add(MOST_TEAMS, name="lose_team")
# By a platoon's index on its own side.
SELECT: Final = VERBS.add(PLATOONS_A_SIDE, name="select")
ATTACH: Final = VERBS.add(PLATOONS_A_SIDE, name="attach")
# By an enemy platoon's number, which is its order of appearance.
FIRE: Final = VERBS.add(PLATOONS_A_SIDE, name="fire")
BOMBARD: Final = VERBS.add(PLATOONS_A_SIDE, name="bombard")
SMOKE: Final = VERBS.add(PLATOONS_A_SIDE, name="smoke")
SPOT: Final = VERBS.add(PLATOONS_A_SIDE, name="spot")
STRIKE: Final = VERBS.add(PLATOONS_A_SIDE, name="air_strike")
CHARGE: Final = VERBS.add(PLATOONS_A_SIDE, name="assault")
# By hex: deploy there, or move there.
GO: Final = VERBS.add(HEXES, name="move")
WITHDRAW: Final = VERBS.add(name="withdraw")
# At a real table: the answers to a German card, and by ending, the result of a battle played without the umpire.
ROLL: Final = VERBS.add(name="roll")
CANT_SEE: Final = VERBS.add(name="cant_see")
OUT_OF_RANGE: Final = VERBS.add(name="out_of_range")
CANT_GET_THERE: Final = VERBS.add(name="cant_get_there")
ENDING: Final = VERBS.add(8, name="result")

# Typed as objects, so that compiled code hands them on and does not make each anew.
_GO_TO: Final[list[Any]] = list(range(GO, GO + HEXES))


def going_to(hexes: list[int]) -> list[int]:
    actions: list[Any] = [_GO_TO[hex_] for hex_ in hexes]
    return actions
