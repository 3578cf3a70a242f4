"""What is wrong with a game's data and where, and the checks that every game needs."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from umpire_ai.files.words import quoted, suggestion
from umpire_ai.kernel.errors import DataError

Keys = tuple[str | int, ...]


class Fault(NamedTuple):
    keys: Keys
    """The file's name without its ending, and then the way to the value."""
    problem: str


Faults = Iterator[Fault]


class Finding(NamedTuple):
    file: str
    line: int | None
    key: str
    problem: str

    def __str__(self) -> str:
        place = [self.file, f"line {self.line}" if self.line else "", self.key]
        return f"{', '.join(filter(None, place))}: {self.problem}"


class FaultyDataError(DataError):
    """`findings` has the first few things that are wrong in the files."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        super().__init__(findings)
        self.findings = findings

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


@dataclass(frozen=True)
class At:
    """A place in the data, written as `At("map") / "roads" / 3`."""

    file: str
    keys: Keys = ()

    def __truediv__(self, key: str | int) -> "At":
        return At(self.file, (*self.keys, key))

    def fault(self, problem: str) -> Fault:
        return Fault((self.file, *self.keys), problem)

    def each(self, values: Iterable[str]) -> list[tuple["At", str]]:
        """The items of the list that is here, each with its place."""
        return [(self / index, value) for index, value in enumerate(values)]


def nearest(word: str, names: Collection[str]) -> str:
    choices = f"Choose from: {', '.join(list(names)[:20])}{', ...' * (len(names) > 20)}." if names else "There is none."
    return suggestion(word, {name: name for name in names}, choices)


def known(at: At, name: str, names: Collection[str], what: str) -> Faults:
    """`what` follows "is not", as in "a team in teams.toml"."""
    if name not in names:
        yield at.fault(f"{quoted(name)} is not {what}. {nearest(name, names)}")


def known_keys(at: At, table: Iterable[str], names: Collection[str], what: str) -> Faults:
    for key in table:
        yield from known(at / key, key, names, what)


def required(at: At, table: Collection[str], keys: Iterable[str]) -> Faults:
    for key in keys:
        if key not in table:
            yield at.fault(f"The rules need an entry called {key!r}. Add it, or give it back that name.")


def exactly(at: At, table: Collection[str], keys: Collection[str]) -> Faults:
    yield from list(known_keys(at, table, keys, "one that the rules know")) or required(at, table, keys)


def distinct(values: Iterable[tuple[At, str]], what: str) -> Faults:
    seen = set()
    for at, value in values:
        if value in seen:
            yield at.fault(f"The {what} {quoted(value)} is used twice. Change one of them.")
        seen.add(value)


def at_most(at: At, count: int, limit: int, what: str, fix: str = "Use fewer.") -> Faults:
    if count > limit:
        yield at.fault(f"That makes {count:,} {what}, and the program has room for {limit:,}. {fix}")


def ascending(at: At, values: Iterable[float]) -> Faults:
    listed = list(values)
    if listed != sorted(set(listed)):
        yield at.fault("Each must be higher than the one before. Put them in order, without repeats.")
