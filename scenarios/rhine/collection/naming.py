"""Which model or terrain a wargamer's name for it means."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from scenarios.rhine.collection.catalogue import catalogue, model_names
from scenarios.rhine.collection.holdings import ANY_INFANTRY, ROAD
from scenarios.rhine.data.rulebook import Rulebook
from umpire_ai.files import fold

LONGEST_NAME: Final = 100

_LAST_WORD: Final = re.compile(r"\s(team|stand|base|tank|gun|model|piece)s?$", re.IGNORECASE)
_MARK: Final = re.compile(r"(\sausf\W*[ADEGHJ]|(?<=[IV])[GHJ]|\s[ADEGHJ])$", re.IGNORECASE)
_CALIBRE: Final = re.compile(r"([0-9]+(?:[.,][0-9]+)?) ?([cm]m)\b")
_TOKEN: Final = re.compile(rf"{_CALIBRE.pattern}|[0-9]+|[^\W\d_]+")
_BARREL: Final = re.compile(r"\bl ?/ ?[0-9]{2}\b")
_LONGEST_PHRASE: Final = 5
_SLIP: Final = 0.82  # the least likeness of a name and its misspelling
_SHORTEST_PART: Final = 4
_MOST_SUGGESTED: Final = 4


class Thing(NamedTuple):
    """`key` is a team's or a ground's, or a spare's name."""

    sort: Literal["model", "terrain", "spare", "allied", "unused"]
    key: str = ""


class _Parts(NamedTuple):
    """A name, taken apart."""

    things: list[Thing]
    calibres: list[int]
    strange: list[str]  # words that are none of these, nor qualifiers
    ends_known: bool  # No strange word follows the last thing.


@lru_cache(maxsize=4096)
def recognise(book: Rulebook, typed: str) -> Thing | None:
    """What `typed` names, if that is certain."""
    if len(typed) > LONGEST_NAME:
        return None
    plain = _LAST_WORD.sub("", typed)
    for whole in (typed, plain, _MARK.sub("", plain)):
        if thing := _look_up(book, fold(whole)):
            return thing
    return _agreed(_parts(book, typed))


def candidates(book: Rulebook, typed: str) -> list[Thing]:
    """What a name that is not recognised plausibly means: things that it names, misspells, or is part of."""
    things, word = _things(book), fold(typed[:LONGEST_NAME])
    slips = [near for near in get_close_matches(word, things, 1, _SLIP) if _digits(near) == _digits(word)]
    wholes = [name for name in things if len(word) >= _SHORTEST_PART and word in name]
    found = [things[near] for near in slips] + _parts(book, typed[:LONGEST_NAME]).things or [things[n] for n in wholes]
    usable = [thing for thing in dict.fromkeys(found) if thing.key]
    return sorted(usable, key=lambda thing: thing.sort == "spare")[:_MOST_SUGGESTED]


def name_of(book: Rulebook, thing: Thing) -> str:
    """A name that is recognised as the thing again."""
    name = model_names(book).get(thing.key, thing.key) if thing.sort == "model" else thing.key
    return name if recognise(book, name) == thing else thing.key


def _digits(word: str) -> str:
    return "".join(filter(str.isdigit, word))


def _look_up(book: Rulebook, word: str) -> Thing | None:
    things = _things(book)
    return next((things[form] for form in _singulars(word) if form in things), None)


def _singulars(word: str) -> tuple[str, ...]:
    return word, word.removesuffix("s"), word.removesuffix("es")


def _parts(book: Rulebook, typed: str) -> _Parts:
    """From the left, each longest run of words that names a thing."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", typed) if not unicodedata.combining(each))
    tokens = [found[0] for found in _TOKEN.finditer(_BARREL.sub("", letters.casefold()))]
    parts, harmless = _Parts([], [], [], True), {*catalogue().qualifiers, *catalogue().figures}
    while tokens:
        length, thing = _phrase(book, tokens)
        if (calibre := _CALIBRE.fullmatch(tokens[0])) and length == 1:
            parts.calibres.append(round(float(calibre[1].replace(",", ".")) * (10 if calibre[2] == "cm" else 1)))
        elif thing:
            parts = parts._replace(things=[*parts.things, thing], ends_known=True)
        elif harmless.isdisjoint(_singulars(tokens[0])):
            parts = parts._replace(strange=[*parts.strange, tokens[0]], ends_known=False)
        del tokens[:length]
    return parts


def _phrase(book: Rulebook, tokens: Sequence[str]) -> tuple[int, Thing | None]:
    for length in range(min(len(tokens), _LONGEST_PHRASE), 0, -1):
        word = fold("".join(tokens[:length]))
        # A tank's mark may be joined to its numeral, as in IVH.
        if thing := _look_up(book, word) or _look_up(book, re.sub("(?<=[iv])[ghj]$", "", word)):
            return length, thing
    return 1, None


def _agreed(parts: _Parts) -> Thing | None:
    """The one thing that all the parts of a name fit."""
    things = list(dict.fromkeys(parts.things))
    sorts = {thing.sort for thing in things}
    if not things:
        return None
    if "allied" in sorts and not sorts & {"terrain", "spare"}:
        return Thing("allied")
    if "spare" in sorts:
        return next(thing for thing in things if thing.sort == "spare")
    if sorts == {"unused"}:
        return things[0]
    if sorts <= {"terrain", "unused"}:
        # Words before the last only describe it, as in "dirt road". A number may be a size or a count.
        plain = parts.ends_known and not parts.calibres and not any(map(str.isdigit, parts.strange))
        return parts.things[-1] if plain and parts.things[-1].key else None
    if len(things) == 2 and things[0].key == ANY_INFANTRY and things[1].key in catalogue().infantry:
        del things[0]
    if len(things) > 1 or parts.strange:
        return None
    allowed = catalogue().calibres.get(things[0].key)
    return things[0] if allowed is None or set(parts.calibres) <= {*allowed, *catalogue().scales} else None


@lru_cache(maxsize=16)
def _things(book: Rulebook) -> dict[str, Thing]:
    """By folded name. The later beat the earlier: a player's own data may have a Hetzer, or a marsh that is not mud."""
    known, models = catalogue(), model_names(book)
    named = {Thing("model", key): name for key, name in models.items()}
    named |= {Thing("terrain", ground): ground for ground in (*book.mechanics.ground, ROAD)}
    teams = [team for kind in book.platoon_types.values() for team in kind.teams if team.key not in models]
    aliases = known.models | known.terrain
    spellings = [
        *((name, Thing("unused")) for name in known.unused),
        *((name, Thing("allied")) for name in known.allied),
        *((name, Thing("allied")) for team in teams for name in (team.key, team.name)),
        *((name, Thing("spare", name)) for names in known.lacking.values() for name in names),
        *((alias, thing) for thing in named for alias in aliases.get(thing.key, ())),
        *((name, thing) for thing, name in named.items()),
        *((thing.key, thing) for thing in named),
    ]
    return {fold(name): thing for name, thing in spellings}
