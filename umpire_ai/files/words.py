"""Names and numbers as people type them."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches

_NUMBER = re.compile(r"'?\+?([0-9]{1,9})(?:[.,]([0-9]{1,15}))?(?:[eE]\+?0*([0-9]))?")
_TIMES = re.compile(r"[x\u00d7] ?(.*)|(.*?) ?[x\u00d7]")
_COUNTED = re.compile(r" ?(team|stand|base|tank|vehicle|gun|model|piece|pc|section)s?\.?$")
# Below this likeness, a suggestion is more often another thing than a slip.
_PLAUSIBLE = 0.75
# The likeness of three letters with one slip.
_ONE_IN_THREE = 0.66
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060]")
# A run of blanks, unless it is one plain space already.
_ODD_SPACE = re.compile(r"[^\S\n]{2,}|[^\S\n ]")
_JOINER = re.compile(r"(?<=\S)[\u200c\u200d](?=[^\s\u200c\u200d])")


def tidy(text: str) -> str:
    """`text` with plain single spaces, none at the ends, and accents joined to their letters."""
    return _ODD_SPACE.sub(" ", _INVISIBLE.sub("", unicodedata.normalize("NFC", text))).strip()


def printable(text: str) -> bool:
    """Whether the text can be shown. Zero-width joiners are allowed inside words, for emoji and Persian."""
    return _JOINER.sub("", text).isprintable()


def fold(text: str) -> str:
    """Only the letters and digits, in one case, so that `Sherman Troop` and `sherman-troop` are equal."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", text).casefold() if letter.isalnum())


def quoted(text: str) -> str:
    """A user's text, short and harmless, for a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def whole_number(text: str) -> int | None:
    """Read `12`, `12.0`, `12,00` or `1.2E+01`. Not `3.000`, which may be three thousand, nor the rounded `1E+01`."""
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if not found:
        return None
    decimals, places = found[2] or "", int(found[3] or 0)
    if len(decimals) < places or decimals[places:].strip("0") or (not found[3] and len(decimals) > 2):
        return None
    return int(found[1] + decimals[:places])


def count_in(text: str) -> int | None:
    """A whole number, which may be written `x3`, `3x` or `3 tanks`."""
    plain = _COUNTED.sub("", text[:100].lower())
    times = _TIMES.fullmatch(plain)
    return whole_number(times[1] or times[2] or "" if times else plain)


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text[:200].lower())


def named(word: str, names: Mapping[str, str]) -> str | None:
    """The one key that `word` stands for, where `names` gives each key's name. A key beats a name."""
    if word in names:
        return word
    wanted = fold(word)
    keys = [key for key in names if fold(key) == wanted] or [key for key in names if fold(names[key]) == wanted]
    return keys[0] if len(keys) == 1 else None


def suggestion(word: str, names: Mapping[str, str], otherwise: str = "") -> str:
    """ "Did you mean ...?" with the keys nearest to `word`. If none is near, `otherwise`, or a list of them all."""
    wanted = fold(word[:100])
    spellings = {fold(spelling): key for key, name in names.items() for spelling in (name, key)}
    near = [spelling for spelling in spellings if len(wanted) > 2 and wanted in spelling]
    near = near or get_close_matches(wanted, spellings, 1, _ONE_IN_THREE if len(wanted) == 3 else _PLAUSIBLE)
    keys = list(dict.fromkeys(spellings[each] for each in near))
    if keys:
        return f"Did you mean {' or '.join(map(repr, keys[:4]))}?"
    return otherwise or f"Choose from: {', '.join(names)}."
