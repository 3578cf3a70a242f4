"""From what a caller gives to the rulebook, and the entries in it."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from os import PathLike, fspath

from scenarios.rhine.data.profiles import MOTIVATIONS, SKILLS, PlatoonType
from scenarios.rhine.data.rulebook import Rulebook, rulebook_from, shipped
from scenarios.rhine.forces.roster import new_unit
from umpire_ai import OptionError
from umpire_ai.files import named, quoted, suggestion


def book_in(folder: str | PathLike[str] | None) -> Rulebook:
    if folder is None:
        return shipped()
    if not isinstance(folder, str | PathLike):
        raise OptionError(f"`data` must be the path of a folder, not {repr(folder)[:60]}.")
    from scenarios.rhine.checks import DATA

    return rulebook_from(DATA.read(fspath(folder)))


def whole(value: object, name: str) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise OptionError(f"`{name}` must be a whole number, not {repr(value)[:60]}.")
    return int(value)


def chosen(word: object, names: Mapping[str, str], what: str, otherwise: str = "") -> str:
    """The key that `word` stands for, where `names` gives each key's name."""
    if not isinstance(word, str):
        raise OptionError(f"A {what} is named by a string, not {repr(word)[:60]}.")
    key = named(word, names)
    if key is None:
        raise OptionError(f"There is no {what} {quoted(word)}. {suggestion(word, names, otherwise)}")
    return key


def one_of(word: object, words: Iterable[str], what: str) -> str:
    return chosen(word, {each: each for each in words}, what)


def usual_rating(book: Rulebook, kind: PlatoonType) -> tuple[int, int]:
    """The type's motivation and skill in the first Allied company that lists it, or else its German rating."""
    for key, company in book.companies.items():
        if kind.key in company.most:
            unit = new_unit(book, key, kind, kind.name)
            return unit.motivation, unit.skill
    return MOTIVATIONS.index(kind.spec.motivation or "confident"), SKILLS.index(kind.spec.skill or "veteran")
