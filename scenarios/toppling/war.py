"""The position."""

from typing import Any, Final, final

from scenarios.toppling.ground import GRID, HEXES
from scenarios.toppling.rulebook import Rulebook
from scenarios.toppling.units import ALLIES, GERMANS, ON_MAP, Unit
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.events import Event
from umpire_ai.toolkit import add_event

# The steps at which a side decides.
DEPLOYMENT: Final = 0
HERBSTNEBEL: Final = 1
MOVEMENT: Final = 2
COMBAT: Final = 3
ASSEMBLY: Final = 4
INTERVENTION: Final = 5
LOSSES: Final = 6
ADVANCE: Final = 7
RAIL_ASP: Final = 8
RAIL: Final = 9
REPLACEMENTS: Final = 10
REFUGE: Final = 11
EMERGENCY: Final = 12
OVER: Final = 13
STEPS: Final = (
    "deployment", "herbstnebel", "movement", "combat", "assembly", "intervention", "losses", "advance", "rail asp",
    "rail", "replacements", "refuge", "emergency", "over",
)  # fmt: skip

# What a roll is for, when it is not for the attack on a hex.
ATTRITION_ROLL: Final = HEXES
HEALTH_ROLL: Final = HEXES + 1
WEATHER_ROLL: Final = HEXES + 2
RAIL_ROLL: Final = HEXES + 3
SURRENDER_ROLL: Final = HEXES + 4


@final
class Terms:
    """TTR-09: the options, which are fixed before play."""

    def __init__(
        self, turns: int, corps_reserves: bool, rommel: bool, variable_rail: bool, chooses: list[bool]
    ) -> None:
        self.turns, self.corps_reserves, self.rommel, self.variable_rail = turns, corps_reserves, rommel, variable_rail
        self.chooses = chooses  # whether each side picks its own losses


@final
class Battle:
    """An attack on a hex, or attrition if `target` is -1. Units are given by index, and pairs are by side."""

    def __init__(self, target: int, attackers: list[int]) -> None:
        self.target = target
        self.attackers = attackers
        self.reserves: list[int] = []
        self.excused: list[int] = []  # held back or forwarded, and so out of this battle
        self.oversupplied = False
        self.air = [False, False]
        self.assets = [False, False]
        self.rommel_left = -1  # the hex that he led reserves from
        self.owed = [0, 0]  # steps
        self.retreats = [0, 0]

    def copy(self) -> "Battle":
        twin = Battle(self.target, self.attackers.copy())
        twin.reserves, twin.excused = self.reserves.copy(), self.excused.copy()
        twin.oversupplied, twin.air, twin.assets = self.oversupplied, self.air.copy(), self.assets.copy()
        twin.rommel_left, twin.owed, twin.retreats = self.rommel_left, self.owed.copy(), self.retreats.copy()
        return twin


@final
class War:
    """`phasing` is the side whose turn it is, and `side` the one that must decide. Pairs are by side."""

    def __init__(self, book: Rulebook, terms: Terms, dice: Dice, like: "War | None" = None) -> None:
        self.book, self.ground, self.terms, self.dice = book, book.ground, terms, dice
        self.journal: list[Event] | None = None
        self.turn, self.step, self.phasing, self.side = 0, DEPLOYMENT, GERMANS, GERMANS
        self.exploiting = False
        self.selected = -1
        self.battle: Battle | None = None
        self.attacked: list[int] = []  # hexes, this segment
        self.asps, self.air, self.assets, self.kills = [0, 0], [0, 0], [0, 0], [0, 0]
        self.hard_winter = False
        self.herbstnebel = 0  # the turn on which it was declared
        self.rommel_ill = False
        self.westwall_breached = False
        self.railheads: list[int] = []  # how far along each line
        self.points = 0  # rail hexes, steps or replacement points still to be spent
        self.waiting: list[int] = []  # lines with an engineer that have not advanced yet
        self.served: list[int] = []  # lines that have advanced, or units that have been rebuilt
        self.units: list[Unit] = [unit.copy() for unit in like.units] if like else [Unit(x) for x in book.listings]
        self.forces: list[list[Unit]] = [[], []]
        for unit in self.units:
            self.forces[unit.side].append(unit)
        self.control: list[int] = like.control.copy() if like else self._opening_control()
        # For each hex, the combat units in it and those next to it.
        self.stacked: list[list[int]] = _copied(like.stacked) if like else [[0] * HEXES, [0] * HEXES]
        self.zones: list[list[int]] = _copied(like.zones) if like else [[0] * HEXES, [0] * HEXES]

    def _opening_control(self) -> list[int]:
        return [ALLIES if GRID.column(hex_) <= self.ground.start_line else GERMANS for hex_ in range(HEXES)]

    def copy(self) -> "War":
        twin = War(self.book, self.terms, self.dice.copy(), self)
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
    def rommel(self) -> Unit:
        return self.units[self.book.rommel]

    @property
    def model(self) -> Unit:
        return self.units[self.book.model]

    @property
    def fight(self) -> Battle:
        """The battle that is under way."""
        assert self.battle is not None
        return self.battle

    def ask(self, side: int, step: int) -> None:
        self.side, self.step = side, step

    def put(self, unit: Unit, hex_: int) -> None:
        """Set a counter down, or lift it off the map if `hex_` is -1. It captures nothing."""
        if unit.fights:
            self._count(unit.side, unit.hex, -1)
            self._count(unit.side, hex_, 1)
        unit.hex = hex_
        if hex_ >= 0:
            unit.fate = ON_MAP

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
        """Each roll has dice of its own, so games from one seed share their luck wherever they agree."""
        self.dice.skip_to(((self.turn * 2 + self.phasing) * 2 + int(self.exploiting)) * 512 + purpose)
        return self.dice

    def keep_journal(self, journal: list[Event] | None) -> None:
        self.journal = journal
        self.dice.tray = None if journal is None else []

    def tell(self, kind: str, rules: str, text: str, **data: Any) -> None:
        if self.journal is not None:
            add_event(self.journal, self.dice, (ALLIES, GERMANS), kind, rules, text, data)


def _copied(pair: list[list[int]]) -> list[list[int]]:
    return [pair[0].copy(), pair[1].copy()]
