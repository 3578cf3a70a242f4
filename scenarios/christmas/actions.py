"""The action numbers. Saves and trained agents depend on them, so they are only ever added to."""

from typing import Final

from scenarios.christmas.data.ground import HEXES
from scenarios.christmas.data.rulebook import ARMS, KINDS, MOST_UNITS, SQUADS
from umpire_ai.toolkit import Verbs

CARDS: Final = 8
MOST_COMMAND: Final = 16
NO_FIGURE: Final = KINDS

VERBS: Final = Verbs()
DONE: Final = VERBS.add()  # pass, hold, decline or attack as things stand, as the step has it
STANDARD: Final = VERBS.add()  # the standard set-up, for all that is left of it
STANDARD_SQUADS: Final = VERBS.add()
FIGURE: Final = VERBS.add(KINDS)  # to add to a squad, or to lose
PICK: Final = VERBS.add(MOST_UNITS)  # to activate, to give support, to play a card on or to set on op fire
PLAY: Final = VERBS.add(CARDS)
EXIT: Final = VERBS.add()
ASSAULT: Final = VERBS.add(6)  # by direction
ATTACK: Final = VERBS.add(ARMS * 2 * MOST_UNITS)  # see `attack_action`
BOARD: Final = VERBS.add(MOST_UNITS)
PREPARE: Final = VERBS.add()
CONCEAL: Final = VERBS.add()
CLEAR: Final = VERBS.add()
FIRE_FIRST: Final = VERBS.add()
STAGES: Final = VERBS.add()
ALL_SUPPORT: Final = VERBS.add()
WAIVE: Final = VERBS.add()
BID: Final = VERBS.add(MOST_COMMAND + 1)
REGROUP: Final = VERBS.add(SQUADS * SQUADS)  # two of the side's squads
SWAP: Final = VERBS.add((KINDS + 1) * (KINDS + 1))  # what each of them gives
HEX: Final = VERBS.add(HEXES)  # to deploy in, to move or retreat to, or to play a card on


def attack_action(unit: int, arm: int, suppressive: bool) -> int:
    """`unit` is the target, or for op fire the firer."""
    return ATTACK + (2 * arm + int(suppressive)) * MOST_UNITS + unit


def attack_parts(which: int) -> tuple[int, int, bool]:
    manner = which // MOST_UNITS
    return which % MOST_UNITS, manner // 2, manner % 2 == 1
