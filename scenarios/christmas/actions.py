"""The action numbers. Saves and trained agents depend on them, so they are only ever added to."""

from typing import Final

from scenarios.christmas.data.ground import HEXES
from scenarios.christmas.data.rulebook import ARMS, KINDS, MOST_UNITS, SQUADS
from umpire_ai.toolkit import Verbs

CARDS: Final = 8
MOST_COMMAND: Final = 16
NO_FIGURE: Final = KINDS

VERBS: Final = Verbs()
DONE: Final = VERBS.add(name="done")  # pass, hold, decline or attack as things stand, as the step has it
STANDARD: Final = VERBS.add(name="delegate")  # the standard set-up, for all that is left of it
STANDARD_SQUADS: Final = VERBS.add(name="standard_squads")
FIGURE: Final = VERBS.add(KINDS, name="add_figure")  # to add to a squad, or to lose
PICK: Final = VERBS.add(
    MOST_UNITS, name="select"
)  # to activate, to give support, to play a card on or to set on op fire
PLAY: Final = VERBS.add(CARDS, name="play_card")
EXIT: Final = VERBS.add(name="exit")
ASSAULT: Final = VERBS.add(6, name="assault")  # by direction
ATTACK: Final = VERBS.add(ARMS * 2 * MOST_UNITS, name="fire")  # see `attack_action`
BOARD: Final = VERBS.add(MOST_UNITS, name="board")
PREPARE: Final = VERBS.add(name="prepare")
CONCEAL: Final = VERBS.add(name="conceal")
CLEAR: Final = VERBS.add(name="clear")
FIRE_FIRST: Final = VERBS.add(name="fire_first")
STAGES: Final = VERBS.add(name="move_in_stages")
ALL_SUPPORT: Final = VERBS.add(name="all_support")
WAIVE: Final = VERBS.add(name="waive")
BID: Final = VERBS.add(MOST_COMMAND + 1, name="bid")
REGROUP: Final = VERBS.add(SQUADS * SQUADS, name="regroup")  # two of the side's squads
SWAP: Final = VERBS.add((KINDS + 1) * (KINDS + 1), name="swap")  # what each of them gives
HEX: Final = VERBS.add(HEXES, name="move")  # to deploy in, to move or retreat to, or to play a card on


def attack_action(unit: int, arm: int, suppressive: bool) -> int:
    """`unit` is the target, or for op fire the firer."""
    return ATTACK + (2 * arm + int(suppressive)) * MOST_UNITS + unit


def attack_parts(which: int) -> tuple[int, int, bool]:
    manner = which // MOST_UNITS
    return which % MOST_UNITS, manner // 2, manner % 2 == 1
