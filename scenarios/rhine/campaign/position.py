"""Everything about a campaign in progress, and how it is stored."""

from dataclasses import dataclass, field, replace
from typing import Any, Final

from scenarios.rhine.battle.position import HOUSE, Battle, HouseRules, dump_battle
from scenarios.rhine.campaign.atlas import Atlas, atlas_of
from scenarios.rhine.campaign.front import Front
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.data.schema import DivisionSpec
from scenarios.rhine.forces.roster import UNIT, Roster, Unit
from scenarios.rhine.tabletop import game as tabletop
from scenarios.rhine.tabletop.position import Kit, dump_kit, load_kit
from umpire_ai import Dice, Event
from umpire_ai.toolkit import add_event
from umpire_ai.toolkit.storage import Codec, each, fields, record

# The steps, in order. From REFIT to MARCH they repeat each day; CONTACT, VENUE and BATTLE interrupt the march.
COMPANY: Final = "company"
BUILD: Final = "build"
REFIT: Final = "replacements"
DRAFT: Final = "draft"
PACT: Final = "pacts"
ROUTE: Final = "route"
MARCH: Final = "march"
CONTACT: Final = "contact"
VENUE: Final = "venue"
BATTLE: Final = "battle"
OVER: Final = "over"
STEPS: Final = (COMPANY, BUILD, REFIT, DRAFT, PACT, ROUTE, MARCH, CONTACT, VENUE, BATTLE, OVER)
# It comes before them all, and has no flag in the observation.
RESERVES: Final = "reserves"

NOBODY: Final = -1


@dataclass(slots=True)
class Force:
    """One player's company."""

    seat: int
    company: str = ""
    roster: Roster = ()
    own_roster: bool = False  # it came from the player's file, and is not built in play
    hex: int = -1
    bank: int = 0  # victory points
    won: int = 0
    lost: int = 0
    arrived: bool = False
    partner: int = NOBODY
    commands: bool = False  # it has overall command of its pact
    effects: tuple[str, ...] = ()  # events that wait for its next battle

    # These are reset each day.
    credit: int = 0  # the unspent points of a replacement draft
    attacked: str = ""  # SURPRISE or COUNTERATTACK, if the Germans attack it today
    trail: tuple[int, ...] = ()  # where it began, and each hex entered since
    route: tuple[int, ...] = ()  # the hexes yet to enter: a secret
    halted: bool = False  # contact has ended its march
    pledged: bool = False  # its pact was made this morning

    @property
    def way(self) -> tuple[int, ...]:
        """Today's whole march: the hexes behind it, and then those plotted ahead."""
        return self.trail + self.route

    def replace_unit(self, slot: int, unit: Unit) -> None:
        self.roster = (*self.roster[:slot], unit, *self.roster[slot + 1 :])


@dataclass(slots=True)
class Campaign:
    book: Rulebook
    house: HouseRules
    key: int  # the secret seed of every roll
    forces: list[Force]
    front: Front
    day: int = 0
    step: str = COMPANY
    acting: int = 0  # the seat of the force whose turn it is
    invited: int = NOBODY  # who must answer the acting force's offer of a pact
    weather: str = "fair"
    event: str = ""
    event_target: int = NOBODY
    leg: int = 0  # which hex of the day's march is being entered
    queue: tuple[int, ...] = ()  # the forces yet to take this leg
    cleared: tuple[int, ...] = ()  # hexes where the Allies have won
    contested: tuple[int, ...] = ()  # hexes where they have lost
    avoided: tuple[int, ...] = ()  # hexes where they refused battle, and the enemy still waits
    kit: Kit | None = None  # the player's models and units of measure, with the tabletop option
    size: int = 0  # of the battle whose venue is being chosen
    battle: Battle | None = None
    imagined: bool = False  # it is what a seat knows, or a guess from that
    journal: list[Event] | None = field(default=None, compare=False)

    def copy(self) -> "Campaign":
        return self.copy_with(self.battle.copy() if self.battle else None)

    def copy_with(self, battle: Battle | None) -> "Campaign":
        return replace(self, forces=[replace(force) for force in self.forces], battle=battle, journal=None)

    @property
    def atlas(self) -> Atlas:
        return atlas_of(self.book)

    @property
    def acting_force(self) -> Force:
        return self.forces[self.acting]

    @property
    def german_seat(self) -> int:
        return len(self.forces)

    def name(self, force: Force) -> str:
        company = self.book.companies[force.company].name if force.company else "force"
        return f"the {company}" if len(self.forces) == 1 else f"force {force.seat + 1} ({company})"

    def column(self, force: Force) -> list[Force]:
        """RFR-25.1: `force` and any partner that marches with it, the commander first. If attacked, each is alone."""
        if force.partner == NOBODY or force.attacked or self.forces[force.partner].attacked:
            return [force]
        pair = [force, self.forces[force.partner]]
        return pair if force.commands else pair[::-1]

    def start(self, nation: str) -> int:
        return self.atlas.grid.parse(self.front.starts[nation])

    def division(self, hex_: int) -> DivisionSpec:
        """RFR-12.1: the division whose sector this is; behind the Allied line, the nearest one."""
        return self.book.map.divisions[self.front.divisions[self.atlas.sector(hex_)]]

    def contact_chance(self, hex_: int) -> int:
        """RFR-9.3, 10.2, 26.1, 26.4: the chance of meeting the enemy in the hex, in percent."""
        if hex_ in self.cleared:
            return 0
        guide = self.book.guide
        chance = 10 * int(self.front.contact[hex_]) + (guide.defeat_contact_percent if hex_ in self.contested else 0)
        return max(chance, guide.avoided_contact_percent) if hex_ in self.avoided else chance

    def dice(self, *purpose: object) -> Dice:
        """Today's dice for one purpose. Each purpose has its own, so that a change of plan shifts no other roll."""
        dice = Dice.seeded(self.key, self.day, *purpose)
        dice.tray = None if self.journal is None else []
        return dice

    def tell(self, kind: str, rules: str, text: str, dice: Dice | None = None, /, **data: Any) -> None:
        """An event for everyone, with the rolls made on `dice`."""
        self.confide(tuple(range(self.german_seat + 1)), kind, rules, text, dice, **data)

    def confide(
        self, seats: tuple[int, ...], kind: str, rules: str, text: str, dice: Dice | None = None, /, **data: Any
    ) -> None:
        """An event for `seats` alone."""
        if self.journal is not None:
            add_event(self.journal, dice, seats, kind, rules, text[0].upper() + text[1:], {"day": self.day, **data})


STORAGE: Final = fields(
    "book",
    house=HOUSE,
    front=record(Front),
    key=Codec(str, lambda stored, blank, book: int(stored)),
    forces=each(fields(make=lambda book: Force(0), roster=each(UNIT))),
    kit=Codec(dump_kit, lambda stored, blank, book: load_kit(stored)),
    battle=Codec(
        lambda battle: battle and dump_battle(battle),
        lambda stored, blank, book: stored and tabletop.load(book, stored),
    ),
)
