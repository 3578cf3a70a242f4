"""Everything about a battle in progress, and how it is stored. The rules that change it are in rules/."""

from operator import index
from typing import Any, Final, NamedTuple, final

from scenarios.rhine.battle.platoon import ALLIES, GERMANS, Platoon, label_of
from scenarios.rhine.battle.table import GRID, Table, table_from_dict
from scenarios.rhine.data.profiles import PlatoonType
from scenarios.rhine.data.rulebook import Rulebook
from umpire_ai import Dice, Event
from umpire_ai.toolkit import add_event, clash
from umpire_ai.toolkit.storage import Codec, each, fields, fixed, record

# Why there is a battle.
CONTACT: Final = "contact"
SURPRISE: Final = "surprise"
COUNTERATTACK: Final = "counterattack"

# The kinds of placement in which the German seat deploys. A player may also have it done.
BY_PLAYER: Final = "player"
BY_SEAT: Final = ("policy", BY_PLAYER)
SIMULATED: Final = "simulated"


def murky(weather: str) -> bool:
    return weather in ("snow", "fog")


class HouseRules(NamedTuple):
    """The options that hold for every battle of a game."""

    placement: str = "thorough"
    pool: int | None = 0  # None for a new table and force each time
    choose_casualties: bool = False
    silent_detection: bool = False
    bombardment_range: bool = False


HOUSE: Final = record(HouseRules, pool=Codec(lambda pool: pool, lambda pool, *_: None if pool is None else index(pool)))


class Contingent(NamedTuple):
    """One Allied force in a battle."""

    seat: int
    nation: str
    supplied: bool
    short_of_fuel: bool = False
    hot_meal: bool = False


class Encounter(NamedTuple):
    """The public facts. `size` is what each force may field, or the attacked force's value."""

    forces: tuple[Contingent, ...]  # the overall commander's first
    german_seat: int
    size: int
    sector: str
    landscape: str
    weather: str
    first_hex: bool = True
    cause: str = CONTACT
    reentry: bool = False
    division: str = ""
    place: str = ""
    # From the campaign's random events.
    panzer_reserve: bool = False
    prisoner: bool = False
    cab_rank: bool = False
    deserters: bool = False
    # From the game's options; None leaves it to the dice.
    light: str | None = None
    prepared: bool | None = None
    allied_air: str | None = None
    house: HouseRules = HouseRules()
    mission: str = "breakthrough"  # its name in missions.toml

    @property
    def flying_weather(self) -> bool:
        return not murky(self.weather)


class Mission(NamedTuple):
    """What this battle is fought for, on this table. It is public. missions.toml explains the fields."""

    name: str
    attacker: int
    exits: tuple[int, ...]  # hexes, in ascending order
    guard: int
    key_ground: tuple[int, ...]  # hexes
    to_take: int
    concede_percent: int
    pressed_from: int  # the first hex of the rows in which the Allies press the Germans
    slip_from: int
    turns_by_die: tuple[int, ...]


class Reserve(NamedTuple):
    """A platoon of reinforcements."""

    kind: PlatoonType
    name: str
    side: int
    teams: int
    skill: int
    motivation: int
    turn: int
    edge: str
    entry: tuple[int, ...] = ()  # the hexes where it may come on, the best first


class Script(NamedTuple):
    """What a scenario adds to a battle. Only a side's `reserves`, and the Germans' indices, are secret."""

    title: str
    estimates: tuple[int, ...] = ()  # by side: its points, reinforcements included, as the enemy has been told them
    to_exit: int = 0  # the Allied platoons that must leave, if not half
    # How to site the mission again if a real table's plan is changed. Each is empty if the scenario names the hexes.
    exits: str = ""
    key_rows: tuple[int, ...] = ()
    in_sight: tuple[int, ...] = ()  # the indices of the German platoons that do not hide
    posted: tuple[int, ...] = ()  # and of those whose hexes are fixed
    reserves: tuple[Reserve, ...] = ()
    arrived: tuple[Reserve, ...] = ()


class Purse(NamedTuple):
    """The secret rolls behind the German force."""

    base_points: int
    reentry_percent: int
    prepared: bool
    reduction: int
    budget: int
    archetype: str = ""
    spent: int = 0


class Resiting(NamedTuple):
    """The Germans have yet to settle where they hide. No view has this, so no sampled battle waits for them."""

    seed: int
    unpicked: tuple[int, ...] = ()  # the indices of the Allies among whom the muster chooses


