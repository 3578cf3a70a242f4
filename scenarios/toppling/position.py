"""Everything about a game in progress, and how it is stored. Only the dice are secret."""

from typing import Any, Final, final

from scenarios.toppling.data.ground import GRID, HEXES
from scenarios.toppling.data.rulebook import ALLIES, GERMANS, Listing, Rulebook
from scenarios.toppling.data.schema import TopplingOptions
from umpire_ai import Dice, Event
from umpire_ai.toolkit import add_event
from umpire_ai.toolkit.storage import Codec, fields, fixed, named, row

# The steps at which a side decides.
DEPLOYMENT: Final = 0
HERBSTNEBEL: Final = 1
MOVEMENT: Final = 2
COMBAT: Final = 3
ASSEMBLY: Final = 4  # the attacker adds support and reserves to a battle
INTERVENTION: Final = 5  # the defender adds his
LOSSES: Final = 6
ADVANCE: Final = 7
RAIL_ASP: Final = 8
RAIL: Final = 9
REPLACEMENTS: Final = 10
REFUGE: Final = 11  # Model is placed, after Rommel has been lost
EMERGENCY: Final = 12  # units are rebuilt, after Rommel has surrendered
OVER: Final = 13
STEPS: Final = (
    "deployment", "herbstnebel", "movement", "combat", "assembly", "intervention", "losses", "advance", "rail asp",
    "rail", "replacements", "refuge", "emergency", "over",
)  # fmt: skip

# What a roll is for, as `dice_for` takes it. An attack gives the number of its hex instead.
ATTRITION_ROLL: Final = HEXES
HEALTH_ROLL: Final = HEXES + 1
WEATHER_ROLL: Final = HEXES + 2
RAIL_ROLL: Final = HEXES + 3
SURRENDER_ROLL: Final = HEXES + 4

# A unit's fate.
WAITING: Final = 0
ON_MAP: Final = 1
DEAD: Final = 2
SURRENDERED: Final = 3
FATES: Final = ("waiting", "on the map", "eliminated", "surrendered")

# What an HQ has sent as reserves this turn.
NOTHING: Final = 0
DIVISIONS: Final = 1
A_CORPS: Final = 2


@final
class Unit:
    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        self.index, self.side, self.fights = listing.index, listing.side, listing.fights
        self.hex = -1
        self.fate = WAITING
        self.steps = listing.steps
        self.supplied = True
        self.moved = False
        self.fought = False
        self.exploits = False  # it has made a breakthrough, and may move and attack again
        self.committed = False  # it has joined a battle as a reserve this turn
        self.forwarded = False  # a higher HQ has sent it to an army HQ this turn
        self.sent = NOTHING

    @property
    def factors(self) -> int:
        """Its combat factors at its present step, ignoring supply."""
        return self.listing.factors[self.steps]

    @property
    def strength(self) -> int:
        """Its combat factors, halved and rounded up if it is out of supply (TOP-4.2)."""
        factors = self.listing.factors[self.steps]
        return factors if self.supplied else (factors + 1) // 2

    @property
    def allowance(self) -> int:
        return self.listing.move if self.supplied else (self.listing.move + 1) // 2

    def copy(self) -> "Unit":
        twin = Unit(self.listing)
        twin.hex, twin.fate, twin.steps, twin.supplied = self.hex, self.fate, self.steps, self.supplied
        twin.moved, twin.fought, twin.exploits = self.moved, self.fought, self.exploits
        twin.committed, twin.forwarded, twin.sent = self.committed, self.forwarded, self.sent
        return twin


def strength_of(units: list[Unit]) -> int:
    return sum(unit.strength for unit in units)


@final
class Battle:
    """An attack on a hex, or attrition if `target` is -1. Units are given by index, and a list of two is by side."""

    def __init__(self, target: int, attackers: list[int]) -> None:
        self.target = target
        self.attackers = attackers
        self.reserves: list[int] = []
        self.excused: list[int] = []  # held back or forwarded, and so out of this battle
        self.oversupplied = False
        self.air = [False, False]
        self.assets = [False, False]
        self.rommel_left = -1  # the hex from which Rommel led reserves here
        self.owed = [0, 0]  # steps still to be lost
        self.retreats = [0, 0]  # in hexes

    def copy(self) -> "Battle":
        twin = Battle(self.target, self.attackers.copy())
        twin.reserves, twin.excused = self.reserves.copy(), self.excused.copy()
        twin.oversupplied, twin.air, twin.assets = self.oversupplied, self.air.copy(), self.assets.copy()
        twin.rommel_left, twin.owed, twin.retreats = self.rommel_left, self.owed.copy(), self.retreats.copy()
        return twin


