"""The rolls that a player at a real table may make in place of the umpire.

A rule calls `entered` before it rolls. On the screen, or after "Roll for me", that gives None and the umpire rolls.
"""

from typing import Any, Final, NamedTuple

from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.position import Battle

# The rolls that are passed or failed.
DARE: Final = "dare"
COUNTERATTACK: Final = "counterattack"
DISENGAGE: Final = "disengage"
WIRE: Final = "wire"
OBSTACLE: Final = "obstacle"
POINT_OUT: Final = "point out"
SMOKE: Final = "smoke"
CLEAR: Final = "clear"
PILOTS: Final = "pilots"
# Those that give a number: the try that ranged in, and the aircraft that were downed.
RANGING: Final = "ranging"
FLAK: Final = "flak"
# Those that harm the target's teams.
VOLLEY: Final = "volley"
BARRAGE: Final = "barrage"
STRIKE: Final = "strike"
MINES: Final = "mines"
PASSENGERS: Final = "passengers"
BOGGING: Final = "bogging"


class Roll(NamedTuple):
    """Dice that a rule is about to roll. `platoon` acts, if any does."""

    kind: str
    platoon: Platoon | None
    target: Platoon | None
    dice: int
    need: int
    detail: Any


class Entered(NamedTuple):
    """What the player's dice did. `score` is the hits, or the roll's number, or 1 for a pass."""

    score: int = 0
    killed: int = 0
    bailed: int = 0
    bogged: int = 0


def entered(
    battle: Battle, kind: str, platoon: Platoon | None, target: Platoon | None, dice: int, need: int, detail: Any = None
) -> Entered | None:
    if battle.own_dice is None:
        return None
    outcome: Entered | None = battle.own_dice(Roll(kind, platoon, target, dice, need, detail))
    return outcome


def any_passes(
    battle: Battle, kind: str, platoon: Platoon | None, target: Platoon | None, dice: int, need: int
) -> bool:
    outcome = entered(battle, kind, platoon, target, dice, need)
    return battle.dice.successes(dice, need) > 0 if outcome is None else outcome.score > 0
