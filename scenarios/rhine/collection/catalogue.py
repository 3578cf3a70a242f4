"""The things that a collection may hold."""

from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from scenarios.rhine.collection.holdings import ANY_INFANTRY, Collection, Models
from scenarios.rhine.data.profiles import PlatoonType, Team
from scenarios.rhine.data.rulebook import Rulebook
from umpire_ai.files.folders import shipped_toml


class Catalogue(NamedTuple):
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
    """Whether a force must have a model for it. A marker does for a free platoon or an unarmed transport."""
    return kind.points > 0 and (team.range > 0 or "transport" not in team.traits)


def models_owned(book: Rulebook, collection: Collection) -> Counter[str]:
    """The counts by key, spares too. Empty if the force is free, as it is when no listed model is needed."""
    owned = sum((Counter({models.team: models.count}) for models in collection.models), Counter[str]())
    needed = {team.key for kind in book.german_types for team in kind.teams if is_needed(kind, team)}
    return owned if owned.keys() & {ANY_INFANTRY, *needed} else Counter()


def spares_of(book: Rulebook, collection: Collection) -> list[Models]:
    return [models for models in collection.models if models.team not in model_names(book)]


def likeness(spare: str) -> str | None:
    """The key of the model that a spare is most like, if the catalogue has it."""
    return next((key for key, names in catalogue().lacking.items() if spare in names), None)
