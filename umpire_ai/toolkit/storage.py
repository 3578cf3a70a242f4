"""Storing a position as JSON, by the fields that its class declares.

A position is loaded over a blank one, which shows what fields there are and what type each has. So a game names only
the fields that are not to be stored, and those that hold objects:

    storage = fields(skip="book", units=each(record(Unit)))
"""

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple

from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import PluginError, did_you_mean

_SCALARS: Final = frozenset([int, bool, str, float, type(None)])
_NEVER_STORED: Final = ("game", "journal")


class Codec(NamedTuple):
    """How one value is stored. `dump(value)` gives JSON, and `load(stored, blank, game)` gives the value back.

    `blank` is what a new position has in that place, or None if it has nothing there.
    """

    dump: Callable[[Any], Any]
    load: Callable[[Any, Any, Any], Any]


def _dump_plain(value: Any) -> Any:
    if type(value) in _SCALARS:
        return value
    if isinstance(value, list | tuple):
        return [item if type(item) in _SCALARS else _dump_plain(item) for item in value]
    if isinstance(value, dict) and all(type(key) is str for key in value):
        return {key: _dump_plain(item) for key, item in value.items()}
    if isinstance(value, Dice):
        return [value.origin, value.state]
    what = "a dict whose keys are not all text" if isinstance(value, dict) else f"a {type(value).__name__}"
    raise PluginError(f"The position holds {what}, which JSON cannot. Give its field a codec in the game's `storage`.")


def _load_plain(stored: Any, blank: Any, game: Any) -> Any:
    if isinstance(blank, Dice):
        dice = Dice.from_state(stored[0])
        dice.state = stored[1]
        return dice
    value = _as_tuples(stored) if isinstance(blank, tuple) else stored
    if blank is not None and type(value) is not type(blank) and (type(value), type(blank)) != (int, float):
        raise TypeError(f"a {type(value).__name__} is stored in place of a {type(blank).__name__}")
    return value if isinstance(value, tuple) else _dump_plain(value)  # A copy.


def _as_tuples(stored: Any) -> Any:
    return tuple(map(_as_tuples, stored)) if type(stored) is list else stored


_PLAIN: Final = Codec(_dump_plain, _load_plain)


def _declared(thing: Any) -> Sequence[str]:
    """The names of an object's attributes, in the order in which its class first sets them."""
    if hasattr(thing, "__dict__"):
        return list(vars(thing))
    if dataclasses.is_dataclass(thing):
        return [field.name for field in dataclasses.fields(thing)]
    names: Sequence[str] = getattr(thing, "__mypyc_attrs__", None) or thing.__slots__
    return names


def _stored_names(thing: Any, skipped: set[str], codecs: dict[str, Codec]) -> list[str]:
    names = [name for name in _declared(thing) if name not in skipped]
    for name in codecs:
        if name not in names:
            raise PluginError(f"There is a codec for {name!r}, which is no stored field. {did_you_mean(name, names)}")
    return names


def _load_field(name: str, codec: Codec, stored: Any, blank: Any, game: Any) -> Any:
    try:
        return codec.load(stored, blank, game)
    except TypeError as fault:
        raise TypeError(f"in {name}, {fault}") from fault


def _attributes(skip: str, make: Callable[[Any], Any] | None, codecs: dict[str, Codec], by_name: bool) -> Codec:
    skipped, names_by_shape = {*skip.split(), *_NEVER_STORED}, dict[object, list[str]]()

    def names_of(thing: Any) -> list[str]:
        shape = tuple(thing.__dict__) if hasattr(thing, "__dict__") else type(thing)
        names = names_by_shape.get(shape)
        if names is None:
            names = names_by_shape[shape] = _stored_names(thing, skipped, codecs)
        return names

    def dump(thing: Any) -> Any:
        if thing is None:
            return None
        names = names_of(thing)
        values = [
            value
            if type(value := getattr(thing, name)) in _SCALARS and name not in codecs
            else codecs.get(name, _PLAIN).dump(value)
            for name in names
        ]
        return dict(zip(names, values, strict=True)) if by_name else values

    def load(stored: Any, blank: Any, game: Any) -> Any:
        if make is not None and stored is None:
            return None
        thing = blank if make is None else make(game)
        names = names_of(thing)
        for name, value in zip(names, [stored[name] for name in names] if by_name else stored, strict=True):
            old = getattr(thing, name)
            if name in codecs or type(value) is not type(old) or type(value) not in _SCALARS:
                setattr(thing, name, _load_field(name, codecs.get(name, _PLAIN), value, old, game))
            elif value != old:
                setattr(thing, name, value)
        return thing

    return Codec(dump, load)


def fields(skip: str = "", make: Callable[[Any], Any] | None = None, **codecs: Codec) -> Codec:
    """An object as a table of its attributes, except those named in `skip`, with spaces between.

    If a blank position lacks the object, `make(game)` must give one to load into. The value may then be None too.
    """
    return _attributes(skip, make, codecs, by_name=True)


def row(skip: str = "", make: Callable[[Any], Any] | None = None, **codecs: Codec) -> Codec:
    """As `fields`, but as a list, which is smaller. The order of the attributes is then part of the stored shape."""
    return _attributes(skip, make, codecs, by_name=False)


def record(kind: Any, /, **codecs: Codec) -> Codec:
    """A dataclass or a NamedTuple, or None. It is loaded by calling `kind`, so it needs no blank."""
    if dataclasses.is_dataclass(kind):
        blanks = {f.name: None if f.default is dataclasses.MISSING else f.default for f in dataclasses.fields(kind)}
    else:
        blanks = {name: kind._field_defaults.get(name) for name in kind._fields}

    def dump(thing: Any) -> Any:
        if thing is None:
            return None
        return {name: codecs.get(name, _PLAIN).dump(getattr(thing, name)) for name in blanks}

    def load(stored: Any, blank: Any, game: Any) -> Any:
        if stored is None:
            return None
        return kind(**{name: codecs.get(name, _PLAIN).load(stored[name], blanks[name], game) for name in blanks})

    return Codec(dump, load)


def each(codec: Codec) -> Codec:
    """A list of any length, whose items need no blanks. It comes back as a tuple if the blank's is one."""

    def load(stored: Any, blank: Any, game: Any) -> Any:
        items = [codec.load(item, None, game) for item in stored]
        return tuple(items) if isinstance(blank, tuple) else items

    return Codec(lambda items: [codec.dump(item) for item in items], load)


def fixed(codec: Codec, key: Callable[[Any], str] | None = None) -> Codec:
    """A list that always has the items of the blank's, such as a side's counters. `key(item)` stores them by name."""

    def dump(items: Any) -> Any:
        return [codec.dump(item) for item in items] if key is None else {key(item): codec.dump(item) for item in items}

    def load(stored: Any, blanks: Any, game: Any) -> Any:
        values = stored if key is None else [stored[key(blank)] for blank in blanks]
        return [codec.load(value, blank, game) for value, blank in zip(values, blanks, strict=True)]

    return Codec(dump, load)


def named(names: Sequence[str]) -> Codec:
    """A number from 0, stored as its name, so that the numbers are free to change."""
    return Codec(names.__getitem__, lambda stored, blank, game: names.index(stored))


__all__ = ["Codec", "each", "fields", "fixed", "named", "record", "row"]
