"""Everything about a game in progress, and how it is stored."""

from typing import Any, Final, final

from scenarios.christmas.data.ground import POINT
from scenarios.christmas.data.rulebook import AMERICANS, GERMANS, KINDS, NOBODY, Profile, Rulebook
from umpire_ai import Dice, Event
from umpire_ai.toolkit import add_event, unseen
from umpire_ai.toolkit.storage import Codec, fields, fixed, named, row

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
# The steps that the umpire takes alone.
MARCHING: Final = 14
ACTED: Final = 15
OVER: Final = 16
STEPS: Final = (
    "muster", "deploy", "orders", "in hand", "moved", "support", "reacting", "targeting", "casualties", "retreat",
    "follow up", "bidding", "status", "transfer", "marching", "acted", "over",
)  # fmt: skip

UNKNOWN_CARD: Final = -1
_ROLLS_A_UNIT: Final = 4096


AIRMEN: Final = 0  # their index among the units

# Stances.
FRESH: Final = 0
OP_FIRE: Final = 1
FATIGUED: Final = 2

# Harm, which is suppression for a squad and damage for a vehicle.
PINNED: Final = 1
DISRUPTED: Final = 2
LIGHT: Final = 1
HEAVY: Final = 2
LOST: Final = 3


@final
class Unit:
    """The airmen's `side` is whoever controls them. A passenger has its carrier's hex. Off the map, `hex` is -1."""

    def __init__(self, index: int, id_: str, side: int, profile: Profile) -> None:
        self.index = index
        self.id = id_
        self.profile = profile
        self.side = side
        self.hex = -1
        self.carrier = -1
        self.stance = FRESH
        self.harm = 0
        self.concealed = False
        self.extra_cover = 0
        self.owed = 0  # casualties that its owner has still to choose
        self.retreating = False
        self.rolls = 0  # how often its dice have been used

    @property
    def exposed(self) -> bool:
        """On the map, and not a passenger."""
        return self.hex >= 0 and self.carrier < 0

    @property
    def fights(self) -> bool:
        """COR-19, 20, 22: the airmen fight only for the Americans."""
        return self.index != AIRMEN or self.side == AMERICANS

    @property
    def shaken(self) -> bool:
        return self.harm > 0 and not self.profile.vehicle

    @property
    def movement(self) -> int:
        """BASE-15: light damage costs a point, and heavy damage or any suppression all of them."""
        if not self.harm:
            return self.profile.move
        return self.profile.move - POINT if self.profile.vehicle and self.harm == LIGHT else 0

    @property
    def title(self) -> str:
        return "the airmen" if self.index == AIRMEN else f"{self.profile.name} {self.id}"

    @property
    def subject(self) -> str:
        """The title, to open a sentence."""
        return self.title[0].upper() + self.title[1:]

    def does(self, verb: str) -> str:
        """The start of a sentence: "Rifle squad U4 moves", "The airmen move"."""
        if self.index == AIRMEN:
            return f"{self.subject} {'are' if verb == 'is' else verb}"
        return f"{self.subject} {verb if verb == 'is' else verb + 's'}"

    def copy(self) -> "Unit":
        twin = Unit(self.index, self.id, self.side, self.profile)
        twin.hex, twin.carrier, twin.stance, twin.harm = self.hex, self.carrier, self.stance, self.harm
        twin.concealed, twin.extra_cover, twin.owed = self.concealed, self.extra_cover, self.owed
        twin.retreating, twin.rolls = self.retreating, self.rolls
        return twin


@final
class Options:
    """The game's options, copied out of their pydantic model for speed."""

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
class Position:
    def __init__(self, book: Rulebook, options: Options, dice: Dice, units: list[Unit], armies: list[Army]) -> None:
        self.book, self.ground, self.options = book, book.ground, options
        self.airmen = units[AIRMEN]
        self.journal: list[Event] | None = None
        self.round = 0
        self.turn = 0  # action turns so far
        self.side = GERMANS  # whose turn it is
        self.initiative = GERMANS
        self.actions_left = 0
        self.marker = True  # nobody has found the airmen yet
        self.winner = NOBODY
        # These three are replaced and never changed, so copies share them.
        self.mines, self.traps = book.ground.mines, book.ground.traps
        self.smoke: list[int] = []
        self.card = -1  # the one being played
        self.transfers_left = 0
        self.pair = -1  # the two squads that are transferring figures
        self.step = MUSTER
        self.resume = MUSTER  # the step that a choice of casualties interrupted
        self.dice, self.units, self.armies = dice, units, armies
        self.activation = Activation(-1, 0)
        self.attack = Attack(-1, -1, -1)

    def copy(self) -> "Position":
        units, armies = [unit.copy() for unit in self.units], [army.copy() for army in self.armies]
        twin = Position(self.book, self.options, self.dice.copy(), units, armies)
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

    def squads_of(self, side: int) -> list[Unit]:
        """Its six bases, which never include the airmen."""
        return [unit for unit in self.units if unit.side == side and unit.index != AIRMEN and not unit.profile.vehicle]

    def unseen_cards(self, side: int) -> list[int]:
        """The side's deck. In its enemy's view, that includes its hand."""
        army = self.armies[side]
        return unseen(self.book.decks[side], [card for card in army.hand + army.played if card != UNKNOWN_CARD])

    def go_to(self, step: int) -> None:
        """Unless the game has just ended, as it may with any casualty."""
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

    def tell(self, kind: str, rules: str, text: str, seen_by: tuple[int, ...] = (0, 1), **data: Any) -> None:
        if self.journal is not None:
            add_event(self.journal, self.dice, seen_by, kind, rules, text, data)


def new_position(book: Rulebook, options: Options) -> Position:
    """The airmen are on the objective, and the squads' bases are empty."""
    units = [Unit(index, each.id, each.side, each.profile) for index, each in enumerate(book.listings)]
    position = Position(book, options, Dice(), units, [Army(), Army()])
    position.airmen.hex = book.ground.objective
    for side in (AMERICANS, GERMANS):
        for squad in position.squads_of(side):
            squad.profile = book.squad(side, [0] * KINDS)
    return position


def _load_profile(figures: list[int], blank: Profile, game: Any) -> Any:
    return blank if blank.vehicle else game.book.squad(blank.side, figures)


_UNIT: Final = row(skip="index id", profile=Codec(lambda profile: profile.figures.copy(), _load_profile))
STORAGE: Final = fields(
    skip="book ground options airmen",
    step=named(STEPS),
    resume=named(STEPS),
    units=fixed(_UNIT, key=lambda unit: unit.id),
    armies=fixed(fields()),
    activation=fields(),
    attack=fields(),
)
