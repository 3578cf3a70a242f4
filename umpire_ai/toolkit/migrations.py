"""Bringing what an earlier version stored up to date, so that the rules know only the present shape.

A game has one version for its states, its options and its data, and lists the changes that lead from each version to
the next in its `migrations.py`. See docs/migrations.md.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Final

from umpire_ai.kernel.errors import DataError

FIRST_VERSION: Final = 1
"""Also the version of anything that names none."""


@dataclass(frozen=True)
class Change:
    """`edit(value, game)` changes in place each table or list at `path`, in every game or in `only` one.

    A path starts with `position`, `options`, `data` or `files`, and `*` stands for every item. It may lead nowhere,
    as between a campaign's battles. `game` is the loaded game for a position, and otherwise None.
    """

    path: str
    edit: Callable[[Any, Any], object]
    only: str | None = None


def add(path: str, value: Any, only: str | None = None) -> Change:
    """A new key. One that is there already keeps its own value."""
    table, _, key = path.rpartition(".")
    return Change(table, lambda found, _: found.setdefault(key, deepcopy(value)), only)


class Migrations:
    """The first of `steps` leads from version 1 to version 2, and so on."""

    def __init__(self, *steps: Sequence[Change]) -> None:
        self.steps = steps
        self.version = FIRST_VERSION + len(steps)

    def require_known(self, version: object, subject: str) -> int:
        if type(version) is not int or version < FIRST_VERSION:
            raise DataError(f"{subject} has no usable version. It must be a whole number from 1 to {self.version}.")
        if version > self.version:
            raise DataError(
                f"{subject} comes from a newer umpire-ai: this one reads up to version {self.version} of it. "
                "Upgrade umpire-ai to open it."
            )
        return version

    def updated(self, parts: dict[str, Any], version: int, name: str = "", game: Any = None) -> dict[str, Any]:
        """The stored `parts` of the game called `name`, in the present shape. The original is left as it is."""
        if version == self.version:
            return parts
        parts = deepcopy(parts)
        for step in self.steps[version - FIRST_VERSION :]:
            for change in step:
                if change.only in (None, name):
                    _apply(change, parts, game)
        return parts


def _apply(change: Change, parts: dict[str, Any], game: Any) -> None:
    for found in list(_at(parts, change.path.split("."))):
        try:
            change.edit(found, game)
        except (AttributeError, LookupError, TypeError, ValueError) as fault:
            # The fault's own words could quote a secret.
            raise DataError(f"The stored {change.path} is damaged, and cannot be brought up to date.") from fault


def _at(value: Any, keys: Sequence[str]) -> Iterator[Any]:
    if not isinstance(value, dict | list):
        return
    if not keys:
        yield value
    elif keys[0] == "*":
        for item in value.values() if isinstance(value, dict) else value:
            yield from _at(item, keys[1:])
    elif isinstance(value, dict):
        yield from _at(value.get(keys[0]), keys[1:])


__all__ = ["Change", "Migrations", "add"]
