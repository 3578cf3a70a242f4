"""The line of each value in a TOML document, which tomllib does not keep."""

import re
import tomllib
from collections import Counter
from typing import Final

from umpire_ai.files.faults import Keys

_TOKEN: Final = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"|'{3}.*?'{3,5}|'[^']*'|#[^\n]*|[\[\]{}=,.\n]|[^\s\[\]{}=,.#]+''',
    re.DOTALL,
)


class Lines:
    """`text` must be valid TOML."""

    def __init__(self, text: str) -> None:
        self._tokens = (found[0] for found in _TOKEN.finditer(text) if found[0][0] != "#")
        self._lines: dict[Keys, int] = {}
        self._repeats: Counter[Keys] = Counter()
        self._token, self._line = next(self._tokens, ""), 1
        table: Keys = ()
        while self._more(""):
            if self._token == "[":
                table = self._header()
            else:
                self._pair(table)

    def of(self, keys: Keys) -> int | None:
        """The line of the value, or else of the nearest table or list that should hold it."""
        while keys and keys not in self._lines:
            keys = keys[:-1]
        return self._lines.get(keys)

    def _take(self) -> str:
        token, self._token = self._token, next(self._tokens, "")
        self._line += token.count("\n")
        return token

    def _more(self, end: str) -> bool:
        """Skip to the next item, or past `end` if there is none."""
        while self._token in ("\n", ","):
            self._take()
        if self._token in (end, ""):
            self._take()
            return False
        return True

    def _key(self, keys: Keys) -> Keys:
        """A dotted key, and the sign after it."""
        while True:
            word = self._take()
            keys += (tomllib.loads(f"key = {word}")["key"] if word[0] in "\"'" else word,)
            self._lines.setdefault(keys, self._line)
            if self._take() != ".":
                return keys
            if keys in self._repeats:
                keys += (self._repeats[keys] - 1,)

    def _header(self) -> Keys:
        self._take()
        if self._token != "[":
            return self._key(())
        self._take()
        keys = self._key(())
        self._take()
        self._repeats[keys] += 1
        keys += (self._repeats[keys] - 1,)
        self._lines[keys] = self._line
        return keys

    def _pair(self, table: Keys) -> None:
        self._value(self._key(table))

    def _value(self, keys: Keys) -> None:
        self._lines.setdefault(keys, self._line)
        opening, index = self._take(), 0
        if opening == "[":
            while self._more("]"):
                self._value((*keys, index))
                index += 1
        elif opening == "{":
            while self._more("}"):
                self._pair(keys)
        else:
            while self._token not in ("", "\n", ",", "]", "}"):
                self._take()
