"""A sequence that never changes, yet grows or shrinks at its end in constant time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeVar, overload

T = TypeVar("T")


class Prefix(Sequence[T]):
    """The first `length` items of a list that is only ever appended to, and which longer prefixes share."""

    __slots__ = ("_items", "_length")

    def __init__(self, items: list[T], length: int) -> None:
        self._items = items
        self._length = length

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        return islice(self._items, self._length)

    @overload
    def __getitem__(self, at: int) -> T: ...

    @overload
    def __getitem__(self, at: slice) -> Sequence[T]: ...

    def __getitem__(self, at: int | slice) -> T | Sequence[T]:
        places = range(self._length)[at]
        if isinstance(places, int):
            return self._items[places]
        if places.start == 0 and places.step == 1:
            return Prefix(self._items, len(places))
        return tuple([self._items[place] for place in places])


def extended(earlier: Sequence[T], item: T) -> Prefix[T]:
    """`earlier` is copied only if something else has already followed it."""
    items = earlier._items if isinstance(earlier, Prefix) and len(earlier._items) == len(earlier) else list(earlier)
    items.append(item)
    return Prefix(items, len(items))
