"""Everything about a game in progress, and how it is stored."""

from typing import Any, Final, final

from pathing import Flood
from scenarios.race_for_victory.data.ground import GRID, HEXES, NO_CLUTTER, SMOKE, WRECK
from scenarios.race_for_victory.data.rulebook import KEPT_MISSIONS, SOVIETS, FormationType, Listing, Rulebook
from umpire_ai import Dice, Event
from umpire_ai.toolkit import add_event
from umpire_ai.toolkit.storage import Codec, each, fields, fixed, named, row

# The steps at which `Position.side` decides.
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
# The steps that the umpire takes alone. DAWN begins a turn, and DUSK ends it.
DAWN: Final = 12
DRAW: Final = 13
MARCHING: Final = 14
DUSK: Final = 15
OVER: Final = 16
STEPS: Final = (
    "arming", "drop", "sectors", "sorting", "requests", "designating", "orders", "objective", "in hand", "reacting",
    "aiming", "truce", "dawn", "draw", "marching", "dusk", "over",
)  # fmt: skip

# The chits. A formation's chit is its index, which is lower than these.
END_TURN: Final = 100
CHAOS: Final = 101
DESIGNATED: Final = 102
AIR: Final = 103  # plus the side


# Where a unit is. ENTERING has arrived but is not yet on the map, and AWAY is a helicopter that will return.
ABSENT: Final = 0
ENTERING: Final = 1
ON_MAP: Final = 2
ABOARD: Final = 3
AWAY: Final = 4
DEAD: Final = 5
EXITED: Final = 6

FULL_HQ: Final = 2
REDUCED_HQ: Final = 1


@final
class Unit:
    def __init__(self, listing: Listing) -> None:
        self.listing, self.kind = listing, listing.kind
        self.index, self.side = listing.index, listing.formation.side
        self.place = ABSENT
        self.hex = -1  # while it is off the map
        self.reduced = False
        self.disrupted = False
        self.spent = False
        self.done = False  # it can be given no more orders in this activation
        self.moved = False
        self.used = 0  # movement points spent in this activation
        self.no_missiles = False
        self.rider = listing.rider  # the index of its passengers, or -1
        self.tally = 0  # a helicopter's AP attacks
        self.due = 0  # the turn on which a helicopter that is away returns

    @property
    def on_ground(self) -> bool:
        """On the map, and not a helicopter."""
        return self.hex >= 0 and not self.kind.flies

    @property
    def id(self) -> str:
        return self.listing.id

    @property
    def title(self) -> str:
        return f"{self.id} ({self.kind.label})"

    def copy(self) -> "Unit":
        twin = Unit(self.listing)
        twin.kind, twin.place, twin.hex = self.kind, self.place, self.hex
        twin.reduced, twin.disrupted, twin.spent, twin.done = self.reduced, self.disrupted, self.spent, self.done
        twin.moved, twin.used, twin.no_missiles, twin.rider = self.moved, self.used, self.no_missiles, self.rider
        twin.tally, twin.due = self.tally, self.due
        return twin


@final
class Formation:
    def __init__(self, kind: FormationType) -> None:
        self.kind = kind
        self.arrived = False
        self.hq = 0 if kind.flies else FULL_HQ
        self.host = -1  # the unit that the HQ goes with
        self.missions = [0] * KEPT_MISSIONS
        self.unsorted = 0  # missions that are yet to be made HE or smoke
        self.asked = False  # it has asked Supreme HQ for a mission this turn
        self.activations = 0
        self.objective = -1

    @property
    def name(self) -> str:
        return self.kind.name

    def copy(self) -> "Formation":
        twin = Formation(self.kind)
        twin.arrived, twin.hq, twin.host, twin.missions = self.arrived, self.hq, self.host, self.missions.copy()
        twin.unsorted, twin.asked, twin.activations = self.unsorted, self.asked, self.activations
        twin.objective = self.objective
        return twin


@final
class Options:
    """The game's options, copied from their pydantic model, which is slow to read."""

    def __init__(self, chosen: Any) -> None:
        self.turn_limit: int = chosen.turn_limit
        self.he_only: bool = chosen.infantry
        self.supreme_hq: bool = chosen.artillery
        self.bridges: bool = chosen.bridges
        self.reduced_hq = 1 if chosen.reduced_hq == "add" else -1
        self.asks = [chosen.opportunity_fire in (seat, "both") for seat in ("nato", "soviets")]  # for opportunity fire


@final
class March:
    """The selected unit's move, which opportunity fire may interrupt at any hex."""

    def __init__(self, path: list[int], haven: int, assault: int, exits: bool) -> None:
        self.path = path  # the hexes still to enter
        self.trail = [haven]  # the last hex reported in an event, and those entered since
        self.haven = haven  # the last hex in which it could have stopped
        self.assault = assault  # the hex to assault at the end, or -1
        self.exits = exits
        self.exposed = False  # the enemy has yet to fire, or to hold fire, at this hex
        self.waived = False  # the enemy holds fire for the whole move

    def copy(self) -> "March":
        twin = March(self.path.copy(), self.haven, self.assault, self.exits)
        twin.trail, twin.exposed, twin.waived = self.trail.copy(), self.exposed, self.waived
        return twin


