"""What a collection holds, and the catalogue of all that it may hold. Saves store the dataclasses by field name."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Final, NamedTuple

from scenarios.rhine.data.profiles import PlatoonType, Team
from scenarios.rhine.data.rulebook import Rulebook
from umpire_ai.files.folders import shipped_toml

# Stands that serve as any rifle, MG or command team.
ANY_INFANTRY: Final = "infantry"
ROAD: Final = "road"
# These are laid by length, and the other grounds by area.
LINEAR: Final = (ROAD, "stream")
MM_AN_INCH: Final = 25.4


@dataclass(frozen=True, order=True)
class Models:
    """`team` is a key of teams.toml, ANY_INFANTRY, or the name of a spare: a model that the game lacks."""

    team: str
    count: int


@dataclass(frozen=True, order=True)
class Pieces:
    """`ground` is one of mechanics.toml, or ROAD. The size is that of one piece, and 0 where it is not given."""

    ground: str
    count: int
    length_mm: int = 0
    width_mm: int = 0


@dataclass(frozen=True)
class Collection:
    """If it lists no models, the Germans may field any. If it lists no terrain, the table may have any."""

    models: tuple[Models, ...] = ()
    terrain: tuple[Pieces, ...] = ()


class Catalogue(NamedTuple):
    """The names and words in catalogue.toml, which explains each list."""

    infantry: list[str]
    qualifiers: list[str]
    figures: list[str]
    allied: list[str]
    german: list[str]
    unowned: list[str]
    owned: list[str]
    sorts: list[str]
    unused: list[str]
    scales: list[int]
    models: dict[str, list[str]]
    calibres: dict[str, list[int]]
    lacking: dict[str, list[str]]
    usual_area: dict[str, int]
    terrain: dict[str, list[str]]
    stand_ins: dict[str, list[str]]


@cache
def catalogue() -> Catalogue:
    return Catalogue(**shipped_toml("scenarios.rhine.collection", "catalogue.toml"))


@lru_cache(maxsize=16)
def model_names(book: Rulebook) -> dict[str, str]:
    """The name of each German model, by key."""
    return {ANY_INFANTRY: ANY_INFANTRY} | {team.key: team.name for kind in book.german_types for team in kind.teams}


def is_needed(kind: PlatoonType, team: Team) -> bool:
    """Whether the team needs a model. A marker is enough for a free platoon or an unarmed transport."""
    return kind.points > 0 and (team.range > 0 or "transport" not in team.traits)


def models_owned(book: Rulebook, collection: Collection) -> Counter[str]:
    """How many the player has of each model, by key. Empty if none of them could limit a force."""
    owned = sum((Counter({models.team: models.count}) for models in collection.models), Counter[str]())
    needed = {team.key for kind in book.german_types for team in kind.teams if is_needed(kind, team)}
    return owned if owned.keys() & {ANY_INFANTRY, *needed} else Counter()


def spares_of(book: Rulebook, collection: Collection) -> list[Models]:
    """The player's models that the game has no rules for."""
    return [models for models in collection.models if models.team not in model_names(book)]


def likeness(spare: str) -> str | None:
    """The key of the model that a spare is most like, if the catalogue has it."""
    return next((key for key, names in catalogue().lacking.items() if spare in names), None)
