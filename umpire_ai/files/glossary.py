"""A game's glossary: the terms that explain themselves to a player."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike

from pydantic import BaseModel, ConfigDict, Field

from umpire_ai.files.documents import read_toml
from umpire_ai.kernel.errors import DataError
from umpire_ai.kernel.options import validated


@dataclass(frozen=True, slots=True)
class Term:
    name: str
    spellings: tuple[str, ...]
    """The words that stand for it, its name first. One with a capital letter is matched only with that capital."""
    means: str
    rules: tuple[str, ...]
    """The ids of the rules that it sums up."""


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    means: str = Field(min_length=1, max_length=600)
    also: list[str] = []
    rules: list[str] = []


def read_glossary(files: Iterable[str | PathLike[str]]) -> list[Term]:
    """The terms of these TOML files, in alphabetical order. Each is a table with `means`, `also` and `rules`."""
    terms = []
    for file in files:
        for name, table in read_toml(file).items():
            entry = validated(_Entry, table, f"The term {name!r} in {file}", DataError)
            spellings = tuple(word.strip() for word in (name, *entry.also) if word.strip())
            terms.append(Term(name, spellings, entry.means, tuple(entry.rules)))
    return sorted(terms, key=lambda term: term.name.lower())
