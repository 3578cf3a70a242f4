"""The position: everything about a game in progress."""

from typing import Any, Final, final

from scenarios.christmas.profiles import GERMANS, NOBODY
from scenarios.christmas.rulebook import Rulebook
from scenarios.christmas.units import AIRMEN, Unit
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.events import Event
from umpire_ai.toolkit import add_event

# The steps at which a side decides.
MUSTER: Final = 0
DEPLOY: Final = 1
ORDERS: Final = 2
IN_HAND: Final = 3
MOVED: Final = 4
SUPPORT: Final = 5
REACTING: Final = 6
TARGETING: Final = 7
CASUALTIES: Final = 8
RETREAT: Final = 9
FOLLOW_UP: Final = 10
BIDDING: Final = 11
STATUS: Final = 12
TRANSFER: Final = 13
# The umpire's own.
MARCHING: Final = 14
ACTED: Final = 15
OVER: Final = 16
STEPS: Final = (
    "muster", "deploy", "orders", "in hand", "moved", "support", "reacting", "targeting", "casualties", "retreat",
    "follow up", "bidding", "status", "transfer", "marching", "acted", "over",
)  # fmt: skip

UNKNOWN_CARD: Final = -1
_ROLLS_A_UNIT: Final = 4096


@final
class Terms:
    """The game's options."""

    def __init__(self, fog: bool, choose_losses: bool) -> None:
        self.fog, self.choose_losses = fog, choose_losses


@final
class Army:
    """What a side has besides its units. Its deck is whatever it neither holds nor has played."""

    def __init__(self) -> None:
        self.command = 0
        self.bid = 0
        self.hand: list[int] = []
        self.played: list[int] = []
        self.passed = False
        self.dice_rolled = 0
        self.pips = 0

    def copy(self) -> "Army":
        twin = Army()
        twin.command, twin.bid, twin.hand, twin.played = self.command, self.bid, self.hand.copy(), self.played.copy()
        twin.passed, twin.dice_rolled, twin.pips = self.passed, self.dice_rolled, self.pips
        return twin


@final
class Activation:
    """The action of the unit in hand, which op fire may interrupt in any hex."""

    def __init__(self, unit: int, points: int) -> None:
        self.unit = unit
        self.points = points
        self.staged = False  # it asks for orders after each leg
        self.fires_first = False
        self.fired = False
        self.path: list[int] = []  # the hexes still to enter
        self.trail: list[int] = []  # the last hex told of, and those entered since
        self.boards = -1  # the vehicle at the end of the path
        self.exits = False
        self.in_view = False  # the enemy has yet to answer its last step
        self.waived = False  # the enemy holds its fire for the whole move
        self.shot_by: list[int] = []

    def copy(self) -> "Activation":
        twin = Activation(self.unit, self.points)
        twin.staged, twin.fires_first, twin.fired = self.staged, self.fires_first, self.fired
        twin.path, twin.trail, twin.shot_by = self.path.copy(), self.trail.copy(), self.shot_by.copy()
        twin.boards, twin.exits, twin.in_view, twin.waived = self.boards, self.exits, self.in_view, self.waived
        return twin


@final
class Attack:
    """Fire at the unit `target`, or else an assault on `hex`."""

    def __init__(self, attacker: int, target: int, hex_: int, arm: int = 0, suppressive: bool = False) -> None:
        self.attacker, self.target, self.hex, self.arm, self.suppressive = attacker, target, hex_, arm, suppressive
        self.moving = False
        self.reacting = False
        self.supporters: list[int] = []

    def copy(self) -> "Attack":
        twin = Attack(self.attacker, self.target, self.hex, self.arm, self.suppressive)
        twin.moving, twin.reacting, twin.supporters = self.moving, self.reacting, self.supporters.copy()
        return twin


@final
class Mission:
    def __init__(self, book: Rulebook, terms: Terms, dice: Dice, units: list[Unit], armies: list[Army]) -> None:
        self.book, self.ground, self.terms, self.dice = book, book.ground, terms, dice
        self.units, self.armies = units, armies
        self.airmen = units[AIRMEN]
        self.journal: list[Event] | None = None
        self.step = MUSTER
        self.resume = MUSTER  # the step that a choice of casualties interrupted
        self.round = 0
        self.turn = 0  # action turns so far
        self.side = GERMANS  # whose turn it is
        self.initiative = GERMANS
        self.actions_left = 0
        self.marker = True
        self.winner = NOBODY
        # These three are replaced and never changed, so copies share them.
        self.mines, self.traps = book.ground.mines, book.ground.traps
        self.smoke: list[int] = []
        self.activation = Activation(-1, 0)
        self.attack = Attack(-1, -1, -1)
        self.card = -1  # the one being played
        self.transfers_left = 0
        self.pair = -1  # the two squads that are transferring figures

    def copy(self) -> "Mission":
        units, armies = [unit.copy() for unit in self.units], [army.copy() for army in self.armies]
        twin = Mission(self.book, self.terms, self.dice.copy(), units, armies)
        twin.step, twin.resume, twin.round, twin.turn = self.step, self.resume, self.round, self.turn
        twin.side, twin.initiative, twin.actions_left = self.side, self.initiative, self.actions_left
        twin.marker, twin.winner = self.marker, self.winner
        twin.mines, twin.traps, twin.smoke = self.mines, self.traps, self.smoke
        twin.activation, twin.attack = self.activation.copy(), self.attack.copy()
        twin.card, twin.transfers_left, twin.pair = self.card, self.transfers_left, self.pair
        return twin

    @property
    def in_hand(self) -> Unit:
        return self.units[self.activation.unit]

    def go_to(self, step: int) -> None:
        """Nothing follows the end of the game, which any loss may bring."""
        if self.step != OVER:
            self.step = step

    def take_dice(self, unit: Unit) -> None:
        """Each unit has dice of its own, so that games on one seed share their luck whatever the order of play."""
        unit.rolls += 1
        self.dice.skip_to((unit.index + 1) * _ROLLS_A_UNIT + unit.rolls)

    def roll(self, side: int, dice: int, need: int) -> int:
        """The successes. The dice count towards the side's tally in the debrief."""
        army, successes = self.armies[max(side, 0)], 0
        for _ in range(dice):
            score = self.dice.roll()
            army.pips += score
            if score >= need:
                successes += 1
        army.dice_rolled += dice
        return successes

    def keep_journal(self, journal: list[Event] | None) -> None:
        self.journal = journal
        self.dice.tray = None if journal is None else []

    def tell(self, kind: str, rules: str, text: str, seen_by: tuple[int, ...] = (0, 1), **data: Any) -> None:
        if self.journal is not None:
            add_event(self.journal, self.dice, seen_by, kind, rules, text, data)
