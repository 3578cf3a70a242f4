"""The things that a collection may hold, and what people call them."""

import re
from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from scenarios.rhine.collection.holdings import ANY_INFANTRY, ROAD, Collection
from scenarios.rhine.profiles import PlatoonType, Team
from scenarios.rhine.rulebook import Rulebook
from umpire_ai.files import fold, quoted, suggestion
from umpire_ai.files.shipped import shipped_toml

_LAST_WORD = re.compile(r"\s(team|stand|base|tank|gun|model|piece)s?$", re.IGNORECASE)
_MARK = re.compile(r"(\sausf\W*[ADEGHJ]|(?<=[IV])[GHJ]|\s[ADEGHJ])$", re.IGNORECASE)


class Catalogue(NamedTuple):
    infantry: list[str]
    models: dict[str, list[str]]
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
    """The counts by key. Empty if the force is free, as it is when no listed model is needed."""
    owned = sum((Counter({models.team: models.count}) for models in collection.models), Counter[str]())
    needed = {team.key for kind in book.german_types for team in kind.teams if is_needed(kind, team)}
    return owned if owned.keys() & {ANY_INFANTRY, *needed} else Counter()


def identify(book: Rulebook, typed: str) -> str | None:
    """The key of the model or the ground that `typed` names."""
    keys = _keys(book)
    plain = _LAST_WORD.sub("", typed)
    for word in map(fold, (typed, plain, _MARK.sub("", plain))):
        for form in (word, word.removesuffix("s"), word.removesuffix("es")):
            if form in keys:
                return keys[form]
    return None


def unknown(book: Rulebook, typed: str) -> str:
    """What to say of a name that `identify` does not know."""
    others = {
        fold(name) for kind in book.platoon_types.values() for team in kind.teams for name in (team.key, team.name)
    }
    if {fold(typed), fold(typed).removesuffix("s")} & others:
        return f"{quoted(typed)} is in no German platoon. Take it out, or list it as the model that it stands in for."
    names = {spelling: spelling for spelling, _ in _spellings(book)}
    choices = ", ".join([*model_names(book).values(), *book.mechanics.ground, ROAD])
    return f"{quoted(typed)} is no German model or terrain. {suggestion(typed, names, f'Choose from: {choices}.')}"


@lru_cache(maxsize=16)
def _keys(book: Rulebook) -> dict[str, str]:
    """A key beats a name, and a name an alias: a player's own data may have a marsh that is not mud."""
    spellings = _spellings(book)
    return {fold(spelling): key for spelling, key in spellings} | {fold(key): key for _, key in spellings}


def _spellings(book: Rulebook) -> list[tuple[str, str]]:
    names = model_names(book) | {ground: ground for ground in (*book.mechanics.ground, ROAD)}
    aliases = catalogue().models | catalogue().terrain
    known = [(alias, key) for key in names for alias in aliases.get(key, ())]
    return known + [(spelling, key) for key, name in names.items() for spelling in (key, name)]
