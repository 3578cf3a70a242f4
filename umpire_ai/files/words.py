"""Names and numbers as people type them."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches

_WHOLE = re.compile(r"'?\+?([0-9]{1,9})(?:[.,]0{1,2})?(?:[eE]\+?0+)?")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060]")


def tidy(text: str) -> str:
    """`text` with plain single spaces, none at the ends, and accents joined to their letters."""
    return re.sub(r"[^\S\n]+", " ", _INVISIBLE.sub("", unicodedata.normalize("NFC", text))).strip()


def fold(text: str) -> str:
    """Only the letters and digits, in one case, so that `Sherman Troop` and `sherman-troop` are equal."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", text).casefold() if letter.isalnum())


def quoted(text: str) -> str:
    """A user's text, short and harmless, for a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def whole_number(text: str) -> int | None:
    """Reads `3`, `3.0`, `3,00` and `3E+00`, but not `3.000`, which may be three thousand."""
    found = _WHOLE.fullmatch(unicodedata.normalize("NFKC", text).strip())
    return int(found[1]) if found else None


def named(word: str, names: Mapping[str, str]) -> str | None:
    """The one key that `word` stands for, where `names` gives each key's name. A key beats a name."""
    if word in names:
        return word
    wanted = fold(word)
    keys = [key for key in names if fold(key) == wanted] or [key for key in names if fold(names[key]) == wanted]
    return keys[0] if len(keys) == 1 else None


def suggestion(word: str, names: Mapping[str, str], otherwise: str = "") -> str:
    """A sentence to follow a complaint about `word`: the nearest keys, else `otherwise`, else all of them."""
    wanted = fold(word[:100])
    spellings = {fold(spelling): key for key, name in names.items() for spelling in (name, key)}
    near = [spelling for spelling in spellings if len(wanted) > 2 and wanted in spelling]
    keys = list(dict.fromkeys(spellings[each] for each in near or get_close_matches(wanted, spellings, n=1)))
    if keys:
        return f"Did you mean {' or '.join(map(repr, keys[:4]))}?"
    return otherwise or f"Choose from: {', '.join(names)}."