class Clues(NamedTuple):
    """What both sides have seen that bears on the Germans who are still hidden.

    A hidden platoon has never moved, so each clue holds for as long as it hides. Hexes are where Allies stood.
    """

    recon: int = 0  # the score on which recon found each platoon, if there was any
    untested: tuple[int, ...] = ()  # no hidden platoon has these hexes in range
    unexplained: tuple[int, ...] = ()  # tests that no platoon found since accounts for, the latest last
    looks: tuple[tuple[int, ...], ...] = ()  # for each turn, the hexes that took a test, or may have in secret
    threats: tuple[tuple[tuple[int, int], ...], ...] = ()  # for each turn's twitches, every (hex, weapon range)
    places: tuple[int, ...] = ()  # the key ground whose garrison has had to show itself
    exits: tuple[tuple[int, int, bool], ...] = ()  # (hex, the platoon's number, mounted) for each try at leaving


NO_CLUES: Final = Clues()

# The steps, in order. From MOVEMENT to ASSAULT they repeat for each side and turn.
HIDING: Final = "hiding"
MUSTER: Final = "muster"
SUPPLY: Final = "supply"
DEPLOYMENT: Final = "deployment"
RECCE: Final = "recce"
MOVEMENT: Final = "movement"
SHOOTING: Final = "shooting"
ASSAULT: Final = "assault"
OVER: Final = "over"
STEPS: Final[tuple[str, ...]] = (HIDING, MUSTER, SUPPLY, DEPLOYMENT, RECCE, MOVEMENT, SHOOTING, ASSAULT, OVER)

# The questions that interrupt a step.
UNDER_FIRE: Final = "under fire"
MELEE: Final = "melee"
CASUALTY: Final = "casualty"
# These two ask where the platoon goes.
BREAKING_OFF: Final = "breaking off"
DISENGAGING: Final = "disengaging"


class Question(NamedTuple):
    """A choice for the owner of a platoon, given by its side and number."""

    kind: str
    side: int
    number: int
    enemy: int = -1
    detail: int = 0  # the round of a melee, or the team that fell


class Result(NamedTuple):
    allied_win: bool
    reason: str
    turn: int
    german_losses: int
    allied_losses: int
    victory_points: int
    ending: str  # the reason, told more exactly