@final
class Position:
    """`phasing` is the side whose turn it is, and `side` the one that must decide. A list of two is by side."""

    def __init__(self, book: Rulebook, options: TopplingOptions, like: "Position | None" = None) -> None:
        """A blank position, or one with copies of the counters and the map of `like`."""
        self.book, self.ground, self.options = book, book.ground, options
        self.journal: list[Event] | None = None
        self.turn, self.phasing, self.side = 0, GERMANS, GERMANS
        self.exploiting = False
        self.selected = -1  # the index of the unit that has been picked, and is about to be given a hex
        self.attacked: list[int] = []  # the hexes attacked this segment, or -1 for attrition
        self.asps, self.air, self.assets, self.kills = [0, 0], [0, 0], [0, 0], [0, 0]
        self.hard_winter = False
        self.herbstnebel = 0  # the turn on which it was declared
        self.rommel_ill = False
        self.westwall_breached = False
        self.railheads: list[int] = []  # each line's railhead, as an index into its hexes
        self.points = 0  # rail hexes, steps or replacement points still to be spent
        self.waiting: list[int] = []  # lines with an engineer that have not advanced yet
        self.served: list[int] = []  # lines that have advanced, or units that have been rebuilt
        self.step = DEPLOYMENT
        self.dice: Dice = like.dice.copy() if like else Dice()
        self.units: list[Unit] = [unit.copy() for unit in like.units] if like else [Unit(x) for x in book.listings]
        self.forces: list[list[Unit]] = [[], []]
        for unit in self.units:
            self.forces[unit.side].append(unit)
        self.battle: Battle | None = None
        self.control: list[int] = like.control.copy() if like else book.opening_control.copy()
        # By side and hex, the number of combat units in the hex, and the number next to it.
        self.stacked: list[list[int]] = _copied(like.stacked) if like else [[0] * HEXES, [0] * HEXES]
        self.zones: list[list[int]] = _copied(like.zones) if like else [[0] * HEXES, [0] * HEXES]

    def copy(self) -> "Position":
        twin = Position(self.book, self.options, self)
        twin.turn, twin.step, twin.phasing, twin.side = self.turn, self.step, self.phasing, self.side
        twin.exploiting, twin.selected, twin.attacked = self.exploiting, self.selected, self.attacked.copy()
        twin.battle = None if self.battle is None else self.battle.copy()
        twin.asps, twin.air, twin.assets = self.asps.copy(), self.air.copy(), self.assets.copy()
        twin.kills, twin.hard_winter, twin.herbstnebel = self.kills.copy(), self.hard_winter, self.herbstnebel
        twin.rommel_ill, twin.westwall_breached = self.rommel_ill, self.westwall_breached
        twin.railheads, twin.points = self.railheads.copy(), self.points
        twin.waiting, twin.served = self.waiting.copy(), self.served.copy()
        return twin

    @property
    def last_turn(self) -> bool:
        return self.turn >= self.options.turn_limit

    @property
    def rommel(self) -> Unit:
        return self.units[self.book.rommel]

    @property
    def model(self) -> Unit:
        return self.units[self.book.model]

    @property
    def picked(self) -> Unit:
        return self.units[self.selected]

    @property
    def fight(self) -> Battle:
        """The battle that is under way."""
        assert self.battle is not None
        return self.battle

    def may_act(self, unit: Unit) -> bool:
        """TOP-7.5: during exploitation, only the units that broke through may move and attack."""
        return unit.exploits or not self.exploiting

    def ask(self, side: int, step: int) -> None:
        self.side, self.step = side, step

    def put(self, unit: Unit, hex_: int) -> None:
        """Place a counter, or lift it off the map if `hex_` is -1. Control of the hex does not change."""
        if unit.fights:
            self._count(unit.side, unit.hex, -1)
            self._count(unit.side, hex_, 1)
        unit.hex = hex_
        if hex_ >= 0:
            unit.fate = ON_MAP

    def remove(self, unit: Unit, fate: int = DEAD) -> None:
        """Take a counter out of the game. TOP-9.1: a corps scores for the enemy, however it was lost."""
        self.put(unit, -1)
        unit.fate, unit.steps, unit.exploits = fate, 0, False
        if unit.listing.corps:
            self.kills[1 - unit.side] += 1

    def eliminate(self, unit: Unit, rules: str, why: str) -> None:
        if self.journal is not None:
            self.tell_about(unit, "eliminated", rules, f"{unit.listing.name} {why}.")
        self.remove(unit)

    def count_stacks(self) -> None:
        """Fill in `stacked` and `zones`, which are not stored, after loading."""
        for unit in self.units:
            if unit.fights:
                self._count(unit.side, unit.hex, 1)

    def _count(self, side: int, hex_: int, change: int) -> None:
        if hex_ >= 0:
            self.stacked[side][hex_] += change
            zone = self.zones[side]
            for near in self.ground.links[hex_]:
                zone[near] += change

    def stack(self, side: int, hex_: int) -> list[Unit]:
        return [unit for unit in self.forces[side] if unit.hex == hex_]

    def troops(self, side: int, hex_: int) -> list[Unit]:
        """The combat units of a stack."""
        return [unit for unit in self.forces[side] if unit.hex == hex_ and unit.fights]

    def on_map(self, side: int) -> list[Unit]:
        return [unit for unit in self.forces[side] if unit.hex >= 0]

    def dice_for(self, purpose: int) -> Dice:
        """The dice, moved on to a point that is fixed by the turn and the purpose.

        So two games from one seed get the same roll for the same attack, whatever else has differed.
        """
        self.dice.skip_to(((self.turn * 2 + self.phasing) * 2 + int(self.exploiting)) * 512 + purpose)
        return self.dice

    def tell(self, kind: str, rules: str, text: str, **data: Any) -> None:
        if self.journal is not None:
            add_event(self.journal, self.dice, (ALLIES, GERMANS), kind, rules, text, data)

    def tell_about(self, unit: Unit, kind: str, rules: str, text: str, **data: Any) -> None:
        self.tell(kind, rules, text, counter=unit.listing.id, hex=GRID.label(unit.hex), **data)


def _copied(pair: list[list[int]]) -> list[list[int]]:
    return [pair[0].copy(), pair[1].copy()]


_CONTROL: Final = Codec(
    lambda control: "".join(["AG"[side] for side in control]),
    lambda letters, blank, game: ["AG".index(letters[hex_]) for hex_ in range(HEXES)],
)
STORAGE: Final = fields(
    skip="book ground options forces stacked zones",
    step=named(STEPS),
    units=fixed(row(skip="listing index side fights"), key=lambda unit: unit.listing.id),
    battle=fields(make=lambda game: Battle(-1, [])),
    control=_CONTROL,
)