@final
class Position:
    """Copies share the lists that seldom change, such as `wrecks`. So replace those lists, and never alter them."""

    def __init__(
        self, book: Rulebook, options: Options, dice: Dice, units: list[Unit], formations: list[Formation]
    ) -> None:
        # The fields are stored in this order.
        self.book, self.ground, self.options = book, book.ground, options
        self.journal: list[Event] | None = None
        self.turn = 0
        self.side = SOVIETS
        self.cup: list[int] = []  # kept sorted, since the dice pick each draw
        self.draws = 0
        self.clock = 0  # draws in the whole game
        self.end_chits = 0  # End Turn chits drawn in this turn
        self.fog_until = 0
        self.rain_until = 0
        self.stock = [0] * 6  # Supreme HQ's missions, for each side: HE, smoke and heavy
        self.active = -1  # the activated formation
        self.selected = -1  # the unit that is being given orders
        self.posture = -1  # the order that the staff is carrying out
        self.waypoint = -1  # where that order is heading
        self.replanned = False  # the objective has been changed in this activation
        self.may_call = False  # the formation may still call artillery
        self.mission = -1  # the kind of mission that is being aimed
        self.air_chit = False  # the mission is a chit's airstrike
        self.offer = -1  # the side that has offered to stop
        self.agreed = False
        self.sectors: list[int] = []  # by nation
        self.bridge_hits = [0] * len(book.ground.bridges)
        self.fallen: list[int] = []  # the hexes of destroyed bridges
        self.wrecks: list[int] = []
        self.step, self.dice, self.units, self.formations = ARMING, dice, units, formations
        self.march: March | None = None
        self.holders = bytearray(HEXES)  # the last side on the ground in each hex, plus 1
        self.air_due: list[tuple[int, int]] = []  # the side and turn of each chit on the turn track
        self.smoke: list[tuple[int, int]] = []  # the centre and last turn of each screen
        self.clutter = NO_CLUTTER
        self.reach: Flood | None = None  # a cache of where the selected unit can go

    def copy(self) -> "Position":
        units, formations = [unit.copy() for unit in self.units], [one.copy() for one in self.formations]
        twin = Position(self.book, self.options, self.dice.copy(), units, formations)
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

    @property
    def acting(self) -> Formation:
        return self.formations[self.active]

    @property
    def in_hand(self) -> Unit:
        return self.units[self.selected]

    def tell(self, kind: str, rules: str, text: str, **data: Any) -> None:
        if self.journal is not None:
            add_event(self.journal, self.dice, (0, 1), kind, rules, text[0].upper() + text[1:], data)

    def ask(self, side: int, step: int) -> None:
        self.side, self.step = side, step

    def roll_2d6(self) -> int:
        return self.dice.roll() + self.dice.roll()

    def roll_as(self, way: str) -> int:
        """Roll in one of the ways that are named under [rolls] in tables.toml."""
        if way == "0":
            return 0
        score = self.roll_2d6() if way == "2D6" else self.dice.roll()
        return score // 2 if way == "down" else (score + 1) // 2 if way == "up" else score

    def formation_of(self, unit: Unit) -> Formation:
        return self.formations[unit.listing.formation.index]

    def members(self, formation: Formation) -> list[Unit]:
        return self.units[formation.kind.first : formation.kind.end]

    def units_in_play(self, formation: Formation) -> list[Unit]:
        """Its units that are on the map or ready to enter it."""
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

    def value_of(self, unit: Unit) -> float:
        """Its value at full strength, with that of its passengers."""
        return unit.kind.value + (self.units[unit.rider].kind.value if unit.rider >= 0 else 0.0)

    def rides(self, unit: Unit) -> bool:
        """Whether a unit that has yet to enter comes aboard a carrier, which is always listed just before it."""
        return unit.index > 0 and self.units[unit.index - 1].rider == unit.index

    def put(self, unit: Unit, hex_: int) -> None:
        unit.place, unit.hex = ON_MAP, hex_
        if not unit.kind.flies:
            self.holders[hex_] = unit.side + 1

    def redraw_clutter(self) -> None:
        """Rebuild `clutter`. Call it when the wrecks or the smoke have changed."""
        clutter = bytearray(HEXES)
        for hex_ in self.wrecks:
            clutter[hex_] = WRECK
        for centre, _ in self.smoke:
            for hex_ in (centre, *GRID.neighbours[centre]):
                clutter[hex_] = SMOKE
        self.clutter = bytes(clutter)


def new_position(book: Rulebook, options: Options) -> Position:
    """RFV-01, RFV-02, RFV-05: everyone waits off the map, and the Soviets already hold the bridgehead village."""
    units, formations = [Unit(entry) for entry in book.listings], [Formation(kind) for kind in book.formations]
    position = Position(book, options, Dice(), units, formations)
    position.stock = [0, 0, book.scenario.heavy_missions] * 2
    for hex_ in book.ground.bridgehead:
        position.holders[hex_] = SOVIETS + 1
    return position


_TO_DIGITS: Final = bytes.maketrans(b"\0\1\2", b"012")
_FROM_DIGITS: Final = bytes.maketrans(b"012", b"\0\1\2")
_HOLDERS: Final = Codec(
    lambda holders: holders.translate(_TO_DIGITS).decode("ascii"),
    lambda digits, blank, game: bytearray(digits, "ascii").translate(_FROM_DIGITS),
)
_SUPPORT: Final = Codec(lambda kind: kind.support, lambda support, blank, game: blank.armed[support])
_PAIRS: Final = each(Codec(list, lambda pair, blank, game: (pair[0], pair[1])))
STORAGE: Final = fields(
    skip="book ground options clutter reach",
    step=named(STEPS),
    units=fixed(row(skip="listing index side", kind=_SUPPORT), key=lambda unit: unit.id),
    formations=fixed(row(skip="kind"), key=lambda formation: formation.name),
    march=fields(make=lambda game: March([], -1, -1, False)),
    holders=_HOLDERS,
    air_due=_PAIRS,
    smoke=_PAIRS,
)
