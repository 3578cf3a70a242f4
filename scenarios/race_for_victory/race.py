"""The position: everything about a game in progress."""

from typing import Any, Final, final

from scenarios.race_for_victory.flood import Flood
from scenarios.race_for_victory.ground import GRID
from scenarios.race_for_victory.profiles import SOVIETS
from scenarios.race_for_victory.rulebook import Rulebook
from scenarios.race_for_victory.sight import NO_CLUTTER, SMOKE, WRECK
from scenarios.race_for_victory.units import ENTERING, ON_MAP, Formation, Unit
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.events import Event
from umpire_ai.toolkit import add_event

# The steps at which `Race.side` decides.
ARMING: Final = 0
DROP: Final = 1
SECTORS: Final = 2
SORTING: Final = 3
REQUESTS: Final = 4
DESIGNATING: Final = 5
ORDERS: Final = 6
OBJECTIVE: Final = 7
IN_HAND: Final = 8
REACTING: Final = 9
AIMING: Final = 10
TRUCE: Final = 11
# The umpire's own.
DAWN: Final = 12
DRAW: Final = 13
MARCHING: Final = 14
DUSK: Final = 15
OVER: Final = 16
STEPS: Final = (
    "arming", "drop", "sectors", "sorting", "requests", "designating", "orders", "objective", "in hand", "reacting",
    "aiming", "truce", "dawn", "draw", "marching", "dusk", "over",
)  # fmt: skip

# A chit below these is a formation's, by its index.
END_TURN: Final = 100
CHAOS: Final = 101
DESIGNATED: Final = 102
AIR: Final = 103  # plus the side

# Each turn's arrivals and draws have dice of their own, so that games on one seed share their luck.
MOMENTS_A_TURN: Final = 256
FIRST_DRAW: Final = 32


@final
class Terms:
    """The game's options. `asks` has a bit for each side that decides its own opportunity fire."""

    def __init__(
        self, turn_limit: int, he_only: bool, supreme_hq: bool, bridges: bool, reduced_hq: int, asks: int
    ) -> None:
        self.turn_limit, self.he_only, self.supreme_hq, self.bridges = turn_limit, he_only, supreme_hq, bridges
        self.reduced_hq, self.asks = reduced_hq, asks


@final
class March:
    """The move of the unit in hand, which opportunity fire may interrupt at any hex."""

    def __init__(self, path: list[int], haven: int, assault: int, exits: bool) -> None:
        self.path = path  # the hexes still to enter
        self.trail = [haven]  # the last hex told of, and those entered since
        self.haven = haven  # the last hex in which it could have stopped
        self.assault = assault  # the hex to assault at the end, or -1
        self.exits = exits
        self.exposed = False  # the enemy has yet to fire, or to hold fire, at this hex
        self.waived = False

    def copy(self) -> "March":
        twin = March(self.path.copy(), self.haven, self.assault, self.exits)
        twin.trail, twin.exposed, twin.waived = self.trail.copy(), self.exposed, self.waived
        return twin


