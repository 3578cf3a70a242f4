"""What the games that are not yet written as steps need. Delete it with the last of them."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any, TypeVar

from umpire_ai import Dice
from umpire_ai.toolkit import Flow, Step, Verbs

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


def dump_dice(dice: Dice) -> list[int]:
    """With the origin, from which `skip_to` starts."""
    return [dice.origin, dice.state]


def load_dice(stored: Sequence[int]) -> Dice:
    dice = Dice.from_state(stored[0])
    dice.state = stored[1]
    return dice


class _WholeGame(Step[Any]):
    def __init__(self, to_move: Callable[[Any], int], legal: Callable[[Any], list[int]], apply: Any) -> None:
        self._to_move, self._legal, self._apply = to_move, legal, apply

    def who(self, position: Any) -> int:
        return self._to_move(position)

    def legal(self, position: Any) -> list[int]:
        return self._legal(position) if self._to_move(position) >= 0 else []

    def apply(self, position: Any, verb: int, which: int) -> None:
        self._apply(position, verb + which)


class OneStep(Flow[Any]):
    def __init__(self, verbs: Verbs, to_move: Any, legal: Any, apply: Any) -> None:
        super().__init__(verbs, {})
        self._step = _WholeGame(to_move, legal, apply)

    def current(self, position: Any) -> Step[Any]:
        return self._step
