"""What is known before a battle, and the rolls that set its conditions."""

from typing import Final, NamedTuple

from scenarios.rhine.rulebook import Rulebook
from umpire_ai.kernel.dice import Dice

# Why there is a battle.
CONTACT: Final = "contact"
SURPRISE: Final = "surprise"
COUNTERATTACK: Final = "counterattack"


def murky(weather: str) -> bool:
    return weather in ("snow", "fog")


class HouseRules(NamedTuple):
    """The options that hold for every battle of a game."""

    placement: str = "thorough"
    pool: int = 0
    choose_casualties: bool = False
    silent_detection: bool = False
    bombardment_range: bool = False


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

    @property
    def flying_weather(self) -> bool:
        return not murky(self.weather)


class Purse(NamedTuple):
    """The secret rolls behind the German force."""

    base_points: int
    reentry_percent: int
    prepared: bool
    reduction: int
    budget: int
    archetype: str = ""
    spent: int = 0


def roll_purse(book: Rulebook, encounter: Encounter, dice: Dice) -> Purse:
    """RFR-12.3 to 12.8, 25.2 to 25.4, 26.3; an attack on the Allies is RFR-8.3."""
    rule, events = book.guide.budget, book.guide.events
    reserve = events.panzer_reserve_percent if encounter.panzer_reserve else 100
    if encounter.cause != CONTACT:
        share = 100 if encounter.cause == SURPRISE else events.counterattack_percent
        return Purse(encounter.size, 100, False, 0, encounter.size * share * reserve // 100**2)
    base = dice.on_table((rule.alone if len(encounter.forces) == 1 else rule.combined)[encounter.size])
    reentry = dice.on_table(rule.reentry_percent_by_die) if encounter.reentry else 100
    prepared = encounter.prepared
    if prepared is None:
        prepared = dice.percent(book.guide.battle.prepared_percent)
    reduction = max(rule.prepared_reduction if prepared else 0, rule.terrain_reduction[encounter.landscape])
    budget = base * reentry * reserve * (100 - reduction) // 100**3
    return Purse(base, reentry, prepared, reduction, budget - budget % rule.round_down_to)


def roll_weather(book: Rulebook, dice: Dice) -> str:
    """RFR-6.1."""
    return dice.on_table(book.guide.weather_by_die)


def roll_light(book: Rulebook, first_hex: bool, dice: Dice) -> str:
    """RFR-3.3, 3.4, 3.7."""
    rule = book.guide.light
    return (rule.first_hex if first_hex else rule.later_hex)[dice.on_table(rule.average_die)]


def roll_air(book: Rulebook, encounter: Encounter, dice: Dice) -> tuple[str, bool]:
    """RFR-13.1 to 13.4: the Allied air cover, and whether German fighters oppose it."""
    rule = book.guide.air
    if not encounter.flying_weather:
        return "none", False
    cover = "priority" if encounter.cab_rank else encounter.allied_air
    if cover is None:
        cover = dice.on_table(rule.level_by_die) if dice.passes(rule.cover_on) else "none"
    return cover, cover != "none" and dice.passes(rule.fighters_on)
