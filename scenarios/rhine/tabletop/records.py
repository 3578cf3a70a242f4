"""What the umpire remembers about the real table. None of it is secret. Platoons go by their tags.

The field names are stored in saves: a change here needs a new schema version and a migration.
"""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.morale import in_order_seen
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.table import NOWHERE
from scenarios.rhine.collection import Collection
from scenarios.rhine.tabletop.shapes import Piece


@dataclass(frozen=True, slots=True)
class Kit:
    """What the player brings to the table."""

    units: str = "in"
    collection: Collection | None = None


@dataclass(frozen=True, slots=True)
class Models:
    """How a platoon stands. Each field is named as in `Platoon`."""

    hex: int = NOWHERE
    facing: int = 0
    parked: int = NOWHERE
    alive: int = 0
    bailed: int = 0
    bogged: int = 0
    pinned: bool = False
    dug_in: bool = False
    mounted: bool = False

    @staticmethod
    def of(platoon: Platoon) -> "Models":
        return Models(*[getattr(platoon, name) for name in Models.__dataclass_fields__])

    def restore(self, platoon: Platoon) -> None:
        for name in self.__dataclass_fields__:
            setattr(platoon, name, getattr(self, name))


@dataclass(frozen=True, slots=True)
class Move:
    """A move that the player has made and not yet confirmed."""

    hex: int
    mounted: bool
    doubled: bool = False
    dug_in: bool = False
    bogged: int = 0  # how many vehicles
    exited: bool = False


@dataclass(frozen=True, slots=True)
class Losses:
    """What the player's own dice did to a platoon, not yet confirmed."""

    platoon: str
    by: str
    killed: int = 0
    bailed: int = 0
    pinned: bool = False


@dataclass(frozen=True, slots=True)
class Card:
    """A German platoon's orders for the turn."""

    platoon: str
    attack: int | None = None  # the action
    scoot: int = NOWHERE  # where its stormtrooper move ends
    charge: tuple[int, ...] = ()  # where its charge starts, and each hex entered
    position: int = NOWHERE  # where the platoon that it charges stands
    lines: tuple[str, ...] = ()
    refusals: tuple[int, ...] = ()  # the answers that ask for a new order


@dataclass(frozen=True, slots=True)
class Sheet:
    """How far a German platoon has got in this turn."""

    came_from: Models | None = None  # while no card has shown its move
    barred: tuple[int, ...] = ()  # the actions that the table has ruled out
    refusals: int = 0
    stormtrooper: bool | None = None  # its test, which is rolled only once
    carded: bool = False


@dataclass(slots=True)
class Tabletop:
    kit: Kit
    pieces: tuple[Piece, ...] = ()
    planning: bool = False
    notes: tuple[str, ...] = ()  # to read before play

    # The real table, as the player has reported it or been told to make it.
    laid: dict[str, Models] = field(default_factory=dict)
    last_stood: dict[str, int] = field(default_factory=dict)
    markers: tuple[tuple[int, str], ...] = ()  # works and smoke

    moves: dict[str, Move] = field(default_factory=dict)
    losses: tuple[Losses, ...] = ()

    # The German turn.
    sheets: dict[str, Sheet] = field(default_factory=dict)
    card: Card | None = None
    draft: Card | None = None  # it lacks only the decision on a stormtrooper move
    scooting: Card | None = None  # it has been answered, and its stormtrooper move is still to make
    reordering: str = ""  # the platoon that needs a new order
    resume: str = ""  # the step to go back to, while it is given a new move

    closing: bool = False  # every order of the step has been given
    ending: str = ""
    # A battle of which the umpire is told only the result.
    result_only: bool = False
    last_turn: int = 0
    german_points: int = 0

    def copy(self) -> "Tabletop":
        laid, last_stood = dict(self.laid), dict(self.last_stood)
        return replace(self, laid=laid, last_stood=last_stood, moves=dict(self.moves), sheets=dict(self.sheets))

    def sheet(self, platoon: Platoon) -> Sheet:
        return self.sheets.get(platoon.tag) or Sheet()

    def owes_a_move(self, platoon: Platoon) -> bool:
        """Whether it has made a move that a card is still to show."""
        return platoon.on_table and self.sheet(platoon).came_from is not None

    def note(self, platoon: Platoon, **changes: Any) -> None:
        self.sheets[platoon.tag] = replace(self.sheet(platoon), **changes)

    def to_dict(self) -> dict[str, Any]:
        return dict(_adapter(Tabletop).dump_python(self, mode="json"))

    @staticmethod
    def from_dict(stored: dict[str, Any]) -> "Tabletop":
        tabletop: Tabletop = _adapter(Tabletop).validate_python(stored)
        return tabletop


@cache
def _adapter(record: type) -> TypeAdapter[Any]:
    return TypeAdapter(record)


def dump_kit(kit: Kit | None) -> Any:
    return kit and _adapter(Kit).dump_python(kit, mode="json")


def load_kit(stored: Any) -> Kit | None:
    return _adapter(Kit).validate_python(stored) if stored else None


def tabletop_of(battle: Battle) -> Tabletop:
    tabletop: Tabletop = battle.tabletop
    return tabletop


def visible(battle: Battle) -> list[Platoon]:
    """The Allies, and the Germans that have been revealed."""
    return battle.allies + in_order_seen([german for german in battle.germans if not german.hidden])


def tagged(battle: Battle, tag: str) -> Platoon:
    return next(platoon for platoon in visible(battle) if platoon.tag == tag)