@final
class Battle:
    # Without slots, uncompiled Python takes over twice as long to copy so many fields.
    __slots__ = (
        "book", "encounter", "table", "mission", "dice", "journal", "allies", "germans",
        "purse", "turn_limit", "night_turns", "light", "nightfall",
        "turn", "side", "step", "acting", "selected", "questions", "begun", "smoke_first", "result",
        "allied_air", "german_fighters", "air_dice", "fighter_dice", "flight",
        "works", "found", "unsited", "smoke", "hot_meals", "script", "clues", "trodden", "resiting",
        "tabletop", "own_dice",
    )  # fmt: skip

    def __init__(self, book: Rulebook, encounter: Encounter, table: Table, mission: Mission, dice: Dice) -> None:
        self.book = book
        self.encounter = encounter
        self.table = table
        self.mission = mission
        self.dice = dice
        self.journal: list[Event] | None = None
        self.allies: list[Platoon] = []
        self.germans: list[Platoon] = []

        self.purse: Purse | None = None
        self.turn_limit = 0
        self.night_turns = 0
        self.light = "day"
        self.nightfall = 0  # the turn on which dusk became night

        self.turn = 0
        self.side = GERMANS
        self.step = HIDING
        self.acting = 0  # which of the Allied forces gives orders
        self.selected = -1  # the index of the platoon that awaits its order
        self.questions: tuple[Question, ...] = ()
        self.begun = False  # an order has been given in this step
        self.smoke_first = False  # BAT-5.4: nothing but smoke screens has been fired in this step
        self.result: Result | None = None

        self.allied_air = "none"
        self.german_fighters = False
        self.air_dice = 0
        self.fighter_dice = 0
        self.flight = 0

        # Copies share these, so they are replaced and never changed.
        self.works: dict[int, str] = {}
        self.found: tuple[int, ...] = ()  # the hexes whose works the Allies know of
        self.unsited: tuple[str, ...] = ()
        self.smoke: tuple[tuple[int, int], ...] = ()  # (hex, the side that laid it)
        self.hot_meals: tuple[int, ...] = ()  # the seats with a re-roll in hand
        self.script: Script | None = None
        self.resiting: Resiting | None = None
        # No rule reads these two. They are for guessing, so a playout may set `clues` to None, and keep neither.
        self.clues: Clues | None = NO_CLUES
        self.trodden = 0  # a bit for each hex that the Allies have entered

        self.tabletop: Any = None  # a `Tabletop`, if it is not played on the screen
        self.own_dice: Any = None  # only while a procedure runs with the player's dice; see own_dice.py

    def copy(self) -> "Battle":
        twin = Battle(self.book, self.encounter, self.table, self.mission, self.dice.copy())
        twin.allies = [platoon.copy() for platoon in self.allies]
        twin.germans = [platoon.copy() for platoon in self.germans]
        twin.purse = self.purse
        twin.turn_limit = self.turn_limit
        twin.night_turns = self.night_turns
        twin.light = self.light
        twin.nightfall = self.nightfall
        twin.turn = self.turn
        twin.side = self.side
        twin.step = self.step
        twin.acting = self.acting
        twin.selected = self.selected
        twin.questions = self.questions
        twin.begun = self.begun
        twin.smoke_first = self.smoke_first
        twin.result = self.result
        twin.allied_air = self.allied_air
        twin.german_fighters = self.german_fighters
        twin.air_dice = self.air_dice
        twin.fighter_dice = self.fighter_dice
        twin.flight = self.flight
        twin.works = self.works
        twin.found = self.found
        twin.unsited = self.unsited
        twin.smoke = self.smoke
        twin.hot_meals = self.hot_meals
        twin.script = self.script
        twin.resiting = self.resiting
        twin.clues = self.clues
        twin.trodden = self.trodden
        if self.tabletop is not None:
            twin.tabletop = self.tabletop.copy()
        return twin

    def platoons(self, side: int) -> list[Platoon]:
        return self.allies if side == ALLIES else self.germans

    def on_table(self, side: int) -> list[Platoon]:
        return [platoon for platoon in self.platoons(side) if platoon.hex >= 0]

    def known_enemies(self, side: int) -> list[Platoon]:
        """The enemy platoons that `side` can see on the table."""
        return [enemy for enemy in self.platoons(1 - side) if enemy.known]

    def to_come(self, side: int) -> list[Reserve]:
        script = self.script
        return [] if script is None else [reserve for reserve in script.reserves if reserve.side == side]

    def numbered(self, side: int, number: int) -> Platoon:
        for platoon in self.platoons(side):
            if platoon.number == number:
                return platoon
        raise LookupError(f"Side {side} has no platoon {number}.")

    @property
    def acting_seat(self) -> int:
        return self.encounter.forces[self.acting].seat if self.side == ALLIES else self.encounter.german_seat

    @property
    def germans_in_position(self) -> bool:
        """Whether they hold ground, and so may be dug in (RFR-12.9), rather than come on to attack."""
        return self.encounter.cause == CONTACT and self.mission.attacker == ALLIES

    @property
    def night(self) -> bool:
        """RFR-3.5, 3.6."""
        if self.light == "pre-dawn":
            return self.turn <= self.night_turns
        return self.light == "dark" or self.nightfall > 0

    @property
    def poor_visibility(self) -> bool:
        """RFR-6.4: snow and fog are as bad as night."""
        return self.night or murky(self.encounter.weather)

    def keep_journal(self, journal: list[Event] | None) -> None:
        self.journal = journal
        self.dice.tray = None if journal is None else []

    def tell(self, kind: str, rules: str, text: str, *parts: object, **data: Any) -> None:
        """An event for everyone. `parts` fill the braces of `text`, only if a journal is kept."""
        if self.journal is not None:
            seats = tuple(range(self.encounter.german_seat + 1))
            add_event(self.journal, self.dice, seats, kind, rules, text.format(*parts), data)

    def confide(self, kind: str, rules: str, text: str, *parts: object, **data: Any) -> None:
        """An event for the Germans alone."""
        if self.journal is not None:
            add_event(self.journal, self.dice, (self.encounter.german_seat,), kind, rules, text.format(*parts), data)

    def confide_to(self, side: int, kind: str, rules: str, text: str, *parts: object, **data: Any) -> None:
        """An event for one side alone."""
        if self.journal is not None:
            seats = tuple(range(self.encounter.german_seat)) if side == ALLIES else (self.encounter.german_seat,)
            add_event(self.journal, self.dice, seats, kind, rules, text.format(*parts), data)

    def note(self, kind: str, rules: str, text: str, *parts: object, **data: Any) -> None:
        """An event for the umpire alone."""
        if self.journal is not None:
            add_event(self.journal, self.dice, (), kind, rules, text.format(*parts), data)

    def report(self, platoon: Platoon, kind: str, rules: str, text: str, *parts: object, **data: Any) -> None:
        """An event for those who can see `platoon`, whose name begins the sentence."""
        if self.journal is not None:
            teller = self.confide if platoon.hidden else self.tell
            teller(kind, rules, "{} " + text, platoon, *parts, platoon=counter_id(self, platoon), **data)

    def aimed(self, platoon: Platoon, verb: str, target: Platoon) -> dict[str, Any] | None:
        """The `clash` of an attack's event, if a journal is kept."""
        if self.journal is None:
            return None
        origins = [GRID.label(platoon.hex)] if platoon.on_table else []
        return clash(platoon.side, str(platoon), verb, str(target), origins, label_of(target))

    def report_hex(self, platoon: Platoon, kind: str, rules: str, text: str, hex_: int) -> None:
        """A report whose braces take the hex's label."""
        if self.journal is not None:
            self.report(platoon, kind, rules, text, GRID.label(hex_), hex=GRID.label(hex_))


