"""Storing an object's plain attributes as JSON, and getting them back."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any, TypeVar, cast

from umpire_ai.kernel.dice import Dice

T = TypeVar("T")


def values_of(thing: object, names: Sequence[str]) -> list[Any]:
    values = [getattr(thing, name) for name in names]
    return [deepcopy(value) if type(value) is list else value for value in values]


def with_values(thing: T, names: Sequence[str], values: Sequence[Any]) -> T:
    """Set the attributes. Each value must be of the type that it replaces, or TypeError is raised."""
    for name, value in zip(names, values, strict=True):
        if type(value) is not type(getattr(thing, name)):
            raise TypeError(f"{name} cannot be {value!r}")
        setattr(thing, name, deepcopy(value) if type(value) is list else value)
    return thing


def fields_of(thing: object, names: Sequence[str]) -> dict[str, Any]:
    return dict(zip(names, values_of(thing, names), strict=True))


def with_fields(thing: T, names: Sequence[str], stored: dict[str, Any]) -> T:
    return with_values(thing, names, [stored[name] for name in names])


def from_known(kind: type[T], stored: Mapping[str, Any], **read: Any) -> T:
    """A dataclass from the keys that are its fields: a later release may have added others."""
    names = cast(Any, kind).__dataclass_fields__
    return kind(**{key: value for key, value in {**stored, **read}.items() if key in names})


def dump_dice(dice: Dice) -> list[int]:
    """With the origin, from which `skip_to` starts."""
    return [dice.origin, dice.state]


def load_dice(stored: Sequence[int]) -> Dice:
    dice = Dice.from_state(stored[0])
    dice.state = stored[1]
    return dice