@final
class Race:
    """Lists that seldom change are replaced and never altered, so that copies can share them."""

    def __init__(
        self, book: Rulebook, terms: Terms, dice: Dice, units: list[Unit], formations: list[Formation]
    ) -> None:
        self.book, self.terms, self.dice, self.units, self.formations = book, terms, dice, units, formations
        self.ground = book.ground
        self.journal: list[Event] | None = None
        self.turn = 0
        self.step = ARMING
        self.side = SOVIETS
        self.cup: list[int] = []  # in ascending order, since a draw is by the dice
        self.draws = 0
        self.clock = 0  # draws in the whole game
        self.end_chits = 0
        self.fog_until = 0
        self.rain_until = 0
        self.stock = [0] * 6  # Supreme HQ's missions, by side and then sort
        self.holders = bytearray(NO_CLUTTER)  # the last side on the ground in each hex, plus 1
        self.active = -1
        self.selected = -1
        self.posture = -1  # the order that the staff is carrying out
        self.waypoint = -1  # where that order is heading
        self.replanned = False
        self.may_call = False
        self.mission = -1
        self.air_chit = False  # the mission is a chit's airstrike
        self.march: March | None = None
        self.offer = -1  # the side that would stop
        self.agreed = False
        self.sectors: list[int] = []  # by nation
        self.air_due: list[tuple[int, int]] = []  # the side and turn of each chit on the turn track
        self.bridge_hits = [0] * len(book.ground.bridges)
        self.fallen: list[int] = []
        self.wrecks: list[int] = []
        self.smoke: list[tuple[int, int]] = []  # the centre and last turn of each screen
        self.clutter = NO_CLUTTER
        self.reach: Flood | None = None  # a cache, for the unit in hand

    def copy(self) -> "Race":
        units, formations = [unit.copy() for unit in self.units], [each.copy() for each in self.formations]
        twin = Race(self.book, self.terms, self.dice.copy(), units, formations)
        twin.turn, twin.step, twin.side, twin.cup = self.turn, self.step, self.side, self.cup.copy()
        twin.draws, twin.clock, twin.end_chits = self.draws, self.clock, self.end_chits
        twin.fog_until, twin.rain_until = self.fog_until, self.rain_until
        twin.stock, twin.holders = self.stock.copy(), self.holders.copy()
        twin.active, twin.selected, twin.posture = self.active, self.selected, self.posture
        twin.waypoint, twin.replanned, twin.may_call = self.waypoint, self.replanned, self.may_call
        twin.mission, twin.air_chit = self.mission, self.air_chit
        twin.march = None if self.march is None else self.march.copy()
        twin.offer, twin.agreed, twin.sectors, twin.air_due = self.offer, self.agreed, self.sectors, self.air_due
        twin.bridge_hits, twin.fallen = self.bridge_hits, self.fallen
        twin.wrecks, twin.smoke, twin.clutter, twin.reach = self.wrecks, self.smoke, self.clutter, self.reach
        return twin

    @property
    def fog(self) -> bool:
        return 0 < self.turn <= self.fog_until

    @property
    def rain(self) -> bool:
        return 0 < self.turn <= self.rain_until

    @property
    def narrating(self) -> bool:
        return self.journal is not None

    def keep_journal(self, journal: list[Event] | None) -> None:
        self.journal = journal
        self.dice.tray = None if journal is None else []

    def tell(self, kind: str, rules: str, text: str, **data: Any) -> None:
        if self.journal is not None:
            add_event(self.journal, self.dice, (0, 1), kind, rules, text[0].upper() + text[1:], data)

    def ask(self, side: int, step: int) -> None:
        self.side, self.step = side, step

    def roll_2d6(self) -> int:
        return self.dice.roll() + self.dice.roll()

    def roll_as(self, way: str) -> int:
        """One of the ways under [rolls] in tables.toml."""
        if way == "0":
            return 0
        score = self.roll_2d6() if way == "2D6" else self.dice.roll()
        return score // 2 if way == "down" else (score + 1) // 2 if way == "up" else score

    def formation_of(self, unit: Unit) -> Formation:
        return self.formations[unit.listing.formation.index]

    def members(self, formation: Formation) -> list[Unit]:
        return self.units[formation.kind.first : formation.kind.end]

    def fielded(self, formation: Formation) -> list[Unit]:
        """Its units that an activation can give orders to."""
        return [unit for unit in self.members(formation) if unit.place == ON_MAP or unit.place == ENTERING]

    def on_map(self, side: int) -> list[Unit]:
        return [unit for unit in self.units if unit.hex >= 0 and unit.side == side]

    def on_ground(self, side: int) -> list[Unit]:
        return [unit for unit in self.units if unit.side == side and unit.on_ground]

    def ground_units_in(self, hex_: int) -> list[Unit]:
        return [unit for unit in self.units if unit.hex == hex_ and not unit.kind.flies]

    def aloft(self, unit: Unit) -> bool:
        """RFV-26: fog grounds helicopters."""
        return unit.kind.flies and not self.fog

    def hq_hex(self, formation: Formation) -> int:
        return self.units[formation.host].hex if formation.host >= 0 else -1

    def leadership(self, unit: Unit) -> int:
        return self.book.leadership if self.formation_of(unit).host == unit.index else 0

    def value_of(self, unit: Unit) -> float:
        """When whole, with its passengers."""
        return unit.kind.value + (self.units[unit.rider].kind.value if unit.rider >= 0 else 0.0)

    def put(self, unit: Unit, hex_: int) -> None:
        unit.place, unit.hex = ON_MAP, hex_
        if not unit.kind.flies:
            self.holders[hex_] = unit.side + 1

    def redraw_clutter(self) -> None:
        """Call it when the wrecks or the smoke have changed."""
        clutter = bytearray(NO_CLUTTER)
        for hex_ in self.wrecks:
            clutter[hex_] = WRECK
        for centre, _ in self.smoke:
            for hex_ in (centre, *GRID.neighbours[centre]):
                clutter[hex_] = SMOKE
        self.clutter = bytes(clutter)