def counter_id(battle: Battle, platoon: Platoon) -> str:
    """The platoon's tag. A hidden one has none yet, so it gets an id that only the Germans see."""
    return platoon.tag or f"?{battle.germans.index(platoon) + 1}"


def _restore_dice(state: str, dice: Dice, battle: Battle) -> Dice:
    dice.state = int(state)
    return dice


_KIND: Final = Codec(lambda kind: kind.key, lambda key, blank, battle: battle.book.platoon_types[key])
_RESERVES: Final = each(record(Reserve, kind=_KIND))
_IN_PLAY: Final = {
    "script": record(Script, reserves=_RESERVES, arrived=_RESERVES),
    "resiting": record(Resiting),
    "clues": record(Clues),
    "trodden": Codec(lambda hexes: f"{hexes:x}", lambda stored, blank, battle: int(stored, 16)),
    "dice": Codec(lambda dice: str(dice.state), _restore_dice),
    "allies": fixed(fields(kind=_KIND)),
    "germans": fixed(fields(kind=_KIND)),
    "questions": each(record(Question)),
    "works": Codec(lambda works: sorted(map(list, works.items())), lambda stored, blank, battle: dict(stored)),
}
_FORCES: Final = each(record(Contingent))
_ENCOUNTER: Final = record(
    Encounter,
    forces=Codec(_FORCES.dump, lambda stored, blank, book: _FORCES.load(stored, (), book)),
    house=HOUSE,
)
_NUMBERS: Final = Codec(list, lambda stored, blank, book: tuple(stored))
_MISSION: Final = record(Mission, exits=_NUMBERS, key_ground=_NUMBERS, turns_by_die=_NUMBERS)
PLAY: Final = fields("book own_dice encounter table mission purse result tabletop", None, **_IN_PLAY)
"""All that an order can change. Loading it over a battle puts that battle and its platoons back as they were."""
_STORAGE: Final = fields(
    "book own_dice",
    None,
    encounter=Codec(_ENCOUNTER.dump, lambda stored, blank, battle: blank),
    table=Codec(lambda table: table.to_dict(), lambda stored, blank, battle: blank),
    mission=Codec(_MISSION.dump, lambda stored, blank, battle: blank),
    purse=record(Purse),
    result=record(Result),
    tabletop=Codec(lambda tabletop: tabletop and tabletop.to_dict(), lambda stored, blank, battle: stored),
    **_IN_PLAY,
)


def dump_battle(battle: Battle) -> dict[str, Any]:
    stored: dict[str, Any] = _STORAGE.dump(battle)
    return stored


def load_battle(book: Rulebook, stored: dict[str, Any]) -> Battle:
    """Its `tabletop` is left as it was stored, for the tabletop package to read."""
    encounter, table = _ENCOUNTER.load(stored["encounter"], None, book), table_from_dict(book, stored["table"])
    mission, kind = _MISSION.load(stored["mission"], None, book), book.platoon_types["observer"]
    battle = Battle(book, encounter, table, mission, Dice.from_state(int(stored["dice"])))
    battle.allies = [Platoon(kind, "", 0, 0, 0, 0, 0) for _ in stored["allies"]]
    battle.germans = [Platoon(kind, "", 0, 0, 0, 0, 0) for _ in stored["germans"]]
    _STORAGE.load(stored, battle, battle)
    return battle
